/** Python, and the saved state that it works on. This runs in a worker, or on the page where workers are refused. */
import { backupFile } from "./backup-file.js";
import { Database } from "./database.js";

/**
 * @typedef {object} Setup
 * @property {string} root
 * @property {Record<string, any>} runtime
 * @property {string | null} storage The database's name; null to save nothing.
 * @property {string} campaign The id of the one that this tab was playing; empty in a new tab.
 * @property {number} touchPoints
 * @property {boolean} firstVisit Whether a service worker is yet to save the site.
 * @property {import("./database.js").Held | null} held What this tab's last engine could not save.
 * @typedef {{id?: number, act?: string, args?: Record<string, string>, upload?: ArrayBuffer}} Request
 * @typedef {{id?: number, effects?: object[], seen?: number, started?: boolean, failed?: string}} Reply
 */

// Where sitegen/trimming/browser/sitecustomize.py looks for bundles.
const INBOX = "/bundles";
// The byte with which Python's `marshal` starts a pair.
const BUNDLE_START = "(".charCodeAt(0);
// After the first requests have been answered, and well before Panel has loaded.
const HAND_OVER_MS = 200;
// A database cannot be opened again while the browser is still erasing it, so putting the data back has several tries.
const REPAIR_AFTER_MS = [200, 1000, 5000, 30_000];
// The actions that may read a file or a paste, or must keep their place behind one that does.
const READS = /^importing\.(?!show$)/;
const HEARTBEAT_MS = 1000;

/**
 * @template T
 * @param {string} address
 * @param {(response: Response) => Promise<T>} read
 * @returns {Promise<T>}
 */
async function download(address, read) {
  const failure = `${address.split("/").pop()} could not be fetched`;
  const response = await fetch(address).catch(() => Promise.reject(new Error(failure)));
  if (!response.ok) throw new Error(`${failure} (status ${response.status})`);
  return read(response).catch((error) => Promise.reject(new Error(`${failure} (${error.message})`)));
}

/**
 * @param {string} root
 * @param {string[]} addresses
 * @returns {Promise<Uint8Array[]>} Bundles of Python modules and data.
 */
function fetchBundles(root, addresses) {
  const read = async (response) => {
    const bytes = new Uint8Array(await response.arrayBuffer());
    // A host may answer with a login page or an error page.
    if (bytes[0] !== BUNDLE_START) throw new Error("the host sent something else");
    return bytes;
  };
  return Promise.all(addresses.map((address) => download(root + address, read)));
}

/**
 * @param {any} files Pyodide's file system.
 * @param {Uint8Array[]} bundles
 */
function deliver(files, bundles) {
  files.mkdirTree(INBOX);
  bundles.forEach((bundle, index) => files.writeFile(`${INBOX}/${index}`, bundle, { canOwn: true }));
}

/**
 * @param {any} pyodide
 * @param {Uint8Array[]} bundles Python can import from these once this returns.
 */
function takeIn(pyodide, bundles) {
  deliver(pyodide.FS, bundles);
  pyodide.pyimport("sitecustomize").install();
}

/**
 * Leave a file for the service worker to check and keep. The browser's own cache may find it too big to hold.
 * @param {string} cacheName
 * @param {Response} response
 * @returns {Promise<void>}
 */
async function handOver(cacheName, response) {
  try {
    await (await caches.open(cacheName)).put(`${response.url}?unchecked`, response);
  } catch {
    // The service worker fetches it again.
  }
}

/**
 * Start Python with the stage `roll`. The site also waits for the stage `tools`; an embed fetches its bundles at need.
 * @param {Setup} setup
 * @returns {Promise<{pyodide: any, app: any}>}
 */
