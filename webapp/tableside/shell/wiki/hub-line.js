/** The line to the hub: a hidden frame of the site, which runs the page's one Python. shell/hub.js is its other end. */
import { make, ROOT, undoing } from "./page.js";

const VERSION = 1;
// A frame also fires `load` for an error page. The hub has spoken by then, or does so at once.
const AFTER_LOAD_MS = 2000;
const UNTIL_LOAD_MS = 30_000;

/** @type {{frame: HTMLIFrameElement, port: Promise<MessagePort | null>} | null} */
let hub = null;
/** @type {Map<number, (reply: Reply) => void>} */
const waiting = new Map();
let lastId = 0;

/**
 * @typedef {object} Reply
 * @property {string} [html]
 * @property {[number, number][]} [rows] The index of a table that was sent, and that of its row that came up.
 * @property {string} [problem]
 */

/** @returns {Promise<MessagePort | null>} Null if the site cannot be reached. The next call then tries again. */
export function reachHub() {
  if (hub?.frame.isConnected) return hub.port;
  const frame = make("iframe", { src: `${ROOT}embed/hub/`, title: "Tableside" });
  frame.style.setProperty("display", "none", "important");
  const { origin } = new URL(ROOT);
  const port = new Promise((resolve) => {
    const listening = new AbortController();
    const giveUp = () => {
      if (listening.signal.aborted) return;
      listening.abort();
      frame.remove();
      resolve(null);
    };
    const connect = (event) => {
      if (event.source !== frame.contentWindow || event.data?.type !== "tableside:hub") return;
      listening.abort();
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => {
        waiting.get(data.id)?.(data);
        waiting.delete(data.id);
      };
      event.source.postMessage({ type: "tableside:page" }, origin, [port2]);
      resolve(port1);
    };
    addEventListener("message", connect, { signal: listening.signal });
    frame.onload = () => setTimeout(giveUp, AFTER_LOAD_MS);
    setTimeout(giveUp, UNTIL_LOAD_MS);
  });
  // Some wikis replace the whole body as the reader moves on.
  document.documentElement.append(frame);
  hub = { frame, port };
  return port;
}

/**
 * @param {{kind: "roll", dice: string, label: string} | {kind: "draw", tables: string[]}} request
 * @returns {Promise<Reply>}
 */
export async function askHub(request) {
  const port = await reachHub();
  if (!port) return { problem: `Nothing was rolled, because ${ROOT} could not be reached. Tap again to retry.` };
  const hasTables = [...undoing.keys()].some((node) => node.rows);
  port.postMessage({ ...request, hasTables, version: VERSION, id: ++lastId });
  return new Promise((resolve) => waiting.set(lastId, resolve));
}
