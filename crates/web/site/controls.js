// One control for one option, of the kind that suits it.

import { button, make, swatch } from "./elements.js";
import { stepColours } from "./jobs.js";
import { capital, titleOf } from "./words.js";

/** @import { Puzzle } from "./about.js" */
/** @import { Child } from "./elements.js" */
/** @import { Choice, Control } from "./words.js" */
/** @typedef {(control: Control, values: string[], set: (values: string[]) => void, puzzle: Puzzle) => HTMLElement} Widget */

/** The value of a menu's entry for typed ones. */
const OWN = "…";

/** @param {Control} control */
const hintOf = ({ hint }) => (hint ? make("small", {}, hint) : undefined);

/** @param {Control} control @param {...Child} children */
const group = (control, ...children) => make("fieldset", { class: "wide" }, make("legend", {}, control.label), ...children, hintOf(control));

/**
 * A value that is no choice, as a link may have, becomes one.
 * @param {Choice[]} choices
 * @param {string} value
 * @param {(value: string) => void} set
 * @param {Record<string, string>} attributes
 */
export function select(choices, value, set, attributes) {
  const all = choices.some((choice) => choice[0] === value) ? choices : [...choices, [value, value]];
  const node = make("select", attributes, ...all.map(([it, label]) => make("option", { value: it, selected: it === value }, label)));
  node.addEventListener("change", () => set(node.value));
  return node;
}

/**
 * Checkboxes, of which any may be ticked.
 * @param {string} name
 * @param {{ value: string, label: string, shade?: string }[]} choices
 * @param {string[]} values
 * @param {(values: string[]) => void} set
 */
export function chips(name, choices, values, set) {
  const chip = (/** @type {typeof choices[0]} */ { value, label, shade }) =>
    make("label", {}, make("input", { type: "checkbox", name, value, checked: values.includes(value) }), make("span", {}, shade && swatch(shade), label));
  const node = make("div", { class: "chips" }, ...choices.map(chip));
  node.addEventListener("change", () => set([...node.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value)));
  return node;
}

/** @type {Widget} */
function toggle(control, values, set) {
  const box = make("input", { type: "checkbox", name: control.name, checked: values.length > 0 });
  box.addEventListener("change", () => set(box.checked ? ["yes"] : []));
  return make("label", { class: "switch wide" }, box, make("span", {}, control.label, hintOf(control)));
}

