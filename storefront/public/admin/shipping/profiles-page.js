import { money } from "../../core/format.js";
import { url } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { empty, loaded } from "../../ui/states.js";
import { changeLink } from "../ui/changes.js";
import { header, panel, table, warning } from "../ui/layout.js";
import { DEFAULT, hasDefault, readProfiles } from "./profiles.js";
import { destination, overlap } from "./rates.js";

/** @param {Visit} visit */
export function open({ signal }) {
  const profiles = readProfiles(signal);
  const none = () =>
    html`<div class="card">${empty(
      "truck",
      "Shipping is not set up",
      "Say where you ship, and for how much. Until then, a cart's checkout needs no address and charges no shipping.",
      changeLink("Set up shipping", "/new-shipping-profile", "primary"),
    )}</div>`;
  const noDefault = html`<p class="notice">
    No profile is named “${DEFAULT}”. So a product that names no profile is sold without an address or a shipping fee.
  </p>`;
  return {
    title: () => "Shipping",
    view: () => html`${header("Shipping", profiles.value?.length ? changeLink("New profile", "/new-shipping-profile", "primary") : nothing)}
      ${loaded(profiles, (all) => (all.length ? html`${hasDefault(all) ? nothing : noDefault}${all.map(summary)}` : none()))}`,
  };
}

/** @param {ShippingProfile} profile */
const summary = ({ name, rates }) =>
  panel(
    name,
    html`${name === DEFAULT ? html`<p class="muted small">For every product that names no other profile.</p>` : nothing}
    ${table(
      rates.map((rate, i) => ({ ...rate, i })),
      [
        ["To", ({ i }) => html`${destination(rates, i)}${overlap(rates, i) && warning(overlap(rates, i))}`, "lead"],
        ["Fee", ({ fee }) => (fee ? money(fee) : "Free"), "number fixed"],
        ["Free from", ({ freeOver }) => (freeOver === undefined ? "–" : money(freeOver)), "number fixed"],
      ],
    )}
    ${rates.every(({ countries }) => countries) ? html`<p class="muted small">Buyers in other countries cannot order.</p>` : nothing}`,
    changeLink("Edit", url`/shipping/${name}`),
  );
