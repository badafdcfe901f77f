// What the other pages need to know of the shipping profiles.
import { resource } from "../../core/resource.js";
import { html, nothing, redraw } from "../../core/screen.js";
import { keep, recall } from "../../core/storage.js";
import { admin } from "../api.js";
import { forAdmins } from "../role.js";
import { t } from "../texts.js";

/** The profile of every product that names none. */
export const DEFAULT = "default";

/** @type {(signal: AbortSignal) => Resource<ShippingProfile[]>} */
export const readProfiles = (signal) =>
  resource(async () => (await admin("GET", "/shipping-profiles", { signal })).items);

/** @param {ShippingProfile[]} profiles */
export const hasDefault = (profiles) => profiles.some(({ name }) => name === DEFAULT);

/**
 * The options of a select. They include the chosen profile even if it is not listed, so that no save drops it unseen.
 * @type {(profiles: ShippingProfile[], chosen?: string) => Record<string, string>}
 */
export const profileChoices = (profiles, chosen) =>
  Object.fromEntries([...profiles.map(({ name }) => name), chosen ?? []].flat().map((name) => [name, name]));

/** Leads a shop that has no profile to its first one. @param {AbortSignal} signal */
export function shippingPrompt(signal) {
  const profiles = readProfiles(signal);
  const dismiss = () => {
    keep("device.ships-nothing", true);
    redraw();
  };
  return () =>
    profiles.value?.length === 0 && !recall("device.ships-nothing")
      ? forAdmins(html`<section class="card panel heading">
          <div>
            <h2>${t("profiles.prompt")}</h2>
            <p class="muted">${t("profiles.promptText")}</p>
          </div>
          <div class="row">
            <a class="button dark" href="#/new-shipping-profile">${t("profiles.setUp")}</a>
            <button class="button quiet" @click=${dismiss}>${t("profiles.shipNothing")}</button>
          </div>
        </section>`)
      : nothing;
}
