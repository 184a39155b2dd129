// The job, its puzzle and its options, drawn from the state.

import about from "./about.js";
import { controlFor, select } from "./controls.js";
import { fill, find, make, say, size } from "./elements.js";
import { JOBS, READING } from "./jobs.js";
import { choosePuzzle, on, state, update } from "./state.js";
import { controlOf, puzzleOf } from "./words.js";

/** @import { Option } from "./about.js" */
/** @import { Values } from "./jobs.js" */
/** @import { Change } from "./state.js" */
/** @import { Choice } from "./words.js" */

const MEMORIES = [64, 256, 1000, 2000, 4000];
const tabs = find("#jobs", HTMLElement);
const puzzleMenu = find("[name=puzzle]", HTMLSelectElement);

/** @param {Option[]} options @param {Values} values @param {Change} change */
function controlsOf(options, values, change) {
  return options.map((option) => {
    const set = (/** @type {string[]} */ list) => {
      values[option.name] = list;
      update(change);
    };
    return controlFor(controlOf(option, JOBS[state.job]), values[option.name] ?? [], set, puzzleOf(state.lead));
  });
}

/** The fields, and under them the switches. @param {Option[]} options */
const inOrder = (options) => [...options.filter((it) => it.kind !== "switch"), ...options.filter((it) => it.kind === "switch")];

function draw() {
  const [job, puzzle, values] = [JOBS[state.job], puzzleOf(state.lead), state.values[state.job]];
  const hasCubes = job.noun === "cube";
  for (const tab of tabs.querySelectorAll("input")) tab.checked = tab.value === state.job;
  find("#job h2", HTMLElement).textContent = job.title;
  find("#blurb", HTMLElement).textContent = job.blurb;
  find("#cubes", HTMLElement).hidden = !hasCubes;
  find("#form", HTMLElement).classList.toggle("alone", !hasCubes);

  const puzzles = about.puzzles.map(({ id, title }) => make("option", { value: id }, title));
  fill(puzzleMenu, {}, hasCubes && make("option", { value: "" }, "As the cubes are labelled"), ...puzzles);
  puzzleMenu.value = hasCubes ? state.puzzle : state.lead;
  const reach = `With all its faces, a ${puzzle.title} is searched to ${puzzle.reach} moves. In R,U,F, any last layer can be solved.`;
  say(find("#reach", HTMLElement), puzzle.reach && hasCubes ? reach : "");

  const main = job.main.flatMap((name) => job.options.filter((it) => it.name === name));
  const memories = MEMORIES.map((it) => /** @type {Choice} */ ([String(it), it < 1000 ? size(it * 1e6) : `${it / 1000} GB`]));
  const memory = select(memories, state.memory, (chosen) => update("option", { memory: chosen }), { name: "memory" });
  fill(find("#main", HTMLElement), {}, ...controlsOf(main, values, "option"));
  const others = controlsOf(inOrder(job.options.filter((it) => !main.includes(it))), values, "option");
  fill(find("#more .fields", HTMLElement), {}, make("label", { "data-option": "memory" }, "Memory for tables", memory), ...others);
  fill(find("#reading .fields", HTMLElement), {}, ...controlsOf(inOrder(READING), state.reading, "input"));
  showNeeded();
}

/** Shows what depends on the options' values. */
function showNeeded() {
  const [{ options, main, preset }, values] = [JOBS[state.job], state.values[state.job]];
  for (const node of document.querySelectorAll("[data-needs]")) {
    node.toggleAttribute("hidden", !values[String(node.getAttribute("data-needs"))]?.length);
  }
  // An option that is out of sight must not change the question unnoticed.
  /** @type {(all: Option[], given: Values, usual: Values) => string} */
  const changed = (all, given, usual) => {
    const count = all.filter(({ name }) => String(given[name] ?? "") !== String(usual[name] ?? "")).length;
    return count > 0 ? `${count} changed` : "";
  };
  say(find("#more .count", HTMLElement), changed(options.filter((it) => !main.includes(it.name)), values, preset(puzzleOf(state.lead))));
  say(find("#reading .count", HTMLElement), changed(READING, state.reading, { keep: ["all"] }));
  markOptions([]);
}

/** Marks the controls that a message is about, and brings them into sight. @param {string[]} names */
export function markOptions(names) {
  for (const node of document.querySelectorAll("[data-option]")) {
    const isNamed = node.classList.toggle("faulty", names.includes(String(node.getAttribute("data-option"))));
    if (isNamed) node.closest("details")?.setAttribute("open", "");
  }
  document.querySelector(".faulty")?.scrollIntoView({ block: "center" });
}

export function setUpForm() {
  for (const [value, { title }] of Object.entries(JOBS)) {
    const tab = make("input", { type: "radio", name: "job", value });
    tab.addEventListener("change", () => update("form", { job: value }));
    tabs.append(make("label", {}, tab, make("span", {}, title)));
  }
  puzzleMenu.addEventListener("change", () => choosePuzzle(puzzleMenu.value));
  on(["form"], draw);
  on(["option", "input"], showNeeded);
}
