/** The page's line to Python: starts the engine, keeps early requests, and restarts an engine that dies or hangs. */
import { config } from "./config.js";
import { dismiss, notify, showState } from "./notices.js";

/** @typedef {(effect: any, origin?: Element) => void} Handler */

// Counted in ticks and not by the clock, so that a tablet's sleep is not taken for a hang.
const PATIENCE_SECONDS = 20;
const START_PATIENCE_SECONDS = 180;
const RESTARTS_IN_A_MINUTE = 3;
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

/**
 * Handle one kind of the effects that Python asks for. `started` and `stopped` come from here, for each engine.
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

/** @returns {boolean} */
export const isRunning = () => running;

/**
 * Run an action of ui/actions/. A request made before Python is ready is kept, and carried out then.
 * @param {string} act
 * @param {Record<string, string>} args
 * @param {Element} [origin]
 * @returns {Promise<object[]>} Its effects, once they are applied.
 */
export function ask(act, args = {}, origin = undefined) {
  const request = { id: ++lastId, act, args };
  engine?.send(request);
  return new Promise((resolve) => waiting.set(request.id, { request, origin, resolve }));
}

/** @param {import("./engine.js").Reply} reply */
function receive({ id, effects = [], started, failed }) {
  silence = 0;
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
 * A sandboxed frame may not start a worker from an address, and some may not start one at all.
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

// Each tab keeps its own campaign: here through a restart of the engine, and in its session's storage through a reload.
onEffect("campaign", ({ id }) => {
  campaign = id;
  try {
    sessionStorage.setItem(`${storage}:campaign`, id);
  } catch {
    // After a reload, this tab opens the campaign that was chosen last.
  }
});

/** @returns {string} Empty if this tab has played none. */
function campaignOfTab() {
  try {
    return campaign || (sessionStorage.getItem(`${storage}:campaign`) ?? "");
  } catch {
    return "";
  }
}

/** @param {string | null} [storageName] The database to keep the state in. Without one, nothing is saved. */
export function start(storageName = storage) {
  if (engine) return;
  storage = storageName;
  dismiss("python");
  if (!globalThis.WebAssembly?.Tag || !globalThis.DecompressionStream) {
    notify("python", `This browser is too old for rolling and searching. Update it, or try another. ${CAN_STILL_READ}`);
    return;
  }
  showState("start", "Starting…");
  silence = 0;
  const firstVisit = Boolean(storage) && navigator.serviceWorker?.controller === null;
  const { root, runtime } = config;
  const touchPoints = navigator.maxTouchPoints;
  engine = launch({ root, runtime, storage, firstVisit, touchPoints, campaign: campaignOfTab() });
  for (const { request } of waiting.values()) engine.send(request);
}

/** @param {string} reason */
function stop(reason) {
  const wasRunning = running;
  engine?.stop();
  engine = null;
  running = false;
  showState("start", "");
  if (wasRunning) {
    // One of these may be what killed it, so none is tried again. As faults, they leave what was typed in place.
    for (const { resolve } of waiting.values()) resolve([{ kind: "fault" }]);
    waiting.clear();
  }
  apply({ kind: "stopped" });
  restarts = restarts.filter((time) => Date.now() - time < 60_000);
  if (wasRunning && restarts.push(Date.now()) <= RESTARTS_IN_A_MINUTE) {
    start();
    const advice = "What was saved is kept; try your last tap again.";
    notify("restarted", `The rules engine was restarted, because ${reason}. ${advice}`);
  } else {
    const why = reason.replace(/\.$/, "");
    notify("python", `Rolling and searching could not start: ${why}. ${CAN_STILL_READ}`, { Retry: () => start() });
  }
}

setInterval(() => {
  // While Panel downloads, a request is open although Python is idle.
  const expected = [...waiting.values()].some(({ request }) => request.act !== "views.load");
  if (!engine || document.hidden || (running && !expected)) silence = 0;
  else if (++silence > (running ? PATIENCE_SECONDS : START_PATIENCE_SECONDS)) stop("it stopped answering");
}, 1000);
