/** The page's side of the service worker: the indicator, repairs, and the offer of an update. */
import { config, storageName } from "./config.js";
import { dismiss, notify, showState } from "./notices.js";
import { onEffect } from "./python.js";

const RECHECK_MS = 3000;
const workers = globalThis.isSecureContext ? navigator.serviceWorker : undefined;
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let wantsReload = false;
let settle;
let detail = "Checking…";
let wasWhole = false;
let toldOfEviction = false;

/**
 * @param {string} state For the corner of the page.
 * @param {string} sentence For the settings page.
 */
function show(state, sentence) {
  showState("offline", state);
  detail = sentence;
  showDetail();
}

function showDetail() {
  document.querySelector("[data-offline]")?.replaceChildren(detail);
}

/** Check the offline copy again, since the browser may have erased its files or the service worker itself. */
async function recheck() {
  if (!wasWhole) return;
  const before = registration;
  await refresh();
  if (before && !registration) onReport({ version: config.version, have: 0, total: 1 });
  if (!registration) register();
}

document.addEventListener("tableside:page", () => {
  if (wasWhole) detail = "Checking…";
  showDetail();
  recheck();
});
onEffect("erased", recheck);
setInterval(() => !document.hidden && document.querySelector("[data-offline]") && recheck(), RECHECK_MS);

/**
 * @param {{version: string, have: number, total: number, problem?: string, ready?: boolean, waiting?: boolean}} report
 */
function onReport({ version, have, total, problem, ready, waiting }) {
  if (version !== config.version) return (ready || waiting) && offerUpdate();
  if (waiting) return;
  const mending = wasSaved(ready);
  if (ready) {
    dismiss("evicted");
    toldOfEviction = false;
    show("Ready offline", "Ready offline: every file of the site is saved on this device.");
    if (!performance.getEntriesByName("tableside:offline").length) performance.mark("tableside:offline");
  } else if (problem) {
    show("Online only", `The site is not saved for offline use: ${problem}. It tries again when you are next online.`);
    const text = "The browser has removed some of the site’s files. They will be fetched again when you are online.";
    if (mending && !toldOfEviction) notify("evicted", text);
    toldOfEviction ||= mending;
  } else {
    const share = `${Math.floor((100 * have) / total)}%`;
    const doing = mending
      ? "The browser removed some files, which are being fetched again"
      : "Downloading the site for offline use";
    show(`Offline copy ${share}`, `${doing}: ${share}.`);
  }
  if (ready || problem) settle();
}

/**
 * @param {boolean} [isSaved]
 * @returns {boolean} Whether the site has ever been whole on this device. The cache cannot say, once it is evicted.
 */
function wasSaved(isSaved) {
  wasWhole ||= Boolean(isSaved);
  try {
    if (isSaved) localStorage.setItem(`${storageName}:saved`, "1");
    return wasWhole || localStorage.getItem(`${storageName}:saved`) !== null;
  } catch {
    return wasWhole;
  }
}

/** Offer the new version in a notice. Nothing reloads until the user accepts it. */
function offerUpdate() {
  notify("update", "A new version of Tableside is ready. Your data is kept.", {
    "Update now": () => {
      wantsReload = true;
      if (registration.waiting) registration.waiting.postMessage("activate");
      else location.reload();
    },
  });
}

async function register() {
  try {
    registration = await workers.register("sw.js", { updateViaCache: "none" });
    const follow = () => registration.installing?.addEventListener("statechange", check);
    registration.onupdatefound = follow;
    follow();
    check();
    // The script's address is unchanged, so registering again does not look for a new one.
    if (registration.active && navigator.onLine) await registration.update();
  } catch {
    const problem = "the browser could not start the download";
    if (!registration?.active) onReport({ version: config.version, problem });
  }
}

function check() {
  registration?.active?.postMessage("check");
  if (registration?.active) registration.waiting?.postMessage(config.version);
}

/**
 * @param {Promise<unknown>} turn A first download waits for this, so as not to slow the start.
 * @returns {Promise<void>} Settles when the site is saved, or cannot be.
 */
export async function keepOffline(turn) {
  if (!workers) {
    const needs = globalThis.isSecureContext ? "a browser that allows service workers" : "HTTPS";
    const state = globalThis.isSecureContext ? "Online only" : "Offline use needs HTTPS";
    show(state, `Offline use needs ${needs}. Everything works for as long as the server can be reached.`);
    return void (await turn);
  }
  const settled = new Promise((resolve) => (settle = resolve));
  new BroadcastChannel(`${storageName}:offline`).onmessage = ({ data }) => onReport(data);
  workers.addEventListener("controllerchange", () => (wantsReload ? location.reload() : refresh()));
  await refresh();
  addEventListener("online", () => (check(), turn.then(register)));
  document.addEventListener("visibilitychange", () => document.hidden || (wasWhole ? recheck() : check()));
  turn.then(register);
  return Promise.all([settled, turn]);
}

async function refresh() {
  const found = await workers.getRegistration(config.root).catch(() => undefined);
  // A copy of the site further up the path would otherwise be taken for this one.
  registration = found?.scope === config.root ? found : undefined;
  check();
}
