/** The log of rolls. The newest line is last, and in view. */
import { on } from "./dom.js";
import { onEffect } from "./python.js";

const log = document.querySelector("[role=log][aria-label=Rolls]");

function showNewest() {
  const line = log.lastElementChild;
  if (!line) return;
  // The closed dock grows to show a long result whole.
  const needed = line.querySelector(".result").getBoundingClientRect().bottom - line.getBoundingClientRect().top;
  log.style.setProperty("--newest", log.classList.contains("fresh") ? `${Math.ceil(needed)}px` : "0px");
  log.scrollTop += line.getBoundingClientRect().top - log.getBoundingClientRect().top;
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
