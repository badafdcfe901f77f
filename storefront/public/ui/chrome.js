// What the frames of the shop and the console have in common.
import { session, signOut } from "../account/session.js";
import { here, signInPath } from "../core/app.js";
import { config, shopName } from "../core/config.js";
import { chooseLanguage, language, t } from "../core/language.js";
import { html, nothing, redraw } from "../core/screen.js";
import { icon } from "./icon.js";
import { image } from "./picture.js";

export const skipLink = () =>
  html`<button class="skip button" @click=${() => document.querySelector("main")?.focus()}>${t("skip")}</button>`;

/** The merchant's logo. A shop that has set neither a name nor a logo gets Doorbuster's. */
export const logo = () => image(config.logoUrl ?? (config.name ? undefined : "/icon.svg"), 480);

export function brand() {
  if (!shopName()) return nothing;
  const isLogoAlone = config.logoUrl && !config.name && logo();
  return html`<a class="brand" href="#/">${logo()}<span class=${isLogoAlone ? "unseen" : ""}>${shopName()}</span></a>`;
}

export function languageButton() {
  const other = language === "zh" ? "en" : "zh";
  return html`<button class="button quiet language" lang=${other} @click=${() => chooseLanguage(other).then(redraw)}>${other === "zh" ? "中文" : "English"}</button>`;
}

/**
 * @param {string} path
 * @param {import("./icon.js").IconName} symbol
 * @param {unknown} label
 * @param {RegExp} [section] the pages that it stands for; at first those under its path
 */
export const navLink = (path, symbol, label, section = new RegExp(`^${path}`)) =>
  html`<a href="#${path}" aria-current=${section.test(here()) ? "page" : nothing}>${icon(symbol)}${label}</a>`;

export function account() {
  const person = session();
  return person
    ? html`<span class="who">${icon("person")}<span>${person.name}</span></span><button class="button quiet" @click=${signOut}>${t("signOut")}</button>`
    : html`<a class="button" href="#${here().startsWith("/sign-in") ? here() : signInPath()}">${t("signIn")}</a>`;
}

/** The merchant's terms and the like. They open in another tab, so that a checkout stays as it is. */
export const shopLinks = () =>
  config.links?.length
    ? html`<p class="row shop-links">${config.links.map(({ title, url }) => html`<a href=${url} target="_blank" rel="noreferrer">${title}</a>`)}</p>`
    : nothing;
