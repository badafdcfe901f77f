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

  /** @param {"Pause" | "Resume"} verb */
  function wholeCampaign(verb) {
    const question = {
      title: `${verb} the campaign?`,
      text: `This applies to each sale of “${campaign}” that has not ended.`,
      confirm: verb,
    };
    const run = async () => {
      await admin("POST", `/campaigns/${verb.toLowerCase()}`, { body: { campaign } });
      await sales.reload();
      toast(`The campaign is ${verb.toLowerCase()}d.`);
    };
    return changeButton(`${verb} all`, () => ask(question, run));
  }

  const title = () => campaign ?? "Sales";
  return {
    title,
    view: () => html`${header(title(), html`${campaign ? [wholeCampaign("Pause"), wholeCampaign("Resume")] : nothing}${changeLink("New sale", "/new-sale", "primary")}`)}
    ${shipping()}
    ${listTable(sales, empty("bolt", "No sales yet", "Stock a product, then put some of its units on sale."), [
      ["Sale", name, "lead"],
      ["State", (sale) => badge(sale.state)],
      [
        "Units",
        (/** @type {Sale} */ sale) => count(sale.items.reduce((sum, item) => sum + (item.quantity ?? 0), 0)),
        "number",
      ],
      ["Claimed", (sale) => `${percentSold(sale)}%`, "number"],
      ["Starts", (sale) => dateTime(sale.startsAt)],
      ["Ends", (sale) => dateTime(sale.endsAt)],
    ])}`,
  };
}

/** @param {Sale} sale */
const name = (sale) => html`<div class="item">
  ${picture(sale.items[0].imageUrl)}
  <div>
    <a href=${url`#/sales/${sale.id}`}>${namesOf(sale).title}</a>
    <p class="muted small">${sale.campaign ? html`<a href=${url`#/?campaign=${sale.campaign}`}>${sale.campaign}</a>` : nothing} ${sale.rehearsal ? "Rehearsal" : ""}</p>
  </div>
</div>`;
