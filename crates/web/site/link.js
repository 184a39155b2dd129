// The form in the address, after the `#`, which no server sees. A reload gets it from the tab's history.

import about from "./about.js";
import { JOBS, READING } from "./jobs.js";
import { ANY, fresh, on, state, update } from "./state.js";

/** @import { Values } from "./jobs.js" */
/** @import { State } from "./state.js" */

const VERSION = "2";
/** Longer links are refused by some chat programs. */
const LONGEST_LINK = 8000;
/** A browser limits what a tab's history holds, and how often that may change. */
const LONGEST_TEXT = 2e6;
const PAUSE = 400;

/** The run that this tab shows. @type {string | undefined} */
let run;

/** @param {boolean} withCubes */
function address(withCubes) {
  const { job, puzzle, lead, memory, cubes, values, reading } = state;
  const hasCubes = JOBS[job].noun === "cube";
  const all = { v: [VERSION], job: [job], [puzzle ? "puzzle" : "lead"]: [lead], memory: [memory], ...values[job], ...(hasCubes && reading) };
  const pairs = new URLSearchParams(Object.entries(all).flatMap(([name, list]) => list.map((value) => [name, value])));
  if (hasCubes && withCubes && state.settled) pairs.append("sure", "yes");
  if (hasCubes) pairs.append("cubes", withCubes ? cubes : "");
  return new URL(`#${pairs}`, location.href).href;
}

/** The link, and whether it lacks cubes that the job needs. */
export function link() {
  const full = !state.file && state.cubes.length < LONGEST_LINK ? address(true) : "";
  const isWhole = full !== "" && full.length <= LONGEST_LINK;
  return { href: isWhole ? full : address(false), lacksCubes: !isWhole && JOBS[state.job].noun === "cube" };
}

/** Links without a version have three other names, and sets whose options were fixed. @param {URLSearchParams} pairs */
function migrate(pairs) {
  for (const [old, name] of Object.entries({ step: "steps", colour: "colors", "set-moves": "moves" })) {
    pairs.getAll(old).forEach((value) => pairs.append(name, value));
  }
  if (pairs.get("job") === "cases") Object.entries({ auf: "yes", cost: "hands" }).forEach((pair) => pairs.append(...pair));
  pairs.append("keep", "all");
  if (pairs.has("puzzle")) pairs.append("sure", "yes");
}

/** The state that a link has. What it does not name is empty, so nothing is left of the last one. @param {string} hash */
function stateOf(hash) {
  const pairs = new URLSearchParams(hash);
  if (!pairs.has("v")) migrate(pairs);
  const known = (/** @type {string} */ name) => about.puzzles.find((it) => it.id === pairs.get(name))?.id;
  const linked = { ...fresh(known("puzzle") ?? known("lead")), puzzle: known("puzzle") ?? "", settled: pairs.has("sure") ? ANY : "" };
  /** @type {(options: { name: string }[]) => Values} */
  const valuesOf = (options) => Object.fromEntries(options.map(({ name }) => [name, pairs.getAll(name).filter(Boolean)]));
  linked.job = Object.keys(JOBS).find((job) => job === pairs.get("job")) ?? linked.job;
  linked.values[linked.job] = valuesOf(JOBS[linked.job].options);
  if (JOBS[linked.job].noun === "cube") linked.reading = valuesOf([...READING, { name: "session" }]);
  linked.cubes = pairs.get("cubes") ?? linked.cubes;
  linked.memory = pairs.get("memory")?.match(/^\d{1,5}$/)?.[0] ?? linked.memory;
  return linked;
}

let [saved, timer] = [-Infinity, 0];

/** The last file that was chosen, which Back may return to. @type {File | undefined} */
let lastFile;

/** What tells one large input from another. @param {File | string | undefined} input */
export const markOf = (input) => (typeof input === "string" ? `${input.length}` : `${input?.lastModified} ${input?.name}`);

function save() {
  clearTimeout(timer);
  const wait = saved + PAUSE - performance.now();
  if (wait > 0) return void (timer = setTimeout(save, wait));
  [saved, lastFile] = [performance.now(), state.file ?? lastFile];
  const isLong = state.cubes.length > LONGEST_TEXT;
  const leftOut = state.file || isLong ? { mark: markOf(state.file ?? state.cubes), name: state.file?.name ?? "The long text" } : undefined;
  const form = { ...state, file: undefined, cubes: isLong ? "" : state.cubes };
  history.replaceState({ version: about.version + VERSION, form, run, leftOut }, "", link().href);
}

/** Saves at once, since the user may reload at any moment. @param {string} [id] The run that is now shown. */
export function remember(id = run) {
  [run, saved] = [id, -Infinity];
  save();
}

/**
 * What an entry of the tab's history has besides the form.
 * @typedef {object} Opened
 * @property {string} [run] The run that it showed.
 * @property {boolean} isLinked
 * @property {{ mark: string, name: string }} [leftOut] Its input, if that was too large to keep.
 */

/**
 * Fills in the form, now and whenever the address changes. A link starts nothing.
 * @param {(opened: Opened) => void} followed Hears of each later address.
 */
export function setUpLink(followed) {
  /** @returns {Opened} */
  const follow = () => {
    const kept = history.state?.version === about.version + VERSION ? history.state : undefined;
    const [isLinked, file] = [location.hash.length > 1, kept?.leftOut?.mark === markOf(lastFile) ? lastFile : undefined];
    clearTimeout(timer);
    run = kept?.run;
    update("all", { ...(kept?.form ?? (isLinked ? stateOf(location.hash.slice(1)) : fresh())), file });
    return { run: kept?.run, isLinked, leftOut: file ? undefined : kept?.leftOut };
  };
  const opened = follow();
  addEventListener("hashchange", () => followed(follow()));
  on(["option", "input", "form"], save);
  // A choice is saved at once. Only typing and painting come too fast for that.
  addEventListener("change", () => remember());
  return opened;
}
