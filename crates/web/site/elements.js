// Finding and making elements. Text only ever enters the page as text nodes.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const node = document.querySelector(selector);
  if (node instanceof type) return node;
  throw new Error(`the page has no ${selector}`);
}

/**
 * Sets attributes and children. A value or a child that is false, null or undefined is left out.
 * @template {Element} T
 * @param {T} node
 * @param {Record<string, string | number | boolean | null | undefined>} attributes
 * @param {...Child} children
 */
export function fill(node, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : String(value));
  }
  if (children.length > 0) node.replaceChildren(...children.filter((child) => child !== false && child != null));
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Parameters<typeof fill>[1]} attributes
 * @param {...Child} children
 */
export const make = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, ...children);

/**
 * @param {string} text
 * @param {() => unknown} act
 * @param {Parameters<typeof fill>[1]} attributes
 */
export function button(text, act, attributes = {}) {
  const node = make("button", { type: "button", ...attributes }, text);
  node.addEventListener("click", act);
  return node;
}

/** @param {string} shade */
export const swatch = (shade) => make("span", { class: "swatch", style: `background: ${shade}` });

/** Shows a text in `node`, or hides it if there is none. @param {HTMLElement} node @param {string} text */
export function say(node, text) {
  if (node.textContent !== text) node.textContent = text;
  node.hidden = text === "";
}

/** @param {number} number */
export const whole = (number) => Math.round(number).toLocaleString("en-US");

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} bytes */
export const size = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${whole(bytes / 1e6)} MB`);

/** @param {number} seconds */
export const duration = (seconds) => (seconds < 100 ? `${seconds.toFixed(seconds < 10 ? 1 : 0)}\u00a0s` : `${whole(seconds / 60)}\u00a0min`);

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));
