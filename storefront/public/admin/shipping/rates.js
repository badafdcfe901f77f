// A profile's rates in words. The first rate that matches a country applies, so a rate's place matters.
import { money } from "../../core/format.js";
import { language } from "../../core/language.js";
import { countryName } from "../../ui/countries.js";
import { t } from "../texts.js";
import { listed } from "../ui/layout.js";

const MOST_NAMED = 8;

/** @typedef {{countries?: string[]}[]} Rates a rate without countries matches all of them */

/** @param {string[]} codes */
function named(codes) {
  const names = codes.map((code) => countryName(code));
  const cut = names.length > MOST_NAMED + 1;
  return new Intl.ListFormat(language === "en" ? "en-GB" : language).format(
    cut ? [...names.slice(0, MOST_NAMED), t("countries.more", { count: names.length - MOST_NAMED })] : names,
  );
}

/** @type {(rates: Rates, i: number) => string} */
export function destination(rates, i) {
  const { countries } = rates[i];
  if (countries) return named(countries);
  return i ? t("rate.everywhereElse") : t("rate.everywhere");
}

/**
 * Says what earlier rates take away from this one, if anything.
 * @type {(rates: Rates, i: number) => string | undefined}
 */
export function overlap(rates, i) {
  const earlier = rates.slice(0, i);
  if (earlier.some(({ countries }) => !countries)) {
    return t("rate.allCovered");
  }
  const own = rates[i].countries ?? [];
  const taken = own.filter((code) => earlier.some(({ countries }) => countries?.includes(code)));
  if (!taken.length) return undefined;
  return taken.length === own.length
    ? t("rate.covered", { countries: named(taken) })
    : t("rate.partlyCovered", { countries: named(taken) });
}

/** One line for each rate, with nothing left out. @param {ShippingRate[]} rates */
export const ratesInWords = (rates) =>
  rates
    .map(({ countries, fee, freeOver }, i) => {
      const label = countries ? listed(countries.map((code) => countryName(code))) : destination(rates, i);
      const value =
        freeOver === undefined ? money(fee) : t("rate.feeUntil", { fee: money(fee), least: money(freeOver) });
      return t("fact", { label, value });
    })
    .join("\n");
