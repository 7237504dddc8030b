/** Carries the text that is being typed through a reload, for the fields that are read only when they are left. */
import { typing } from "./acts.js";
import { storageName } from "./config.js";
import { closest, findAll, focused } from "./dom.js";
import { subjectOf } from "./taps.js";

const DRAFT = `${storageName}:draft`;
const TEXT_FIELDS = "textarea, input:is(:not([type]), [type=text], [type=number])";
// Not a filter or a die's number, which would be an unwelcome surprise after a reload.
const WORTH_KEEPING = "textarea, input[data-act], .drafted";
const LOOK_EVERY_MS = 200;

/**
 * @param {HTMLInputElement} field
 * @returns {string} A key that identifies the field on its page, on this visit and the next.
 */
function placeOf(field) {
  const subject = subjectOf(field);
  // These counters start again on each visit.
  for (const name of ["layout", "reading", "step", "stamp"]) delete subject[name];
  return JSON.stringify([location.href, field.name, field.ariaLabel, field.labels[0]?.textContent, subject]);
}

function keep() {
  const isDraft = typing?.matches(TEXT_FIELDS) && typing === focused() && closest(typing, WORTH_KEEPING);
  try {
    sessionStorage.removeItem(DRAFT);
    if (!isDraft) return;
    sessionStorage.setItem(DRAFT, JSON.stringify({ version: 1, place: placeOf(typing), text: typing.value }));
  } catch {
    // Session storage is forbidden or full, so the draft is not kept.
  }
}

/** Once its field has been drawn, type the kept text into it and leave it, as the user would have. */
function bringBack() {
  let draft;
  try {
    draft = JSON.parse(sessionStorage.getItem(DRAFT));
  } catch {
    // Session storage is forbidden, so there is no draft.
  }
  if (draft?.version !== 1) return;
  const address = location.href;
  const looking = setInterval(() => {
    const field = findAll(document.querySelector("main"), TEXT_FIELDS).find((each) => placeOf(each) === draft.place);
    if (field || typing || location.href !== address) clearInterval(looking);
    // A field that saves every key has its text already, but has yet to be left.
    if (!field || typing || (field.value === draft.text && !field.matches("[data-live]"))) return;
    field.value = draft.text;
    field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }, LOOK_EVERY_MS);
}

addEventListener("pagehide", keep);
document.addEventListener("visibilitychange", keep);
bringBack();
