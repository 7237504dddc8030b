/**
 * The service worker. The build puts `SITE` above this text: the version, every file's hash and size, the addresses of
 * the pages' data, the two frames that pages are made with, and in each of those the page for an unknown address.
 *
 * Every cached file has a hash of its content in its address, so versions share one cache and cannot be mixed.
 */
/* global SITE */

const ROOT = self.registration.scope;
const NAME = `tableside:${new URL(ROOT).pathname}`;
const UNTIDY = `${ROOT}runtime/untidy`;
const PARALLEL = 4;
const STALL_MS = 30_000;
const TURN_MS = 1500;
const reports = new BroadcastChannel(`${NAME}:offline`);
const total = Object.values(SITE.files).reduce((sum, { size }) => sum + size, 0);
const HTML = { "Content-Type": "text/html; charset=utf-8" };
let pages = null;
let mending = null;

/** @param {string} path */
const rootFrom = (path) => "../".repeat(path.split("/").length - 1) || "./";

/** @returns {Promise<string[]>} The files of this version that the cache lacks. */
async function missing() {
  const cached = new Set((await (await caches.open(NAME)).keys()).map((request) => request.url));
  return Object.keys(SITE.files).filter((path) => !cached.has(ROOT + path));
}

/**
 * @param {string} path
 * @param {RequestCache} cache
 * @returns {Promise<Blob>} Fails if nothing arrives for a while, however slow the whole may be.
 */
async function download(path, cache) {
  const stalled = new AbortController();
  let timer = setTimeout(() => stalled.abort(), STALL_MS);
  try {
    const reader = (await fetch(ROOT + path, { cache, signal: stalled.signal })).body.getReader();
    const chunks = [];
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      clearTimeout(timer);
      timer = setTimeout(() => stalled.abort(), STALL_MS);
    }
    return new Blob(chunks);
  } catch {
    throw new Error("the download was cut off");
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {string} path
 * @returns {Promise<Blob | undefined>} The copy that engine.js left, if it did. It is given only once.
 */
async function handedOver(path) {
  const [cache, key] = [await caches.open(NAME), `${ROOT}${path}?unchecked`];
  const body = await (await cache.match(key))?.blob().catch(() => undefined);
  await cache.delete(key);
  return body;
}

/**
 * Fetch a file and check it against its hash, since a host may send an error page or a login page in its place.
 * @param {string} path
 * @returns {Promise<Response>}
 */
async function verified(path) {
  // The page has usually just fetched it, so its copy or the browser's own cache spares a second download.
  for (const get of [() => handedOver(path), () => download(path, "force-cache"), () => download(path, "reload")]) {
    const body = await get();
    if (!body) continue;
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await body.arrayBuffer()));
    const hash = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    // A sandboxed frame has no origin of its own, so even its own files are cross-origin.
    const headers = { "Content-Type": SITE.files[path].type, "Access-Control-Allow-Origin": "*" };
    if (hash === SITE.files[path].hash) return new Response(body, { headers });
  }
  throw new Error(`the host sent something else in place of ${path.split("/").pop()}`);
}

/** Fetch what the cache lacks. What arrives is kept even if the rest fails, so the next try has less to do. */
async function complete() {
  const wanted = await missing();
  let have = total - wanted.reduce((sum, path) => sum + SITE.files[path].size, 0);
  let problem;
  const report = (more) => reports.postMessage({ version: SITE.version, have, total, ...more });
  const fetchInTurn = async () => {
    while (wanted.length) {
      const path = wanted.shift();
      report();
      try {
        await (await caches.open(NAME)).put(ROOT + path, await verified(path));
        have += SITE.files[path].size;
      } catch (error) {
        problem ??= error.name === "QuotaExceededError" ? "this device’s storage is full" : error.message;
      }
    }
  };
  await Promise.all(Array.from({ length: PARALLEL }, fetchInTurn));
  if (!problem) return;
  report({ problem });
  throw new Error(problem);
}

/** Tell the pages how things stand, fetching whatever has not yet arrived or has been evicted. */
async function check() {
  mending ??= complete().finally(() => (mending = null));
  try {
    await mending;
  } catch {
    return;
  }
  reports.postMessage({ version: SITE.version, ready: true });
}

