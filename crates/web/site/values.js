// From what the controls hold to options as the module takes them, and to a line about them.

import { whole } from "./elements.js";
import { controlOf, titleOf } from "./words.js";

/** @import { Option, Puzzle } from "./about.js" */
/** @import { Job, Values } from "./jobs.js" */
/** @import { Control } from "./words.js" */

/** The largest number that every option can hold. */
const LARGEST = 2 ** 32 - 1;

/** @param {Control} control @param {Values} values */
const given = ({ name, needs }, values) => (needs && !values[needs]?.length ? [] : (values[name] ?? []));

/** Whether an option has a value that counts. @param {Job} job @param {Values} values @param {string} name */
export const isGiven = (job, values, name) => job.options.some((it) => it.name === name && given(controlOf(it, job), values).length > 0);

/** An error names the option's flag, as the module's do. @param {Control} control @param {string[]} list */
function valueOf({ flag, kind, usual, form, range = [0, LARGEST] }, list) {
  const text = list[0] ?? usual ?? undefined;
  if (kind === "switch") return list.length > 0;
  if (kind === "list") return list;
  if (text !== undefined && form && !form[0].test(text)) throw new Error(`--${flag} takes ${form[1]}`);
  if (text === undefined || kind === "text") return text;
  const number = /^\d+$|^\d{1,3}(,\d{3})+$/.test(text) ? Number(text.replaceAll(",", "")) : NaN;
  if (number >= range[0] && number <= range[1]) return number;
  throw new Error(`--${flag} takes a whole number${range[1] === LARGEST ? "" : ` from ${range.map(whole).join(" to ")}`}`);
}

/** @param {Option[]} options @param {Values} values @param {Job} [job] @returns {Record<string, any>} */
export function optionsFrom(options, values, job) {
  const controls = options.map((option) => controlOf(option, job));
  return Object.fromEntries(controls.map((control) => [control.name, valueOf(control, given(control, values))]));
}

/** Each option that has a value, in the form's words. @param {Job} job @param {Values} values @param {Puzzle} puzzle */
export function describe(job, values, puzzle) {
  return job.options.flatMap((option) => {
    const control = controlOf(option, job);
    const label = (/** @type {string} */ value) =>
      control.widget === "conditions"
        ? value.replace(/^[^_<=>]*/, titleOf).replace("_", " on ").replace(/[<>]?=/, (it) => ({ "<=": " ≤ ", ">=": " ≥ " })[it] ?? " = ")
        : (control.menu?.(puzzle).find((choice) => choice[0] === value)?.[1] ?? value);
    const list = given(control, values);
    if (list.length === 0) return [];
    return control.kind === "switch" ? control.label : `${control.label.replace("…", "")}: ${list.map(label).join(", ")}`;
  });
}
