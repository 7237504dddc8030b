/** The ways in which the page speaks: lasting notices, passing toasts, a dialog, and the quiet state in the corner. */
import { make } from "./dom.js";

const TOAST_SECONDS = 5;
const TOAST_WITH_BUTTON_SECONDS = 12;
const GLANCE_MS = 1000;

/** @type {Map<string, HTMLElement>} */
const notices = new Map();
/** The texts for the corner of the page. The first that is not empty is shown. */
const states = { unsaved: "", start: "", offline: "" };
let toastTimer;
let toastedAt = 0;

/**
 * Show a message until it is dismissed. It takes the place of an earlier one of the same name.
 * @param {string} name
 * @param {string} text
 * @param {Record<string, () => unknown>} buttons By their labels.
 */
export function notify(name, text, buttons = {}) {
  dismiss(name);
  const notice = make("div", { class: "notice", role: "alert" }, make("span", {}, text));
  for (const [label, onclick] of Object.entries(buttons)) {
    notice.append(Object.assign(make("button", { type: "button" }, label), { onclick }));
  }
  const close = make("button", { type: "button", class: "quiet icon-close", "aria-label": "Dismiss" });
  notice.append(Object.assign(close, { onclick: () => dismiss(name) }));
  notices.set(name, notice);
  document.querySelector("[data-notices]").append(notice);
}

/** @param {string} name */
export function dismiss(name) {
  notices.get(name)?.remove();
  notices.delete(name);
}

/**
 * @param {keyof typeof states} source
 * @param {string} text
 */
export function showState(source, text) {
  states[source] = text;
  const element = document.querySelector("[data-state]");
  const shown = Object.values(states).find(Boolean) ?? "";
  if (element.textContent !== shown) element.textContent = shown;
}

/**
 * @param {{html?: string, text?: string, bad?: boolean, unsaved?: boolean}} message `html` comes from our own
 *   templates. If it reports a change that is `unsaved`, it says that instead.
 */
export function toast({ html, text, unsaved, bad = unsaved }) {
  hideToast();
  const element = make("div", { class: bad ? "toast bad" : "toast", role: bad ? "alert" : "status" });
  if (html === undefined) element.textContent = text;
  else element.innerHTML = html;
  if (unsaved) element.firstChild.textContent = "That could not be stored. It lasts only while this tab is open.";
  element.addEventListener("click", () => setTimeout(() => element.remove()));
  // An open dialog makes the rest of the page inert.
  (document.querySelector("dialog:modal") ?? document.body).append(element);
  const seconds = bad || element.querySelector("button") ? TOAST_WITH_BUTTON_SECONDS : TOAST_SECONDS;
  toastTimer = setTimeout(hideToast, seconds * 1000);
  toastedAt = performance.now();
}

// A refusal is hidden on moving to another page, unless it came so lately that it cannot have been read.
document.addEventListener("tableside:page", () => {
  if (document.querySelector(".toast.bad") && performance.now() - toastedAt > GLANCE_MS) hideToast();
});

function hideToast() {
  clearTimeout(toastTimer);
  document.querySelector(".toast")?.remove();
}

/**
 * @param {string} title
 * @returns {HTMLElement} The body of the open dialog, to be filled.
 */
export function openDialog(title) {
  let dialog = document.querySelector("dialog");
  if (!dialog) {
    const close = make("button", { type: "button", class: "quiet icon-close", "aria-label": "Close" });
    close.dataset.close = "";
    const head = make("div", { class: "dialog-head" }, make("h2", { id: "dialog-title" }), close);
    const body = make("div", { class: "dialog-body", "data-scope": "" });
    dialog = make("dialog", { "aria-labelledby": "dialog-title" }, head, body);
    dialog.addEventListener("click", ({ target }) => {
      // After the tap has reached its action, which reads the dialog's fields.
      if (target === dialog || target.closest("[data-close]")) setTimeout(closeDialog);
    });
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
  }
  dialog.querySelector("h2").textContent = title;
  return dialog.querySelector(".dialog-body");
}

export function closeDialog() {
  const dialog = document.querySelector("dialog");
  dialog?.close();
  dialog?.remove();
}
