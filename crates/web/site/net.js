// A puzzle's net as SVG, with any stickers marked.

import { fill } from "./elements.js";

/** @import { Outline, Puzzle } from "./about.js" */
/**
 * A cube as the module describes it.
 * @typedef {object} Picture
 * @property {string | null} letters
 * @property {{ text: string, stickers: number[] } | null} [flaw]
 * @property {string | null} [svg]
 */

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Parameters<typeof fill>[1]} attributes
 */
const shape = (tag, attributes) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);

/** @param {Outline} outline @returns {[number, number]} */
export const middle = (outline) => {
  const mean = (/** @type {number} */ axis) => outline.reduce((sum, corner) => sum + corner[axis], 0) / outline.length;
  return [mean(0), mean(1)];
};

/** @param {Puzzle} puzzle @param {string | undefined} letter */
export const colourOf = ({ colours }, letter) => colours.find((colour) => colour.letter === letter) ?? colours[colours.length - 1];

/** @param {Puzzle} puzzle @param {number} sticker */
export const faceOf = ({ net }, sticker) => Math.floor((sticker * net.faces.length) / net.stickers.length);

/**
 * @param {Puzzle} puzzle
 * @param {Picture} picture Without letters, it is blank.
 * @param {number} [only] The one face to draw.
 */
export function netOf(puzzle, { letters, flaw }, only) {
  const { size, plastic, faces, stickers } = puzzle.net;
  const [xs, ys] = [0, 1].map((axis) => (only === undefined ? [0, size[axis]] : faces[only].map((corner) => corner[axis])));
  const [left, top] = [Math.min(...xs) - 2, Math.min(...ys) - 2];
  const viewBox = `${left} ${top} ${Math.max(...xs) + 2 - left} ${Math.max(...ys) + 2 - top}`;
  const svg = shape("svg", { viewBox, class: letters ? "net" : "net blank", role: "img", "aria-label": `The net of a ${puzzle.title}` });
  const isDrawn = (/** @type {number} */ face) => only === undefined || face === only;
  faces.forEach((outline, face) => isDrawn(face) && svg.append(shape("polygon", { points: outline.join(" "), fill: plastic, stroke: plastic, "data-face": face })));
  stickers.forEach((outline, sticker) => {
    if (!isDrawn(faceOf(puzzle, sticker))) return;
    const isMarked = flaw?.stickers.includes(sticker);
    svg.append(shape("polygon", { points: outline.join(" "), fill: colourOf(puzzle, letters?.[sticker]).shade, "data-sticker": sticker, "data-marked": isMarked }));
    if (!isMarked) return;
    const [x, y] = middle(outline);
    const arm = Math.min(...outline.map(([across, down]) => Math.hypot(across - x, down - y))) / 3;
    const d = `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
    svg.append(shape("path", { d, class: "mark", stroke: "#fff", "stroke-width": arm }), shape("path", { d, class: "mark", stroke: "#000", "stroke-width": arm / 2 }));
  });
  return svg;
}
