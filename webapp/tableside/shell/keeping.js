/** Whether the user's data is safe: the mark for unsaved changes, making a backup, and the reminder to make one. */
import { backupFile } from "./backup-file.js";
import { storageName } from "./config.js";
import { Database } from "./database.js";
import { on } from "./dom.js";
import { saveFile } from "./files.js";
import { dismiss, notify, showState, toast } from "./notices.js";
import { ask, isAiling, isRunning, onEffect, unsavedChanges } from "./python.js";

const REMIND_AFTER_CHANGES = 100;
const LAST_BACKUP = `${storageName}:backup`;
const page = document.documentElement;
let storageProblem = "";
let isBackingUp = false;
/** @type {Element | undefined} */
let lastChangedBy;

/** @param {BeforeUnloadEvent} event */
const askFirst = (event) => event.preventDefault();

function tellOfStorage() {
  const isFull = storageProblem === "QuotaExceededError";
  const cause = isFull ? "This device’s storage is full" : "This browser refuses to store the site’s data";
  const text = `${cause}, so your latest changes are not saved. They last only while this tab is open.`;
  notify("storage", text, { "Download a backup": backUp, "Try again": () => ask("") });
}

onEffect("stored", ({ problem = "", held }) => {
  const before = storageProblem;
  storageProblem = held ? problem || "Error" : "";
  page.toggleAttribute("data-unsaved", Boolean(held));
  showState("unsaved", held ? "Not saved" : "");
  // The listener is there only while it is needed, since it can keep a page out of the browser's back-forward cache.
  globalThis[held ? "addEventListener" : "removeEventListener"]("beforeunload", askFirst);
  if (!held) dismiss("storage");
  else if (storageProblem !== before) tellOfStorage();
});
on("click", ".state", () => storageProblem && tellOfStorage());

onEffect("started", () => {
  const text = "The rules engine has failed twice, so your own entries are left out of search for now. Take a backup.";
  if (isAiling()) notify("ailing", text, { "Download a backup": backUp });
});

async function backUp() {
  if (isBackingUp) return;
  isBackingUp = true;
  try {
    const made = isRunning() ? (await ask("backup.make")).find(({ file }) => file) : undefined;
    offer(made ?? (await withoutEngine()));
  } catch (error) {
    toast({ text: `No backup was made: ${error.message.replace(/\.$/, "")}. Try again.`, bad: true });
  }
  isBackingUp = false;
}
on("click", "[data-backs-up]", backUp);
onEffect("back-up", backUp);

/** @returns {Promise<{file: File, made: string}>} */
async function withoutEngine() {
  const database = new Database(storageName);
  const { failure } = await database.change(() => {});
  if (failure && !unsavedChanges()) throw failure;
  return backupFile({ ...database.texts, ...unsavedChanges() });
}

/** @param {{file: File, made: string}} backup */
function offer({ file, made }) {
  saveFile(file, () => noteBackup(() => ({ made, changes: 0 })));
}

/**
 * Show when this device's last backup was made, and how much has changed since.
 * @param {(last: {made: string, changes: number}) => object} [update] Returns the fields of the record to change.
 */
function noteBackup(update) {
  let last = { version: 1, made: "", changes: 0 };
  try {
    Object.assign(last, JSON.parse(localStorage.getItem(LAST_BACKUP)));
    if (update) localStorage.setItem(LAST_BACKUP, JSON.stringify((last = { ...last, ...update(last) })));
  } catch {
    // With no local storage, the record cannot be kept.
  }
  page.toggleAttribute("data-backup-due", last.changes >= REMIND_AFTER_CHANGES);
  const since = `${last.changes.toLocaleString("en")} change${last.changes === 1 ? "" : "s"}`;
  const text = last.made ? `Last backup: ${last.made}, with ${since} since.` : "Last backup: none from here yet.";
  for (const place of document.querySelectorAll("[data-last-backup]")) place.textContent = text;
}

onEffect("worth-keeping", ({ changes }, origin) => {
  // All the keys typed in one field are one change.
  if (origin !== lastChangedBy || !origin?.matches("textarea, input[type=text]")) {
    noteBackup((last) => ({ changes: last.changes + changes }));
  }
  lastChangedBy = origin;
});
document.addEventListener("tableside:page", () => noteBackup());
addEventListener("storage", ({ key }) => key === LAST_BACKUP && noteBackup());
