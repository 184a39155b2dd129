// The list of records, a page at a time, so that it may be of any length.

import { answer, measure } from "./answers.js";
import { fill, find, make, whole } from "./elements.js";
import { shared } from "./engine.js";
import { netOf } from "./net.js";
import { puzzleOf, sentence } from "./words.js";

/** @import { Fields } from "./answers.js" */
/** @import { Picture } from "./net.js" */
/** @import { Run } from "./run.js" */

const PAGE = 25;
/** A longer input is cut, since one entry may have a megabyte. */
const LONGEST_INPUT = 400;
const list = find("#records ol", HTMLElement);
const pager = find("#pager", HTMLElement);
const pageField = find("#pager input", HTMLInputElement);

/** @type {{ run: Run, onlyFailures: boolean } | undefined} */
let shown;
let page = 0;
/** The rows on the page by index, kept so that a selection in one survives. @type {Map<number, HTMLElement>} */
let rows = new Map();

/** @param {Run} run @param {boolean} onlyFailures */
export function showRecords(run, onlyFailures) {
  if (run !== shown?.run || onlyFailures !== shown.onlyFailures) [shown, page, rows] = [{ run, onlyFailures }, 0, new Map()];
  const count = onlyFailures ? run.failures.length : run.lines.length;
  const pages = Math.max(1, Math.ceil(count / PAGE));
  page = Math.max(0, Math.min(page, pages - 1));
  const indices = onlyFailures
    ? run.failures.sort((a, b) => a - b).slice(page * PAGE, (page + 1) * PAGE)
    : Array.from({ length: PAGE }, (_, nth) => page * PAGE + nth).filter((index) => run.lines[index]);

  const added = indices.filter((index) => !rows.has(index)).map((index) => JSON.parse(run.lines[index]));
  added.forEach((record) => rows.set(record.index - 1, row(record, run)));
  rows = new Map([...rows].filter(([index]) => indices.includes(index)).sort((a, b) => a[0] - b[0]));
  const nodes = [...rows.values()];
  [...list.children].filter((node) => !nodes.some((it) => it === node)).forEach((node) => node.remove());
  nodes.forEach((node, nth) => list.children[nth] === node || list.insertBefore(node, list.children[nth]));
  if (added.length > 0) addPictures(added, run, rows).catch(() => {});

  list.className = run.facts.plan.noun;
  pager.hidden = pages === 1;
  if (document.activeElement !== pageField) pageField.value = String(page + 1);
  find("#pages", HTMLElement).textContent = `of ${whole(pages)}`;
  pager.querySelectorAll("button").forEach((button, side) => (button.disabled = page === [0, pages - 1][side]));
}

/** @param {Fields} record @param {Run} run */
const puzzleIn = (record, run) => puzzleOf(record.puzzle ?? run.facts.plan.job.input.puzzle);

/** @param {Fields} record @param {Run} run */
function row(record, run) {
  const [{ noun, job }, puzzle] = [run.facts.plan, puzzleIn(record, run)];
  const input = noun === "cube" ? record.input : "";
  const { session, time, penalty } = record.extra ?? {};
  const tags = [
    job.input.puzzle === "all" && puzzle.title,
    record.group,
    noun === "cube" && (record.status !== "solved" ? `line ${whole(record.line)}` : session && `session ${session}`),
    time && [`${time} s`, penalty].filter(Boolean).join(" "),
  ];
  return make(
    "li",
    { class: "record" },
    make("div", { class: "picture" }),
    make(
      "p",
      { class: "head" },
      noun !== "case" && make("span", { class: "index" }, whole(record.index)),
      record.id && make("b", {}, record.id),
      ...tags.filter(Boolean).map((tag) => make("span", { class: "soft" }, tag)),
      make("span", { class: "measure" }, noun === "case" ? "" : measure(record)),
    ),
    input && make("p", { class: "input" }, input.length > LONGEST_INPUT ? `${input.slice(0, LONGEST_INPUT)}…` : input),
    make("div", { class: "body" }, ...answer(record, run.facts, puzzle)),
  );
}

/** Draws each record's cube, and tells any flaw of its stickers by their colours. @param {Fields[]} records @param {Run} run @param {typeof rows} nodes */
async function addPictures(records, run, nodes) {
  const { noun, job } = run.facts.plan;
  const subjects = records.map((record) => {
    const { input = record.scramble, facelets, error } = record;
    return { puzzle: puzzleIn(record, run).id, input, facelets, error, is_case: noun === "case" };
  });
  /** @type {Picture[]} */
  const pictures = await shared().json({ op: "pictures", input: job.input, subjects });
  pictures.forEach((picture, nth) => {
    const node = nodes.get(records[nth].index - 1);
    const [frame, message] = [node?.querySelector(".picture"), node?.querySelector(".bad")];
    const svg = picture.svg?.replace(/^<svg (?!xmlns)/, '<svg xmlns="http://www.w3.org/2000/svg" ');
    const image = svg ? make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: "The case" }) : netOf(puzzleIn(records[nth], run), picture);
    if (frame) fill(frame, {}, image);
    if (message && picture.flaw) message.textContent = sentence(picture.flaw.text);
    node?.classList.toggle("flawed", Boolean(picture.flaw?.stickers.length));
  });
}

export function setUpRecords() {
  /** @param {number} wanted */
  const turnTo = (wanted) => {
    page = Number.isInteger(wanted) ? wanted : page;
    if (shown) showRecords(shown.run, shown.onlyFailures);
    pageField.value = String(page + 1);
    find("#results", HTMLElement).scrollIntoView();
  };
  pager.querySelectorAll("button").forEach((button, side) => button.addEventListener("click", () => turnTo(page + 2 * side - 1)));
  pageField.addEventListener("change", () => turnTo(Number(pageField.value.replaceAll(",", "")) - 1));
}
