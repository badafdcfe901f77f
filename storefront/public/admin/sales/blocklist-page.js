import { action } from "../../core/action.js";
import { html } from "../../core/screen.js";
import { submitted } from "../../ui/form.js";
import { loaded } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import { editable } from "../editable.js";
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
    list.set(await list.save({ buyers: lines(buyers), ranges: lines(ranges) }));
    toast("The block list is in force.");
  });

  /** @param {Blocklist} now */
  const form = ({ buyers, ranges }) =>
    editForm(
      { saving, save, label: "Save the list" },
      panel(
        "Barred from all sales",
        html`<p class="muted small">They cannot enter or buy, and their tickets are skipped. Their orders stay.</p>
        ${textArea("buyers", "Buyers", buyers.join("\n"), "One id on each line, as an order shows it.")}
        ${textArea("ranges", "Address ranges", ranges.join("\n"), "One on each line, such as 203.0.113.0/24.")}`,
      ),
    );

  return { title: () => "Block list", view: () => html`${header("Block list")}${loaded(list, form)}` };
}
