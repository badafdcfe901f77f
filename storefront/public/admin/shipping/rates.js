// A profile's rates in words. The first rate that matches a country applies, so a rate's place matters.
import { countryName } from "../../ui/countries.js";

const MOST_NAMED = 8;

/** @typedef {{countries?: string[]}[]} Rates a rate without countries matches all of them */

/** @param {string[]} codes */
function named(codes) {
  const names = codes.map((code) => countryName(code));
  const cut = names.length > MOST_NAMED + 1;
  return new Intl.ListFormat("en-GB").format(
    cut ? [...names.slice(0, MOST_NAMED), `${names.length - MOST_NAMED} more`] : names,
  );
}

/** @type {(rates: Rates, i: number) => string} */
export function destination(rates, i) {
  const { countries } = rates[i];
  if (countries) return named(countries);
  return i ? "Everywhere else" : "Everywhere";
}

/**
 * Says what earlier rates take away from this one, if anything.
 * @type {(rates: Rates, i: number) => string | undefined}
 */
export function overlap(rates, i) {
  const earlier = rates.slice(0, i);
  if (earlier.some(({ countries }) => !countries)) {
    return "This rate never applies, because an earlier one covers every country.";
  }
  const own = rates[i].countries ?? [];
  const taken = own.filter((code) => earlier.some(({ countries }) => countries?.includes(code)));
  if (!taken.length) return undefined;
  return taken.length === own.length
    ? `This rate never applies, because an earlier one covers ${named(taken)}.`
    : `For ${named(taken)}, an earlier rate applies instead.`;
}
