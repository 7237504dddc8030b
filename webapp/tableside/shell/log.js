/** The log of rolls. The newest line is last, and in view. */
import { on } from "./dom.js";
import { onEffect } from "./python.js";

const OVERLAP_PX = 2;
const PAINTED_MS = 100;
const log = document.querySelector("[role=log][aria-label=Rolls]");
let telling;

/**
 * @param {Element} line
 * @param {number} edge A height on the screen.
 * @returns {number} The nearest height at or above it that passes through none of the line's text.
 */
function gapAbove(line, edge) {
  const [texts, range, boxes] = [document.createTreeWalker(line, NodeFilter.SHOW_TEXT), document.createRange(), []];
  while (texts.nextNode()) {
    const face = texts.currentNode.parentElement.closest(".face");
    range.selectNode(face ?? texts.currentNode);
    if (texts.currentNode.data.trim()) boxes.push(...range.getClientRects());
  }
  boxes.sort((one, other) => other.top - one.top);
  // The boxes of two rows overlap a little, where neither has ink.
  return boxes.reduce((at, { top, bottom }) => (top < at && at < bottom - OVERLAP_PX ? top : at), edge);
}

function showNewest() {
  const line = log.lastElementChild;
  if (!line) return;
  // The closed dock grows to show a new line whole, as far as it may.
  const height = `${log.classList.contains("fresh") ? line.offsetHeight : 0}px`;
  log.style.setProperty("--newest", height);
  // What floats above the dock needs its height too. Setting that restyles the whole page, so it waits for the paint.
  clearTimeout(telling);
  telling = setTimeout(() => document.documentElement.style.setProperty("--newest", height), PAINTED_MS);
  log.scrollTop += line.getBoundingClientRect().top - log.getBoundingClientRect().top;
  // If the line is taller than the dock, it is cut between two rows of text.
  const { bottom } = log.getBoundingClientRect();
  log.style.setProperty("--part-row", `${bottom - gapAbove(line, bottom)}px`);
}

onEffect("log", ({ html, keep, whole }) => {
  // A screen reader should read out a new roll, and not the saved ones.
  log.setAttribute("aria-live", whole ? "off" : "polite");
  log.classList.toggle("fresh", !whole);
  if (whole) log.replaceChildren();
  log.insertAdjacentHTML("beforeend", html);
  while (log.childElementCount > keep) log.firstChild.remove();
  showNewest();
});

/** @param {boolean} open */
export function expand(open) {
  const button = document.querySelector("[data-expands]");
  button?.setAttribute("aria-expanded", String(open));
  log.parentElement.classList.toggle("open", open);
  showNewest();
}

on("click", "[data-expands]", (button) => expand(button.ariaExpanded !== "true"));
on("click", ".dock .log summary", () => log.parentElement.classList.contains("open") || setTimeout(expand, 0, true));
addEventListener("resize", showNewest);
