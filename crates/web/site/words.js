// What the page calls things. An option that has no wording here is shown by its name, with the command's help.

import about from "./about.js";
import { stepColours } from "./jobs.js";

/** @import { Option, Puzzle } from "./about.js" */
/** @import { Job } from "./jobs.js" */
/** A value, its label, and what it means. @typedef {[string, string, string?]} Choice */
/**
 * @typedef {object} Wording
 * @property {string} [label]
 * @property {string} [hint]
 * @property {string} [empty] What having no value means.
 * @property {(puzzle: Puzzle) => Choice[]} [menu]
 * @property {string} [own] The menu's entry for a value that is typed.
 * @property {"colours" | "tags" | "conditions" | "commas" | "sheet"} [widget]
 * @property {(puzzle: Puzzle) => boolean} [suits] Whether it is offered.
 * @property {string} [needs] The option without which it is neither shown nor used.
 * @property {[RegExp, string]} [form] What a value must match, and that in words.
 * @property {[number, number]} [range]
 */
/** @typedef {Option & Wording & { label: string }} Control */

/** A goal, a set or a method, as cubers write it. @param {string} name */
export function titleOf(name) {
  if (/^\dx\dx\d$/.test(name)) return `${name} block`;
  if (name.length <= 4 && name !== "roux" && name !== "pair") return name.toUpperCase();
  return capital(name.replace(/^eo(.)/, (_, next) => `EO${next.toUpperCase()}`).replace(/\bf2l\b|\boll\b/, titleOf).replaceAll("-", " "));
}

/** @param {string} text */
export const capital = (text) => text.replace(/^[a-z]/, (first) => first.toUpperCase());

/** @param {string | undefined} id */
export const puzzleOf = (id) => about.puzzles.find((puzzle) => puzzle.id === id) ?? about.puzzles[0];

/** The steps of a chain, without their options. @param {string} chain */
const stepsOf = (chain) => chain.replace(/\[.*?\]/g, "").split(" > ").filter(Boolean).map(titleOf).join(" › ");

/** @param {Puzzle} puzzle @returns {Choice[]} */
const methodsOf = ({ methods }) => methods.map(({ name, description }) => [name, stepsOf(name), stepsOf(description)]);

/** @type {(list: "goals" | "sets") => (puzzle: Puzzle) => Choice[]} */
const menuOf = (list) => (puzzle) => puzzle[list].map(({ name, description }) => [name, titleOf(name), capital(description)]);

/** @type {(labels: Record<string, string>) => () => Choice[]} */
const fixed = (labels) => () => Object.entries(labels);

/** The labels of the choices that the command lists. @type {Record<string, string>} */
const CHOICES = {
  htm: "Face turns",
  qtm: "Quarter turns",
  stm: "Slice turns",
  axial: "Axial turns",
  "axial-qtm": "Axial quarter turns",
  auto: "Automatic",
  near: "Near the solved cube only",
  hands: "Speed of turning",
};

/** @type {Record<string, Wording>} */
const WORDING = {
  optimal: { label: "Prove the shortest", hint: "For a random 3x3x3, that can take many minutes here. More memory makes it quicker." },
  next_moves: { label: "List every best first move" },
  metric: { label: "Count moves as" },
  max_length: { label: "Longest solution", empty: "Automatic" },
  time_limit: {
    label: "Time for each cube",
    empty: "Automatic",
    menu: fixed({ "10ms": "10 ms", "100ms": "100 ms", "1s": "1 second", "10s": "10 seconds", "60s": "1 minute" }),
  },
  engine: { label: "Search" },
  goal: { label: "Goal", empty: "Solved", menu: menuOf("goals"), own: "Your own: stickers, or cross+eo" },
  to: { label: "Cube to reach", empty: "The solved one" },
  moves: { label: "Only these moves", empty: "All; or R,U" },
  any_orientation: { label: "Meet the goal on any side" },
  colors: { label: "Colours", widget: "colours", suits: (puzzle) => stepColours(puzzle).length > 0 },
  auf: { label: "Free AUF before and after" },
  all: { label: "List every shortest solution" },
  slack: { label: "Extra moves", empty: "0", hint: "Over the shortest." },
  max_solutions: { label: "Most solutions", empty: "No limit" },
  method: { label: "Method", menu: methodsOf, own: "Your own: eo > dr > htr > finish" },
  width: { label: "Ideas kept at a step", empty: "Automatic" },
  algs: { label: "Your own last-layer algorithms", empty: "One a line, or a pasted sheet", widget: "sheet", suits: ({ methods }) => methods.some((it) => it.name === "cfop") },
  cost: { label: "Order solutions by", empty: "Length", suits: ({ hasHands }) => hasHands },
  best: { label: "Best solutions", empty: "One" },
  set: { label: "Set", menu: menuOf("sets") },
  steps: { label: "Steps", widget: "tags", menu: menuOf("goals") },
  solutions: { label: "Give a solution with each length" },
  count: { label: "How many", range: [1, 1e6] },
  seed: { label: "Seed", empty: "Random", hint: "A seed always gives the same cubes." },
  length: { label: "Random moves", empty: "A random state", range: [1, 1e4] },
  unique: { label: "No cube twice" },
  conditions: { label: "Only cubes whose…", widget: "conditions", menu: menuOf("goals") },
  distance: { label: "Moves from solved", empty: "Any; or 5..10", form: [/^\d+(\.\.\d+)?$/, "a number, or a range such as 5..10"] },
  give_up: { label: "Wait for a rare cube", empty: "A minute", menu: fixed({ "5s": "5 seconds", "600s": "10 minutes", "86400s": "A day" }) },
  event: { label: "Only these events", widget: "commas", empty: "All; or 333oh" },
  column: { label: "Column of the cubes", empty: "Automatic" },
  input_format: {
    label: "Kind of input",
    empty: "Automatic",
    menu: fixed({ moves: "Moves", lines: "Lines", csv: "CSV", tsv: "TSV", jsonl: "JSON Lines", json: "JSON" }),
  },
  face_order: { label: "Order of the faces", empty: "URFDLB" },
  niss: { label: "Round brackets mean NISS" },
  keep: { label: "Other columns to save", empty: "None", hint: "Their names, or all.", menu: undefined },
  memory: { label: "Memory for tables" },
  puzzle: { label: "Puzzle", menu: () => about.puzzles.map(({ id, title }) => [id, title]) },
  session: { label: "Sessions" },
};

