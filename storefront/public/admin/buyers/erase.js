import { codeOf, Complaint, url } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { admin, FILE_TIMEOUT_MS } from "../api.js";
import { orderLink } from "../orders/ledger-page.js";
import { isToShip } from "../shipping/shipment.js";
import { rich, t } from "../texts.js";
import { changeButton } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { warning } from "../ui/layout.js";

/** @type {(buyer: Resource<Buyer>, erased: (erasure: Erasure) => void) => unknown} */
export const eraseButton = (buyer, erased) =>
  changeButton(t("erase"), () => askToErase(buyer, erased), { style: "danger" });

/** @type {(buyer: Resource<Buyer>, erased: (erasure: Erasure) => void) => void} */
function askToErase(buyer, erased) {
  const now = () => /** @type {Buyer} */ (buyer.value);
  const toShip = () => now().orders.filter(isToShip).length;
  let warnedOf = toShip();

  const unshipped = () => warning(t("erase.unshipped", { count: toShip() }));
  const fields = () => html`${toShip() ? unshipped() : nothing}
    ${now().moreOrders ? warning(t("erase.older")) : nothing}
    ${obstacles(now().orders)}
    <label class="check"><input type="checkbox" name="sure" required />${t("erase.sure")}</label>`;

  ask(
    {
      title: t("erase.ask", { buyer: now().id }),
      text: t("erase.text"),
      confirm: t("erase.confirm"),
      fields,
    },
    async () => {
      await buyer.reload();
      if (toShip() > warnedOf) {
        warnedOf = toShip();
        throw new Complaint(t("erase.justPaid"));
      }
      try {
        erased(await admin("DELETE", url`/buyers/${now().id}`, { timeoutMs: FILE_TIMEOUT_MS }));
      } catch (error) {
        if (codeOf(error) !== "BUYER_HAS_OPEN_BUSINESS") throw error;
        const named = now().orders.some(obstacleOf) ? "" : /** @type {Error} */ (error).message;
        throw new Complaint(`${t("erase.mustWait")} ${named}`);
      }
    },
  );
}

/** @param {Order} order */
function obstacleOf({ status, refunds = [] }) {
  if (status === "QUEUED" || status === "PENDING_PAYMENT") return "erase.unpaid";
  if (refunds.some((refund) => refund.status === "FAILED" && refund.reason !== "REQUESTED")) return "erase.owed";
  return refunds.some((refund) => refund.status === "DUE") ? "erase.due" : undefined;
}

/** @param {Order[]} orders */
const obstacles = (orders) =>
  orders.map((order) => {
    const obstacle = obstacleOf(order);
    return obstacle ? warning(rich(obstacle, { order: orderLink(order.id) })) : nothing;
  });
