// Shows an admin's version beside the one that someone else has saved, and lets the admin choose.
import { html } from "../../core/screen.js";
import { t } from "../texts.js";
import { ask } from "../ui/dialog.js";
import { differs, entryChanges } from "./fields.js";

/**
 * @param {import("./fields.js").Compared[]} fields those on which the two versions differ
 * @param {import("./fields.js").Versions} versions
 * @returns {Promise<"mine" | "theirs" | undefined>} undefined if the admin goes back to the form
 */
export async function chooseVersion(fields, versions) {
  /** @type {"mine" | "theirs" | undefined} */
  let choice;
  await ask(
    {
      title: t("conflict.title"),
      text: t("conflict.text"),
      fields: fields.map((field) => row(field, versions)),
      confirm: t("conflict.keepMine"),
      instead: { label: t("conflict.takeTheirs"), choose: () => (choice = "theirs") },
    },
    async () => (choice = "mine"),
  );
  return choice;
}

/** @type {(field: import("./fields.js").Compared, versions: import("./fields.js").Versions) => unknown} */
function row(field, { base, mine, theirs }) {
  const [byMe, byThem] = [differs(field, base, mine), differs(field, base, theirs)];
  const who = !byMe
    ? "conflict.byThem"
    : !byThem
      ? "conflict.byMe"
      : field.isSet
        ? "conflict.joined"
        : "conflict.byBoth";
  const [name] = field.names;
  const label = field.label ?? name;
  /** @type {(heading: string, version: import("./fields.js").Version, changed: boolean) => unknown} */
  const side = (heading, version, changed) => html`<div class=${changed ? "changed" : ""}>
    <dt>${heading}</dt><dd>${field.isSet ? changesOf(base[name], version[name]) : field.text(version) || t("conflict.empty")}</dd>
  </div>`;
  return html`<div class="versions" role="group" aria-label=${label}>
    <p class="row"><b>${label}</b><span class="badge ${who === "conflict.byBoth" ? "warn" : ""}">${t(who)}</span></p>
    <dl>${side(t("conflict.mine"), mine, byMe)}${side(t("conflict.theirs"), theirs, byThem)}</dl>
  </div>`;
}

/** @type {(before?: string[], after?: string[]) => string} */
function changesOf(before, after) {
  const { added, removed } = entryChanges(before, after);
  const lines = [
    added.length && t("conflict.added", { entries: added.join(", ") }),
    removed.length && t("conflict.removed", { entries: removed.join(", ") }),
  ];
  return lines.filter(Boolean).join("\n") || t("conflict.unchanged");
}
