/**
 * The one Python of a wiki's page. It opens no storage. The page's script may only roll dice and draw from a table
 * that it sends; the site's own frames on that page may do what they could do alone.
 */
import { config } from "./config.js";
import { portableHtml } from "./hosted.js";
import { ask, isRunning, onEffect, start } from "./python.js";

// wiki.js may be cached for longer than the site, so the requests of every version must go on working.
const VERSION = 1;
/** @type {Map<string, (request: any) => Record<string, string>>} The arguments of each action in wiki.py. */
const REQUESTS = new Map([
  ["roll", ({ dice, label }) => ({ dice: String(dice), label: String(label ?? "").slice(0, 80) })],
  ["draw", ({ tables }) => ({ tables: JSON.stringify([tables].flat().map(String)) })],
]);

/** @type {Set<MessagePort>} */
const frames = new Set();
/** @type {Set<(problem: string) => void>} One for each request of the page's that is still open. */
const refusals = new Set();
let lastFrame = 0;
let prepared = false;

/**
 * @param {string} act
 * @param {Record<string, string>} args
 * @returns {Promise<any>} What the action answered, or `{problem}`.
 */
async function run(act, args) {
  const asked = ask(`wiki.${act}`, args);
  start(null);
  const effects = await asked;
  const problem = effects.find(({ text }) => text)?.text ?? "The dice were restarted. Tap again.";
  return effects.find(({ kind }) => kind === "wiki") ?? { problem };
}

/** @param {MessagePort} port */
function servePage(port) {
  port.onmessage = async ({ data }) => {
    const refuse = (problem) => port.postMessage({ id: data.id, problem });
    if (data.version !== VERSION || !REQUESTS.has(data.kind)) {
      return refuse("This page’s script does not match the Tableside site. Reload the page.");
    }
    refusals.add(refuse);
    const { html, rows, problem } = await run(data.kind, REQUESTS.get(data.kind)(data));
    if (refusals.delete(refuse)) port.postMessage({ id: data.id, html: html && portableHtml(html), rows, problem });
    // Reading a table takes further bundles, which a page with only dice never needs.
    if (!data.hasTables || prepared || !isRunning()) return;
    prepared = true;
    ask("wiki.prepare");
  };
}

/** @param {MessagePort} port Speaks as engine.js does. */
function serveFrame(port) {
  const frame = String(++lastFrame);
  frames.add(port);
  port.onmessage = async ({ data: { id, act, args } }) => {
    const { effects, problem } = await run("for_frame", { frame, request: JSON.stringify({ act, args }) });
    port.postMessage({ id, effects: effects ?? [{ kind: "refuse", text: problem }] });
  };
  if (isRunning()) port.postMessage({ started: true });
  start(null);
}

/** @param {string} failed */
function dropFrames(failed) {
  for (const port of frames) port.postMessage({ failed });
  frames.clear();
}

if (document.querySelector("[data-hub]") && parent !== self) {
  onEffect("started", () => frames.forEach((port) => port.postMessage({ started: true })));
  onEffect("stopped", ({ reason }) => dropFrames(reason));
  onEffect("gave-up", ({ text }) => {
    refusals.forEach((refuse) => refuse(text));
    refusals.clear();
    prepared = false;
  });
  addEventListener("message", ({ source, origin, data, ports: [port] }) => {
    if (data?.type === "tableside:page" && source === parent) servePage(port);
    else if (data?.type === "tableside:frame" && origin === new URL(config.root).origin) serveFrame(port);
  });
  parent.postMessage({ type: "tableside:hub" }, "*");
}