/** @param {Option} option @param {Job} [job] @returns {Control} */
export function controlOf(option, job) {
  const listed = () => option.choices.map((value) => /** @type {Choice} */ ([value, CHOICES[value] ?? capital(value)]));
  return {
    label: capital(option.flag.replaceAll("-", " ")),
    hint: WORDING[option.name] ? "" : plain(option.help),
    menu: option.choices.length > 0 ? listed : undefined,
    ...option,
    ...WORDING[option.name],
    ...job?.wording[option.name],
  };
}

const BY_FLAG = new Map(Object.values(about.options).flatMap((all) => all.map((option) => [option.flag, option])));
/** Text that is quoted from the user, or else a flag with the words around it. */
const FLAG = /`[^`]*`|(?<![\w-])(pass |give )?--([a-z][a-z-]*)( [\w,]*\w)?/g;

/** The options whose flags a message of the command names. @param {string} message */
export const optionsIn = (message) => [...message.matchAll(FLAG)].flatMap((match) => BY_FLAG.get(match[2])?.name ?? []);

/** The colours of the centres around a 3x3x3's place, such as UFR. @param {string} faces */
const coloursAt = (faces) => [...faces].map((face) => about.puzzles[0].colours.find((it) => it.letter === face)?.name).join("-");

/** The command's other words, each with ours. @type {[RegExp, (...parts: string[]) => string][]} */
const TERMS = [
  [/(?<![\w-])(axial-qtm|htm|qtm|stm)(?![\w-])/g, (metric) => `“${CHOICES[metric]}”`],
  [/^(for) (\w+),/gi, (all, word, id) => (puzzleOf(id).id === id ? `${word} the ${puzzleOf(id).title},` : all)],
  [/(corner|edge) that belongs at ([UDFBLR]{2,3})\b/g, (_, kind, faces) => `${coloursAt(faces)} ${kind}`],
  [/(corner|edge) (at|to) ([UDFBLR]{2,3})\b/g, (_, kind, word, faces) => `${kind} ${word} the ${coloursAt(faces)} place`],
];

/** A message of the command, with the page's controls and colours in place of its flags and letters. @param {string} message @returns {string} */
export function plain(message) {
  const worded = message.replace(FLAG, (match, verb, flag, next = "") => {
    const option = BY_FLAG.get(flag);
    if (!option) return match === "`tripole goals`" ? "the menu" : match;
    const { label, menu } = controlOf({ ...option, help: "" });
    const word = next.trim();
    const value = menu?.(puzzleOf(undefined)).find((choice) => choice[0] === word)?.[1] ?? (/^[A-Z\d]/.test(word) && word);
    return `${verb ? "use " : ""}“${label}”${value ? ` set to ${value}` : next}`;
  });
  const reworded = (/** @type {string} */ part) => TERMS.reduce((text, [pattern, ours]) => text.replace(pattern, ours), part);
  return worded.split(/(`[^`]*`|\n.*)/s).map((part, nth) => (nth % 2 ? part : reworded(part))).join("");
}

/** The same as a sentence. One that starts with a file's name keeps its case. @param {string} message */
export const sentence = (message) => plain(/^\S+[.:]\w|^\S+[,:] /.test(message) ? message : capital(message)).replace(/[\w)”`]$/, "$&.");
