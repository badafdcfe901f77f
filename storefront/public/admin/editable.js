// What a form edits. A save never undoes someone else's, and can be repeated after a lost answer.
import { codeOf, Complaint } from "../core/http.js";
import { resource } from "../core/resource.js";
import { admin, unlessMissing } from "./api.js";

/** The refusal of a save that would have undone another one. */
export class Overtaken extends Complaint {
  constructor() {
    super("A newer version has been saved since you opened this page. To keep it safe, this change was not made.");
  }
}

/**
 * @template T
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {T} [blank] stands in for one that does not exist yet
 */
export function editable(path, signal, blank) {
  /** @type {string | undefined} */
  let tag;
  /** The saves that have had no success as their answer. One of them may be stored. @type {{at: string, body: unknown}[]} */
  let tried = [];
  const tagOf = (/** @type {Response} */ response) => response.headers.get("ETag") ?? undefined;
  const onResponse = (/** @type {Response} */ response) => void (tag = tagOf(response));

  /** Whether someone else's version is stored. If it is this form's own, the form goes on from it. @param {string} at */
  async function isOthers(at) {
    /** @type {string | undefined} */
    let storedTag;
    const noteTag = (/** @type {Response} */ response) => void (storedTag = tagOf(response));
    const stored = await admin("GET", at, { onResponse: noteTag }).catch(unlessMissing);
    const own = stored && tried.some((each) => each.at === at && holds(stored, each.body));
    if (own) tag = storedTag;
    return Boolean(stored) && !own;
  }

  /** @type {(method: string, at: string, body?: unknown, again?: boolean) => Promise<T>} */
  async function change(method, at, body, again = true) {
    if (body) tried.push({ at, body });
    try {
      const answer = await admin(method, at, { body, ifMatch: at === path ? tag : undefined, onResponse });
      tried = [];
      return answer;
    } catch (error) {
      if (codeOf(error) !== "PRECONDITION_FAILED") throw error;
      if (!again || (await isOthers(at))) throw new Overtaken();
      return change(method, at, body, false);
    }
  }

  /** @type {Resource<T>} */
  const state = resource(async () => blank ?? admin("GET", path, { signal, onResponse }));
  return Object.assign(state, {
    save: (/** @type {unknown} */ body) => change("PUT", path, body),
    remove: () => change("DELETE", path).catch(unlessMissing),
    /**
     * Looks before it creates, since a PUT would replace what is there without a word.
     * @param {string} at
     * @param {unknown} body
     * @param {Complaint} taken
     */
    async create(at, body, taken) {
      if (await isOthers(at)) throw taken;
      return change("PUT", at, body);
    },
  });
}

/** Whether each field that was sent is stored with that value. @type {(stored: any, sent: unknown) => boolean} */
function holds(stored, sent) {
  if (!sent || typeof sent !== "object") return plain(stored) === plain(sent);
  if (Array.isArray(sent) && sent.length !== stored?.length) return false;
  return Object.entries(sent).every(([name, value]) => holds(stored?.[name], value));
}

/** The API may leave out what is false, and writes a time without milliseconds. @param {unknown} value */
const plain = (value) => (typeof value === "string" ? value.replace(/\.000Z$/, "Z") : (value ?? false));
