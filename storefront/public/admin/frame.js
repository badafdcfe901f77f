import { session } from "../account/session.js";
import { here } from "../core/app.js";
import { config } from "../core/config.js";
import { html, nothing } from "../core/screen.js";
import { account, brand, languageButton, navLink, skipLink } from "../ui/chrome.js";
import { toasts } from "../ui/toast.js";
import { methods } from "./providers/methods.js";
import { forAdmins, forStaff } from "./role.js";
import { rich, t } from "./texts.js";

const demoNotice = () => html`<p class="notice warn" role="note">
  <strong>${t("console.demo")}</strong> ${rich("console.demoText", { command: html`<code>./doorbuster up --production</code>` })}
</p>`;

/** @param {unknown} content */
export const frame = (content) => html`${skipLink()}
  <header class="side">
    ${brand()}
    <nav aria-label=${t("console.menu")}>
      ${navLink("/", "bolt", t("saleList"), /^\/($|sales|new-sale)/)}
      ${navLink("/products", "grid", t("catalogue.title"), /^\/(products|new-product)/)} ${forAdmins(navLink("/import", "upload", t("import.title")))}
      ${navLink("/promotions", "tag", t("promotions"), /^\/(new-)?promotion/)} ${navLink("/shipping", "truck", t("profiles"), /^\/(new-)?shipping/)}
      ${navLink("/orders", "receipt", t("orderList"), /^\/(orders|buyers|shipments|cart-statement)/)}
      ${navLink("/payments", "card", t("paymentList"))} ${navLink("/refunds", "back", t("refunds"))}
      ${methods().includes("STRIPE") ? navLink("/disputes", "alert", t("disputes")) : nothing}
      ${methods().length ? navLink("/reconciliation", "check", t("reconciliation")) : nothing} ${navLink("/events", "clock", t("events"))}
      ${config.demo ? navLink("/mails", "mail", t("mails")) : nothing}
      ${navLink("/blocklist", "cross", t("blocklist"))} ${navLink("/settings", "bag", t("settings.title"))}
    </nav>
    <div class="row account"><a class="button quiet" href="/">${t("console.shop")}</a>${languageButton()}${session() ? account() : nothing}</div>
  </header>
  <main class="work" tabindex="-1">${config.demo ? demoNotice() : nothing}${here().startsWith("/sign-in") ? content : forStaff(content)}</main>
  ${toasts()}`;
