import { config } from "../core/config.js";
import { chooseLanguage, language, t } from "../core/language.js";
import { html, nothing, redraw } from "../core/screen.js";
import { account, brand, navLink, skipLink } from "../ui/chrome.js";
import { toasts } from "../ui/toast.js";
import { unitsInCart } from "./cart/cart.js";

/** @param {unknown} content */
export function frame(content) {
  const units = unitsInCart();
  const other = language === "zh" ? "en" : "zh";
  return html`${skipLink()}
    <header class="top">
      <div class="bar">
        ${brand()}
        <nav class="tabs" aria-label=${t("nav")}>
          ${navLink("/", "bolt", t("nav.sales"), /^\/($|sales|campaigns)/)} ${navLink("/products", "grid", t("nav.products"))}
          ${navLink("/cart", "bag", html`${t("cart")}${units ? html` <span class="count">${units}</span>` : nothing}`, /^\/(cart|checkout)/)}
          ${navLink("/orders", "receipt", t("orders"))}
        </nav>
        <button class="button quiet language" lang=${other} @click=${() => chooseLanguage(other).then(redraw)}>${other === "zh" ? "中文" : "English"}</button>
        ${account()}
      </div>
    </header>
    <main class="page" tabindex="-1">${content}</main>
    <footer class="bottom">
      <span>${t("footer.tax")}</span>
      ${config.demo ? html`<span>${t("footer.demo")} <a href="/admin/">${t("footer.admin")}</a></span>` : nothing}
    </footer>
    ${toasts()}`;
}
