// A promotion's single-use codes, on its page.
import { action } from "../../core/action.js";
import { url } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";
import { toast } from "../../ui/toast.js";
import { downloadCsv, FILE_TIMEOUT_MS, postOnce, refusedAt } from "../api.js";
import { changeButton } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { countField } from "../ui/inputs.js";
import { counted, panel } from "../ui/layout.js";

const MOST_AT_ONCE = 100_000;

/**
 * @param {string} id
 * @param {() => Promise<void>} changed
 * @returns {(promotion: Promotion) => unknown}
 */
export function codesPanel(id, changed) {
  const path = url`/promotions/${id}/codes`;
  const downloading = action();
  const download = () => downloading.run(() => downloadCsv(path));

  /** @param {number} seen how many it has */
  const generate = (seen) =>
    ask(
      {
        title: "Generate single-use codes",
        text: "Each code is good for one order. The codes that exist stay valid.",
        confirm: "Generate",
        fields: [
          countField("count", "How many", undefined, {
            required: true,
            max: MOST_AT_ONCE,
            hint: "Up to 100,000 at a time.",
          }),
        ],
      },
      async (values) => {
        const body = { count: Number(values.count) };
        const { count } = await postOnce(path, body, { occasion: seen, timeoutMs: FILE_TIMEOUT_MS }).catch(
          refusedAt("count", "TOO_MANY_CODES", "A promotion may have 1,000,000 codes in all."),
        );
        await changed();
        toast(`Generated: ${counted(count, "code")}.`);
      },
    );

  return ({ code, codesOnly, codes = 0 }) => {
    const needsCode = Boolean(code || codesOnly);
    if (!needsCode && !codes) return nothing;
    const text = codes
      ? `It has ${counted(codes, "code")}. The file says which are used, and by which order.`
      : codesOnly
        ? "Nobody can use this promotion until it has codes."
        : "Beside its coupon code, it can have codes that are good for one order each.";
    return panel(
      "Single-use codes",
      html`<p class="muted">${text}</p>${complaint(downloading.error)}`,
      html`<div class="row">
        ${codes ? html`<button class="button" aria-disabled=${downloading.busy} @click=${download}>Download CSV</button>` : nothing}
        ${needsCode ? changeButton("Generate codes", () => generate(codes), { style: codesOnly && !codes ? "dark" : "" }) : nothing}
      </div>`,
    );
  };
}
