// A page shows pictures only from the hosts that were allowed when it loaded. So allowing a host ends in a reload.
import { codeOf, Complaint } from "../../core/http.js";
import { keep, recall } from "../../core/storage.js";
import { admin, tagged } from "../api.js";
import { t } from "../texts.js";

const MOST_HOSTS = 20;
const KEPT_AS = "before-reload";

/** What a page has left for this load of the console. @type {{place: string, state: unknown} | undefined} */
let kept = recall(KEPT_AS);
keep(KEPT_AS, undefined);

/**
 * Adds to the shop's settings. If someone else saves them meanwhile, it adds to what they have saved.
 * @param {string[]} origins
 * @returns {Promise<void>}
 */
export async function allowHosts(origins, tries = 3) {
  const { version: shop, tag } = await tagged("GET", "/shop");
  const imageOrigins = [...new Set([...(shop.imageOrigins ?? []), ...origins])];
  if (imageOrigins.length > MOST_HOSTS) throw new Complaint(t("picture.tooManyHosts", { count: MOST_HOSTS }));
  try {
    await admin("PUT", "/shop", { body: { ...shop, imageOrigins }, ifMatch: tag });
  } catch (error) {
    if (codeOf(error) !== "PRECONDITION_FAILED" || tries === 1) throw error;
    await allowHosts(origins, tries - 1);
  }
}

/** For a page that has more on it than a reload could keep, such as a file. */
export const reloadOnLeaving = () => addEventListener("hashchange", () => location.reload(), { once: true });

/**
 * @param {unknown} state anything that JSON can hold. After the reload, `keptOverReload` gives it to the page.
 * @param {AbortSignal} signal of the page. If the admin has left it, the page that they are on now is not disturbed.
 */
export function reloadKeeping(state, signal) {
  if (signal.aborted) return reloadOnLeaving();
  keep(KEPT_AS, { place: location.hash, state });
  location.reload();
}

/** @returns {any} undefined, unless this page has just reloaded itself */
export function keptOverReload() {
  const state = kept?.place === location.hash ? kept.state : undefined;
  kept = undefined;
  return state;
}
