// What the input holds: its puzzles, its sessions, and whatever is in doubt.

import about from "./about.js";
import { chips } from "./controls.js";
import { button, causeOf, counted, fill, find, make, say, whole } from "./elements.js";
import { alone, shared } from "./engine.js";
import { JOBS, OF_THE_PUZZLE, READING } from "./jobs.js";
import { ANY, choosePuzzle, on, setLead, state, update } from "./state.js";
import { isGiven, optionsFrom } from "./values.js";
import { puzzleOf, sentence } from "./words.js";

/** @import { ModuleName } from "./engine.js" */
/**
 * @typedef {object} Survey
 * @property {number} cubes
 * @property {[session: string, puzzle: string, cubes: number][]} groups
 * @property {Record<string, [cubes: number, line: number, text: string]>} resembling
 * @property {string[]} notes
 * @property {string | null} error
 * @property {string[]} kept
 * @property {ModuleName} module The one that can read it.
 */

/** How long typing must pause before the text is read, in milliseconds. */
const PAUSE = 120;
/** @type {Survey} */
const NOTHING = { cubes: 0, groups: [], resembling: {}, notes: [], error: null, kept: [], module: "engine" };

let survey = NOTHING;
/** @type {Promise<void>} */
let latest = Promise.resolve();

/** How the input is read, as the module takes it. @param {string} puzzle */
export function readingFor(puzzle) {
  const options = { ...optionsFrom(READING, state.reading), session: state.reading.session };
  return { name: state.file?.name ?? "Pasted cubes", puzzle, options };
}

/** @returns {Promise<Survey>} */
async function read() {
  const { file, cubes } = state;
  const puzzles = state.puzzle ? [state.puzzle] : ["all", ...about.puzzles.filter((it) => !it.isInAll).map((it) => it.id)];
  /** @param {ModuleName} module */
  async function readWith(module) {
    let first;
    for (const reading of puzzles.map(readingFor)) {
      const request = { op: "survey", input: { ...reading, options: { ...reading.options, keep: "session", session: [] } } };
      const reply = file ? alone({ module }, (engine) => engine.json(request, file)) : shared().json(request, cubes);
      const found = { ...NOTHING, ...(await reply.catch((error) => ({ error: causeOf(error) }))), module };
      if (found.cubes > 0) return found;
      first ??= found;
    }
    return first;
  }
  const found = await readWith("engine");
  // Only the larger module reads spreadsheets and Parquet.
  return file && found.cubes === 0 && found.error ? readWith("full") : found;
}

function readAgain() {
  if (state.file) say(find("#summary", HTMLElement), "Reading…");
  /** @type {Promise<void>} */
  const own = new Promise((resolve) => setTimeout(resolve, document.activeElement?.matches("textarea, input") ? PAUSE : 0)).then(async () => {
    const found = latest === own && (await read());
    if (!found || latest !== own) return;
    survey = found;
    state.reading.session = state.reading.session.filter((name) => found.cubes === 0 || found.groups.some((it) => it[0] === name));
    const { mark } = unlike();
    state.settled = [ANY, mark].includes(state.settled) ? mark : "";
    drawSessions();
    settle();
  });
  latest = own;
}

/** The survey of the input as it now is. */
export async function surveyed() {
  if (survey.error) readAgain();
  for (let awaited; awaited !== latest; await awaited) awaited = latest;
  return survey;
}

/** The puzzles of the chosen sessions, each with its number of cubes. */
function puzzlesPresent() {
  const sessions = state.reading.session;
  const groups = survey.groups.filter(([session]) => sessions.length === 0 || sessions.includes(session));
  const counts = about.puzzles.map((puzzle) => ({ puzzle, cubes: groups.reduce((sum, it) => sum + (it[1] === puzzle.id ? it[2] : 0), 0) }));
  return counts.filter(({ cubes }) => cubes > 0);
}

/** The job's puzzle. A plain solve takes all that a file has; a goal or a method is of one. */
export function puzzleOfJob() {
  const isPlain = state.job === "solve" && !OF_THE_PUZZLE.some((name) => isGiven(JOBS.solve, state.values.solve, name));
  return !state.puzzle && isPlain && puzzlesPresent().length > 1 ? "all" : state.lead;
}

/** A Pyraminx's scramble without tips is like a Skewb's. */
const ALIKE = ["pyram", "skewb"];

