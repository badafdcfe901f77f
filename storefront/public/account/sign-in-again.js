// When a session ends by itself, this dialog covers the page. The page lives on behind it, with all that was typed.
import { action } from "../core/action.js";
import { config } from "../core/config.js";
import { t } from "../core/language.js";
import { complaint } from "../ui/complaint.js";
import { html, render } from "../vendor/lit-html/lit-html.js";
import { signOut } from "./session.js";
import { demoSignIn } from "./sign-in-form.js";

/**
 * @param {AbortSignal} signal closes the dialog
 * @param {() => void} signedIn
 */
export function askToSignInAgain(signal, signedIn) {
  if (signal.aborted) return;
  const dialog = Object.assign(document.createElement("dialog"), { className: "again", ariaLabel: t("signIn.again") });
  const signingIn = action(draw);

  function draw() {
    // The way to a provider leads off the page, so it is taken in another tab. Tabs share their session.
    const way = config.oidc
      ? html`<p class="muted">${t("signIn.otherTab")}</p>
          <a class="button primary large" href="#/sign-in" target="_blank">${t("signIn")}</a>`
      : demoSignIn(signingIn, signedIn);
    render(
      html`<section class="card gate">
        <h1>${t("signIn.again")}</h1>
        <p>${t("signIn.kept")}</p>
        ${way} ${complaint(signingIn.error)}
        <button class="button quiet" @click=${() => dialog.close()}>${t("signIn.notNow")}</button>
      </section>`,
      dialog,
    );
  }

  dialog.addEventListener("close", signOut, { signal });
  signal.addEventListener("abort", () => dialog.remove());
  draw();
  document.body.prepend(dialog);
  dialog.showModal();
}
