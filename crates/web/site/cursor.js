// One cube of the text, and where in the text another can be written. The module's reader decides both.

import about from "./about.js";
import { shared } from "./engine.js";
import { colourOf, faceOf } from "./net.js";
import { state } from "./state.js";
import { readingFor } from "./survey.js";
import { puzzleOf } from "./words.js";

/** @import { Puzzle } from "./about.js" */
/** @import { Picture } from "./net.js" */
/** @typedef {{ line: number } | { index: number }} Place */
/** @typedef {{ index: number, line: number, is_last: boolean, id: string | null, input: string, puzzle: string, picture: Picture }} Look */
/** The text before a cube and after it. @typedef {[string, string]} Slot */

/** A line may have a cube's text several times, as a scramble and its solution do. */
const MAX_TRIES = 20;

/** @param {string} cubes @param {Place} place @returns {Promise<Look | null>} */
export function lookAt(cubes, place) {
  const input = readingFor(state.puzzle || (puzzleOf(state.lead).isInAll || !cubes.trim() ? "all" : state.lead));
  return shared().json({ op: "look", input, place }, cubes).catch(() => null);
}

/** The text with a cube's colours in `slot`, face by face. @param {Slot} slot @param {Puzzle} puzzle @param {string} letters */
export function written([before, after], puzzle, letters) {
  const symbol = (/** @type {string} */ letter, /** @type {number} */ at) =>
    (at > 0 && faceOf(puzzle, at) > faceOf(puzzle, at - 1) ? " " : "") + colourOf(puzzle, letter).symbol;
  return before + [...letters].map(symbol).join("") + after;
}

/**
 * Whether a cube in `slot` is read back as the one with `index`. One sticker is changed for the trial, as a stroke would.
 * @param {Slot} slot @param {Puzzle} puzzle @param {string} letters @param {number} index
 */
async function holds(slot, puzzle, letters, index) {
  const trial = puzzle.colours[letters[1] === puzzle.colours[0].letter ? 1 : 0].letter;
  const changed = letters[0] + trial + letters.slice(2);
  const found = await lookAt(written(slot, puzzle, changed), { index });
  return found?.index === index && found.puzzle === puzzle.id && found.picture.letters === changed;
}

/** Where a cube can be painted in place, if anywhere. Its id and any comment stay. @param {string} cubes @param {Look} look */
export async function slotOf(cubes, { index, line, input, puzzle, picture }) {
  const [lines, cube] = [cubes.split("\n"), input.replace(/\s*(\/\/|#).*/s, "")];
  const start = lines.slice(0, line - 1).reduce((sum, earlier) => sum + earlier.length + 1, 0);
  for (let [at, tries] = [-1, 0]; picture.letters && cube && tries < MAX_TRIES; tries++) {
    if ((at = lines[line - 1]?.indexOf(cube, at + 1) ?? -1) < 0) break;
    /** @type {Slot} */
    const slot = [cubes.slice(0, start + at), cubes.slice(start + at + cube.length)];
    if (await holds(slot, puzzleOf(puzzle), picture.letters, index)) return slot;
  }
}

/** The text with a solved cube on a new last line, and its index, unless the text cannot take one. @param {string} cubes */
export async function withNewCube(cubes) {
  const index = ((await lookAt(cubes, { index: 2 ** 31 }))?.index ?? 0) + 1;
  /** @type {Slot} */
  const slot = [cubes.trim() ? `${cubes.trimEnd()}\n` : "", ""];
  for (const puzzle of about.puzzles) {
    if (await holds(slot, puzzle, puzzle.solved, index)) return { cubes: written(slot, puzzle, puzzle.solved), index };
  }
}
