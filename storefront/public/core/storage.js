// What outlives a reload and is shared between tabs. Where the browser refuses storage, it lasts as long as the page.

const PREFIX = `doorbuster.${document.documentElement.dataset.app}.`;
/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @param {string} name
 * @returns {any} undefined if there is none
 */
export function recall(name) {
  try {
    return unsaved.has(name)
      ? unsaved.get(name)
      : (JSON.parse(localStorage.getItem(PREFIX + name) ?? "null") ?? undefined);
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {unknown} value undefined forgets it
 */
export function keep(name, value) {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

/** Leaves nothing for the next person at this device, except what has a name starting with "device.". */
export function forgetPerson() {
  try {
    const stored = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
    for (const name of [...stored, ...unsaved.keys()]) if (!name.startsWith("device.")) keep(name, undefined);
  } catch {
    unsaved.clear();
  }
}

/** @param {string} name */
export function cookie(name) {
  return document.cookie
    .split("; ")
    .find((each) => each.startsWith(`${name}=`))
    ?.slice(name.length + 1);
}

/**
 * @param {string} name
 * @param {string} value
 * @param {number} seconds counted from now, so a wrong clock does no harm; 0 deletes it
 */
export function setCookie(name, value, seconds) {
  document.cookie = `${name}=${value}; Max-Age=${seconds}; Path=/; SameSite=Lax`;
}