async function startPython({ root, runtime, touchPoints, storage, firstVisit, campaign }) {
  // Pyodide works round a fault of iPads, which it knows by a figure that workers lack.
  if (!("maxTouchPoints" in navigator)) Object.defineProperty(navigator, "maxTouchPoints", { value: touchPoints });
  const indexURL = root + runtime.pyodide;
  let spare;
  const wasm = download(`${indexURL}pyodide.asm.wasm`, (response) => {
    spare = firstVisit && response.clone();
    return WebAssembly.compileStreaming(response);
  });
  const loader = import(`${indexURL}pyodide.mjs`);
  const interpreter = import(`${indexURL}pyodide.asm.mjs`);
  const bundles = fetchBundles(root, runtime.stages.roll);
  // These come down while Python starts, when the line would be idle.
  const tools = storage && bundles.then(() => fetchBundles(root, runtime.stages.tools));
  // Python cannot start without its bundles, so if they fail it waits for ever, and their error is the one reported.
  const fsInit = (files) => new Promise((resolve) => bundles.then((all) => resolve(deliver(files, all)), String));
  const options = { indexURL, stdLibURL: root + runtime.stdlib, fsInit, wasm };
  const loading = loader.then(({ loadPyodide }) => loadPyodide(options));
  const [pyodide] = await Promise.all([loading, wasm, interpreter, bundles, tools]);
  if (tools) takeIn(pyodide, await tools);
  if (spare) setTimeout(handOver, HAND_OVER_MS, storage, spare);
  const app = pyodide.pyimport("tableside.ui.app").App(root, campaign, !storage);
  // For the developer's console, the tests and the benchmarks.
  Object.assign(globalThis, { pyodide, app });
  return { pyodide, app };
}

/**
 * @param {{pyodide: any, app: any}} python
 * @param {string} request
 * @param {import("./database.js").Changes[]} texts What is saved, and what is beneath, as `App.answer` takes them.
 * @param {ArrayBuffer} [upload]
 * @returns {[any, import("./database.js").Changes]} The reply, and what to save.
 */
function callPython({ pyodide, app }, request, texts, upload) {
  // Python's None is JavaScript's undefined.
  const asMap = (changes) => new Map(Object.entries(changes).map(([key, text]) => [key, text ?? undefined]));
  const given = texts.map((changes) => pyodide.toPy(asMap(changes)));
  if (upload) given.push(pyodide.toPy(new Uint8Array(upload)));
  let answered;
  try {
    answered = app.answer(request, ...given);
    const [reply, writes] = answered.toJs({ dict_converter: (pairs) => [...pairs] });
    return [JSON.parse(reply), Object.fromEntries(writes.map(([key, text]) => [key, text ?? null]))];
  } finally {
    for (const proxy of [answered, ...given]) proxy?.destroy();
  }
}

/**
 * @param {Setup} setup
 * @param {(reply: Reply) => void} post
 * @returns {(request: Request) => void} Takes requests from now on, and answers them in order.
 */
