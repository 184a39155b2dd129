// The page's jobs. Each has a control for every option of its command, less those that it leaves out.

import about from "./about.js";

/** @import { Option, Puzzle } from "./about.js" */
/** @import { Wording } from "./words.js" */
/** By option, what its control holds. A switch that is on holds "yes". @typedef {Record<string, string[]>} Values */
/**
 * @typedef {object} Job
 * @property {string} title
 * @property {string} blurb
 * @property {"solve" | "analyze" | "scramble"} command
 * @property {"cube" | "case" | "scramble"} noun What its records are of. Only cubes come from the user.
 * @property {Option[]} options
 * @property {string[]} main The options that are always in sight. The others are under "More options".
 * @property {(puzzle: Puzzle) => Values} preset
 * @property {Record<string, Wording>} wording Where that differs from the other jobs'.
 */

/** The page has one control of its own for each of these. */
const OF_THE_PAGE = ["puzzle", "memory", "session"];
/** The options whose values mean something else, or nothing, on another puzzle. */
export const OF_THE_PUZZLE = ["goal", "to", "moves", "colors", "method", "algs", "steps", "set", "cost", "conditions", "length", "distance"];

/** @param {keyof typeof about.options} command @param {string[]} without Names and headings. */
const optionsOf = (command, without = []) =>
  about.options[command].filter(({ name, heading }) => ![...OF_THE_PAGE, ...without].some((it) => it === name || it === heading));

/** The colours that a step can be built on. The Megaminx has more than steps have names for. @param {Puzzle} puzzle */
export const stepColours = ({ colours }) => (colours.length > 7 ? [] : colours.slice(0, -1));

/** @type {Option} */
const SET = { name: "set", flag: "set", help: "", heading: null, kind: "text", choices: [], usual: null };

/** How a file is read. All jobs on cubes share these. */
export const READING = optionsOf("reading");

/** @type {Record<string, Job>} */
export const JOBS = {
  solve: {
    title: "Solve",
    blurb: "A checked solution for every cube.",
    command: "solve",
    noun: "cube",
    options: optionsOf("solve", ["Method"]),
    main: ["goal", "metric", "colors", "moves", "optimal"],
    preset: () => ({}),
    wording: { colors: { needs: "goal", hint: "With none, the goal is met as the cube is held." } },
  },
  method: {
    title: "Method",
    blurb: "Each cube solved as people solve it, step by step.",
    command: "solve",
    noun: "cube",
    options: optionsOf("solve", ["goal", "to", "moves", "auf", "optimal", "next_moves", "engine"]),
    main: ["method", "colors"],
    preset: ({ methods }) => ({ method: [methods[0].name] }),
    wording: { colors: { hint: "With several, each solve starts on the best. With none, the method chooses." } },
  },
  analyze: {
    title: "Analyse",
    blurb: "The shortest way to each step on each colour, from the cube as its scramble leaves it.",
    command: "analyze",
    noun: "cube",
    options: optionsOf("analyze"),
    main: ["steps", "colors", "solutions"],
    preset: (puzzle) => ({ steps: puzzle.usualSteps, colors: stepColours(puzzle).map((it) => it.name), solutions: ["yes"] }),
    wording: { colors: { hint: "With none, all are analysed." } },
  },
  cases: {
    title: "Alg sets",
    blurb: "Every case of a set, with its best algorithms.",
    command: "solve",
    noun: "case",
    options: [SET, ...optionsOf("solve", ["Method", "goal", "to", "colors", "any_orientation", "next_moves", "engine"])],
    main: ["set", "moves", "slack", "best"],
    preset: ({ sets, hasHands, reach, goals }) => ({
      set: [(sets.find((it) => it.name === "oll") ?? sets[0]).name],
      // On a large puzzle, all the faces give algorithms that are slow to find and to turn.
      moves: reach || goals.some((it) => it.name === "f2l") ? ["R,U,F"] : [],
      cost: hasHands ? ["hands"] : [],
      slack: ["1"],
      best: ["5"],
      auf: ["yes"],
    }),
    wording: { best: { label: "Algs for a case" } },
  },
  scramble: {
    title: "Scramble",
    blurb: "Random scrambles, or scrambles to order.",
    command: "scramble",
    noun: "scramble",
    options: optionsOf("scramble", ["facelets"]),
    main: ["count", "moves", "distance", "length", "conditions"],
    preset: ({ reach }) => ({ count: ["12"], length: reach ? ["70"] : [] }),
    wording: {},
  },
};
