/** The page's line to Python: starts the engine, keeps early requests, and restarts an engine that dies or hangs. */
import { config } from "./config.js";
import { dismiss, notify, showState } from "./notices.js";

/** @typedef {(effect: any, origin?: Element) => void} Handler */

// Counted in ticks and not by the clock, so that a tablet's sleep is not taken for a hang.
const PATIENCE_SECONDS = 20;
const START_PATIENCE_SECONDS = 180;
// A file gets a second more for each so many of its bytes.
const BYTES_A_SECOND = 1_000_000;
const MOST_RESTARTS = 3;
// Long enough to hold that many hangs, each of which is noticed only when patience runs out.
const RESTARTS_COUNT_FOR_MS = 10 * 60_000;
const FAILED_STARTS = 2;
const CAN_STILL_READ = "Every entry can still be read.";

/** @type {Map<string, Handler[]>} */
const handlers = new Map();
/** @type {Map<number, {request: object, origin?: Element, resolve: (effects: object[]) => void}>} */
const waiting = new Map();
/** @type {{send: (request: object) => void, stop: () => void} | null} */
let engine = null;
let storage = null;
let campaign = "";
let running = false;
let silence = 0;
let lastId = 0;
let restarts = [];
let failedStarts = 0;
let seen = 0;
/** @type {import("./database.js").Held | null} */
let held = null;
/** @type {(receive: (reply: import("./engine.js").Reply) => void) => typeof engine} */
let borrow = () => null;

/**
 * Handle one kind of the effects that Python asks for. `started`, `stopped` and `gave-up` come from here.
 * @param {string} kind
 * @param {Handler} handler Is given the effect, and the element whose request led to it.
 */
export function onEffect(kind, handler) {
  handlers.set(kind, [...(handlers.get(kind) ?? []), handler]);
}

/** @type {Handler} */
function apply(effect, origin) {
  for (const handler of handlers.get(effect.kind) ?? []) handler(effect, origin);
}

/** @param {typeof borrow} lender Gives an engine that runs elsewhere, or null if this page must start its own. */
export function borrowEngine(lender) {
  borrow = lender;
}

/** @returns {boolean} */
export const isRunning = () => running;

/** @returns {boolean} Whether starting has failed so often that the user's entries had better not be indexed. */
export const isAiling = () => failedStarts >= FAILED_STARTS;

/** @returns {string} How many of other tabs' changes this page has been told of. */
export const changesSeen = () => String(seen);

/** @returns {import("./database.js").Changes | undefined} What could not be saved, if there is any. */
export const unsavedChanges = () => held?.unsaved;

onEffect("stored", (effect) => (held = effect.held));

/**
 * Run an action of ui/actions/. A request made before Python is ready is kept, and carried out then.
 * @param {string} act
 * @param {Record<string, string>} args
 * @param {Element} [origin]
 * @param {ArrayBuffer} [upload] A file's bytes.
 * @returns {Promise<object[]>} Its effects, once they are applied.
 */
export function ask(act, args = {}, origin = undefined, upload = undefined) {
  const request = { id: ++lastId, act, args, upload };
  engine?.send(request);
  return new Promise((resolve) => waiting.set(request.id, { request, origin, resolve }));
}

/** @param {import("./engine.js").Reply} reply */
function receive({ id, effects = [], started, failed, ...reply }) {
  silence = 0;
  seen = reply.seen ?? seen;
  if (failed !== undefined) return stop(failed);
  if (started) {
    running = true;
    showState("start", "");
    return apply({ kind: "started" });
  }
  const asked = waiting.get(id);
  waiting.delete(id);
  try {
    for (const effect of effects) apply(effect, asked?.origin);
  } finally {
    asked?.resolve(effects);
  }
}

/**
 * Start the engine in a worker. A sandboxed frame needs a `data:` one, and where that is refused it runs on the page.
 * @param {import("./engine.js").Setup} setup
 * @returns {NonNullable<typeof engine>}
 */
