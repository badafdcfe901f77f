import { session } from "../account/session.js";
import { here } from "../core/app.js";
import { config } from "../core/config.js";
import { chooseLanguage, language } from "../core/language.js";
import { html, nothing, redraw } from "../core/screen.js";
import { account, brand, navLink, skipLink } from "../ui/chrome.js";
import { toasts } from "../ui/toast.js";
import { forAdmins, forStaff } from "./role.js";
import { t } from "./texts.js";

const demoNotice = html`<p class="notice warn" role="note">
  <strong>This is a demo.</strong> Anyone can sign in as an admin, and pay without money. For a real shop, start with
  <code>./doorbuster up --production</code>.
</p>`;

function languageButton() {
  const other = language === "zh" ? "en" : "zh";
  return html`<button class="button quiet language" lang=${other} @click=${() => chooseLanguage(other).then(redraw)}>${other === "zh" ? "中文" : "English"}</button>`;
}

/** @param {unknown} content */
export const frame = (content) => html`${skipLink()}
  <header class="side">
    ${brand()}
    <nav aria-label="Console">
      ${navLink("/", "bolt", "Sales", /^\/($|sales|new-sale)/)}
      ${navLink("/products", "grid", "Products", /^\/(products|new-product)/)} ${forAdmins(navLink("/import", "upload", "Import"))}
      ${navLink("/promotions", "tag", "Promotions", /^\/(new-)?promotion/)} ${navLink("/shipping", "truck", "Shipping", /^\/(new-)?shipping/)}
      ${navLink("/orders", "receipt", "Orders", /^\/(orders|buyers|shipments|cart-statement)/)}
      ${navLink("/payments", "card", "Payments")} ${navLink("/refunds", "back", "Refunds")} ${navLink("/events", "clock", "Events")}
      ${navLink("/blocklist", "cross", "Block list")} ${navLink("/settings", "bag", t("settings.title"))}
    </nav>
    <div class="row account"><a class="button quiet" href="/">${t("console.shop")}</a>${languageButton()}${session() ? account() : nothing}</div>
  </header>
  <main class="work" tabindex="-1">${config.demo ? demoNotice : nothing}${here().startsWith("/sign-in") ? content : forStaff(content)}</main>
  ${toasts()}`;
