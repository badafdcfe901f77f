import { config } from "../core/config.js";
import { Refusal } from "../core/http.js";
import { t } from "../core/language.js";
import { action } from "../core/action.js";
import { html } from "../core/screen.js";
import { logo } from "../ui/chrome.js";
import { complaint } from "../ui/complaint.js";
import { session } from "./session.js";
import { demoSignIn } from "./sign-in-form.js";

/** @param {Visit} visit */
export function open({ query }) {
  const wanted = query.get("next") ?? "/";
  const next = wanted.startsWith("/sign-in") ? "/" : wanted;
  const signingIn = action();
  if (query.has("failed")) signingIn.error = new Refusal(401, { code: "SIGN_IN_FAILED" });
  if (session()) location.replace(`#${next}`);

  const atProvider = () => signingIn.run(async () => (await import("./oidc.js")).beginSignIn(next));

  function way() {
    if (config.oidc) {
      return html`<p class="muted">${t("signIn.provider")}</p>
        <button class="button primary large" aria-disabled=${signingIn.busy} @click=${atProvider}>${t("signIn.continue")}</button>`;
    }
    return demoSignIn(signingIn, () => location.replace(`#${next}`));
  }

  return {
    title: () => t("signIn"),
    view: () => html`<section class="card gate">
      ${logo()}
      <h1>${t("signIn")}</h1>
      ${way()} ${complaint(signingIn.error)}
    </section>`,
  };
}
