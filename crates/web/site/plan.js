// What the form asks for, as a run takes it.

import { JOBS } from "./jobs.js";
import { state } from "./state.js";
import { doubt, puzzleOfJob, readingFor, surveyed } from "./survey.js";
import { describe, isGiven, optionsFrom } from "./values.js";
import { puzzleOf, titleOf } from "./words.js";

/** @import { ModuleName } from "./engine.js" */
/** @import { Job } from "./jobs.js" */
/**
 * @typedef {object} Plan
 * @property {{ input: { name: string, puzzle: string, options: object }, task: object }} job As the module takes it.
 * @property {Job["noun"]} noun
 * @property {string} [set] The algorithm set whose cases are its input.
 * @property {ModuleName} module
 * @property {boolean} isFast Whether it is an ordinary solve, which only the fast engine works on.
 * @property {string} title
 * @property {string[]} terms Its options, in the form's words.
 */

/** @returns {Promise<{ plan: Plan, input: File | string }>} */
export async function planned() {
  const job = JOBS[state.job];
  const survey = job.noun === "cube" ? await surveyed() : undefined;
  if (survey && doubt()) throw new Error("say which puzzle these scrambles are for");
  if (survey?.cubes === 0 && !state.file && !state.cubes.trim()) throw new Error("paste some scrambles, paint a cube, or choose a file");
  if (survey?.cubes === 0 && survey.error) throw new Error(survey.error);
  const values = { ...state.values[state.job] };
  // A run that goes on must draw the same cubes.
  if (job.noun === "scramble" && !values.seed?.length) values.seed = [String(crypto.getRandomValues(new Uint32Array(1))[0])];
  const { set, ...options } = optionsFrom(job.options, values, job);
  const needed = job.options.find(({ name }) => (name === "method" || name === "set") && !values[name]?.length);
  if (needed) throw new Error(`choose a ${needed.name}`);

  const puzzle = survey ? puzzleOfJob() : state.lead;
  const input = survey ? readingFor(puzzle) : { name: set ? titleOf(set) : "Scrambles", puzzle, options: {} };
  const sessions = survey ? state.reading.session : [];
  const isFast = state.job === "solve" && Object.keys(values).every((name) => name === "metric" || !isGiven(job, values, name));
  const plan = {
    job: { input, task: { [job.command]: { ...options, puzzle } } },
    noun: job.noun,
    set,
    module: survey?.module ?? "engine",
    isFast,
    title: [job.title, puzzle !== "all" && puzzleOf(puzzle).title, job.noun !== "scramble" && input.name].filter(Boolean).join(" · "),
    terms: [...describe(job, values, puzzleOf(state.lead)), ...(sessions.length > 0 ? [`Sessions: ${sessions.join(", ")}`] : [])],
  };
  return { plan, input: survey ? (state.file ?? state.cubes) : "" };
}
