// What to call a product. Variants usually share one title, so a title alone does not say which one is meant.

/** @typedef {{title: string, options?: Options}} Named */

/** A letter or digit of a script that has spaces between its words. */
const IN_WORD = /[\p{L}\p{N}'’.](?<!\p{sc=Han})/u;
const BRACKETED = /[(（[【][^(（[【)）\]】]*[)）\]】]/g;
const OPENING_BRACKET = /[(（[【]/;
/** A comma, a colon or a dash near the end, which one shared word such as "EU" may follow. */
const LAST_CLAUSE = /(?:[,，、:：]|\s[-–/·|]\s)\s*(?:[^\s,，、:：]+\s+)?[^\s,，、:：]*$/;
/** A space, a hyphen after a whole word, or the step from Chinese to a number. */
const BETWEEN_WORDS = /\s|(?<=\p{L}{3})-|(?<=\p{sc=Han})(?=\d)/gu;
const LEADING_SEPARATORS = /^[\s,，、:：/·|–-]+/;

/**
 * "Air Max (42, Red)". A value that the title already has is left out, so "Air Max Red" becomes "Air Max Red (42)".
 * @param {Named} product or a line of a cart or an order, or an item of a sale
 */
export function nameOf({ title, options = {} }) {
  const values = Object.values(options).filter((value) => !hasWords(title, value));
  return values.length ? `${title} (${values.join(", ")})` : title;
}

/** "Size: 42 · Colour: Red", for a line under the title. Empty without options. @param {{options?: Options}} product */
export const optionsOf = ({ options = {} }) =>
  Object.entries(options)
    .map(([name, value]) => `${name}: ${value}`)
    .join(" · ");

/** "Shirt XL" has "XL", but not "L". @type {(title: string, words: string) => boolean} */
function hasWords(title, words) {
  const pieces = title.toLowerCase().split(words.toLowerCase());
  return pieces.slice(1).some((after, i) => !IN_WORD.test(pieces[i].slice(-1)) && !IN_WORD.test(after.slice(0, 1)));
}

/**
 * What the titles have in common: "Air Max" for "Air Max (EU 41)" and "Air Max (EU 42)". It never ends inside a word
 * or a bracket. It is empty if the titles start differently.
 * @param {string[]} titles at least one
 */
export function sharedTitle(titles) {
  const [first] = titles;
  let length = 0;
  while (length < first.length && titles.every((title) => title[length] === first[length])) length++;
  const start = first.slice(0, length);
  if (titles.includes(start) && !titles.some((title) => /[\p{L}\p{N}.]/u.test(title.charAt(length)))) return start;
  // Brackets that all titles share are blanked out, so that no cut falls inside them.
  const plain = start.replace(BRACKETED, (bracketed) => "_".repeat(bracketed.length));
  const cut = plain.match(OPENING_BRACKET) ?? plain.match(LAST_CLAUSE) ?? [...plain.matchAll(BETWEEN_WORDS)].at(-1);
  return start.slice(0, cut?.index ?? 0).replace(/[\s,，、:：/·|–-]+$/, "");
}

/**
 * What a title adds to the shared one: "EU 41" for "Air Max (EU 41)". A title that adds nothing stays whole.
 * @type {(title: string, shared: string) => string}
 */
export function restOfTitle(title, shared) {
  const rest = title.slice(shared.length).replace(LEADING_SEPARATORS, "");
  return (rest.match(BRACKETED)?.[0] === rest ? rest.slice(1, -1) : rest) || title;
}

/** The title of a list's entry, which with `grouped=true` stands for its whole group. @param {Product} product */
export const groupTitle = ({ title, variants }) => (variants && sharedTitle(variants.titles)) || title;
