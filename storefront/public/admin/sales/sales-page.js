import { dateTime } from "../../core/format.js";
import { url } from "../../core/http.js";
import { poll } from "../../core/resource.js";
import { html, nothing } from "../../core/screen.js";
import { firstSellsAt, namesOf } from "../../shop/sales/sale.js";
import { picture } from "../../ui/picture.js";
import { empty } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import { admin, adminList } from "../api.js";
import { shippingPrompt } from "../shipping/profiles.js";
import { t } from "../texts.js";
import { changeButton, changeLink } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { count, header, listTable } from "../ui/layout.js";
import { hasBegun, stateBadge } from "./stage.js";

const POLL_MS = 3000;

/** @param {Visit} visit */
export function open({ query, signal }) {
  const campaign = query.get("campaign");
  const sales = adminList("/sales", signal, { campaign, ended: "false" });
  const ended = adminList("/sales", signal, { campaign, state: "ENDED" });
  poll(sales, signal, () => POLL_MS);
  poll(ended, signal, () => POLL_MS);
  const shipping = shippingPrompt(signal);

  /** @param {"pause" | "resume"} verb */
  function wholeCampaign(verb) {
    const question = {
      title: t(`campaign.${verb}.ask`),
      text: t("campaign.reach", { campaign: String(campaign) }),
      confirm: t(`live.${verb}`),
    };
    const run = async () => {
      await admin("POST", `/campaigns/${verb}`, { body: { campaign } });
      await sales.reload();
      toast(t(`campaign.${verb}.done`));
    };
    return changeButton(t(`campaign.${verb}`), () => ask(question, run));
  }

  function current() {
    const value = sales.value && { ...sales.value, items: sales.value.items.toSorted(sellingFirst) };
    const none = t(ended.value?.items.length ? "saleList.noneCurrent" : "saleList.none");
    return listTable({ ...sales, value }, empty("bolt", none, t("saleList.noneText")), columns());
  }

  const past = () =>
    ended.error || ended.value?.items.length
      ? html`<h2>${t("saleList.ended")}</h2>${listTable(ended, nothing, columns())}`
      : nothing;

  const title = () => campaign ?? t("saleList");
  return {
    title,
    view: () => html`${header(title(), html`${campaign ? [wholeCampaign("pause"), wholeCampaign("resume")] : nothing}${changeLink(t("saleList.new"), "/new-sale", "primary")}`)}
    ${shipping()} ${current()} ${past()}`,
  };
}

/** Those that have begun keep their order, newest first. The others follow, soonest first. @type {(one: Sale, other: Sale) => number} */
function sellingFirst(one, other) {
  const dueAt = (/** @type {Sale} */ sale) => (hasBegun(sale) ? 0 : Date.parse(firstSellsAt(sale)));
  return dueAt(one) - dueAt(other);
}

/** @type {() => [string, (sale: Sale) => unknown, string?][]} */
const columns = () => [
  [t("live"), name, "lead"],
  [t("state"), stateBadge],
  [t("units"), (sale) => count(sale.items.reduce((sum, item) => sum + (item.quantity ?? 0), 0)), "number"],
  [t("saleList.claimed"), (sale) => `${sale.percentSold}%`, "number"],
  [t("starts"), (sale) => dateTime(sale.startsAt)],
  [t("ends"), (sale) => dateTime(sale.endsAt)],
];

/** @param {Sale} sale */
const name = (sale) => html`<div class="item">
  ${picture(sale.items[0].imageUrl)}
  <div>
    <a href=${url`#/sales/${sale.id}`}>${namesOf(sale).title}</a>
    <p class="muted small">${sale.campaign ? html`<a href=${url`#/?campaign=${sale.campaign}`}>${sale.campaign}</a>` : nothing} ${sale.rehearsal ? t("rehearsal") : ""}</p>
  </div>
</div>`;
