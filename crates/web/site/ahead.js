// A worker solves one cube as the page opens, so that the few small tables of an ordinary solve are built
// while the user reads the form. The first such run then takes that worker over.

import { Engine } from "./engine.js";

const ALLOWANCE = 20e6;
const JOB = { input: { name: "", puzzle: "333", options: {} }, task: { solve: {} } };

/** @type {Engine | undefined} */
let engine = new Engine({ allowance: ALLOWANCE });

/** A run builds whatever this has not, and tells of any failure. */
export const builtAhead = Promise.allSettled([engine.bytes({ op: "open", job: JOB, cubes: 1 }, "R U"), engine.bytes({ op: "answer", first: 1, last: 1 })]);

/** That worker, the first time that it is asked for. */
export function takeOver() {
  const taken = engine;
  engine = undefined;
  return taken?.ended ? undefined : taken;
}
