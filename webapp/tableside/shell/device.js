/** What the site asks of the device: its theme, lasting storage, a waking display, and room above the keyboard. */
import { storageName } from "./config.js";
import { findAll, on } from "./dom.js";
import { toast } from "./notices.js";
import { onEffect } from "./python.js";

const page = document.documentElement;

// Python keeps the preferences. This copy only lets early.js apply them before the first paint.
onEffect("looks", ({ theme, hidden }) => {
  Object.assign(page.dataset, { theme, hiddenGames: hidden.join(" ") });
  try {
    localStorage.setItem(`${storageName}:looks`, JSON.stringify({ theme, hidden }));
  } catch {
    // With no local storage, the preferences are applied only once Python has started.
  }
});

async function showPersistence() {
  page.toggleAttribute("data-persistent", Boolean(await navigator.storage?.persisted?.()));
}

async function askToPersist() {
  await navigator.storage?.persist?.();
  await showPersistence();
}

// Firefox asks the user, so the question waits until there is something worth keeping.
let askedToPersist = false;
onEffect("worth-keeping", () => {
  if (!askedToPersist) askToPersist();
  askedToPersist = true;
});
on("click", "[data-persist]", async () => {
  await askToPersist();
  if (page.hasAttribute("data-persistent")) return;
  toast({ text: "The browser said no. Installing the site usually changes its mind." });
});
showPersistence();

// Only Safari on an iPhone or iPad has this property. It is true in a Home Screen app.
page.toggleAttribute("data-ios-tab", navigator.standalone === false && navigator.maxTouchPoints > 0);

/** @type {WakeLockSentinel | null} */
let wakeLock = null;
let wantsAwake = false;

async function keepAwake() {
  try {
    await wakeLock?.release();
    wakeLock = wantsAwake && !document.hidden ? await navigator.wakeLock.request("screen") : null;
  } catch {
    wantsAwake = false;
    const text = "This browser will not keep the display awake. Lengthen the device’s auto-lock time instead.";
    toast({ text, bad: true });
  }
  showAwake();
}

function showAwake() {
  document.querySelector("[data-awake]")?.setAttribute("aria-pressed", String(wantsAwake));
}

on("click", "[data-awake]", () => {
  wantsAwake = !wantsAwake;
  keepAwake();
});
document.addEventListener("visibilitychange", () => wantsAwake && keepAwake());
document.addEventListener("tableside:page", showAwake);

// Safari lays its keyboard over the page, and leaves what is fixed to the bottom beneath it.
function measureKeyboard() {
  const { height, offsetTop, scale } = visualViewport;
  const covered = scale > 1.01 ? 0 : Math.max(0, Math.round(innerHeight - height - offsetTop));
  page.style.setProperty("--keyboard", `${covered}px`);
}
for (const type of ["resize", "scroll"]) globalThis.visualViewport?.addEventListener(type, measureKeyboard);

// Paper cannot be tapped, so it shows what is folded.
addEventListener("beforeprint", () => {
  for (const fold of findAll(document.querySelector("main"), "details.notes")) fold.open = true;
});
