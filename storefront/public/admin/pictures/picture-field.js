// A form's picture. It is uploaded or given by its URL, and the form shows it or says why it cannot.
import { action } from "../../core/action.js";
import { Complaint } from "../../core/http.js";
import { html, nothing, redraw } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";
import { field } from "../../ui/form.js";
import { icon } from "../../ui/icon.js";
import { blockedOrigin, image } from "../../ui/picture.js";
import { admin, FILE_TIMEOUT_MS } from "../api.js";
import { forAdmins } from "../role.js";
import { t } from "../texts.js";
import { changeButton } from "../ui/changes.js";
import { warning } from "../ui/layout.js";
import { allowHosts } from "./hosts.js";

const LARGEST_BYTES = 10 * 2 ** 20;
const TYPING_PAUSE_MS = 400;
const ADDRESS = /^(https?:\/\/|\/)\S+$/i;

/**
 * What the field needs from its page to show a picture whose host has just been allowed.
 * @typedef {object} Reloading
 * @property {() => unknown} reload reloads the page and keeps the form
 * @property {boolean} reloaded the page has just done that
 */

/**
 * @param {TypedForm} typed
 * @param {string} name of the field with the URL
 * @param {Reloading} [page] is left out where saving the form allows the picture's host
 */
export function pictureField(typed, name, page) {
  const uploading = action();
  const allowing = action();
  /** The URL of the preview, which follows the field when the typing pauses. */
  let shown = typed.text(name);
  let timer = 0;
  let scrollWanted = Boolean(page?.reloaded);

  function show() {
    shown = typed.text(name);
    redraw();
  }

  function showSoon() {
    clearTimeout(timer);
    timer = setTimeout(show, TYPING_PAUSE_MS);
  }

  /** @param {string} address */
  function setAddress(address) {
    typed.set({ [name]: address });
    show();
  }

  /** @param {{target: HTMLInputElement}} event */
  function upload({ target }) {
    const file = target.files?.[0];
    // So that choosing the same file again counts as a change.
    target.value = "";
    if (!file) return;
    uploading.run(async () => {
      if (file.size > LARGEST_BYTES) throw new Complaint(t("picture.tooLarge"));
      const stored = await admin("POST", "/images", { body: file, timeoutMs: FILE_TIMEOUT_MS });
      setAddress(stored.url);
    }, `${file.name} ${file.size} ${file.lastModified}`);
  }

  /** @param {string} origin */
  const allow = (origin) =>
    allowing.run(async () => {
      await allowHosts([origin]);
      await uploading.idle();
      await page?.reload();
    }, origin);

  function trouble() {
    if (!shown) return nothing;
    if (!ADDRESS.test(shown)) return warning(t("picture.noAddress"));
    const origin = blockedOrigin(shown);
    if (!origin) return image(shown, 480) ? nothing : warning(t("picture.broken"));
    const { host } = new URL(origin);
    if (!page) return html`<p class="notice">${t("picture.afterSaving", { host })}</p>`;
    return html`<div class="notice warn heading">
        <span>${t("picture.notAllowed", { host })}</span>
        ${changeButton(t("picture.allow", { host }), () => allow(origin), { busy: allowing.busy })}
      </div>
      ${complaint(allowing.error)}`;
  }

  function preview() {
    scrollIfWanted();
    if (uploading.busy) return html`<span class="spinner"></span>`;
    return (ADDRESS.test(shown ?? "") && image(shown, 480)) || icon("picture");
  }

  /** The field is not on the screen until the page has all that it waits for, so each drawing tries. */
  function scrollIfWanted() {
    if (!scrollWanted) return;
    queueMicrotask(() => {
      const element = document.querySelector(".picture-field");
      element?.scrollIntoView({ block: "center" });
      scrollWanted = !element;
    });
  }

  return {
    /** Waits for an upload that is under way, and fails if that does. Resolves with the URL, if there is one. */
    async address() {
      if (uploading.busy) {
        await uploading.idle();
        if (uploading.error) throw new Complaint(t("picture.notSaved"));
      }
      return typed.text(name);
    },

    /** @param {string} label */
    view: (label) => html`<div class="picture-field wide" role="group" aria-label=${label}>
      <span class="picture">${preview()}</span>
      <div class="stack">
        <div class="row">
          ${forAdmins(html`<label class="button">${icon("upload")}${t("picture.upload")}<input class="unseen" type="file" accept="image/png,image/jpeg,image/webp" @change=${upload} /></label>`)}
          ${typed.text(name) ? changeButton(t("remove"), () => setAddress(""), { style: "quiet" }) : nothing}
        </div>
        <p class="muted small" role="status">${t(uploading.busy ? "picture.uploading" : "picture.kinds")}</p>
      </div>
      <div class="stack wide" @input=${showSoon}>
        ${complaint(uploading.error)}
        ${field(name, t("picture.address"), { value: typed.values[name], maxLength: 2048, placeholder: "https://" })}
        <div class="stack" role="status">${trouble()}</div>
      </div>
    </div>`,
  };
}