/** @type {Widget} */
function text(control, values, set) {
  const { name, kind, widget, empty, usual } = control;
  const separator = widget === "commas" ? "," : kind === "list" && !widget ? "\n" : "";
  const hasLines = kind === "list" && widget !== "commas";
  const attributes = { name, placeholder: empty ?? usual, inputmode: kind === "count" && "numeric", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = hasLines ? make("textarea", { ...attributes, rows: 2 }) : make("input", attributes);
  input.value = values.join(separator);
  input.addEventListener("input", () => set((separator ? input.value.split(separator) : [input.value]).map((it) => it.trim()).filter(Boolean)));
  return make("label", { class: hasLines && "wide" }, control.label, input, hintOf(control));
}

/** @type {Widget} */
function menu(control, values, set, puzzle) {
  const { name, empty, own } = control;
  const choices = control.menu?.(puzzle) ?? [];
  if (empty) choices.unshift(["", empty]);
  const value = values[0] ?? control.usual ?? choices[0][0];
  const isOwn = own !== undefined && !choices.some((choice) => choice[0] === value);
  const typed = make("input", { hidden: !isOwn, value: isOwn && value, placeholder: own?.split(": ")[1], "aria-label": own, autocapitalize: "off", spellcheck: "false" });
  const meaning = make("small", {});
  const explain = () => (meaning.textContent = choices.find((choice) => choice[0] === list.value)?.[2] || (control.hint ?? ""));
  const changed = () => {
    typed.hidden = list.value !== OWN;
    explain();
    // The first of the command's own choices is what it takes unasked.
    const isUsual = !empty && list.value === control.choices[0];
    set(isUsual ? [] : [typed.hidden ? list.value : typed.value.trim()].filter(Boolean));
  };
  const list = select(own ? [...choices, [OWN, "Your own…"]] : choices, isOwn ? OWN : value, changed, { name });
  typed.addEventListener("input", changed);
  explain();
  return make("div", { class: own && !empty && "wide" }, make("label", {}, control.label, list), own && typed, meaning);
}

/** @type {Widget} */
function colours(control, values, set, puzzle) {
  const choices = stepColours(puzzle).map(({ name, shade }) => ({ value: name, label: capital(name), shade }));
  return group(control, chips(control.name, choices, values, set));
}

/**
 * A list that grows and shrinks. The focus goes to its last control, which adds to it.
 * @param {Control} control
 * @param {string[]} values
 * @param {(values: string[]) => void} set
 * @param {(items: string[], change: (items: string[]) => void) => HTMLElement[]} draw
 */
function editable(control, values, set, draw) {
  const list = make("div", { class: control.widget });
  /** @param {string[]} items */
  const change = (items) => {
    set(items);
    const nodes = draw(items, change);
    list.replaceChildren(...nodes);
    nodes.at(-1)?.focus();
  };
  list.append(...draw([...values], change));
  return group(control, list);
}

/** @type {Widget} */
function tags(control, values, set, puzzle) {
  return editable(control, values, set, (items, change) => {
    const tag = (/** @type {string} */ item) =>
      button(titleOf(item), () => change(items.filter((it) => it !== item)), { class: "tag", "aria-label": `Remove ${titleOf(item)}` });
    const others = control.menu?.(puzzle).filter((choice) => !items.includes(choice[0])) ?? [];
    const adder = select([["", "Add…"], ...others], "", (item) => change([...items, item]), { name: control.name, "aria-label": "Add a step" });
    return [...items.map(tag), ...(others.length > 0 ? [adder] : [])];
  });
}

/** Each is written as the command takes it: `cross_white<=4`. @type {Widget} */
function conditions(control, values, set, puzzle) {
  /** @type {[string, Choice[]][]} */
  const menus = [
    ["Step", control.menu?.(puzzle) ?? []],
    ["Colour", [["", "on its best colour"], ...stepColours(puzzle).map(({ name }) => /** @type {Choice} */ ([`_${name}`, `on ${name}`]))]],
    ["Relation", [["=", "takes exactly"], ["<=", "takes at most"], [">=", "takes at least"]]],
    ["Length", Array.from({ length: 16 }, (_, length) => [String(length), length === 1 ? "1 move" : `${length} moves`])],
  ];
  return editable(control, values, set, (items, change) => {
    const row = (/** @type {string} */ item, /** @type {number} */ nth) => {
      const parts = item.match(/^([^_<=>]*)([^<=>]*)([<=>]*)(.*)$/s)?.slice(1) ?? [];
      const part = (/** @type {typeof menus[0]} */ [label, choices], /** @type {number} */ place) => {
        const choose = (/** @type {string} */ value) => {
          parts[place] = value;
          items[nth] = parts.join("");
          set([...items]);
        };
        return select(choices, parts[place], choose, { "aria-label": label });
      };
      return make("div", {}, ...menus.map(part), button("Remove", () => change(items.filter((_, other) => other !== nth))));
    };
    const first = `${puzzle.usualSteps[0]}${menus[1][1][1]?.[0] ?? ""}=4`;
    return [...items.map(row), button("Add a condition", () => change([...items, first]))];
  });
}

/** @type {Widget} */
export function controlFor(control, values, set, puzzle) {
  const named = control.widget && { colours, tags, conditions, commas: text, sheet: text }[control.widget];
  const node = (named ?? (control.kind === "switch" ? toggle : control.menu ? menu : text))(control, values, set, puzzle);
  node.dataset.option = control.name;
  node.hidden = control.suits?.(puzzle) === false && values.length === 0;
  if (control.needs && !node.hidden) node.dataset.needs = control.needs;
  return node;
}
