// How two versions of a form's fields are compared, shown and merged.
import { money } from "../../core/format.js";
import { locale } from "../../core/language.js";
import { t } from "../texts.js";

/** What the API has stored, or what a form sends. @typedef {Record<string, any>} Version */

/**
 * One row of the conflict view. Two versions agree on it if their texts are the same.
 * @typedef {object} Compared
 * @property {string[]} names the API's fields, which are kept or given up together
 * @property {string} [label] what the form calls them, if it shows them
 * @property {(version: any) => string} text
 * @property {boolean} [isSet] a list of strings, which is merged entry by entry
 */

/** @type {(names: string[], label: string, text: (version: any) => string) => Compared} */
const custom = (names, label, text) => ({ names, label, text });

/** @type {(write: (value: any) => string) => (name: string, label: string) => Compared} */
const single = (write) => (name, label) =>
  custom([name], label, (version) => ((version[name] ?? "") === "" ? "" : write(version[name])));

/** With its seconds, since two versions may differ in those alone. @param {string} [time] */
export const exactTime = (time) =>
  time ? new Date(time).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "long" }) : "";

export const compared = {
  custom,
  text: single((value) => String(value).replaceAll("\r\n", "\n").trim()),
  money: single((minorUnits) => money(minorUnits)),
  time: single(exactTime),
  /** A list that is kept or given up as a whole. */
  list: single((entries) => entries.join("\n")),
  /** @type {(name: string, label: string) => Compared} */
  flag: (name, label) => custom([name], label, (version) => t(version[name] ? "yes" : "no")),
  /** @type {(name: string, label: string) => Compared} */
  entries: (name, label) => ({
    ...custom([name], label, (version) => [...new Set(version[name])].sort().join("\n")),
    isSet: true,
  }),
};

/** Several facts as one row's text. Those without a value are left out. @param {[label: string, value?: string][]} facts */
export const factLines = (facts) =>
  facts.flatMap(([label, value]) => (value ? t("fact", { label, value }) : [])).join("\n");

/**
 * Adds a row for each field that is sent and has none, so that it is merged too.
 * @type {(fields: Compared[], body: Version) => Compared[]}
 */
export const withUnnamed = (fields, body) => [
  ...fields,
  ...Object.keys(body)
    .filter((name) => !fields.some(({ names }) => names.includes(name)))
    .map((name) => ({ names: [name], text: (/** @type {Version} */ version) => plain(version[name]) })),
];

/** The API leaves out what is false or empty, and writes a time without milliseconds. @type {(value: unknown) => string} */
function plain(value) {
  if (!value || typeof value !== "object") return String(value === false ? "" : (value ?? "")).replace(/\.000Z$/, "Z");
  const filled = Object.entries(value).filter(([, each]) => plain(each));
  return filled.length ? `{${filled.map(([name, each]) => `${name}: ${plain(each)}`).sort()}}` : "";
}

/** @type {(field: Compared, one: Version, other: Version) => boolean} */
export const differs = ({ text }, one, other) => text(one) !== text(other);

/** The fields of `wanted` that are not as they are stored. @type {(fields: Compared[], stored: Version, wanted: Version) => Version} */
export function changesTo(fields, stored, wanted) {
  const names = fields.filter((field) => differs(field, stored, wanted)).flatMap((field) => field.names);
  return Object.fromEntries(names.map((name) => [name, wanted[name]]));
}

/** @type {(before?: string[], after?: string[]) => {added: string[], removed: string[]}} */
export function entryChanges(before, after) {
  const [had, has] = [new Set(before), new Set(after)];
  return { added: [...has].filter((each) => !had.has(each)), removed: [...had].filter((each) => !has.has(each)) };
}

/** `base` is what the form was opened with. @typedef {{base: Version, mine: Version, theirs: Version}} Versions */

/**
 * Their version with my changes on top. If I changed the price and they the title, it has my price and their title.
 * @type {(fields: Compared[], versions: Versions) => Version}
 */
export function merge(fields, { base, mine, theirs }) {
  /** @type {(field: Compared, name: string) => unknown} */
  function valueOf(field, name) {
    if (!differs(field, base, mine)) return theirs[name];
    if (!field.isSet || !differs(field, base, theirs)) return mine[name];
    const { added, removed } = entryChanges(base[name], mine[name]);
    return entryChanges(removed, [...(theirs[name] ?? []), ...added]).added;
  }
  return Object.fromEntries(fields.flatMap((field) => field.names.map((name) => [name, valueOf(field, name)])));
}
