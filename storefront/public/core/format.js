import { config } from "./config.js";
import { locale, t } from "./language.js";

/** @type {Map<string, Intl.NumberFormat>} */
const formats = new Map();

/**
 * @param {number} minorUnits
 * @param {string} [currency]
 */
export function money(minorUnits, currency = config.currency) {
  const name = locale() + currency;
  let format = formats.get(name);
  if (!format) {
    // Browsers round some currencies more coarsely than ISO 4217, by which the server counts.
    const digits = currency === config.currency ? config.currencyDigits : undefined;
    format = new Intl.NumberFormat(locale(), {
      style: "currency",
      currency,
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    });
    formats.set(name, format);
  }
  return format.format(minorUnits / 10 ** (format.resolvedOptions().maximumFractionDigits ?? 0));
}

/**
 * In the device's zone, which it names.
 * @param {string | number} time
 */
export const dateTime = (time) =>
  new Date(time).toLocaleString(locale(), {
    year: "numeric",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });

/**
 * Rounded up, so that zero shows only when the time has come.
 * @param {number} ms
 */
export function timeParts(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const clock = [(seconds / 3600) % 24, (seconds / 60) % 60, seconds % 60];
  return { days: Math.floor(seconds / 86_400), clock: clock.map((part) => String(Math.floor(part)).padStart(2, "0")) };
}

/** @param {number} ms */
export function duration(ms) {
  const { days, clock } = timeParts(ms);
  return (days ? `${t("days", { days })} ` : "") + clock.join(":");
}

/**
 * A length of time in one unit: 200 seconds are "3 minutes", or "3 min" in short.
 * @param {number} seconds
 * @param {"long" | "short"} [unitDisplay]
 */
export function roughly(seconds, unitDisplay = "long") {
  /** @type {(amount: number, unit: string) => string} */
  const written = (amount, unit) =>
    Math.max(1, Math.round(amount)).toLocaleString(locale(), { style: "unit", unit, unitDisplay });
  if (seconds < 180) return written(seconds, "second");
  return seconds < 180 * 60 ? written(seconds / 60, "minute") : written(seconds / 3600, "hour");
}
