import { action } from "../../core/action.js";
import { Refusal } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { complaint } from "../../ui/complaint.js";
import { blockedOrigin } from "../../ui/picture.js";
import { allowHosts, reloadOnLeaving } from "../pictures/hosts.js";
import { rich, t } from "../texts.js";
import { changeButton } from "../ui/changes.js";
import { header, listed, panel, warning } from "../ui/layout.js";
import { badLines, mistakes, upload } from "../ui/upload.js";
import { columnMapping } from "./columns.js";
import { changeList, summary, systemOf } from "./import-report.js";

export function open() {
  let skipErrors = false;
  const mapping = columnMapping(() => file.preview());
  const file = upload("/products/import", {
    onFile() {
      skipErrors = false;
      mapping.startOver();
    },
    query: () => [...mapping.query(), ...(skipErrors ? [["skipErrors", "true"]] : [])],
  });
  const downloading = action();
  const hosts = pictureHosts();

  function skip() {
    skipErrors = true;
    file.preview();
  }

  const download = () => downloading.run(() => file.download("report=errors", "bad-rows.csv"));

  /** @param {boolean} maySkip */
  const badRowChoices = (maySkip) => html`<div class="row">
      ${maySkip ? changeButton(t("import.skip"), skip, { style: "dark" }) : nothing}
      ${changeButton(t("import.download"), download, { busy: downloading.busy })}
    </div>
    ${complaint(downloading.error)}`;

  /** @param {unknown} error */
  function refused(error) {
    const { system, columns = [], errorCount } = answerOf({ error });
    const read = columns.filter(({ field }) => field);
    const hasSkus = system || read.some(({ field }) => field === "sku");
    if (columns.length && (!hasSkus || read.length < 2)) {
      return html`<p class="notice warn" role="status">${t("import.nameColumns")}</p>`;
    }
    // What is refused although bad rows are skipped, or before any column is known, is the file as a whole.
    if (skipErrors || !columns.length || !errorCount) return mistakes(error);
    return html`${systemOf(system)} ${mistakes(error, t("import.badRows", { count: errorCount }))} ${badRowChoices(true)}`;
  }

  /** @param {ImportResult} result */
  function report(result) {
    const { errors = [], errorCount = errors.length, skipped = errorCount } = result;
    return html`${summary(result)} ${hosts(result.imageOrigins ?? [])}
      ${errorCount ? [warning(t("import.skipped", { count: skipped })), badLines(errors, errorCount), badRowChoices(false)] : nothing}`;
  }

  /** @param {import("../ui/upload.js").Trial} trial */
  function below(trial) {
    const { columns = [], system } = answerOf(trial);
    return html`${mapping.view(columns, { locked: file.isConfirmed(), known: Boolean(system) })}
      ${trial.result ? changeList(trial.result) : nothing}`;
  }

  return {
    title: () => t("import.title"),
    view: () => html`${header(t("import.heading"))}
    ${panel(t("import.file"), html`<p class="muted">${t("import.intro")}</p>${file.form()}`)}
    ${file.outcome({
      report,
      refused,
      below,
      changed: ({ created, updated }) => created + updated,
      label: t("import.confirm"),
      done: rich("import.done", { link: html`<a href="#/products">${t("import.seeProducts")}</a>` }),
    })}`,
  };
}

/** A refusal says how the file was read, as a result does. @type {(trial: {result?: ImportResult, error?: unknown}) => ImportReading} */
const answerOf = ({ result, error }) => result ?? (error instanceof Refusal ? error.problem : {});

/** The offer to allow the hosts that a file's pictures are on. */
function pictureHosts() {
  const allowing = action();
  /** @type {Set<string>} */
  const allowedHere = new Set();

  /** @param {string[]} origins */
  const allow = (origins) =>
    allowing.run(async () => {
      await allowHosts(origins);
      origins.forEach((origin) => allowedHere.add(origin));
      reloadOnLeaving();
    }, origins.join());

  return (/** @type {string[]} */ origins) => {
    const blocked = origins.filter(blockedOrigin);
    if (!blocked.length) return nothing;
    const hosts = listed(blocked.map((origin) => origin.replace("https://", "")));
    if (blocked.every((origin) => allowedHere.has(origin))) {
      return html`<p class="notice good" role="status">${t("import.hostsAllowed", { hosts })}</p>`;
    }
    return html`<div class="notice warn heading">
        <p>${t("import.hosts", { hosts })}</p>
        ${changeButton(t("import.allowHosts", { count: blocked.length }), () => allow(blocked), { busy: allowing.busy })}
      </div>
      ${complaint(allowing.error)}`;
  };
}
