import { config } from "../core/config.js";
import { html, nothing, redraw } from "../core/screen.js";
import { icon } from "./icon.js";

/** The sizes of an uploaded picture: 160 for a row of a list, 480 for a card, and 1200 for a page. @typedef {160 | 480 | 1200} Width */

const UPLOADED = /^\/api\/v1\/images\/[^?#]+$/;
/** The pictures that have failed to load. @type {Set<string>} */
const broken = new Set();

// The network may have been at fault, so they get another try on the next page, and when the device is online again.
addEventListener("hashchange", () => broken.clear());
addEventListener("online", () => {
  broken.clear();
  redraw();
});

/**
 * A redraw gives an image a new source, and the browser goes on showing the old picture until the new one has come. That
 * would put a red shirt beside "Blue". So the style sheet hides an image from each change of its source until it loads.
 * @param {{target: Element}} event
 */
const reveal = ({ target }) => target.removeAttribute("data-loading");

/** @param {string} source */
function originOf(source) {
  try {
    return new URL(source, location.href).origin;
  } catch {
    return undefined;
  }
}

/**
 * The origin of a picture that the page's policy would block, such as "https://cdn.example". Otherwise undefined.
 * @param {string} source
 */
export function blockedOrigin(source) {
  const origin = originOf(source);
  // A policy that allows a host by http allows it by https too.
  const allowed = (config.imageOrigins ?? []).flatMap((each) => [each, each.replace(/^http:/, "https:")]);
  return origin === location.origin || allowed.map(originOf).includes(origin) ? undefined : origin;
}

/**
 * An image with no text of its own. It is undefined where there is none that can be shown.
 * @param {string | undefined} source
 * @param {Width} width
 */
export function image(source, width) {
  if (!source || broken.has(source) || blockedOrigin(source)) return undefined;
  const giveUp = () => {
    broken.add(source);
    redraw();
  };
  const sized = (/** @type {Width} */ pixels) => (UPLOADED.test(source) ? `${source}?width=${pixels}` : source);
  // Only a page's picture offers a choice. With one, a phone's sharp screen would fetch the largest for every card.
  const choice = width === 1200 && UPLOADED.test(source) ? `${sized(480)} 480w, ${sized(1200)} 1200w` : nothing;
  return html`<img alt="" loading="lazy" sizes="(min-width: 56rem) 36rem, 100vw" srcset=${choice} src=${sized(width)}
    data-loading=${sized(width)} @load=${reveal} @error=${giveUp} />`;
}

/**
 * A product's picture, or a stand-in. Its title is always next to it.
 * @param {string | undefined} source
 * @param {Width} [width]
 */
export const picture = (source, width = 160) =>
  html`<span class="picture">${image(source, width) ?? icon("picture")}</span>`;
