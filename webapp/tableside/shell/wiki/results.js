/** The box at the foot of the window that shows the latest roll, and a few before it. */
import { askHub } from "./hub-line.js";
import { island, make, sheet, themeAt } from "./page.js";

const KEPT = 20;
const SLOW_MS = 200;
// Sizes are in pixels, since wikis set the root's size as they please.
const BOX_STYLES = `
:host { all: initial; }
section { --paper: #fcf9f0; --ink: #27201a; --muted: #62563f; --edge: #968769; --accent: #7f1e19;
position: fixed; z-index: 2147483000; right: 12px; bottom: 12px; box-sizing: border-box;
width: min(400px, 100% - 24px); max-height: 45vh; overflow: auto; padding: 8px 44px 8px 16px;
font: 17px/1.4 Charter, Georgia, serif; overflow-wrap: anywhere; color: var(--ink); background: var(--paper);
border: 1px solid var(--edge); border-radius: 8px; box-shadow: 0 4px 20px #0005; }
.dark { --paper: #221e19; --ink: #dacfba; --muted: #aa9d86; --edge: #75684f; --accent: #e2a077; }
.high { top: 12px; bottom: auto; }
.shut { padding: 0; border: 0; box-shadow: none; }
.shut > :not([role]), .earlier:has(div:empty) { display: none; }
@media print { section { display: none; } }
button { font: inherit; color: var(--accent); background: none; border: 0; cursor: pointer; }
.close { position: absolute; top: 0; right: 0; width: 44px; height: 44px; font-size: 24px; color: var(--muted); }
.dice { margin: -10px -4px; padding: 10px 4px; text-decoration: underline dotted; }
a { color: inherit; }
p { margin: 4px 0; }
.for, .throw, .part { display: block; }
.for, .throw, details { font-size: 15px; color: var(--muted); }
.result { color: var(--accent); }
.part { font-weight: 400; color: var(--ink); }
.alone { display: grid; grid-template-columns: 1fr auto; align-items: center; column-gap: 12px; }
.alone .result { grid-area: 1 / 2 / 3; font-size: 28px; }
.face { display: inline-block; min-width: 1em; padding: 0 4px; text-align: center; color: var(--ink);
border: 1px solid var(--edge); border-radius: 4px; }
.line { padding: 4px 0; }
[role] .line { animation: arrive 0.35s; }
@keyframes arrive { from { opacity: 0.2; } }
summary { padding: 6px 0; cursor: pointer; }
ol, ul { margin: 0; padding-left: 20px; }`;

const latest = make("div", { role: "status" });
const earlier = make("div", {});
const close = make("button", { type: "button", class: "close", "aria-label": "Close the rolls" }, "×");
const fold = make("details", { class: "earlier" }, make("summary", {}, "Earlier rolls"), earlier);
const box = make("section", { "aria-label": "Tableside’s rolls" }, latest, close, fold);
/** @type {HTMLElement | undefined} */
let boxHost;
/** @type {Set<Element>} The controls whose rolls are being made. Another tap on one is ignored. */
const rolling = new Set();

/** @param {...Node} nodes A new result to show. The last joins the earlier ones. With no nodes, the box shuts. */
function put(...nodes) {
  earlier.prepend(...[...latest.querySelectorAll(".line")].reverse());
  while (earlier.childElementCount > KEPT) earlier.lastChild.remove();
  latest.replaceChildren(...nodes);
  box.className = nodes.length ? themeAt(document.body) : "shut";
  box.scrollTop = 0;
}

/** Put the box in the page, still shut, since a screen reader reads out only what changes in a status. */
function attach() {
  boxHost ??= island(sheet(BOX_STYLES), box);
  if (boxHost.isConnected) return;
  put();
  document.documentElement.append(boxHost);
}

/**
 * @param {string} html From the site's own templates.
 * @param {{right: number, bottom: number}} [tapped] The corner of the control. The box moves up sooner than cover it.
 */
export function showResult(html, tapped) {
  attach();
  put(...Object.assign(make("div", {}), { innerHTML: html }).children);
  const { left, top } = box.getBoundingClientRect();
  box.classList.toggle("high", tapped?.right > left && tapped.bottom > top && tapped.bottom < innerHeight);
}

/**
 * Ask the hub for a roll, and show what comes of it.
 * @param {Element} control
 * @param {Parameters<typeof askHub>[0]} request
 * @returns {Promise<import("./hub-line.js").Reply>}
 */
export async function rollFor(control, request) {
  if (rolling.has(control)) return {};
  rolling.add(control);
  attach();
  const slow = setTimeout(put, SLOW_MS, make("p", {}, "Rolling… The first roll takes a few seconds."));
  const reply = await askHub(request);
  clearTimeout(slow);
  rolling.delete(control);
  if (reply.html) showResult(reply.html, control.getBoundingClientRect());
  else put(make("p", {}, reply.problem));
  return reply;
}

close.onclick = () => put();
addEventListener("keydown", ({ key }) => key === "Escape" && put());
box.onclick = ({ target }) => {
  const button = target.closest("[data-dice]");
  if (button) rollFor(button, { kind: "roll", dice: button.dataset.dice, label: "" });
};
