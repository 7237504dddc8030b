/** What the wiki script's parts share: the site's address, and careful additions to a page that is not ours. */

export const ROOT = new URL(".", document.currentScript.src).href;
export const EDITORS =
  "[contenteditable]:not([contenteditable=false]), [role=textbox], .CodeMirror, .cm-editor, .ace_editor, " +
  ".monaco-editor, .tc-tiddler-edit-frame";
export const OPTED_OUT = ".no-tableside, [data-tableside=off]";

/**
 * @typedef {"rewritten" | "replaced" | "removed"} Change What the wiki has done to a node itself.
 * @type {Map<Node, (change?: Change) => void>} For each of the wiki's nodes that we changed, a function to undo that.
 */
export const undoing = new Map();

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children Strings stay text.
 * @returns {HTMLElement}
 */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Make a style sheet. Unlike a style element, it is neither saved with the page nor refused by its security policy.
 * @param {string} css
 * @returns {CSSStyleSheet}
 */
export function sheet(css) {
  const made = new CSSStyleSheet();
  made.replaceSync(css);
  return made;
}

/**
 * @param {CSSStyleSheet} styles
 * @param {...Node} children
 * @returns {HTMLElement} An element whose children the page's styles and scripts do not reach.
 */
export function island(styles, ...children) {
  const host = make("tableside-part", {});
  Object.assign(host.attachShadow({ mode: "open" }), { adoptedStyleSheets: [styles] }).append(...children);
  return host;
}

/**
 * @param {Element} element
 * @returns {"light" | "dark"} The theme around it. Light text means a dark page, whatever paints its background.
 */
export function themeAt(element) {
  const { color } = getComputedStyle(element);
  const [first, second, third] = (color.match(/\d*\.?\d+/g) ?? []).map(Number);
  const lightness = /^(rgb|color)/.test(color) ? (first + second + third) / 3 : first;
  return lightness > (/^rgb/.test(color) ? 128 : /^l/.test(color) ? 55 : 0.55) ? "dark" : "light";
}
