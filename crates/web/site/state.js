// All that the form holds. The controls, the link and the plan are each made from this.

import about from "./about.js";
import { JOBS, OF_THE_PUZZLE } from "./jobs.js";
import { puzzleOf } from "./words.js";

/** @import { Values } from "./jobs.js" */
/**
 * @typedef {object} State
 * @property {string} job
 * @property {string} puzzle The one that is chosen, or none if the input's labels are to tell.
 * @property {string} lead The one that the options are for: that, or else the first that the input has.
 * @property {string} settled The doubt about the input's puzzle that the user has answered; or `ANY`.
 * @property {string} memory In millions of bytes.
 * @property {string} cubes
 * @property {File} [file] Takes the place of `cubes`.
 * @property {Record<string, Values>} values By job.
 * @property {Record<string, State["values"]>} aside The values of each puzzle that has been the lead.
 * @property {Values} reading
 */
/**
 * What has changed: an option, the cubes or how they are read, or so much that the form is drawn again.
 * @typedef {"option" | "input" | "form" | "all"} Change
 */

/** Settles whatever doubt the present input turns out to raise, and no later one. */
export const ANY = "any";

/** @param {string} lead @returns {State} */
export function fresh(lead = about.puzzles[0].id) {
  const puzzle = puzzleOf(lead);
  const values = Object.fromEntries(Object.entries(JOBS).map(([name, job]) => [name, job.preset(puzzle)]));
  const input = { cubes: puzzle.sample, file: undefined, reading: { keep: ["all"], session: [] } };
  return { job: "solve", puzzle: "", lead: puzzle.id, settled: "", memory: "256", values, aside: {}, ...input };
}

export const state = fresh();

/** @type {((change: Change) => void)[]} */
const listeners = [];

/** @param {Change[]} changes @param {() => void} listener Also hears of `all`. */
export function on(changes, listener) {
  listeners.push((change) => (change === "all" || changes.includes(change)) && listener());
}

/** @param {Change} change @param {Partial<State>} parts */
export function update(change, parts = {}) {
  Object.assign(state, parts);
  listeners.forEach((listener) => listener(change));
}

/** Makes the options those of another puzzle, where they depend on it. @param {string} lead */
export function setLead(lead) {
  if (lead === state.lead) return;
  const values = state.aside[lead] ?? fresh(lead).values;
  state.aside[state.lead] = structuredClone(state.values);
  for (const job of Object.keys(JOBS)) {
    for (const name of OF_THE_PUZZLE) state.values[job][name] = values[job][name] ?? [];
  }
  update("form", { lead });
}

/** The sample goes with its puzzle, until the user has changed it. @param {string} puzzle */
export function choosePuzzle(puzzle) {
  const cubes = about.puzzles.some((it) => it.sample === state.cubes) ? puzzleOf(puzzle).sample : state.cubes;
  setLead(puzzle || state.lead);
  update("all", { puzzle, cubes, settled: puzzle && JOBS[state.job].noun === "cube" ? ANY : "" });
}
