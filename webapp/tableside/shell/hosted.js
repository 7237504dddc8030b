/** A frame on a page that has the wiki script: it uses the page's one Python, and shows its rolls in the page. */
import { config } from "./config.js";
import { make } from "./dom.js";
import { borrowEngine, onEffect } from "./python.js";

const page = document.documentElement;
/** @returns {boolean} False in a sandbox too, where a frame has no origin by which it and the page know each other. */
const isHosted = () => page.hasAttribute("data-hosted");

/**
 * @param {string} html Lines of the log.
 * @returns {string} The same, for another site's page: its links are absolute, and it has no buttons but dice.
 */
export function portableHtml(html) {
  const { content } = Object.assign(make("template"), { innerHTML: html });
  for (const button of content.querySelectorAll("button:not([data-dice])")) button.remove();
  // A wiki's security policy may refuse these.
  for (const styled of content.querySelectorAll("[style]")) styled.removeAttribute("style");
  for (const link of content.querySelectorAll("a")) {
    const href = link.getAttribute("href");
    // The site has no page for a table of the wiki's.
    if (href.startsWith("ref/my/")) link.replaceWith(...link.childNodes);
    else Object.assign(link, { href: config.root + href, target: "_blank", rel: "noopener" });
  }
  return make("div", {}, content).innerHTML;
}

/**
 * Find the hub among the page's frames. Its replies hold HTML, so they must never come by way of the wiki's page.
 * @returns {Window | undefined}
 */
function findHub() {
  return Array.from({ length: parent.length }, (_, index) => parent[index]).find((frame) => {
    try {
      return frame.location.href === `${config.root}embed/hub/`;
    } catch {
      return false;
    }
  });
}

borrowEngine((receive) => {
  if (!isHosted()) return null;
  const { port1, port2 } = new MessageChannel();
  const asked = new MessageChannel();
  port1.onmessage = ({ data }) => receive(data);
  asked.port1.onmessage = () => {
    const hub = findHub();
    if (hub) hub.postMessage({ type: "tableside:frame" }, location.origin, [port2]);
    else receive({ failed: "the Tableside site could not be reached" });
  };
  parent.postMessage({ type: "tableside:python" }, "*", [asked.port2]);
  return { send: (request) => port1.postMessage(request), stop: () => port1.close() };
});

// The foot of a frame at its full height may be off the screen. A table shows its own result, under its button.
onEffect("log", ({ html }, origin) => {
  if (!isHosted() || origin?.dataset.act === "table.draw") return;
  const { right, bottom } = origin?.getBoundingClientRect() ?? {};
  parent.postMessage({ type: "tableside:result", html: portableHtml(html), right, bottom }, "*");
});

// For the same reason, a dialog or a toast opens near the finger.
addEventListener("pointerdown", ({ clientY }) => page.style.setProperty("--tapped", `${Math.round(clientY)}px`));
