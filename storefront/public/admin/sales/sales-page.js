import { dateTime } from "../../core/format.js";
import { url } from "../../core/http.js";
import { poll } from "../../core/resource.js";
import { html, nothing } from "../../core/screen.js";
import { namesOf, percentSold } from "../../shop/sales/sale.js";
import { badge } from "../../ui/badge.js";
import { picture } from "../../ui/picture.js";
import { empty } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import { admin, adminList } from "../api.js";
import { shippingPrompt } from "../shipping/profiles.js";
import { t } from "../texts.js";
import { changeButton, changeLink } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { count, header, listTable } from "../ui/layout.js";

const POLL_MS = 3000;

/** @param {Visit} visit */
export function open({ query, signal }) {
  const campaign = query.get("campaign");
  const sales = adminList("/sales", signal, { campaign });
  poll(sales, signal, () => POLL_MS);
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

  const title = () => campaign ?? t("saleList");
  return {
    title,
    view: () => html`${header(title(), html`${campaign ? [wholeCampaign("pause"), wholeCampaign("resume")] : nothing}${changeLink(t("saleList.new"), "/new-sale", "primary")}`)}
    ${shipping()}
    ${listTable(sales, empty("bolt", t("saleList.none"), t("saleList.noneText")), [
      [t("live"), name, "lead"],
      [t("state"), (sale) => badge(sale.state)],
      [
        t("units"),
        (/** @type {Sale} */ sale) => count(sale.items.reduce((sum, item) => sum + (item.quantity ?? 0), 0)),
        "number",
      ],
      [t("saleList.claimed"), (sale) => `${percentSold(sale)}%`, "number"],
      [t("starts"), (sale) => dateTime(sale.startsAt)],
      [t("ends"), (sale) => dateTime(sale.endsAt)],
    ])}`,
  };
}

/** @param {Sale} sale */
const name = (sale) => html`<div class="item">
  ${picture(sale.items[0].imageUrl)}
  <div>
    <a href=${url`#/sales/${sale.id}`}>${namesOf(sale).title}</a>
    <p class="muted small">${sale.campaign ? html`<a href=${url`#/?campaign=${sale.campaign}`}>${sale.campaign}</a>` : nothing} ${sale.rehearsal ? t("rehearsal") : ""}</p>
  </div>
</div>`;
