import { now } from "../core/clock.js";
import { codeOf, Refusal, request } from "../core/http.js";
import { forgetPerson, keep, recall } from "../core/storage.js";

const RENEW_AHEAD_MS = 45_000;

/** @returns {Session | undefined} */
export function session() {
  /** @type {Session | undefined} */
  const stored = recall("session");
  return stored && (stored.refreshToken || (stored.expiresAt ?? Infinity) > now()) ? stored : undefined;
}

/** The session that has ended by itself, if the person has not signed in or out since. @returns {Session | undefined} */
export const lapsedSession = () => (session() ? undefined : recall("session"));

/** @param {Session | undefined} next */
export const setSession = (next) => keep("session", next);

/** The bearer token, renewed first if it is about to expire and can be. */
export async function freshToken() {
  const current = session();
  if (current?.refreshToken && (current.expiresAt ?? Infinity) - now() < RENEW_AHEAD_MS) {
    await (await import("./oidc.js")).renew(current);
  }
  const token = session()?.token;
  if (!token) throw new Refusal(401, { code: "UNAUTHENTICATED" });
  return token;
}

/**
 * A request in the name of whoever is signed in.
 * @param {string} method
 * @param {string} path
 * @param {import("../core/http.js").Options} [options]
 */
export async function call(method, path, options = {}) {
  const token = await freshToken();
  try {
    return await request(method, path, { ...options, token });
  } catch (error) {
    const refused = session();
    if (codeOf(error) === "UNAUTHENTICATED" && refused?.token === token)
      setSession({ ...refused, expiresAt: 0, refreshToken: undefined });
    throw error;
  }
}

export async function signOut() {
  const idToken = session()?.idToken;
  forgetPerson();
  location.hash = "/";
  if (idToken) await (await import("./oidc.js")).signOutAtProvider(idToken);
}
