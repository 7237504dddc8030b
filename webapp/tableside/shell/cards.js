/** Fits spell cards: a long spell gets smaller type, and then further cards. Only a browser can measure that. */
import { make } from "./dom.js";
import { onEffect } from "./python.js";

// The smallest is used only where it spares a second card.
const SIZES = ["8.5pt", "8pt", "7.5pt", "7pt", "6.5pt"];
const A_PAGE = 9;

/**
 * @param {Element | Range} part
 * @param {Element} body
 * @returns {boolean} Whether the part reaches below the room for a card's body.
 */
const spills = (part, body) => part.getBoundingClientRect().bottom > body.getBoundingClientRect().bottom + 0.5;

/**
 * @param {Element} body
 * @returns {Range | null} What must move to the next card. It starts at the first word that does not fit, or at that
 *   word's paragraph if the paragraph is short.
 */
function overflow(body) {
  let first = [...body.children].find((each) => spills(each, body));
  if (!first) return null;
  const rest = new Range();
  rest.selectNodeContents(body);
  if (first.offsetHeight > body.offsetHeight / 4) {
    const texts = document.createTreeWalker(first, NodeFilter.SHOW_TEXT);
    const word = new Range();
    while (texts.nextNode()) {
      // Some scripts put no spaces between words.
      for (const { index, 0: letters } of texts.currentNode.data.matchAll(/\S{1,24}/gu)) {
        word.setStart(texts.currentNode, index);
        word.setEnd(texts.currentNode, index + letters.length);
        if (!spills(word, body)) continue;
        rest.setStart(texts.currentNode, index);
        return rest;
      }
    }
    first = first.nextElementSibling;
  }
  if (!first) return null;
  // A heading goes with what follows it, and a table starts afresh rather than be parted.
  const above = [...body.children].slice(1, [...body.children].indexOf(first));
  const heading = above.findLast((each) => each.matches(".heading"));
  rest.setStartBefore(heading && (heading === above.at(-1) || first.matches(".of-table")) ? heading : first);
  return rest;
}

/** @param {HTMLElement} card The card to fit, by smaller type or else by adding cards after it. */
function fit(card) {
  let body = card.querySelector(".body");
  for (const size of SIZES) {
    card.style.fontSize = size;
    if (!body.lastElementChild || !spills(body.lastElementChild, body)) return;
  }
  card.style.fontSize = SIZES.at(-2);
  const cards = [card];
  for (let rest = overflow(body); rest; rest = overflow(body)) {
    const next = card.cloneNode();
    body = make("div", { class: "body" }, rest.extractContents());
    next.append(card.querySelector("header").cloneNode(true), body, make("p", { class: "foot" }));
    cards.at(-1).after(next);
    cards.push(next);
  }
  for (const [at, each] of cards.length > 1 ? cards.entries() : []) {
    const more = each === cards.at(-1) ? "" : " · continued on the next";
    each.querySelector(".foot").textContent = `Card ${at + 1} of ${cards.length}${more}`;
  }
}

onEffect("fit-cards", async () => {
  const deck = document.querySelector(".deck");
  if (!deck) return;
  // Laying the cards out asks for their fonts, which they must be measured in.
  deck.getBoundingClientRect();
  await document.fonts.ready;
  if (!deck.isConnected) return;
  for (const card of [...deck.children]) fit(card);
  const [cards, pages] = [deck.childElementCount, Math.ceil(deck.childElementCount / A_PAGE)];
  const tally = `${cards} ${cards > 1 ? "cards" : "card"}, on ${pages} ${pages > 1 ? "pages" : "page"}.`;
  document.querySelector("[data-tally]").textContent = tally;
});
