// Finding and making elements. Text only ever enters the page as text nodes.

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
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/**
 * A checkbox or a radio button, with a patch of `shade` if it stands for a colour.
 * @param {{ type: string, name: string, value: string, checked: boolean, title?: string }} input
 * @param {string} text
 * @param {string} [shade]
 */
export function chip(input, text, shade) {
  const swatch = make("span", { className: "swatch", hidden: !shade });
  swatch.style.background = shade ?? "";
  const box = Object.assign(make("input", {}), input);
  return make("label", { title: input.title ?? "" }, box, swatch, text);
}

/** @param {number} number */
export const whole = (number) => Math.round(number).toLocaleString("en-US");

/** @param {number} bytes */
export const size = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${whole(bytes / 1e6)} MB`);

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));
