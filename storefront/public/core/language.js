import { Complaint, Refusal } from "./http.js";
import { cookie, setCookie } from "./storage.js";

const A_YEAR_SECONDS = 365 * 86_400;
/** @type {Record<string, string>} */
let texts = {};
/** @type {"en" | "zh"} */
export let language = "en";
/** The files of each language. @type {TextFiles[]} */
const files = [{ en: () => import("../texts/en.js"), zh: () => import("../texts/zh.js") }];

/** The console adds its own texts, which the shop never downloads. @param {TextFiles} more */
export const addTexts = (more) => void files.push(more);

export function preferredLanguage() {
  const wanted = cookie("language") ?? navigator.languages.find((each) => /^(en|zh)/.test(each));
  return wanted?.startsWith("zh") ? "zh" : "en";
}

/**
 * The choice is a cookie so that the sandbox's page, which has no script, follows it.
 * @param {"en" | "zh"} wanted
 */
export async function chooseLanguage(wanted) {
  await loadLanguage(wanted);
  setCookie("language", wanted, A_YEAR_SECONDS);
}

/** @param {"en" | "zh"} wanted */
export async function loadLanguage(wanted) {
  const loaded = await Promise.all(files.map((each) => each[wanted]()));
  texts = Object.assign({}, ...loaded.map((file) => file.default));
  language = wanted;
  document.documentElement.lang = wanted === "zh" ? "zh-Hans" : "en";
}

/** The device's own way of writing dates and numbers, if that is in the chosen language. */
export const locale = () =>
  navigator.languages.find((each) => /^[a-z]{2}-[A-Z]{2}$/.test(each) && each.startsWith(language)) ?? language;

/**
 * A text in pieces, for a template. Its {blanks} can be filled with markup, such as a link.
 *
 * The text "{count} order|{count} orders" has two forms. The first is for a count of 1.
 * @type {(key: TextKey, values?: Record<string, unknown>) => unknown[]}
 */
export function rich(key, values = {}) {
  const [one, other = one] = texts[key].split("|");
  const written = (/** @type {unknown} */ value) =>
    typeof value === "number" ? value.toLocaleString(locale()) : value;
  return (values.count === 1 ? one : other).split(/\{(\w+)\}/).map((part, i) => (i % 2 ? written(values[part]) : part));
}

/** @type {(key: TextKey, values?: Record<string, string | number>) => string} */
export const t = (key, values) => rich(key, values).join("");

/**
 * The text for one of the API's codes. A later server may have codes that these pages do not know.
 * @param {string} group
 * @param {string} code
 * @returns {string | undefined}
 */
export const textFor = (group, code) => texts[`${group}.${code}`];

/**
 * Why something failed, as a plain sentence.
 * @param {unknown} error
 * @param {string} [title] of the product, where the error is about one
 */
export function sentence(error, title) {
  if (error instanceof Complaint) return error.message;
  if (!(error instanceof Refusal)) return t("refusal.UNKNOWN");
  const { code, message, problem } = error;
  if (title && code === "NOT_FOR_SALE") return t("short.notSold", { title });
  if (title && problem.available !== undefined) {
    const cause = code === "INSUFFICIENT_STOCK" ? "stock" : code === "LIMIT_REACHED" ? "limit" : "room";
    return t(`short.${cause}${problem.available ? "" : "None"}`, { title, count: problem.available });
  }
  // The console has its own "cause" where the shop has no sentence, or one that is meant for shoppers.
  const cause = textFor("cause", code) ?? textFor("refusal", code) ?? t("refusal.UNKNOWN");
  return error.passing || error.status === 401 ? cause : withDetail(cause, message);
}

/**
 * An admin also gets the server's own words, which say more. They are English, so in English they stand alone.
 * @type {(text: string, detail: string) => string}
 */
export function withDetail(text, detail) {
  if (!detail || document.documentElement.dataset.app !== "admin") return text;
  return language === "en" ? detail : `${text}（${detail}）`;
}
