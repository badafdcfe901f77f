// A promotion's single-use codes, on its page.
import { action } from "../../core/action.js";
import { url } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";
import { toast } from "../../ui/toast.js";
import { downloadCsv, FILE_TIMEOUT_MS, postOnce, refusedAt } from "../api.js";
import { t } from "../texts.js";
import { changeButton } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { countField } from "../ui/inputs.js";
import { panel } from "../ui/layout.js";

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
        title: t("codes.ask"),
        text: t("codes.text"),
        confirm: t("codes.confirm"),
        fields: [
          countField("count", t("codes.howMany"), undefined, {
            required: true,
            max: MOST_AT_ONCE,
            hint: t("codes.most", { count: MOST_AT_ONCE }),
          }),
        ],
      },
      async (values) => {
        const body = { count: Number(values.count) };
        const { count } = await postOnce(path, body, { occasion: seen, timeoutMs: FILE_TIMEOUT_MS }).catch(
          refusedAt("count", "TOO_MANY_CODES", t("cause.TOO_MANY_CODES")),
        );
        await changed();
        toast(t("codes.generated", { count }));
      },
    );

  return ({ code, codesOnly, codes = 0 }) => {
    const needsCode = Boolean(code || codesOnly);
    if (!needsCode && !codes) return nothing;
    const text = codes ? t("codes.has", { count: codes }) : codesOnly ? t("codes.needed") : t("codes.optional");
    return panel(
      t("codes"),
      html`<p class="muted">${text}</p>${complaint(downloading.error)}`,
      html`<div class="row">
        ${codes ? html`<button class="button" aria-disabled=${downloading.busy} @click=${download}>${t("downloadCsv")}</button>` : nothing}
        ${needsCode ? changeButton(t("codes.generate"), () => generate(codes), { style: codesOnly && !codes ? "dark" : "" }) : nothing}
      </div>`,
    );
  };
}
