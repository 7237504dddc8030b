/**
 * What the build wrote into the page.
 * @typedef {object} Config
 * @property {string} root The site's absolute address, which ends in a slash. The other addresses are relative to it.
 * @property {string} version
 * @property {string} shell
 * @property {string} styles
 * @property {string[]} pages The files that hold all the pages between them.
 * @property {string} titles
 * @property {string[]} hidden The edition's words for `data-hidden-games`.
 * @property {Record<string, any>} runtime The fields of `Runtime` in sitegen/runtime.py.
 */

/** @type {Config} */
export const config = { ...JSON.parse(document.getElementById("config").textContent), root: document.baseURI };

// Some browsers resolve a relative base afresh whenever the address changes.
document.querySelector("base").href = config.root;

/** The name of this copy's database, cache and channel. Other copies may share the origin. */
export const storageName = `tableside:${new URL(config.root).pathname}`;
