// How far a sale has come. The API calls it SCHEDULED until its public start, also while members buy or its queue fills.
import { msUntil } from "../../core/clock.js";
import { firstSellsAt, queueHasOpened } from "../../shop/sales/sale.js";
import { badge } from "../../ui/badge.js";
import { t } from "../texts.js";

/** Whether members or everyone have been let in. @param {Sale} sale */
export const hasBegun = (sale) => msUntil(firstSellsAt(sale)) <= 0;

/** @param {Sale} sale */
export function stateBadge(sale) {
  if (sale.state === "SCHEDULED" && sale.earlyAccess && hasBegun(sale)) return badge("OPEN", t("saleMembers.buying"));
  if (sale.state === "SCHEDULED" && queueHasOpened(sale)) return badge("SCHEDULED", t("liveQueue.open"));
  return badge(sale.state);
}