/** Drop earlier versions' files, once no open tab can still be running on them. */
async function tidy() {
  const cache = await caches.open(NAME);
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const ours = tabs.filter((tab) => tab.url.startsWith(ROOT));
  const kept = await (await cache.match(UNTIDY))?.json();
  const { installing, waiting } = self.registration;
  if (!kept || installing || waiting || ours.some((tab) => kept.includes(tab.id))) return;
  for (const request of await cache.keys()) {
    if (!Object.hasOwn(SITE.files, request.url.slice(ROOT.length))) await cache.delete(request);
  }
}

/**
 * @param {string} path
 * @returns {Promise<Response>}
 */
async function file(path) {
  const cache = await caches.open(NAME);
  const cached = await cache.match(ROOT + path);
  if (cached) return cached;
  if (!Object.hasOwn(SITE.files, path)) return fetch(ROOT + path);
  const response = await verified(path);
  await cache.put(ROOT + path, response.clone()).catch(() => "It is served all the same.");
  return response;
}

/**
 * @param {string} frame
 * @param {string} path
 * @param {string} title
 * @param {string} body
 * @returns {Response} Made as sitegen/pages.py makes the page of the same address.
 */
function framed(frame, path, title, body) {
  const escaped = title.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const parts = { root: rootFrom(path), title: escaped, body };
  const html = SITE.frames[frame].replace(/@@(root|title|body)@@/g, (_, name) => parts[name]);
  return new Response(html, { headers: HTML });
}

/**
 * Answer for an unknown address. The host is asked first, since it may have a later version, or its owner's files.
 * @param {Request} request
 * @param {string} path One that this version has no page for.
 * @returns {Promise<Response>}
 */
async function unknown(request, path) {
  const answer = await fetch(request).catch(() => null);
  if (answer && answer.status !== 404) return answer;
  const html = SITE.lost[path.startsWith("embed/") ? "embed" : "page"].replace("@@root@@", rootFrom(path));
  return new Response(html, { status: 404, headers: HTML });
}

/**
 * Pages come from the cache without a try at the network, which may hang. Only while files are missing does the host
 * get a short turn first, since it may have moved on to a version whose files can be had.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function page(request) {
  const url = new URL(request.url);
  const path = (url.origin + url.pathname).slice(ROOT.length).replace(/index\.html$/, "");
  const lacking = await missing();
  const fromHost = lacking.length ? fetch(request).catch(() => null) : null;
  const prompt = fromHost && (await Promise.race([fromHost, new Promise((resolve) => setTimeout(resolve, TURN_MS))]));
  if (prompt?.ok) return prompt;
  if (!pages && SITE.pages.some((part) => lacking.includes(part))) {
    const body = "<h1>This page is not on the device</h1><p>Reload it when you are online.</p>";
    return (await fromHost) ?? framed("page", path, "Tableside", body);
  }
  pages ??= Object.assign(...(await Promise.all(SITE.pages.map(async (part) => (await file(part)).json()))));
  if (Object.hasOwn(pages, `${path}/`)) return Response.redirect(`${ROOT}${path}/${url.search}`);
  const isEmbed = path.startsWith("embed/");
  const key = [path, path.replace(/^embed\/(?=.+\/.+\/)/, "ref/")].find((each) => Object.hasOwn(pages, each));
  if (key === undefined) return unknown(request, path);
  const [title, ...pieces] = pages[key];
  return framed(isEmbed ? "embed" : "page", path, title, isEmbed ? pieces.at(-1) : pieces.join(""));
}

// An update installs only when it is whole. A first version starts at once, so that what it has saved is put to use.
self.addEventListener("install", (event) => self.registration.active && event.waitUntil(complete()));

self.addEventListener("activate", (event) =>
  event.waitUntil(
    (async () => {
      await self.clients.claim();
      const tabs = await self.clients.matchAll({ type: "window" });
      await (await caches.open(NAME)).put(UNTIDY, new Response(JSON.stringify(tabs.map((tab) => tab.id))));
    })(),
  ),
);

self.addEventListener("message", (event) => {
  // Each page sends its version to a waiting worker, which takes over if that is its own or if the page says so.
  if (event.data === "check") event.waitUntil(check().then(tidy));
  else if (event.data === "activate" || event.data === SITE.version) event.waitUntil(self.skipWaiting());
  else reports.postMessage({ version: SITE.version, waiting: true });
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(ROOT)) return;
  const path = request.url.slice(ROOT.length).replace(/[?#].*/, "");
  if (path.startsWith("runtime/")) event.respondWith(file(path).catch(() => Response.error()));
  else if (request.mode === "navigate" || /(^|\/)(index\.html)?$/.test(path)) event.respondWith(page(request));
});
