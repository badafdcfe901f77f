// An admin may change things, and a viewer may only look. The API enforces that. The console hides what it would refuse.
import { codeOf } from "../core/http.js";
import { resource } from "../core/resource.js";
import { html, nothing } from "../core/screen.js";
import { empty, loaded } from "../ui/states.js";
import { admin } from "./api.js";
import { t } from "./texts.js";

/** @type {Resource<{role: string}> | undefined} */
let user;

export function askForRole() {
  user = resource(() => admin("GET", "/me"));
}

export const mayChange = () => user?.value?.role === "admin";

/** @param {unknown} content */
export const forAdmins = (content) => (mayChange() ? content : nothing);

/** Holds a page back until the role is known, so that no control comes or goes under the pointer. @param {unknown} page */
export function forStaff(page) {
  if (!user) return page;
  if (codeOf(user.error) === "FORBIDDEN") {
    return empty("person", t("role.none"), t("role.noneText"));
  }
  const readOnly = html`<p class="notice">${t("role.viewer")}</p>`;
  return loaded(user, () => html`${mayChange() ? nothing : readOnly}${page}`);
}
