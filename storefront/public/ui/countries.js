import { locale } from "../core/language.js";

/** ISO 3166-1. The browser knows their names, but cannot list them. */
const CODES =
  `AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS BT BV BW BY
  BZ CA CC CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE EG EH ER ES ET FI FJ FK FM FO FR GA
  GB GD GE GF GG GH GI GL GM GN GP GQ GR GS GT GU GW GY HK HM HN HR HT HU ID IE IL IM IN IO IQ IR IS IT JE JM JO JP KE KG
  KH KI KM KN KP KR KW KY KZ LA LB LC LI LK LR LS LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO MP MQ MR MS MT MU MV MW
  MX MY MZ NA NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG PH PK PL PM PN PR PS PT PW PY QA RE RO RS RU RW SA SB SC SD
  SE SG SH SI SJ SK SL SM SN SO SR SS ST SV SX SY SZ TC TD TF TG TH TJ TK TL TM TN TO TR TT TV TW TZ UA UG UM US UY UZ VA
  VC VE VG VI VN VU WF WS YE YT ZA ZM ZW`.split(/\s+/);

/** @type {Map<string, Map<string, string>>} */
const byLocale = new Map();

/** Each country's code and name, in the page's language and its alphabetical order. */
export function countries() {
  let named = byLocale.get(locale());
  if (!named) {
    const names = new Intl.DisplayNames(locale(), { type: "region" });
    const { compare } = new Intl.Collator(locale());
    const pairs = CODES.map((code) => /** @type {const} */ ([code, names.of(code) ?? code]));
    named = new Map(pairs.sort((a, b) => compare(a[1], b[1])));
    byLocale.set(locale(), named);
  }
  return named;
}

/** An address from another client may have any text as its country. That is shown as it is. */
export const countryName = (country = "") => countries().get(country.toUpperCase()) ?? country;
