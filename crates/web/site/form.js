// The form: its choices, the job that it describes, and the link that carries it.

import { chip, find, make, size } from "./elements.js";

/** @typedef {{ name: string, description: string }} Named */
/**
 * @typedef {object} About
 * @property {string} version
 * @property {Named[]} goals
 * @property {Named[]} sets
 * @property {{ name: string, letter: string, shade: string }[]} colours
 * @property {string} gray
 * @property {{ column: number, row: number, letter: string, centre: boolean }[]} stickers
 */
/**
 * @typedef {object} Plan
 * @property {{ name: string, reading: object, task: object }} job As the module takes it.
 * @property {Blob | { set: string }} input
 * @property {number} memory For all workers together, in bytes.
 * @property {number} leastMemory What a worker needs to be worth having.
 * @property {string[]} steps The steps of an analysis.
 */

export const form = find("#form", HTMLFormElement);
const text = find("#text", HTMLTextAreaElement);
const STEPS = ["cross", "xcross", "xxcross", "xxxcross", "f2l", "eocross", "eoline", "roux-block", "2x2x2", "2x2x3", "dr"];
/** Longer links are refused by some servers and chat programs. */
const LONGEST_LINK = 8000;

/** @type {File | undefined} */
let file;

/** @param {About} about */
export function offer({ goals, sets, colours }) {
  const option = (/** @type {Named} */ { name, description }) => make("option", { value: name, title: description }, name);
  find("[name=goal]", HTMLSelectElement).append(...goals.map(option));
  const setMenu = find("[name=set]", HTMLSelectElement);
  setMenu.append(...sets.map((set) => make("option", { value: set.name }, `${set.name.toUpperCase()}: ${set.description}`)));
  setMenu.value = "oll";
  const step = (/** @type {string} */ name, /** @type {number} */ nth) =>
    chip({ type: "checkbox", name: "step", value: name, checked: nth < 2, title: goals.find((it) => it.name === name)?.description }, name);
  find("#steps", HTMLFieldSetElement).append(...STEPS.map(step));
  find("#colours", HTMLFieldSetElement).append(
    ...colours.map(({ name, shade }) => chip({ type: "checkbox", name: "colour", value: name, checked: true }, name, shade)),
  );
  followLink();
  addEventListener("hashchange", followLink);
  form.addEventListener("change", showChoices);
}

function showChoices() {
  const values = new FormData(form);
  for (const part of form.querySelectorAll("[data-job]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-job")?.includes(String(values.get("job"))));
  }
  find("#shortest-note", HTMLElement).hidden = !values.get("optimal") || values.get("goal") !== "";
}

/** Takes the cubes from a file, or with none from the text. @param {File} [chosen] */
export function chooseFile(chosen) {
  file = chosen;
  text.hidden = file !== undefined;
  find("#chosen", HTMLElement).hidden = file === undefined;
  find("#chosen span", HTMLElement).textContent = file ? `${file.name}, ${size(file.size)}` : "";
}

/** @param {string} cubes */
export function setText(cubes) {
  chooseFile();
  text.value = cubes;
}

/** @returns {Plan} */
export function plan() {
  const values = new FormData(form);
  const one = (/** @type {string} */ name) => String(values.get(name) ?? "").trim();
  const all = (/** @type {string} */ name) => values.getAll(name).map(String).filter(Boolean);
  const common = { memory: Number(one("memory")) * 1e6, leastMemory: 128e6, steps: [] };
  const [name, input] = [file?.name ?? "Pasted cubes", file ?? new Blob([text.value])];
  if (one("job") === "cases") {
    const [moves, slack, best] = [one("set-moves") || null, Number(one("slack")), Number(one("best"))];
    const task = { solve: { moves, slack, best, auf: true, cost: "hands" } };
    return { ...common, job: { name: one("set").toUpperCase(), reading: {}, task }, input: { set: one("set") } };
  }
  if (one("job") === "analyze") {
    const [steps, colors] = [all("step"), all("colour")];
    if (steps.length === 0 || colors.length === 0) throw new Error("choose at least one step and one colour");
    const task = { analyze: { steps, colors, solutions: values.has("solutions") } };
    return { ...common, steps, job: { name, reading: { keep: "all" }, task }, input };
  }
  const solve = { optimal: one("optimal") !== "", goal: all("goal"), metric: one("metric"), moves: one("moves") || null };
  // The fast engine's tables are small, so it can have a worker on every core.
  const isFast = !solve.optimal && solve.goal.length === 0 && solve.moves === null;
  return { ...common, leastMemory: isFast ? 20e6 : common.leastMemory, job: { name, reading: {}, task: { solve } }, input };
}

/** The page's address, with the text and the chosen job's options after the `#`, which no server sees. */
export function link() {
  if (file) throw new Error("a link carries pasted cubes, not a file");
  const pairs = new URLSearchParams();
  for (const [name, value] of new FormData(form)) {
    const control = form.querySelector(`[name="${name}"]`);
    if (value !== "" && name !== "memory" && !control?.closest("[hidden]")) pairs.append(name, String(value));
  }
  const address = new URL(`#${pairs}`, location.href).href;
  if (address.length > LONGEST_LINK) throw new Error("that is too many cubes for a link; about a hundred fit");
  return address;
}

/** A link only fills in the form. Nothing starts until the user says so. */
function followLink() {
  const pairs = new URLSearchParams(location.hash.slice(1));
  for (const control of form.querySelectorAll("[name]:not([name=memory])")) {
    const values = pairs.getAll(String(control.getAttribute("name")));
    if (values.length === 0) continue;
    if (control instanceof HTMLInputElement && ["radio", "checkbox"].includes(control.type)) {
      control.checked = values.includes(control.value) || (control.type === "radio" && control.checked);
    } else if (!(control instanceof HTMLSelectElement) || [...control.options].some((it) => it.value === values[0])) {
      Object.assign(control, { value: values[0] });
    }
  }
  if (pairs.has("cubes")) chooseFile();
  showChoices();
}
