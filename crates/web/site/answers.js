// What one record says: its solutions, its steps, its analysis, or why it has none.

import { counted, make, swatch, whole } from "./elements.js";
import { capital, sentence, titleOf } from "./words.js";

/** @import { Puzzle } from "./about.js" */
/** @import { Child } from "./elements.js" */
/** @import { Facts } from "./run.js" */
/** @typedef {Record<string, any>} Fields */

/** How many solutions of a list are in sight, and how many more can be opened. */
const [FIRST_SOLUTIONS, MAX_SOLUTIONS] = [10, 500];

/** @param {string | null} moves @param {string} none */
const movesOf = (moves, none = "No move is needed.") => (moves ? make("code", { class: "answer" }, moves) : make("span", { class: "answer soft" }, none));

/** @param {Puzzle} puzzle @param {string | undefined} name */
function swatchOf(puzzle, name) {
  const colour = puzzle.colours.find((it) => it.name === name);
  return colour && swatch(colour.shade);
}

/** A step's name, whose first word is its goal. @param {string} name */
const stepTitle = (name) => name.replace(/^[a-z\d-]+(?= |$)/, titleOf);

/** @param {Fields} record @param {Puzzle} puzzle */
export function cause({ status, error, reason, lower_bound: bound, moves }, puzzle) {
  if (error ?? reason) return error ?? reason;
  if (status === "timeout") return "no solution was found in time; --time-limit gives more";
  if (bound == null) return moves ? "these moves cannot solve it" : "no moves can solve it: a piece is twisted, flipped or swapped";
  const advice = puzzle.reach && !moves ? "--moves R,U,F reaches any last layer" : "--max-length sets how far it goes";
  return `it needs at least ${bound} moves, and the search ended before that; ${advice}`;
}

/** Its length, and what is proved of it. @param {Fields} record */
export function measure({ length, metric, optimal, moves, distance }) {
  if (distance != null) return `${counted(distance, "move")} from solved`;
  if (length == null) return "";
  const proof = optimal ? (moves ? ", shortest in these moves" : ", shortest") : "";
  return `${metric === "htm" ? counted(length, "move") : `${length} ${metric.toUpperCase()}`}${proof}`;
}

/** @param {Fields} record @param {Facts["steps"][0]} step @param {Puzzle} puzzle */
function analysis(record, { name, columns }, puzzle) {
  const row = (/** @type {typeof columns[0]} */ [colour, length, solution]) =>
    make(
      "tr",
      { class: record[length] != null && record[length] === record[name] && "best" },
      colour && make("th", { scope: "row" }, swatchOf(puzzle, colour), capital(colour)),
      make("td", { class: "number" }, String(record[length] ?? "none")),
      record[solution] != null && make("td", {}, movesOf(record[solution], "solved")),
    );
  return make("table", { class: "analysis" }, make("caption", {}, titleOf(name)), ...columns.map(row));
}

/** @param {Fields} record */
function steps(record) {
  const row = (/** @type {Fields} */ { name, moves, length }) =>
    make("tr", {}, make("th", { scope: "row" }, stepTitle(name)), make("td", {}, moves ? make("code", {}, moves) : make("span", { class: "soft" }, "skipped")), make("td", { class: "number" }, String(length)));
  const isNiss = record.steps.some((/** @type {Fields} */ step) => step.moves.includes("("));
  const summary = isNiss ? "Moves in brackets are on the inverse. The whole solution:" : "As one solution, in face turns from the scramble:";
  return [make("table", { class: "steps" }, ...record.steps.map(row)), make("p", { class: "soft" }, summary)];
}

/** @param {Fields} record @param {Puzzle} puzzle @returns {Child[]} */
function solutions(record, puzzle) {
  const [all, costs, colours] = [record.solutions ?? [record.solution], record.costs ?? [record.cost], record.color?.split("|") ?? []];
  const item = (/** @type {string} */ solution, /** @type {number} */ nth) => {
    const variant = !record.steps && record.variants?.[nth];
    const notes = [colours[nth], variant && stepTitle(variant), costs[nth] != null && `cost ${costs[nth].toFixed(1)}`].filter(Boolean).join(" · ");
    return make("li", {}, movesOf(solution), notes && make("span", { class: "soft" }, swatchOf(puzzle, colours[nth]), notes));
  };
  const items = all.slice(0, MAX_SOLUTIONS).map(item);
  const rest = make("ul", { class: "solutions" }, ...items.slice(FIRST_SOLUTIONS), all.length > MAX_SOLUTIONS && make("li", { class: "soft" }, "The saved files have the rest."));
  return [
    make("ul", { class: "solutions" }, ...items.slice(0, FIRST_SOLUTIONS)),
    all.length > FIRST_SOLUTIONS && make("details", {}, make("summary", {}, `${whole(all.length - FIRST_SOLUTIONS)} more`), rest),
    record.complete === false && make("p", { class: "soft" }, "A limit ended this list early."),
    record.next_moves && make("p", { class: "soft" }, "Best first moves: ", make("code", {}, record.next_moves.join("  ") || "none")),
  ];
}

/** @param {Fields} record @param {Facts} facts @param {Puzzle} puzzle @returns {Child[]} */
export function answer(record, facts, puzzle) {
  if (facts.plan.noun === "scramble") return [movesOf(record.scramble, "The solved cube.")];
  if (record.status !== "solved") return [make("p", { class: "answer bad" }, sentence(cause(record, puzzle)))];
  if (facts.steps.length > 0) return [make("div", { class: "analyses" }, ...facts.steps.map((step) => analysis(record, step, puzzle)))];
  return [...(record.steps ? steps(record) : []), ...solutions(record, puzzle)];
}
