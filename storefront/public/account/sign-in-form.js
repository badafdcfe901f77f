import { config } from "../core/config.js";
import { request } from "../core/http.js";
import { t } from "../core/language.js";
import { html } from "../core/screen.js";
import { field, submitted } from "../ui/form.js";
import { lapsedSession, setSession } from "./session.js";

/**
 * The demo's way to sign in, or the word that this shop has none. A shop with a provider does not use it.
 * @param {Action} signingIn
 * @param {() => void} then
 */
export function demoSignIn(signingIn, then) {
  if (!config.demoSignIn) return html`<p class="notice">${t("signIn.none")}</p>`;
  const submit = submitted(signingIn, async ({ name }) => {
    const admin = document.documentElement.dataset.app === "admin";
    const { token, expiresAt } = await request("POST", "/demo/tokens", { body: { name, admin } });
    setSession({ id: name, name, token, expiresAt: Date.parse(expiresAt) });
    then();
  });
  return html`<p class="muted">${t("signIn.demo")}</p>
    <form class="stack" @submit=${submit}>
      ${field("name", t("signIn.name"), { value: lapsedSession()?.name, required: true, maxLength: 128, autocomplete: "username" })}
      <button class="button primary large" aria-disabled=${signingIn.busy}>${t("signIn")}</button>
    </form>`;
}
