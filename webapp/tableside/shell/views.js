/** Shows Panel views in the page's `data-view` places. Each is mounted once, then detached and attached again. */
import { argumentsOf } from "./acts.js";
import { focused, make } from "./dom.js";
import { dismiss, notify } from "./notices.js";
import { ask, onEffect } from "./python.js";
import { takeOver } from "./stand-ins.js";
import { loadWidgetScripts } from "./widgets.js";

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {Promise<any>} [document] Its Bokeh document, once it is built.
 * @property {boolean} [wasShown]
 */

const KEPT_AWAY = 2;

/** @type {Map<string, View>} The one shown last comes last. */
const views = new Map();
let ready = false;
let stops = 0;
let announce;

/** Settles when the widgets answer input, or when they have failed to load. */
export const widgetsSettled = new Promise((resolve) => (announce = resolve));

/** Load Panel behind the core. */
export function loadPanel() {
  dismiss("panel");
  loadWidgetScripts().catch(() => "Reported when Panel is ready for them.");
  ask("views.load");
}

onEffect("panel", async (effect) => {
  const stopsBefore = stops;
  try {
    if (!effect.ready) throw new Error(effect.reason ?? "Panel could not be imported");
    await loadWidgetScripts();
    // The engine may have been restarted meanwhile. The new one says when it has Panel.
    if (stops !== stopsBefore) return;
    ready = true;
    await showViews();
    if (stops !== stopsBefore) return;
    // The stage is claimed only once a view has been built: the dice tray, if this page has none.
    if (!views.size) await mount("dice");
    if (!performance.getEntriesByName("tableside:widgets").length) performance.mark("tableside:widgets");
  } catch (error) {
    const text = `The tools could not load: ${error.message}. Reading, searching and rolling still work.`;
    notify("panel", text, { Retry: loadPanel });
  }
  announce();
});

onEffect("stopped", () => {
  ready = false;
  stops++;
  for (const view of views.values()) {
    // One that is still being built is not in its place yet, and must stay in the page until Bokeh has finished.
    const place = view.element.closest("[data-view]");
    place?.replaceChildren(make("p", { class: "waiting" }, "This tool opens again in a moment."));
    discard(view);
  }
  views.clear();
});

/** @param {View} view */
async function discard(view) {
  const old = await view.document;
  if (!old) return;
  old.views_manager.clear();
  Bokeh.documents.splice(Bokeh.documents.indexOf(old), 1);
}

/** The tools are few, and stay. Views with an argument, such as calculators, are many, so only the latest do. */
function forgetOldViews() {
  const away = [...views].filter(([name, view]) => name.includes(":") && view.document && !view.element.isConnected);
  for (const [name, view] of away.slice(0, -KEPT_AWAY)) {
    if (document.querySelector(`[data-view="${CSS.escape(name)}"]`)) continue;
    views.delete(name);
    ask("views.unmount", { view: name });
    discard(view);
  }
}

/**
 * @param {string} name
 * @param {Record<string, string>} [args]
 * @returns {Promise<View>}
 */
async function mount(name, args = {}) {
  const view = { element: make("div", { "data-mounted": name }) };
  views.set(name, view);
  await ask("views.mount", { ...args, view: name }, view.element);
  if (!(await view.document)) views.delete(name);
  return view;
}

onEffect("view", ({ view: name, root, document: doc }) => {
  const view = views.get(name);
  // Bokeh builds only within the page.
  const workshop = document.body.appendChild(make("div", { hidden: "" }, view.element));
  view.document = Bokeh.embed.embed_item({ doc, root_id: root }, view.element).then((built) => {
    workshop.remove();
    const model = built.get_by_id(root).model;
    let events = [];
    const send = () => {
      const patch = JSON.stringify(model.document.create_json_patch(events));
      events = [];
      ask("views.patch", { view: name, patch }, view.element);
    };
    model.document.on_change((event) => event.sync !== false && events.push(event) === 1 && queueMicrotask(send));
    return model.document;
  });
});

onEffect("patch", ({ view, patch }) => views.get(view)?.document.then((shown) => shown.apply_json_patch(patch)));

/** @param {HTMLElement} place */
async function showIn(place) {
  const name = place.dataset.view;
  const form = place.querySelector(":scope > [data-form]");
  const typed = () => (form ? argumentsOf(form) : { hash: location.hash.slice(1) });
  const before = typed();
  const view = views.get(name) ?? (await mount(name, before));
  await view.document;
  // A plain form that is in use stays: it gives the same answers.
  const inUse = form && (form.contains(focused()) || JSON.stringify(typed()) !== JSON.stringify(before));
  if (!view.document || inUse || !place.isConnected) return;
  // A view that comes back has its own filters and open rows, and the router restores its scroll position.
  const standIn = !view.wasShown && place.querySelector(":scope > .stand-in");
  view.wasShown = true;
  if (standIn) takeOver(standIn, view.element);
  else if (view.element.parentNode !== place) place.replaceChildren(view.element);
}

async function showViews() {
  if (!ready) return;
  const places = [...document.querySelectorAll("main [data-view]")].filter((place) => !place.closest("[data-plain]"));
  const names = places.map((place) => place.dataset.view);
  const known = names.filter((name) => views.has(name));
  for (const [name, view] of known.map((each) => [each, views.get(each)])) {
    views.delete(name);
    views.set(name, view);
  }
  const shown = places.map(showIn);
  await ask("views.show", { views: names.join(" "), reopened: known.join(" "), hash: location.hash.slice(1) });
  await Promise.all(shown);
  forgetOldViews();
}

document.addEventListener("tableside:page", showViews);
