// The list of records. Only the rows in sight are elements, so it may be of any length.

import { find, make, whole } from "./elements.js";

/** @import { Run } from "./run.js" */

const frame = find("#records", HTMLElement);
const list = find("#records > div", HTMLElement);
/** Browsers cap an element's height. A longer list scrolls faster than its rows move. */
const TALLEST = 1e7;
const MAX_IN_SIGHT = 12;

/** @type {Run | undefined} */
let shown;
/** The rows on the page by index, kept so that a selection in one survives. @type {Map<number, HTMLElement>} */
let rows = new Map();

/** @param {Run} run */
export function showRecords(run) {
  if (run !== shown) [shown, rows, frame.scrollTop] = [run, new Map(), 0];
  const pitch = parseFloat(getComputedStyle(list).getPropertyValue("--row"));
  const [count, { scrollTop }] = [run.lines.length, frame];
  const height = Math.min(count * pitch, TALLEST);
  list.style.height = `${height}px`;
  const hidden = count * pitch - height;
  const skipped = hidden > 0 ? (hidden * scrollTop) / (height - frame.clientHeight) : 0;
  const first = Math.floor((scrollTop + skipped) / pitch);

  const inSight = new Map();
  for (let index = first; index < Math.min(count, first + MAX_IN_SIGHT); index++) {
    if (!run.lines[index]) continue;
    const node = rows.get(index) ?? row(JSON.parse(run.lines[index]), run.plan.steps);
    node.style.top = `${index * pitch - skipped}px`;
    inSight.set(index, node);
  }
  const nodes = [...inSight.values()];
  if (nodes.length !== list.children.length || nodes.some((node, nth) => node !== list.children[nth])) list.replaceChildren(...nodes);
  rows = inSight;
}

frame.addEventListener("scroll", () => shown && showRecords(shown));
addEventListener("resize", () => shown && showRecords(shown));

/** @param {Record<string, any>} record @param {string[]} steps */
function row(record, steps) {
  const isSolved = record.status === "solved";
  const measure = record.length == null ? "" : `${record.length} ${record.metric}${record.optimal ? ", shortest" : ""}`;
  return make(
    "div",
    { className: "record", role: "listitem" },
    make("span", { className: "index" }, whole(record.index)),
    make("span", { className: "input" }, record.group ? record.id : [record.id, record.input].filter(Boolean).join(": ")),
    make("span", { className: isSolved ? "answer" : "answer bad" }, isSolved ? answer(record, steps) : cause(record)),
    make("span", { className: "measure" }, measure),
  );
}

/** @param {Record<string, any>} record @param {string[]} steps */
function answer(record, steps) {
  /** @param {string} step */
  const best = (step) => {
    const isBest = (/** @type {string} */ key) => key.startsWith(`${step}_`) && record[key] === record[step];
    const colours = Object.keys(record).filter(isBest).map((key) => key.slice(step.length + 1));
    return `${step} ${record[step]} (${colours.length > 2 ? `${colours.length} colours` : colours.join(", ")})`;
  };
  return steps.length > 0 ? steps.map(best).join(" · ") : record.solution || "No move is needed.";
}

/** @param {Record<string, any>} record */
function cause({ error, reason, lower_bound: bound }) {
  return error ?? reason ?? (bound == null ? "There is no solution." : `It needs at least ${bound} moves, which is past the limit.`);
}