/** The puzzle that cubes without a label are read as, the others that some look like, and a mark of that doubt. */
function unlike() {
  const [puzzle, { resembling }] = [puzzleOf(state.puzzle), survey];
  // A Megaminx's moves may look like any puzzle's.
  const isOther = (/** @type {string} */ id) => puzzle.isInAll && id !== puzzle.id && !(puzzle.id === "pyram" && id === "skewb");
  const likely = Object.keys(resembling).filter(isOther).sort((a, b) => resembling[b][0] - resembling[a][0]);
  return { puzzle, likely, mark: likely.map((id) => `${puzzle.id} ${resembling[id][2]}`).join() };
}

/** What must be asked before such cubes are solved, and the puzzles that they may be. An answer holds for them alone. */
export function doubt() {
  const { puzzle, likely, mark } = unlike();
  if (likely.length === 0 || [ANY, mark].includes(state.settled)) return undefined;
  const choices = likely.includes("skewb") ? [...new Set([...likely, ...ALIKE])] : likely;
  const titles = (choices.every((id) => ALIKE.includes(id)) ? choices : [likely[0]]).map((id) => puzzleOf(id).title);
  if (!survey.resembling[puzzle.id] && titles.length === choices.length) {
    const question = `These look like ${titles.join(" or ")} scrambles, but nothing labels them. Which puzzle are they for?`;
    return { choices: [...choices, puzzle.id], question };
  }
  const question = `Line ${whole(survey.resembling[likely[0]][1])} looks like a ${titles[0]} scramble among others, and nothing labels it.`;
  return { choices: [puzzle.id], question: `${question} Put a heading such as “${titles[0]}” above each puzzle's scrambles, or take them all as one:` };
}

/** @param {string} id */
function answer(id) {
  if (id === unlike().puzzle.id) update("option", { settled: unlike().mark });
  else choosePuzzle(id);
}

function drawSessions() {
  /** @type {Map<string, number>} */
  const sessions = new Map();
  survey.groups.forEach(([name, , cubes]) => name && sessions.set(name, (sessions.get(name) ?? 0) + cubes));
  const choices = [...sessions].map(([value, cubes]) => ({ value, label: `${value} (${whole(cubes)})` }));
  const choose = (/** @type {string[]} */ names) => {
    state.reading.session = names;
    settle();
    update("form");
  };
  find("#sessions", HTMLElement).hidden = sessions.size < 2;
  fill(find("#sessions div", HTMLElement), {}, chips("session", choices, state.reading.session, choose));
}

function settle() {
  setLead(state.puzzle || (puzzlesPresent()[0]?.puzzle.id ?? state.lead));
  show();
}

function show() {
  const present = puzzlesPresent();
  const counts = present.map(({ puzzle, cubes }) => `${counted(cubes, "cube")} of the ${puzzle.title}`).join(", ");
  const isNarrowed = JOBS[state.job].noun === "cube" && present.length > 1 && puzzleOfJob() !== "all";
  const narrowed = isNarrowed ? ` This job is for one puzzle, so it takes the ${puzzleOf(state.lead).title}; choose another under “Puzzle”.` : "";
  const asked = doubt();
  say(find("#summary", HTMLElement), counts && !asked && (state.file || present.length > 1) ? `${counts}.${narrowed}` : "");

  const notes = [...notesOf(survey), ...(survey.error && (state.file || state.cubes.trim()) ? [survey.error] : [])];
  const note = (/** @type {string} */ text) => make("li", { class: text === survey.error && "bad" }, sentence(text));
  fill(find("#input-notes", HTMLElement), { hidden: notes.length === 0 }, "", ...notes.map(note));

  const answers = (asked?.choices ?? []).map((id) => button(puzzleOf(id).title, () => answer(id)));
  fill(find("#doubt", HTMLElement), { hidden: !asked }, make("p", {}, asked?.question), make("div", { class: "buttons" }, ...answers));
}

/** The notes that tell of something left out or in doubt. The page asks about the puzzle itself. @param {Survey} found */
export const notesOf = (found) =>
  found.notes.filter((note) => /^warning|skipped|not read|passed over/.test(note) && !note.includes("--puzzle")).map((note) => note.replace(/^warning: /, ""));

export function setUpSurvey() {
  on(["input"], readAgain);
  on(["option", "form"], show);
}
