// Starts the shop or the console, and opens the page that the URL's fragment names. With fragments, any static server will do.
import { lapsedSession, session } from "../account/session.js";
import { failed, loading, missing } from "../ui/states.js";
import { setClock } from "./clock.js";
import { loadConfig, shopName } from "./config.js";
import { Refusal } from "./http.js";
import { t } from "./language.js";
import { changePlace, forgetPlaces } from "./place.js";
import { mount, redraw } from "./screen.js";

const SESSION_CHECK_MS = 500;
/** @type {Page} */
const LOADING = { title: () => t("loading"), view: loading };

let page = LOADING;
let visit = new AbortController();
let visitor = session()?.id;
/** Whether the open page shows what belongs to its visitor. */
let personal = false;
/** Closes the dialog that asks the visitor to sign in again, while that is open. @type {AbortController | undefined} */
let asking;

/** The path and query after the #. */
export const here = () => location.hash.slice(1) || "/";

/** @param {string} path */
export const go = (path) => void (location.hash = path);

/** Opens the present page afresh, as if a link had led to it. */
export const reopenPage = () => void dispatchEvent(new HashChangeEvent("hashchange"));

export const signInPath = () => `/sign-in?next=${encodeURIComponent(here())}`;

/**
 * @param {object} app
 * @param {Route[]} app.routes
 * @param {(content: unknown) => unknown} app.frame
 * @param {Promise<void>} app.texts
 * @param {() => void} [app.onSignedIn] called before the first page that is opened for someone
 */
export async function start({ routes, frame, texts, onSignedIn }) {
  const ready = Promise.all([loadConfig(), setClock()]).then(
    () => undefined,
    (/** @type {unknown} */ error) => error,
  );
  await texts;
  mount(() => {
    document.title = [page.title(), shopName()].filter(Boolean).join(" · ");
    return frame(page.view());
  });
  const error = await ready;
  if (error) return fail(error);
  if (new URLSearchParams(location.search).has("state")) {
    await (await import("../account/oidc.js")).finishSignIn();
  }
  const reopen = () => {
    forgetPlaces();
    if (session()) onSignedIn?.();
    open(routes);
  };
  addEventListener("hashchange", async () => {
    await (visitor === session()?.id ? open(routes) : reopen());
    document.querySelector("main")?.focus({ preventScroll: true });
  });
  addEventListener("storage", redraw);
  // A session also ends by its age, and begins and ends in other tabs.
  setInterval(() => {
    if (visitor === session()?.id) stopAsking();
    else if (personal && visitor && visitor === lapsedSession()?.id) askToSignInAgain().catch(reopen);
    else reopen();
  }, SESSION_CHECK_MS);
  reopen();
}

async function askToSignInAgain() {
  if (asking) return;
  const { signal } = (asking = new AbortController());
  (await import("../account/sign-in-again.js")).askToSignInAgain(signal, stopAsking);
}

function stopAsking() {
  if (!asking) return;
  asking.abort();
  asking = undefined;
  redraw();
}

/** @param {Route[]} routes */
async function open(routes) {
  const top = changePlace();
  stopAsking();
  visit.abort();
  const { signal } = (visit = new AbortController());
  visitor = session()?.id;
  const [path, query] = here().split(/\?(.*)/);
  const parts = path.split("/");
  const route = routes.find((each) => {
    const wanted = each.path.split("/");
    return wanted.length === parts.length && wanted.every((part, i) => (part === "*" ? parts[i] : part === parts[i]));
  });
  personal = Boolean(route?.signedIn || route?.personal);
  if (route?.signedIn && !visitor) return location.replace(`#${signInPath()}`);
  show(route ? LOADING : { title: () => t("missing.title"), view: missing });
  try {
    const id = decodeURIComponent(parts[route?.path.split("/").indexOf("*") ?? -1] ?? "");
    const module = await route?.load();
    if (signal.aborted) return;
    if (module) show(module.open({ id, query: new URLSearchParams(query), signal }));
    // This runs after the redraw, when the page has its height.
    queueMicrotask(() => scrollTo(0, top));
  } catch (error) {
    console.error(error);
    // Nearly always a module that could not be fetched, which only a reload fetches again.
    if (!signal.aborted) fail(new Refusal(0, { code: error instanceof URIError ? "NOT_FOUND" : "OFFLINE" }));
  }
}

/** @param {Page} next */
function show(next) {
  page = next;
  redraw();
}

/** @param {unknown} error */
const fail = (error) => show({ title: () => t("failed.title"), view: () => failed(error, () => location.reload()) });
