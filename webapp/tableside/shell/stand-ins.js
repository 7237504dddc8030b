/** A browser's page comes with its first rows as plain HTML. This fits them to the visitor, and swaps in the view. */
import { findAll, focused } from "./dom.js";

// The build cannot know the visitor's hidden games, or the filter in an address such as `spells/#caster=ID`.
document.addEventListener("tableside:page", () => {
  const standIn = document.querySelector("main .stand-in");
  if (!standIn) return;
  standIn.classList.toggle("filtered", location.hash.includes("="));
  const hidden = document.documentElement.dataset.hiddenGames?.split(" ") ?? [];
  for (const row of standIn.querySelectorAll(".listed")) if (hidden.includes(row.dataset.game)) row.remove();
  for (const heading of standIn.querySelectorAll(".rows > h2")) {
    if (!heading.nextElementSibling?.matches(".listed")) heading.remove();
  }
});

/**
 * Put a view in its stand-in's place, keeping the focus, the results rolled in its rows, and what is being read.
 * @param {Element} standIn
 * @param {Element} view Built, but not in the page yet.
 */
export function takeOver(standIn, view) {
  const live = new Map(findAll(view, ".listed").map((row) => [row.id, row]));
  const rows = [...standIn.querySelectorAll(".listed")].filter((row) => live.has(row.id));
  const focusedRow = rows.find((row) => row.contains(focused()));
  const focusedControl = focusedRow && [...focusedRow.querySelectorAll("a, button")].indexOf(focused());
  // The visitor's own entries may come in above, so the page is scrolled to hold the first row in sight still.
  const covered = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
  const below = standIn.parentNode.nextElementSibling;
  const held = rows.find((row) => row.getBoundingClientRect().bottom > covered) ?? below;
  const [wasScrolled, top] = [scrollY > 0, held.getBoundingClientRect().top];

  for (const row of rows) {
    live.get(row.id).querySelector(".drawn")?.append(...row.querySelector(".drawn").childNodes);
  }
  standIn.replaceWith(view);
  live.get(focusedRow?.id)?.querySelectorAll("a, button")[focusedControl]?.focus({ preventScroll: true });
  if (wasScrolled) scrollBy(0, (live.get(held.id) ?? held).getBoundingClientRect().top - top);
}
