/** Starts the wiki script: goes through the page, and again through whatever the wiki adds or changes. */
import { addDice, rollDice } from "./dice.js";
import { adoptFrame, entryAt, hearFrame, refreshFrames, showEntry, toggleCard } from "./frames.js";
import { EDITORS, OPTED_OUT, sheet, undoing } from "./page.js";
import { addButton } from "./tables.js";

const PAGE_OFF = "meta[name=tableside][content=off], [data-tableside=page-off]";
const LEFT_ALONE = `${EDITORS}, ${OPTED_OUT}, nav, [role=navigation], script, style, textarea, select, svg, math`;
const NO_DICE =
  "a, button, [role=button], label, summary, code, pre, kbd, samp, tt, h1, h2, h3, h4, h5, h6, th, caption, " +
  "noscript, [data-tableside]";
const THEME_SETTLES_MS = 400;
const PAGE_STYLES = `
[data-tableside-dice] { position: relative; padding: 0 0.15em; white-space: nowrap; cursor: pointer;
touch-action: manipulation; -webkit-user-select: text; border-radius: 0.25em; }
[data-tableside-dice]::after { content: ""; position: absolute; inset: -0.25em -0.6em; }
@media screen {
[data-tableside-dice] { background: #c9973a30; box-shadow: 0 1px 0 #b8862f; }
[data-tableside-dice]:active, [data-tableside-hit] > * { background: #e0a83066 !important; }
}`;

const changes = new MutationObserver(follow);
let isOff = false;
let themeTimer;

/** @param {Node} root A part of the page, whose dice, tables and entries are made live. */
function enliven(root) {
  const holder = root instanceof Element ? root : root.parentElement;
  if (isOff || !root.isConnected || !holder || holder.closest(LEFT_ALONE)) return;
  const table = holder.closest("table");
  if (table) addButton(table);
  const found = [root];
  const filter = (node) => (node.matches?.(LEFT_ALONE) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT);
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, filter);
  while (walker.nextNode()) found.push(walker.currentNode);
  for (const node of found) {
    if (node instanceof Text) undoing.has(node) || node.parentElement.closest(NO_DICE) || addDice(node);
    else if (node.nodeName === "TABLE") addButton(node);
    else if (node.nodeName === "IFRAME") adoptFrame(node);
    else if (node.dataset?.tableside) showEntry(node);
  }
}

/**
 * @param {Node} node
 * @param {import("./page.js").Change} [change]
 */
function undo(node, change) {
  undoing.get(node)?.(change);
  undoing.delete(node);
}

/** @param {Node} root A part of the page, from which all our additions are removed. */
function undoWithin(root) {
  const walker = document.createTreeWalker(root);
  const ours = [root];
  while (walker.nextNode()) if (undoing.has(walker.currentNode)) ours.push(walker.currentNode);
  for (const node of ours) undo(node);
}

/** @param {Partial<MutationRecord>[]} records */
function follow(records) {
  const fresh = new Set();
  const wasOff = isOff;
  isOff = document.designMode === "on" || Boolean(document.querySelector(PAGE_OFF));
  const grown = new Set(records.filter(({ addedNodes }) => addedNodes?.length).map(({ target }) => target));
  for (const { type, target } of records) if (type === "characterData") undo(target, "rewritten");
  for (const { type, target, addedNodes = [], removedNodes = [] } of records) {
    for (const node of removedNodes) undo(node, grown.has(target) ? "replaced" : "removed");
    for (const node of type === "attributes" ? [target] : removedNodes) undoWithin(node);
    for (const node of type === "childList" ? addedNodes : [target]) fresh.add(node);
  }
  if (isOff !== wasOff) undoWithin(document.body);
  for (const node of wasOff ? [document.body] : fresh) if (document.body.contains(node)) enliven(node);
  // Those are our own changes.
  changes.takeRecords();
  followTheme();
}

function followTheme() {
  clearTimeout(themeTimer);
  themeTimer = setTimeout(refreshFrames, THEME_SETTLES_MS);
}

/** @param {MouseEvent | KeyboardEvent} event */
function onTap(event) {
  const { target, type, key } = event;
  const dice = target.closest?.("[data-tableside-dice]");
  if (dice && (type === "click" || key === "Enter" || key === " ")) {
    event.preventDefault();
    return rollDice(dice);
  }
  const link = type === "click" && !isOff && target.closest?.("a[href]");
  const entry = link && !link.closest(LEFT_ALONE) && !link.closest("[data-tableside]") && entryAt(link.href);
  if (!entry || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  toggleCard(link, entry.frame, event.detail > 1);
}

function begin() {
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet(PAGE_STYLES)];
  for (const type of ["click", "keydown"]) addEventListener(type, onTap, true);
  addEventListener("message", hearFrame);
  const attributeFilter = ["contenteditable", "data-tableside"];
  changes.observe(document.documentElement, { subtree: true, childList: true, characterData: true, attributeFilter });
  const themes = new MutationObserver(followTheme);
  for (const element of [document.documentElement, document.body]) themes.observe(element, { attributes: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", followTheme);
  follow([{ target: document.body }]);
}

// A template and a page may both have the line.
const STARTED = Symbol.for("tableside");
if (!self[STARTED]) {
  self[STARTED] = true;
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", begin);
  else begin();
}
