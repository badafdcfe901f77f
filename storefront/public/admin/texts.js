// The console's pages take `t` and `rich` from here, where they also accept the console's keys.
// So the type check refuses a console's key on a page of the shop, which does not load those texts.
import * as shared from "../core/language.js";

shared.addTexts({ en: () => import("./texts/en.js"), zh: () => import("./texts/zh.js") });

export const t = /** @type {(key: ConsoleKey, values?: Record<string, string | number>) => string} */ (shared.t);

export const rich = /** @type {(key: ConsoleKey, values?: Record<string, unknown>) => unknown[]} */ (shared.rich);

/** The words for one of the API's codes, or the code itself if it is newer than these pages. @type {(group: string, code: string) => string} */
export const wordsFor = (group, code) => shared.textFor(group, code) ?? code;
