/** Makes buttons of what looks like dice in the wiki's text. Python decides what they mean. */
/* global PHRASE */
import { make, undoing } from "./page.js";
import { rollFor } from "./results.js";

// The build gives PHRASE, from dice/phrases.py. Old books also print dice as a range.
const NUMBER = String.raw`[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*`;
const RANGE = String.raw`(?<![\w.,:/$£€–-])(${NUMBER})[-–](${NUMBER})(?:\+\d+| ?[×x*] ?(?:${NUMBER}))?(?![\w–-])`;
const CANDIDATE = new RegExp(`${PHRASE}|${RANGE}`, "g");
const MAY_HOLD_DICE = /d[\d%F]|\d[-–]\d/i;
const INLINE = /^(A|ABBR|B|BIG|CODE|DEL|EM|FONT|I|INS|MARK|S|SMALL|SPAN|STRONG|U)$/;
const CONTEXT = 40;
const REAL_DIE = /^d(?:[2-8]|1[0246]|2[04]|[35]0|66|666|1000?|00|%|F)(?!\d)/i;
// What a number or a label such as d12 belongs to, when it is no roll.
const NAMED = new RegExp(
  String.raw`(?:\b(?:room|area|hex|hexe|square|cell|door|location|key|map|module|level|floor|page|pp?|chapter|` +
    String.raw`section|table|step|row|session|day|week|round|turn|age|vitamin|see)s?[.:]?|[#§])\s*` +
    String.raw`(?:[a-z]?\d+(?:[-–]\d+)?(?:,| and| or| to|, and)\s+)*$`,
  "i",
);
const ON_A_ROLL = /\b(?:on(?: an?)?|(?:roll|result|score|throw)s?(?: of)?(?: an?)?|a|from|between)\s+$/i;
const TO_ROLL = /\b(?:roll|throw)s?(?: an?)?\s+$|\b(?:an?|one)\s+$/i;
const AMOUNT = /\b(?:damage|dmg|appearing)[.:]?\s*$/i;
const SMALL_WORDS = new Set(
  ("a an and are as at by for from has have if in is it its leads means of on or per that the then to was were " +
    "when which with you am pm players").split(" "),
);

/**
 * @param {Node} node
 * @param {"previousSibling" | "nextSibling"} side
 * @returns {string} The text that runs on from the node on that side, through bold and the like.
 */
function beside(node, side) {
  let at = node;
  while (!at[side] && INLINE.test(at.parentNode.nodeName)) at = at.parentNode;
  const next = at[side];
  return next && (next.nodeType === Node.TEXT_NODE || INLINE.test(next.nodeName)) ? next.textContent : "";
}

/**
 * @param {string} after
 * @returns {string} The word that starts this text, if it may be what a roll counts.
 */
function nounIn(after) {
  const word = after.match(/^\s+(\p{L}[\p{L}’'-]*)/u)?.[1] ?? "";
  return SMALL_WORDS.has(word.toLowerCase()) ? "" : word;
}

/**
 * @param {Node} node
 * @param {number} low
 * @param {number} high
 * @returns {boolean} Whether a range that starts a line follows on from its neighbour's, as a typed table's rows do.
 */
function isRowOfList(node, low, high) {
  const line = node.parentElement.closest("li, p");
  const lines = line ? [line.previousElementSibling, line, line.nextElementSibling] : [];
  const neighbour = new RegExp(String.raw`^\s*(?:${high + 1}|(?:\d+[-–])?${low - 1})(?![\dd])`, "m");
  const parts = lines.flatMap((each) => [...(each?.childNodes ?? [])]);
  return parts.some((each) => neighbour.test(each.textContent));
}

/**
 * @param {Node} node
 * @param {RegExpMatchArray} found A candidate.
 * @param {string} before
 * @param {string} after
 * @returns {boolean} False for "Room d12", "levels 1-3", "on a 1-2" and their like.
 */
function isRoll(node, [text, ...ends], before, after) {
  if (/[\p{L}#]$|\w[-.]$/u.test(before) || /^\p{L}/u.test(after)) return false;
  if (/^d/i.test(text)) {
    const isMeant = text[0] === "d" || /\W/.test(text) || TO_ROLL.test(before) || /^[a-z]+s$/.test(nounIn(after));
    return isMeant && REAL_DIE.test(text) && !NAMED.test(before);
  }
  if (!ends[0]) return !/^0|d0(?!0)/i.test(text);
  const [low, high] = ends.map((end) => Number(end.replaceAll(",", "")));
  const isYears = low > 999 && (low % 100 || high % 100);
  if (low >= high || isYears || NAMED.test(before) || ON_A_ROLL.test(before)) return false;
  if (/(^|\n)\s*$/.test(before) && isRowOfList(node, low, high)) return false;
  return Boolean(nounIn(after)) || AMOUNT.test(before) || (/s \($/.test(before) && after[0] === ")");
}

/** @param {Text} node Text whose dice become buttons. It stays, cut short, since the wiki may hold on to it. */
export function addDice(node) {
  const whole = node.data;
  if (!MAY_HOLD_DICE.test(whole)) return;
  const lead = beside(node, "previousSibling").slice(-CONTEXT);
  const text = lead + whole + beside(node, "nextSibling").slice(0, CONTEXT);
  const pieces = [];
  let done = 0;
  for (const found of text.matchAll(CANDIDATE)) {
    const [start, end] = [found.index, found.index + found[0].length];
    const [before, after] = [text.slice(Math.max(0, start - CONTEXT), start), text.slice(end, end + CONTEXT)];
    // Half a phrase would roll the wrong dice.
    if (start < lead.length || end > lead.length + whole.length || !isRoll(node, found, before, after)) continue;
    const button = make("span", { role: "button", tabindex: "0", "data-tableside-dice": nounIn(after) }, found[0]);
    pieces.push(new Text(whole.slice(done, start - lead.length)), button);
    done = end - lead.length;
  }
  if (!done) return;
  const [{ data: kept }, ...added] = [...pieces, new Text(whole.slice(done))];
  node.data = kept;
  node.after(...added);
  undoing.set(node, (change) => {
    // The wiki may take the node for all of its text, and then the rest must go. But whatever highlights a search,
    // translates or tidies the page has only worked on the piece that it saw, and the rest must stay.
    if (change && (kept ? follows(added[0], kept) : change === "removed")) return;
    for (const each of added) each.remove();
    if (change !== "rewritten") node.data = whole;
  });
}

/**
 * @param {Node} node
 * @param {string} text
 * @returns {boolean} Whether this text, or the browser's translation of it, stands just before the node.
 */
function follows(node, text) {
  let before = "";
  for (let at = node.previousSibling; at && before.length < text.length; at = at.previousSibling) {
    before = at.textContent + before;
  }
  return before.endsWith(text) || node.previousSibling?.nodeName === "FONT";
}

/** @param {HTMLElement} button */
export function rollDice(button) {
  rollFor(button, { kind: "roll", dice: button.textContent, label: button.dataset.tablesideDice });
}
