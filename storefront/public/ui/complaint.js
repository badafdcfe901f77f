// The one way to show an error: at its cause, in view, and in the page's words.
import { money } from "../core/format.js";
import { codeOf, Complaint, Refusal } from "../core/http.js";
import { language, sentence, t, withDetail } from "../core/language.js";
import { html, nothing } from "../core/screen.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** The API's usual complaints about a field, and the text for each. @type {[RegExp, TextKey][]} */
const WORDINGS = [
  [/^(?:must not be (?:null|blank|empty)|is required|is missing)\.?$/, "field.required"],
  [/^must be (?:greater than or equal to|at least) (-?\d+)\.?$/, "field.atLeast"],
  [/^must be (?:less than or equal to|at most) (-?\d+)\.?$/, "field.atMost"],
];

/** The errors that are shown at their fields. @type {WeakSet<object>} */
const placed = new WeakSet();
let lastId = 0;

/**
 * Put it next to the button or the line that the error is about. It is empty for an error that its fields show.
 * @param {unknown} error
 * @param {string} [title] of the product, where the error is about one
 */
export const complaint = (error, title) =>
  error && !placed.has(error) ? html`<p class="notice bad" role="alert">${sentence(error, title)}</p>` : nothing;

/**
 * Shows an error at the fields that it names. A 400 starts each of its complaints with a field's path.
 * @param {HTMLFormElement} form
 * @param {unknown} error
 */
export function complainAtFields(form, error) {
  if (error instanceof Complaint) {
    const control = controlAt(form, error.field ?? "");
    if (!control) return;
    complainAt(control, error.message);
    placed.add(error);
  } else if (error instanceof Refusal && codeOf(error) === "INVALID_REQUEST") {
    const parts = error.message.split("; ").map((part) => part.split(/:? (.*)/s));
    const controls = parts.map(([path]) => controlAt(form, path));
    controls.forEach((control, i) => control && complainAt(control, reworded(parts[i][0], parts[i][1] ?? "", control)));
    if (controls.every(Boolean)) placed.add(error);
  }
}

/**
 * The path "shippingAddress.city" finds the control "city", and "skus[3]" finds "skus".
 * @type {(form: HTMLFormElement, path: string) => Control | undefined}
 */
function controlAt(form, path) {
  const controls = [.../** @type {NodeListOf<Control>} */ (form.querySelectorAll("input, select, textarea"))];
  return [path, path.replace(/\[\d+\]$/, ""), path.replace(/^\w+\./, "")]
    .map((name) => controls.find((control) => name && (control.dataset.path ?? control.name) === name))
    .find(Boolean);
}

/** @type {(path: string, rest: string, control: Control) => string} */
function reworded(path, rest, control) {
  const inUnits = (/** @type {string} */ number) => ("money" in control.dataset ? money(Number(number)) : number);
  for (const [pattern, key] of WORDINGS) {
    const match = rest.match(pattern);
    if (match) return t(key, { limit: match[1] && inUnits(match[1]) });
  }
  // The API speaks English only.
  if (language !== "en" || !rest) return withDetail(t("field.invalid"), rest && `${path} ${rest}`);
  const index = path.match(/\[(\d+)\]$/)?.[1];
  const subject = index && control.name !== path ? `Entry ${Number(index) + 1}` : "This";
  const said = rest.replace(/\b\d+\b/g, inUnits).replace(/\b[a-z]+[A-Z]\w*/g, (name) => labelOf(control.form, name));
  return `${subject} ${said.replace(/\.?$/, ".")}`.replace(/^This size /, "Its length ");
}

/** What the form calls another field of the API, such as startsAt. @type {(form: HTMLFormElement | null, path: string) => string} */
function labelOf(form, path) {
  const label = form && controlAt(form, path)?.labels?.[0]?.querySelector("span")?.textContent;
  return label ? `“${label.replace(/ \(.*/, "")}”` : path;
}

/**
 * The complaint stays until the form is edited or sent again.
 * @type {(control: Control, text: string) => void}
 */
function complainAt(control, text) {
  if (control.ariaInvalid) return;
  const isFirst = !control.form?.querySelector("[aria-invalid]");
  const note = Object.assign(document.createElement("small"), {
    id: `complaint-${++lastId}`,
    className: "complaint",
    role: "alert",
    textContent: text,
  });
  control.ariaInvalid = "true";
  control.setAttribute("aria-describedby", note.id);
  control.parentElement?.append(note);
  control.closest("details")?.setAttribute("open", "");
  if (isFirst) control.focus();
}

/** @param {Element} control */
function withdraw(control) {
  document.getElementById(control.getAttribute("aria-describedby") ?? "")?.remove();
  control.removeAttribute("aria-describedby");
  control.removeAttribute("aria-invalid");
}

/** @param {HTMLFormElement} form */
export const withdrawComplaints = (form) => form.querySelectorAll("[aria-invalid]").forEach(withdraw);

addEventListener("input", ({ target }) => target instanceof Element && target.ariaInvalid && withdraw(target));

// The browser's own bubble would be in the browser's language, and would vanish after a few seconds.
addEventListener(
  "invalid",
  (event) => {
    event.preventDefault();
    const control = /** @type {HTMLInputElement} */ (event.target);
    const { valueMissing, rangeUnderflow, rangeOverflow } = control.validity;
    if (valueMissing) complainAt(control, t("field.required"));
    else if (rangeUnderflow) complainAt(control, t("field.atLeast", { limit: control.min }));
    else if (rangeOverflow) complainAt(control, t("field.atMost", { limit: control.max }));
    else complainAt(control, navigator.language.startsWith(language) ? control.validationMessage : t("field.invalid"));
  },
  { capture: true },
);

// An alert that appears outside the screen is scrolled into view. Of several, the first one is.
new MutationObserver((changes) => {
  const added = changes.flatMap((change) => [...change.addedNodes]);
  const alerts = [...document.querySelectorAll("[role=alert]")];
  alerts.find((alert) => added.some((node) => node.contains(alert)))?.scrollIntoView({ block: "nearest" });
}).observe(document.body, { childList: true, subtree: true });

// A field cannot take the focus while its form is locked, so it gets it once the work has failed.
new MutationObserver((changes) => {
  for (const { target } of changes) {
    const control = target instanceof Element && target.querySelector("[aria-invalid]");
    if (control instanceof HTMLElement) control.focus();
  }
}).observe(document.body, { subtree: true, attributeFilter: ["inert", "disabled"] });
