import { money } from "../../core/format.js";
import { url } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { empty, loaded } from "../../ui/states.js";
import { t } from "../texts.js";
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
      t("profiles.none"),
      t("profiles.noneText"),
      changeLink(t("profiles.setUp"), "/new-shipping-profile", "primary"),
    )}</div>`;
  const noDefault = () => html`<p class="notice">${t("profiles.noDefault", { name: DEFAULT })}</p>`;
  return {
    title: () => t("profiles"),
    view: () => html`${header(t("profiles"), profiles.value?.length ? changeLink(t("profiles.new"), "/new-shipping-profile", "primary") : nothing)}
      ${loaded(profiles, (all) => (all.length ? html`${hasDefault(all) ? nothing : noDefault()}${all.map(summary)}` : none()))}`,
  };
}

/** @param {ShippingProfile} profile */
const summary = ({ name, rates }) =>
  panel(
    name,
    html`${name === DEFAULT ? html`<p class="muted small">${t("profiles.default")}</p>` : nothing}
    ${table(
      rates.map((rate, i) => ({ ...rate, i })),
      [
        [
          t("rate.to"),
          ({ i }) => html`${destination(rates, i)}${overlap(rates, i) && warning(overlap(rates, i))}`,
          "lead",
        ],
        [t("rate.fee"), ({ fee }) => (fee ? money(fee) : t("rate.free")), "number fixed"],
        [t("rate.freeFrom"), ({ freeOver }) => (freeOver === undefined ? "–" : money(freeOver)), "number fixed"],
      ],
    )}
    ${rates.every(({ countries }) => countries) ? html`<p class="muted small">${t("rate.nowhereElse")}</p>` : nothing}`,
    changeLink(t("edit"), url`/shipping/${name}`),
  );
