// Which column of the file feeds which field, and the merchant's changes to that.
import { html, nothing } from "../../core/screen.js";
import { t, wordsFor } from "../texts.js";
import { panel } from "../ui/layout.js";

const IGNORE = "ignore";
const FIELDS = [
  ...["sku", "merchantSku", "title", "price", "stock", "stockDelta", "description", "imageUrl", "categories", "group"],
  ...["option", "active", "saleOnly", "shippingProfile", "perBuyerLimit", "currency"],
];
/** Any other field is taken away from the column that had it. */
const SHARED_BY_COLUMNS = [IGNORE, "option", "categories", "active"];

/** @param {string} field */
export const fieldName = (field) => wordsFor("import.field", field);

/** @param {() => void} changed */
export function columnMapping(changed) {
  /** The columns as the server has read them by itself. @type {ImportColumn[]} */
  let proposed = [];
  /** The merchant's choices, by the column's number. @type {Map<number, {heading: string, field: string}>} */
  let choices = new Map();
  /** The choices for the file before this one, which may be the same file before it was mended. */
  let earlier = choices;

  /** @param {ImportColumn} column */
  const proposal = ({ number }) => proposed.find((each) => each.number === number)?.field ?? IGNORE;

  /** @type {(column: ImportColumn, field: string) => void} */
  function set(column, field) {
    if (field === proposal(column) && !FIELDS.includes(field) && field !== IGNORE) choices.delete(column.number);
    else choices.set(column.number, { heading: column.heading, field });
  }

  /** @param {typeof choices} others */
  function replace(others) {
    choices = new Map(others);
    changed();
  }

  /**
   * @param {ImportColumn[]} columns of the latest answer
   * @param {{locked: boolean, known: boolean}} state `known` says that a known shop system wrote the file
   */
  function view(columns, { locked, known }) {
    if (!proposed.length) proposed = columns;
    if (!proposed.length) return nothing;
    const now = (/** @type {ImportColumn} */ column) =>
      columns.find(({ number }) => number === column.number) ?? column;
    const fieldOf = (/** @type {ImportColumn} */ column) =>
      choices.get(column.number)?.field ?? now(column).field ?? IGNORE;

    /** @type {(column: ImportColumn, field: string) => void} */
    function choose(column, field) {
      const rivals = SHARED_BY_COLUMNS.includes(field) ? [] : proposed.filter((each) => fieldOf(each) === field);
      for (const rival of rivals) set(rival, IGNORE);
      set(column, field);
      changed();
    }

    /** @param {ImportColumn} column */
    function row(column) {
      const field = fieldOf(column);
      const heading = column.heading || t("import.unnamed", { number: column.number });
      const doubtful = now(column).doubtful && !choices.has(column.number);
      const offered = [...new Set([IGNORE, ...FIELDS, proposal(column), field])];
      return html`<tr class=${doubtful ? "doubtful" : ""}>
        <th scope="row">${heading} ${doubtful ? html`<span class="badge warn">${t("import.check")}</span>` : nothing}</th>
        <td class="example muted">${column.example}</td>
        <td class="field">
          <select aria-label=${heading} ?disabled=${locked} @change=${(/** @type {{target: HTMLSelectElement}} */ { target }) => choose(column, target.value)}>
            ${offered.map((each) => html`<option value=${each} .selected=${each === field}>${fieldName(each)}</option>`)}
          </select>
        </td>
      </tr>`;
    }

    /** @param {ImportColumn[]} some */
    const table = (some) =>
      some.length
        ? html`<table class="mapping">
            <thead><tr><th scope="col">${t("import.column")}</th><th scope="col">${t("import.example")}</th><th scope="col">${t("import.feeds")}</th></tr></thead>
            <tbody>${some.map(row)}</tbody>
          </table>`
        : nothing;

    // The rows are arranged by the first answer, so that none moves away while the merchant works on it.
    const doubtful = proposed.filter((column) => column.doubtful);
    const read = proposed.filter((column) => column.field && !column.doubtful);
    const unread = proposed.filter((column) => !column.field && !column.doubtful);
    const unfolded = !known && !["sku", "title", "price"].every((needed) => read.some(({ field }) => field === needed));
    return panel(
      t("import.columns"),
      html`<p class="muted small">${t(doubtful.length ? "import.columnsDoubtful" : "import.columnsHint")}</p>
        ${table([...doubtful, ...read])}
        ${unread.length ? html`<details ?open=${unfolded}><summary>${t("import.unread", { count: unread.length })}</summary>${table(unread)}</details>` : nothing}`,
      locked ? nothing : shortcut(),
    );
  }

  function shortcut() {
    if (choices.size)
      return html`<button class="button" @click=${() => replace(new Map())}>${t("import.undoChoices")}</button>`;
    const fits = [...earlier].every(([number, { heading }]) =>
      proposed.some((column) => column.number === number && column.heading === heading),
    );
    return earlier.size && fits
      ? html`<button class="button dark" @click=${() => replace(earlier)}>${t("import.sameChoices")}</button>`
      : nothing;
  }

  return {
    view,
    /** By number, since two columns can have one heading. */
    query: () => [...choices].map(([number, { field }]) => ["map", `${field}:#${number}`]),
    startOver() {
      if (choices.size) earlier = choices;
      [proposed, choices] = [[], new Map()];
    },
  };
}
