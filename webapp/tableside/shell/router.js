/** Moves between pages without reloading, so that Python starts once a visit. */
import { load } from "./acts.js";
import { config } from "./config.js";
import { on } from "./dom.js";
import { highlight } from "./effects.js";
import { closeDialog } from "./notices.js";
import { onEffect } from "./python.js";

const main = document.querySelector("main");
/** @type {Record<string, string[]> | null} This version's pages by address, each as its title and its pieces. */
let pages = null;
let shown = pathOf(location);
let turn = 0;

/**
 * @param {URL | Location} url
 * @returns {string}
 */
export function pathOf(url) {
  return (url.origin + url.pathname).slice(config.root.length).replace(/index\.html$/, "");
}

/** Fetch all pages at once. After that, turning to one needs no request and cannot meet a newer version. */
export async function fetchPages() {
  try {
    pages ??= Object.assign(...(await Promise.all(config.pages.map(async (part) => (await fetch(part)).json()))));
  } catch {
    // Pages go on being fetched one at a time.
  }
}

/**
 * @param {string} path
 * @returns {Promise<string[]>}
 */
async function pageAt(path) {
  if (pages && Object.hasOwn(pages, path)) return pages[path];
  const page = new DOMParser().parseFromString(await (await fetch(path || "./")).text(), "text/html");
  const { version } = JSON.parse(page.getElementById("config").textContent);
  if (version !== config.version) throw new Error("Another version");
  return [page.title, page.querySelector("main").innerHTML];
}

/** @returns {boolean} Whether the address is a calculator's, with values for its fields: `#level=7&race=hobbit`. */
function carriesInputs() {
  return /^ref\/[^/]+\/calc-/.test(pathOf(location)) && location.hash.includes("=");
}

/** Put the address's values in the calculator's plain form. That form stays, since a Panel one keeps its own inputs. */
function fillCalculator() {
  const form = main.querySelector("[data-calculator]");
  form.parentElement.dataset.plain = "";
  form.querySelector("[data-slot=answer]").replaceChildren();
  // An address's armour classes descend, whatever the scale that the form was built on.
  for (const slot of form.querySelectorAll("[data-descending]")) {
    slot.querySelector("input").value = slot.dataset.descending;
    form.querySelector("[name=ascending]").value = "";
  }
  for (const [key, value] of new URLSearchParams(location.hash.slice(1))) {
    const field = form.querySelector(`[name="in-${CSS.escape(key)}"]`);
    if (field?.type === "checkbox") field.checked = value === "on";
    else if (field) field.value = value;
  }
}

/** @param {number} [top] Where the page was scrolled to, when coming back to it. */
function arrive(top) {
  for (const link of document.querySelectorAll("nav.tools a")) {
    const isHere = pathOf(link) === shown || link.dataset.also?.split(" ").includes(shown);
    if (isHere) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  if (carriesInputs()) fillCalculator();
  load(main);
  document.dispatchEvent(new Event("tableside:page"));
  const row = location.hash.match(/^#row-(\d+)$/);
  if (row) highlight([...main.querySelectorAll(".entry > [data-slot=table] tr")].filter(isOwnRow), [row[1]]);
  const target = row ? main.querySelector(".hit") : location.hash && document.getElementById(location.hash.slice(1));
  if (top !== undefined) scrollTo(0, top);
  else if (target) {
    target.closest("details")?.setAttribute("open", "");
    target.scrollIntoView({ block: row ? "center" : "start" });
  }
}

/**
 * @param {Element} row
 * @returns {boolean} False for a row of another table that this page shows.
 */
function isOwnRow(row) {
  return row.closest(".entry") === main.querySelector(".entry");
}

/** @param {number} [top] */
async function show(top) {
  const [path, mine] = [pathOf(location), ++turn];
  closeDialog();
  if (path !== shown || carriesInputs()) {
    let title, pieces;
    try {
      [title, ...pieces] = await pageAt(path);
    } catch {
      return mine === turn && location.reload();
    }
    if (mine !== turn) return;
    shown = path;
    document.title = title;
    main.innerHTML = pieces.join("");
    main.focus({ preventScroll: true });
  }
  scrollTo(0, 0);
  arrive(top);
}

/**
 * @param {string} address
 * @param {boolean} replace Whether it takes the present page's place in the history.
 */
export function go(address, replace = false) {
  const url = new URL(address, config.root);
  history.replaceState({ top: scrollY }, "");
  history[replace || url.href === location.href ? "replaceState" : "pushState"](null, "", url);
  show();
}

on("click", "a[href]", (link, event) => {
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  const url = new URL(link.getAttribute("href"), config.root);
  const isPage = url.href.startsWith(config.root) && /^(?!embed\/)(.*\/)?$/.test(pathOf(url));
  if (event.defaultPrevented || modified || !isPage || link.matches("[target], [download]")) return;
  event.preventDefault();
  // A link with an action leaves it to that to go on.
  if (!link.matches("[data-act]")) go(url.href);
});

addEventListener("popstate", ({ state }) => show(state?.top));
onEffect("go", ({ address, replace }) => go(address, replace));
onEffect("title", ({ text }) => (document.title = text));

export function startRouter() {
  arrive();
}
