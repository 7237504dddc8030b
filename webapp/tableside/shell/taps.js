/** Makes a tap act once, and only on what was under the finger when it landed. It sees every click first. */
import { closest } from "./dom.js";
import { changesSeen } from "./python.js";

// From the lifting of one finger to the landing of the next. Tablets allow a double tap 300 to 350 ms.
const DOUBLE_TAP_MS = 400;
// Half a finger's target, so that the middle of the next control is another spot.
const SAME_SPOT_PX = 22;
const CONTROLS = "button, a, summary, label, [data-act]";
/** The controls that only throw dice. Another tab's change never makes a tap on one stale. */
export const ROLLS = '[data-act="dice.roll"], [data-act="table.draw"], [data-act="entry.attack"]';
const RUNS = `${ROLLS}, [data-repeats], .repeats`;

/**
 * @typedef {object} Tap
 * @property {number} x
 * @property {number} y
 * @property {number} time When it landed, and later when it was lifted.
 * @property {HTMLElement | null} control
 * @property {string} identity
 * @property {string} seen
 * @property {boolean} isSecond Whether it is the second half of a double tap, which is to do nothing.
 */

/** @type {Tap | null} */
let landed = null;
/** @type {Tap | null} */
let lifted = null;

/**
 * @param {Element} element
 * @returns {Record<string, string>} Its `data-` attributes, with underscores for hyphens.
 */
export function dataOf(element) {
  const entries = [...element.attributes].filter(({ name }) => name.startsWith("data-"));
  return Object.fromEntries(entries.map(({ name, value }) => [name.slice(5).replaceAll("-", "_"), value]));
}

/**
 * @param {Element} control
 * @returns {boolean} Whether it is meant to be tapped in a run, as a die or a stepper is.
 */
export const repeats = (control) => Boolean(closest(control, RUNS));

/**
 * A redraw may reuse an element for another row or another step, so a control is known by what it says it acts on.
 * @param {Element} control
 * @returns {Record<string, string>} Its form's `data-` attributes and its own, and the step that it was drawn for.
 */
export function subjectOf(control) {
  const [form, step] = [control.closest("[data-form]"), control.closest("[data-step]")];
  return { ...(form && dataOf(form)), ...(step && { step: step.dataset.step }), ...dataOf(control) };
}

/**
 * @param {Element | null} control
 * @returns {string} A text that is the same for two controls only if they do the same thing.
 */
function identityOf(control) {
  if (!control) return "";
  const { act, ...subject } = subjectOf(control);
  // These are only shown.
  for (const name of ["stamp", "badge"]) delete subject[name];
  return JSON.stringify(act ? [act, subject] : [control.localName, control.getAttribute("href") ?? control.ariaLabel]);
}

/**
 * @param {MouseEvent} event
 * @returns {string} How many of other tabs' changes the page had shown when this click's finger landed.
 */
export const seenBy = (event) => (event.detail && landed ? landed.seen : changesSeen());

/**
 * @param {MouseEvent} event
 * @param {Tap} tap
 * @returns {boolean}
 */
const isAt = (event, tap) => Math.hypot(event.clientX - tap.x, event.clientY - tap.y) <= SAME_SPOT_PX;

/** @param {PointerEvent} event A finger landing, which is noted with the control under it. */
function land(event) {
  const control = closest(event.composedPath()[0], CONTROLS);
  const identity = identityOf(control);
  const isSoon = lifted && event.timeStamp - lifted.time < DOUBLE_TAP_MS && isAt(event, lifted);
  const isRun = isSoon && !lifted.isSecond && control && repeats(control) && identity === lifted.identity;
  const [x, y, time] = [event.clientX, event.clientY, event.timeStamp];
  landed = { x, y, time, control, identity, seen: changesSeen(), isSecond: Boolean(isSoon && !isRun) };
}

/** @param {MouseEvent} event A click, which is cancelled if it ends a double tap or its control has changed. */
function lift(event) {
  // A click from the keyboard or a script has no finger, and a label passes its own click on to its field.
  if (!event.detail || !landed || !isAt(event, landed) || (lifted === landed && !landed.isSecond)) return;
  lifted = Object.assign(landed, { time: event.timeStamp });
  const { control, identity, isSecond } = landed;
  const hasChanged = control && identityOf(closest(event.composedPath()[0], CONTROLS)) !== identity;
  if (!isSecond && !hasChanged) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  // The control only moved while the finger was down.
  const isStill = !isSecond && control.isConnected && identityOf(control) === identity;
  if (isStill) control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, composed: true }));
}

addEventListener("pointerdown", land, true);
addEventListener("click", lift, true);
// Two taps with typing between them are two decisions.
addEventListener("input", (event) => {
  if (!event.composedPath()[0].matches("[type=checkbox], [type=radio]")) lifted = null;
});
