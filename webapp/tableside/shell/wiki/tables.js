/** Gives a Roll button to each of the wiki's tables that has a column of rolls. Python reads the table. */
import { entryAt } from "./frames.js";
import { island, make, sheet, undoing } from "./page.js";
import { rollFor } from "./results.js";

const DIE_HEADING = /(?<!\w)\d*d(?:\d+|%)|^(?:d?%|die|dice|(?:die |dice )?(?:roll|throw))$/i;
const ROLLS = /^[<>≤≥]?\s*[-−]?\d+\s*(?:[-–—,]|to|\+|or|$)/;
const CALLS = /roll|see |go to|href/i;
const NOT_TEXT = "script, style, sup:has(a), [hidden], .headerlink, .mw-editsection, tableside-part, table table";
const BUTTON_STYLES = sheet(`
:host { display: block; margin: 0.6em 0 0.3em; }
@media print { :host { display: none; } }
button { min-height: 44px; padding: 0 1em; font: inherit; font-weight: 600; color: inherit; cursor: pointer;
background: #c9973a26; border: 1px solid #b8862f; border-radius: 6px; touch-action: manipulation; }
button:active { background: #c9973a66; }`);

/** @type {Element[]} */
let highlighted = [];

/**
 * @param {HTMLTableElement} table
 * @returns {boolean} Whether a cell of its header names dice, and most of those below it are rolls.
 */
function hasDiceColumn(table) {
  const rows = [...table.rows].slice(0, 12).map((row) => [...row.cells].map((cell) => cell.textContent.trim()));
  // The header may stand below a title, or below another row of headings.
  const isSecond = rows[0]?.length === 1 || table.rows[1]?.querySelector("th + th");
  return rows.slice(0, isSecond ? 2 : 1).some((headings, at) =>
    headings.some((heading, column) => {
      if (headings.length < 2 || heading.length > 30 || !DIE_HEADING.test(heading)) return false;
      const below = rows.slice(at + 1).filter((cells) => cells.length > 1);
      return below.length > 1 && below.filter((cells) => ROLLS.test(cells[column])).length > below.length / 2;
    }),
  );
}

/**
 * @param {Element} table
 * @returns {Element | undefined} The heading above it, unless another table stands between them.
 */
function headingOf(table) {
  for (let at = table; at; at = at.parentElement) {
    for (let above = at.previousElementSibling; above; above = above.previousElementSibling) {
      const wanted = "h1, h2, h3, h4, h5, h6, table";
      const found = above.matches(wanted) ? above : [...above.querySelectorAll(wanted)].pop();
      if (found) return found.closest("table") ? undefined : found;
    }
  }
}

/**
 * @param {Element} element
 * @returns {Element} A copy with only what the reader sees, in which a link to an entry names its id.
 *   The mark that our exports put on dice to be rolled with their row is kept.
 */
function cleaned(element) {
  // A document with no window fetches no pictures.
  const copy = document.implementation.createHTMLDocument("").importNode(element, true);
  for (const each of copy.querySelectorAll(NOT_TEXT)) each.remove();
  for (const each of copy.querySelectorAll("[data-tableside-dice]")) each.replaceWith(each.textContent);
  for (const each of [copy, ...copy.querySelectorAll(":not(span[class=rolled])")]) {
    const href = each.getAttribute("href");
    for (const name of each.getAttributeNames()) if (!/^(col|row)span$/.test(name)) each.removeAttribute(name);
    const target = href && (entryAt(href)?.id ?? href.match(/^#(.+)/)?.[1]);
    if (target) each.setAttribute("href", `#${target}`);
  }
  return copy;
}

/**
 * @param {HTMLTableElement} table
 * @returns {string[]} Its title, which may be empty, and then the ids that a link may know it by.
 */
function namesOf(table) {
  const heading = headingOf(table);
  const title = table.caption ?? heading;
  const anchor = heading?.id || heading?.querySelector("[id]")?.id || "";
  return [title ? cleaned(title).textContent.trim() : "", anchor, table.id];
}

/**
 * @param {HTMLTableElement} table
 * @returns {string} The table's HTML for exchange/_page_tables.py, with one row on each line.
 */
function htmlOf(table) {
  const [title, anchor, id] = namesOf(table);
  const rows = [...table.rows].map((row) => cleaned(row).outerHTML.replace(/\s+/g, " "));
  const start = make("h2", { id: anchor }, title).outerHTML + make("table", { id }).outerHTML.replace("</table>", "");
  return `${start.replace(/\s+/g, " ")}${rows.join("\n")}</table>`;
}

/**
 * @param {string} name
 * @returns {string | undefined} The name's longest word apart from dice, which any mention of the table will have.
 */
function keyword(name) {
  const words = name.toLowerCase().replace(/\btable\b|\(.*\)|\d*d[\d%]+/g, "").match(/[\p{L}\d]+/gu) ?? [];
  return words.sort((a, b) => b.length - a.length)[0];
}

/**
 * @param {HTMLTableElement} first
 * @returns {Map<HTMLTableElement, string>} The HTML of that table, and of every table that it may lead to.
 */
function withCalled(first) {
  const found = new Map([[first, htmlOf(first)]]);
  let others;
  for (const html of found.values()) {
    if (!CALLS.test(html)) continue;
    const text = html.toLowerCase();
    others ??= [...undoing.keys()].filter((node) => node.rows).map((table) => [table, namesOf(table)]);
    for (const [table, [title, ...ids]] of others) {
      const names = [title, table.rows[0]?.cells[1]?.textContent ?? ""].map(keyword);
      const isNamed = [...names, ...ids.map((id) => id && `#${id}"`.toLowerCase())].some((n) => n && text.includes(n));
      if (isNamed && !found.has(table)) found.set(table, htmlOf(table));
    }
  }
  return found;
}

/**
 * @param {HTMLTableElement} table
 * @param {Element} button
 */
async function rollTable(table, button) {
  const tables = withCalled(table);
  // A sortable table may have moved its rows by the time of the reply.
  const sent = [...tables.keys()].map((each) => [...each.rows]);
  const { rows } = await rollFor(button, { kind: "draw", tables: [...tables.values()] });
  if (!rows) return;
  for (const row of highlighted) row.removeAttribute("data-tableside-hit");
  highlighted = rows.map(([which, row]) => sent[which][row]).filter(Boolean);
  for (const row of highlighted) row.setAttribute("data-tableside-hit", "");
}

/** @param {HTMLTableElement} table */
export function addButton(table) {
  if (undoing.has(table) || !hasDiceColumn(table)) return;
  const button = make("button", { type: "button" }, "Roll on this table");
  button.onclick = () => rollTable(table, button);
  const host = island(BUTTON_STYLES, button);
  table.before(host);
  undoing.set(table, () => {
    host.remove();
    for (const row of table.rows) row.removeAttribute("data-tableside-hit");
  });
}