function launch(setup) {
  const script = new URL("worker.js", import.meta.url).href;
  const sandboxed = self.origin === "null";
  let worker;
  let send;
  const onPage = () => {
    const started = import("./engine.js").then(({ startEngine }) => startEngine(setup, receive));
    started.catch((error) => stop(error.message));
    send = (request) => started.then((take) => take(request), String);
  };
  try {
    const importer = `import ${JSON.stringify(script)}`;
    const address = sandboxed ? `data:text/javascript,${encodeURIComponent(importer)}` : script;
    worker = new Worker(address, { type: "module" });
    send = (request) => worker.postMessage(request);
    send(setup);
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = (event) => {
      if (!sandboxed || running) return stop(event.message || "its worker could not be loaded");
      event.preventDefault();
      worker.terminate();
      onPage();
      for (const { request } of waiting.values()) send(request);
    };
  } catch {
    onPage();
  }
  return { send: (request) => send(request), stop: () => worker?.terminate() };
}

/**
 * @param {string} name
 * @param {string | number} [value] A new value to store under the name.
 * @returns {string} What this tab keeps under the name through a reload. Empty where the browser keeps nothing.
 */
function ofTab(name, value) {
  try {
    if (value !== undefined) sessionStorage.setItem(`${storage}:${name}`, value);
    return sessionStorage.getItem(`${storage}:${name}`) ?? "";
  } catch {
    return "";
  }
}

// Each tab keeps its own campaign, through a restart of the engine and through a reload.
onEffect("campaign", ({ id }) => ofTab("campaign", (campaign = id)));

/** Count this start as failed until the page is hidden or closed, since running out of memory kills it unannounced. */
function countStart() {
  if (storage) ofTab("failed-starts", document.hidden ? 0 : failedStarts + 1);
}
document.addEventListener("visibilitychange", countStart);
addEventListener("pagehide", () => storage && ofTab("failed-starts", 0));

/** @param {string | null} [storageName] The database to keep the state in. Without one, nothing is saved. */
export function start(storageName = storage) {
  if (engine) return;
  if (storageName !== storage) {
    storage = storageName;
    failedStarts = Number(ofTab("failed-starts"));
  }
  countStart();
  dismiss("python");
  if (!globalThis.WebAssembly?.Tag) {
    return giveUp("This browser is too old for rolling and searching. Update it, or try another.");
  }
  showState("start", "Starting…");
  silence = seen = 0;
  const firstVisit = Boolean(storage) && navigator.serviceWorker?.controller === null;
  const { root, runtime } = config;
  const touchPoints = navigator.maxTouchPoints;
  const setup = { root, runtime, storage, firstVisit, touchPoints, held, campaign: campaign || ofTab("campaign") };
  engine = borrow(receive) ?? launch(setup);
  for (const { request } of waiting.values()) engine.send(request);
}

/**
 * @param {string} text
 * @param {Record<string, () => unknown>} [buttons]
 */
function giveUp(text, buttons) {
  const backup = storage && { "Download a backup": () => apply({ kind: "back-up" }) };
  notify("python", `${text} ${CAN_STILL_READ}`, { ...buttons, ...backup });
  apply({ kind: "gave-up", text });
}

/** @param {string} reason */
function stop(reason) {
  const wasRunning = running;
  engine?.stop();
  engine = null;
  running = false;
  showState("start", "");
  if (wasRunning) {
    failedStarts++;
    // One of these may be what killed it, so none is tried again. As faults, they leave what was typed in place.
    for (const { resolve } of waiting.values()) resolve([{ kind: "fault" }]);
    waiting.clear();
  }
  apply({ kind: "stopped", reason });
  restarts = restarts.filter((time) => Date.now() - time < RESTARTS_COUNT_FOR_MS);
  if (wasRunning && restarts.push(Date.now()) <= MOST_RESTARTS) {
    start();
    const advice = "What was saved is kept; try your last tap again.";
    notify("restarted", `The rules engine was restarted, because ${reason}. ${advice}`);
  } else {
    giveUp(`Rolling and searching could not start: ${reason.replace(/\.$/, "")}.`, { Retry: () => start() });
  }
}

setInterval(() => {
  // While Panel downloads, a request is open although Python is idle.
  const expected = [...waiting.values()].filter(({ request }) => request.act !== "views.load");
  const forFiles = expected.reduce((sum, { request }) => sum + (request.upload?.byteLength ?? 0) / BYTES_A_SECOND, 0);
  if (!engine || document.hidden || (running && !expected.length)) silence = 0;
  else if (++silence > (running ? PATIENCE_SECONDS + forFiles : START_PATIENCE_SECONDS)) stop("it stopped answering");
}, 1000);
