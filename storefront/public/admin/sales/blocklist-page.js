import { action } from "../../core/action.js";
import { html } from "../../core/screen.js";
import { submitted } from "../../ui/form.js";
import { loaded } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import { compared } from "../conflict/fields.js";
import { editable } from "../editable.js";
import { t } from "../texts.js";
import { editForm } from "../ui/changes.js";
import { textArea } from "../ui/inputs.js";
import { header, panel } from "../ui/layout.js";

/** @typedef {{buyers: string[], ranges: string[]}} Blocklist */

const lines = (text = "") =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** @param {Visit} visit */
export function open({ signal }) {
  /** @type {ReturnType<typeof editable<Blocklist>>} */
  const list = editable("/blocklist", signal);
  const saving = action();
  const save = submitted(saving, async ({ buyers, ranges }) => {
    const fields = [
      compared.entries("buyers", t("blocklist.buyers")),
      compared.entries("ranges", t("blocklist.ranges")),
    ];
    list.set(await list.save({ buyers: lines(buyers), ranges: lines(ranges) }, fields));
    toast(t("blocklist.saved"));
  });

  /** @param {Blocklist} now */
  const form = ({ buyers, ranges }) =>
    editForm(
      { saving, save, label: t("blocklist.save") },
      panel(
        t("blocklist.barred"),
        html`<p class="muted small">${t("blocklist.effect")}</p>
        ${textArea("buyers", t("blocklist.buyers"), buyers.join("\n"), t("blocklist.buyersHint"))}
        ${textArea("ranges", t("blocklist.ranges"), ranges.join("\n"), t("blocklist.rangesHint"))}`,
      ),
    );

  return { title: () => t("blocklist"), view: () => html`${header(t("blocklist"))}${loaded(list, form)}` };
}
