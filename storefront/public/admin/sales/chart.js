import { locale } from "../../core/language.js";
import { html, svg } from "../../core/screen.js";
import { t } from "../texts.js";
import { count, listed } from "../ui/layout.js";

/** From the bottom up. Together they are the sale's quantity. */
export const BANDS = /** @type {const} */ (["sold", "held", "queued", "remaining", "returned"]);
const MOST_SAMPLES = 600;

/** @typedef {Counts & {at: number}} Sample */

/**
 * The API has no history, so this is what the page has seen. When it is full, every other sample goes.
 * @type {(samples: Sample[], sample: Sample) => Sample[]}
 */
export const withSample = (samples, sample) => [
  ...(samples.length < MOST_SAMPLES ? samples : samples.filter((_, i) => i % 2 === 0)),
  sample,
];

/** @param {Sample[]} seen at least one */
export function chart(seen) {
  // One sample alone would have no width.
  const samples = seen.length > 1 ? seen : [{ ...seen[0], at: seen[0].at - 1000 }, seen[0]];
  const last = samples[samples.length - 1];
  const from = samples[0].at;
  const most = Math.max(1, ...samples.map((sample) => sample.quantity));
  /** @param {number} bands how many lie below the edge */
  const edge = (bands) =>
    samples.map((sample) => {
      const units = BANDS.slice(0, bands).reduce((sum, name) => sum + sample[name], 0);
      return `${((100 * (sample.at - from)) / (last.at - from)).toFixed(2)},${(100 - (100 * units) / most).toFixed(2)}`;
    });
  const time = (/** @type {number} */ at) =>
    new Date(at).toLocaleTimeString(locale(), { hourCycle: "h23", timeZoneName: "short" });
  const label = t("chart.now", { counts: listed(BANDS.map((name) => `${t(`band.${name}`)} ${last[name]}`)) });
  return html`<figure class="chart">
    <div class="y"><span>${count(most)}</span><span>0</span></div>
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label=${label}>
      ${BANDS.map((name, i) => svg`<polygon class=${name} points=${[...edge(i), ...edge(i + 1).reverse()].join(" ")} />`)}
      <path d="M0 25h100M0 50h100M0 75h100" />
    </svg>
    <div class="x"><span>${time(from)}</span><span>${time(last.at)}</span></div>
  </figure>`;
}