export function startEngine(setup, post) {
  const database = setup.storage && new Database(setup.storage, setup.held);
  const otherTabs = setup.storage && new BroadcastChannel(setup.storage);
  // A message to oneself queues behind the page's requests, with none of a timer's delay.
  const later = new MessageChannel();
  let python;
  let stepping = false;
  /** @type {Record<string, Promise<void> | null>} The stages that are fetched only when they are wanted, by name. */
  const installed = {};
  /** @type {string[]} The bundles that an embed may yet need. */
  let unfetched = setup.runtime.stages.tools;
  let queue = startPython(setup).then((started) => {
    python = started;
    post({ started: true });
    // The site will ask for Panel as soon as search is ready.
    if (setup.storage) install("widgets").catch(() => "It is tried again then.");
  });
  queue.catch(fail);
  /** @type {import("./database.js").Changes} What was saved before this visit, until Python has been given it. */
  let earlier = { ...setup.held?.unsaved };
  // It is read while Python starts. If that fails, the first change that cannot be saved reports it.
  // Changes that are held must wait for Python, since another tab may have saved over what they were made to.
  const read = database && !setup.held && database.change((saved) => void (earlier = saved));
  let wasUnsaved = Boolean(setup.held);
  if (database) {
    database.onProgress = () => post({});
    database.onLost = () => {
      post({ effects: [{ kind: "erased" }] });
      for (const wait of REPAIR_AFTER_MS) setTimeout(enqueue, wait, () => answer({}));
    };
  }

  /** @param {Error} error */
  function fail(error) {
    post({ failed: String(error?.message ?? error).trim().split("\n").pop() });
  }

  /** @param {() => unknown} job */
  function enqueue(job) {
    queue = queue.then(async () => {
      try {
        await job();
      } catch (error) {
        fail(error);
      }
    });
    queue.catch(() => "Python never started, and the page has been told.");
  }

  /** @param {Request} request */
  async function answer({ id, act, args, upload }) {
    let reply, writes;
    const work = (news, clashing) => {
      const texts = [{ ...earlier, ...news }, clashing.length ? database.held.beneath : {}];
      earlier = {};
      [reply, writes] = callPython(python, JSON.stringify({ act, args, clashing }), texts, upload);
      return writes;
    };
    await read;
    const { wrote, failure } = database ? await database.change(work) : (work({}, []), {});
    if (wrote) otherTabs.postMessage("saved");
    const [held, changed] = [database?.held ?? null, Object.keys(writes).length > 0];
    // The page keeps a copy of what is unsaved, in case this engine stops.
    const isNews = Boolean(held) !== wasUnsaved || (held && changed);
    if (isNews) reply.effects.unshift({ kind: "stored", problem: failure?.name, held });
    if (held && changed) for (const effect of reply.effects) effect.unsaved = true;
    wasUnsaved = Boolean(held);
    post({ id, effects: reply.effects, seen: reply.seen });
    continueIf(reply.busy);
  }

  /** @param {Request} request */
  async function backUp({ id }) {
    await answer({});
    post({ id, effects: [{ kind: "backup", ...backupFile(database.texts, () => post({})) }] });
  }

  /** @param {boolean} busy Whether Python has a long job to go on with. */
  function continueIf(busy) {
    if (!busy || stepping) return;
    stepping = true;
    later.port2.postMessage(null);
  }

  later.port1.onmessage = () =>
    enqueue(async () => {
      stepping = false;
      const reply = JSON.parse(python.app.step());
      if (reply.effects.length) post({ effects: reply.effects });
      if (reply.unsaved) await answer({});
      continueIf(reply.busy);
    });
  if (otherTabs) otherTabs.onmessage = () => enqueue(() => answer({}));

  /**
   * @param {string[]} addresses
   * @returns {Promise<Uint8Array[]>} As `fetchBundles`, for a request that waits for them.
   */
  function fetchAwaited(addresses) {
    // The page would take a slow download for a hang.
    const heartbeat = setInterval(post, HEARTBEAT_MS, {});
    return fetchBundles(setup.root, addresses).finally(() => clearInterval(heartbeat));
  }

  /**
   * Fetch a later stage, while other requests go on being answered. A failure is not remembered.
   * @param {string} stage
   * @returns {Promise<void>} Settles once a job that is queued from then on can import from the stage.
   */
  function install(stage) {
    return (installed[stage] ??= fetchAwaited(setup.runtime.stages[stage]).then(
      (bundles) => enqueue(() => takeIn(python.pyodide, bundles)),
      (error) => {
        installed[stage] = null;
        throw error;
      },
    ));
  }

  /**
   * Answer a request. If it needs a bundle that an embed has not fetched, it changes nothing and is made again.
   * @param {Request} request
   */
  async function answerFetching(request) {
    try {
      return await answer(request);
    } catch (error) {
      if (error.type !== "BundleNeeded") throw error;
      // The rest of the standard library always comes too, since a package that is stopped halfway may not load again.
      const names = ["python", error.message.trim().split(" ").pop()];
      const wanted = unfetched.filter((address) => names.some((name) => address.startsWith(`runtime/${name}-`)));
      if (!wanted.length) throw error;
      try {
        takeIn(python.pyodide, await fetchAwaited(wanted));
        unfetched = unfetched.filter((address) => !wanted.includes(address));
      } catch ({ message }) {
        const text = `That did not work, because ${message}. Reload the page when you are online.`;
        return post({ id: request.id, effects: [{ kind: "refuse", text }] });
      }
    }
    return answerFetching(request);
  }

  return (request) => {
    const go = () => enqueue(() => answerFetching(request));
    const reply = (effect) => post({ id: request.id, effects: [effect] });
    if (request.act === "backup.make") enqueue(() => backUp(request));
    else if (request.act === "views.load") {
      install("widgets").then(go, ({ message }) => reply({ kind: "panel", ready: false, reason: message }));
    } else if (READS.test(request.act)) {
      install("readers").then(go, ({ message }) => {
        // Most pastes need none of them.
        if (!request.upload) return go();
        reply({ kind: "refuse", text: `The file was not read, because ${message}. Try again when you are online.` });
      });
    } else if (request.act === "sheet_share.show_code") {
      install("qr").then(go, ({ message }) => {
        reply({ kind: "refuse", text: `There is no QR code, because ${message}. Copy the link, or try again online.` });
      });
    } else go();
  };
}
