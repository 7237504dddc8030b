/** Turns taps and typing on `data-act`, `data-live` and `data-load` into requests, as docs/architecture.md says. */
import { closest, findAll, on } from "./dom.js";
import { ask, changesSeen } from "./python.js";
import { dataOf, repeats, ROLLS, seenBy, subjectOf } from "./taps.js";

const FIELDS = "input, select, textarea";

/** @type {Element | null} The field that holds typing which no action has taken yet. A redraw leaves it alone. */
export let typing = null;
/** @type {Map<Element, (() => void) | null>} Live elements with a request in flight, and the one to send next. */
const inFlight = new Map();
/** @type {Set<string>} The arguments of the taps that have not been answered yet. */
const unanswered = new Set();

/**
 * @param {HTMLInputElement} field
 * @returns {string}
 */
function valueOf(field) {
  return field.type === "checkbox" ? (field.checked ? "on" : "off") : field.value;
}

/**
 * @param {HTMLElement} element
 * @returns {Record<string, string>} The address's hash, its form's data and fields, and its own data and value.
 */
export function argumentsOf(element) {
  const form = element.closest("[data-form]");
  const args = { hash: location.hash.slice(1), ...subjectOf(element) };
  const gathers = element.matches("[data-gathers]");
  for (const field of form?.querySelectorAll("[name]") ?? []) {
    const counts = field.matches(FIELDS) && field.type !== "file" && (field.type !== "radio" || field.checked);
    if (counts && (gathers || field.closest("[data-form]") === form)) args[field.name] = valueOf(field);
  }
  return { ...args, ...dataOf(element), ...(element.matches(FIELDS) && { value: valueOf(element) }) };
}

/**
 * @param {Element | undefined} origin
 * @returns {Element | null} Where the refusal of this element's request is shown.
 */
export function errorSlot(origin) {
  for (const holder of [closest(origin, "[data-form]"), closest(origin, "[data-scope]")]) {
    const slots = [...(holder?.querySelectorAll("[data-slot=error]") ?? [])];
    const slot = slots.find((each) => each.closest("[data-form], [data-scope]") === holder);
    if (slot) return slot;
  }
  return null;
}

/**
 * @param {string} act `module.function`, or `@name` for a method of the view that holds the element.
 * @param {HTMLElement} element
 * @param {Record<string, string>} args
 * @param {ArrayBuffer} [upload]
 * @returns {Promise<boolean>} Whether it was carried out.
 */
export async function perform(act, element, args = argumentsOf(element), upload = undefined) {
  const view = act.startsWith("@") && closest(element, "[data-mounted]")?.dataset.mounted;
  if (act.startsWith("@") && !view) return false;
  const request = view ? ["views.call", { ...args, view, method: act.slice(1) }] : [act, args];
  const effects = await ask(...request, element, upload);
  const refused = effects.some(({ kind }) => kind === "refuse" || kind === "fault");
  if (!refused) errorSlot(element)?.replaceChildren();
  return !refused;
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, string>} [args]
 */
async function act(element, args) {
  typing = null;
  element.setAttribute("aria-busy", "true");
  const done = await perform(element.dataset.act, element, args);
  element.removeAttribute("aria-busy");
  const fields = done ? element.closest("[data-form]")?.querySelectorAll("[data-clears]") : null;
  for (const field of fields ?? []) if (field !== typing) field.value = "";
}

/**
 * Run a tapped control's action. A second tap before the first is answered does nothing, unless the control repeats.
 * @param {HTMLElement} control
 * @param {string} seen How many of other tabs' changes had been shown when the finger landed.
 */
async function tap(control, seen) {
  const args = { ...argumentsOf(control), ...(!control.matches(ROLLS) && { seen }) };
  const asked = JSON.stringify(args);
  if (control.ariaDisabled === "true" || (unanswered.has(asked) && !repeats(control))) return;
  unanswered.add(asked);
  await act(control, args);
  unanswered.delete(asked);
}

/**
 * Send an element's requests one at a time. Of those made while one is in flight, only the last is sent.
 * @param {Element} element
 * @param {() => Promise<unknown>} send
 */
export async function latest(element, send) {
  if (inFlight.has(element)) return void inFlight.set(element, () => latest(element, send));
  inFlight.set(element, null);
  await send();
  const next = inFlight.get(element);
  inFlight.delete(element);
  next?.();
}

/**
 * Run an element's action when its turn comes, unless a redraw has removed that action by then.
 * @param {HTMLElement} element
 * @param {"load" | "live"} kind
 */
function performLatest(element, kind) {
  const isDue = () => element.dataset[kind] && (kind === "live" || element.isConnected);
  latest(element, async () => isDue() && perform(element.dataset[kind], element));
}

/**
 * Run the `data-load` actions inside an element, which fill it from the saved state.
 * @param {ParentNode} within
 */
export function load(within) {
  for (const element of findAll(within, "[data-load]")) performLatest(element, "load");
}

on("click", "[data-act]", (element, event) => element.matches(FIELDS) || tap(element, seenBy(event)));

/** @param {Event} event `change` does not leave a shadow root, so each root listens for it too. */
export function onChange({ target }) {
  if (target.matches("[data-act]") && target.type !== "file") act(target);
}
document.addEventListener("change", onChange);

on("input", FIELDS, (field) => {
  typing = field;
  const live = field.closest("[data-live]");
  if (live) performLatest(live, "live");
});

// A sandboxed frame may not submit a form, so there are none, and Enter presses the first button.
on("keydown", "input", (field, event) => {
  if (event.key !== "Enter" || event.isComposing || field.matches("[data-act]")) return;
  const form = field.closest("[data-form]");
  (form?.querySelector("[data-default]") ?? form?.querySelector("button[data-act]"))?.click();
});

// Buttons that are drawn, as on a map, answer the keyboard as real ones do.
on("keydown", "[data-act][role=button]", (element, event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  tap(element, changesSeen());
});

on("focusin", "input[type=number], input[inputmode]", (field) => field.select());

// Left to itself, the browser would show the file in place of the page. opening.js reads it, except in an embed.
for (const type of ["dragover", "drop"]) {
  document.addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}
