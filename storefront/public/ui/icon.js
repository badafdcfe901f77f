import { html } from "../core/screen.js";

const PATHS = {
  bolt: "M13 2 4 14h7l-1 8 10-13h-7z",
  grid: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  bag: "M5 8h14l1 13H4zM9 11V6a3 3 0 0 1 6 0v5",
  receipt: "M6 3h12v18l-3-2-3 2-3-2-3 2zM9.5 8h5M9.5 12h5",
  check: "m5 12.5 4.5 4.5L19 7",
  cross: "M6 6l12 12M18 6 6 18",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2",
  alert: "M12 3 2 20h20zM12 10v4M12 17v.1",
  search: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM15 15l6 6",
  tag: "M3 3h8l10 10-8 8L3 11zM7.5 7.5v.1",
  truck: "M2 6h12v10H2zM14 10h4l4 3v3h-8M5 16v1a2 2 0 0 0 4 0v-1M16 16v1a2 2 0 0 0 4 0v-1",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4 21c1-7 15-7 16 0",
  picture: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 4M16 9v.1",
  back: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  card: "M3 5h18v14H3zM3 10h18M7 15h3",
  mail: "M3 5h18v14H3zM3 6l9 7 9-7",
  upload: "M12 16V4M7 9l5-5 5 5M4 16v4h16v-4",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
