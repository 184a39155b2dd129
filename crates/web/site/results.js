// The run that is shown: what it was asked, its records or its report, and the earlier runs.

import { download, fileOf, scramblesOf } from "./downloads.js";
import { button, counted, fill, find, make, whole } from "./elements.js";
import { isAtRisk, load, remove, runs } from "./history.js";
import { remember } from "./link.js";
import { setUpRecords, showRecords } from "./records.js";
import { update } from "./state.js";
import { puzzleOf, sentence } from "./words.js";

/** @import { Facts, Run } from "./run.js" */

const section = find("#results", HTMLElement);
const report = find("#report", HTMLElement);
const AT_RISK = "This browser is not storing these results, so save them before you leave or reload.";

/** @type {Run | undefined} */
export let shown;
/** The run that is at work. @type {Run | undefined} */
let running;
/** How many records the report in the frame is of. */
let reported = 0;
/** @type {(error: unknown) => void} */
let fail;

/** @param {string} name */
const tab = (name) => find(`[name=view][value=${name}]`, HTMLInputElement);

/** @param {Facts} facts */
export const share = ({ done, cubes, plan }) => `${done < cubes ? `${whole(done)} of ` : ""}${counted(cubes, plan.noun)}`;

/** @param {Run | undefined} run @param {string} view */
export function show(run, view = "records") {
  if (run !== shown) {
    [shown, reported] = [run, 0];
    report.replaceChildren();
    if (run) remember(run.facts.id);
  }
  tab(view).checked = true;
  draw();
  drawEarlier();
}

/** @param {Run | undefined} run */
export function setRunning(run) {
  running = run;
  draw();
  drawEarlier();
  if (!run) refreshReport();
}

export function draw() {
  section.hidden = !shown;
  if (!shown) return;
  const { facts, failures, isFinished } = shown;
  const isScrambles = facts.plan.noun === "scramble";
  find("#results h2", HTMLElement).textContent = facts.plan.title;
  find("#terms", HTMLElement).textContent = [share(facts), ...facts.plan.terms].join(" · ");
  find("#resume", HTMLElement).hidden = isFinished || running !== undefined;
  const notes = [...facts.notes.map(sentence), ...(isAtRisk(facts.id) ? [AT_RISK] : [])];
  const list = find("#notes", HTMLElement);
  if (list.textContent !== notes.join("")) fill(list, { hidden: notes.length === 0 }, "", ...notes.map((note) => make("li", { class: note === AT_RISK && "bad" }, note)));
  find("#failures", HTMLElement).hidden = failures.length === 0;
  find("#failures span", HTMLElement).textContent = `${whole(failures.length)} failed`;
  for (const node of section.querySelectorAll("[data-scrambles]")) node.toggleAttribute("hidden", node.getAttribute("data-scrambles") !== String(isScrambles));
  [report.hidden, find("#records", HTMLElement).hidden] = [!tab("report").checked, tab("report").checked];
  showRecords(shown, tab("failures").checked);
}

export function drawEarlier() {
  const item = (/** @type {Facts} */ facts) => {
    const { id, plan, date } = facts;
    const isRunning = id === running?.facts.id;
    const open = async () => {
      show(isRunning ? running : await load(id));
      section.scrollIntoView();
    };
    const discard = async () => {
      if (!confirm(`Remove the results of “${plan.title}” from this browser?`)) return;
      if (id === shown?.facts.id) show(undefined);
      await remove(id);
    };
    const when = new Date(date).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    return make(
      "li",
      {},
      make("div", {}, make("b", {}, plan.title), make("span", { class: "soft" }, [when, isRunning ? "running" : share(facts), ...plan.terms].join(" · "))),
      button("Open", () => open().catch(fail), { disabled: id === shown?.facts.id }),
      button("Remove", () => discard().catch(fail), { disabled: isRunning }),
    );
  };
  const all = runs();
  find("#earlier", HTMLElement).hidden = all.length === 0;
  find("#earlier .count", HTMLElement).textContent = whole(all.length);
  const list = find("#earlier ul", HTMLElement);
  // Its buttons would be replaced under the user's finger at every delivery.
  const key = JSON.stringify([all.map((it) => (it.id === running?.facts.id ? it.id : [it.id, it.done])), shown?.facts.id]);
  if (list.dataset.key !== key) fill(list, { "data-key": key }, "", ...all.map(item));
}

/** Shows the report on the records so far, if that is the view. */
async function refreshReport() {
  const run = shown;
  if (!run || !tab("report").checked || reported === run.facts.done) return;
  reported = run.facts.done;
  if (!report.firstChild) report.append(make("p", { class: "soft" }, "Making the report…"));
  try {
    // The heading above the frame has the options in the form's words.
    const srcdoc = `${await (await fileOf(run, "html")).text()}<style>#flags, .note.code { display: none }</style>`;
    // A new frame each time, since a frame's pages would fill the tab's history.
    if (run === shown) fill(report, {}, make("iframe", { title: "Report", sandbox: "allow-scripts", allow: "clipboard-write", srcdoc }));
  } catch (error) {
    reported = 0;
    report.replaceChildren();
    fail(error);
  }
}

/** @param {(error: unknown) => void} failed */
export function setUpResults(failed) {
  fail = failed;
  setUpRecords();
  find("#views", HTMLElement).addEventListener("change", () => {
    draw();
    refreshReport();
  });
  for (const saver of section.querySelectorAll("[data-save]")) {
    saver.addEventListener("click", async () => {
      if (!shown || saver.hasAttribute("aria-busy")) return;
      fill(saver, { "aria-busy": "true" });
      await download(shown, String(saver.getAttribute("data-save")), fail).catch(fail);
      fill(saver, { "aria-busy": false });
    });
  }
  find("#reuse", HTMLElement).addEventListener("click", () => {
    if (!shown) return;
    const heading = puzzleOf(shown.facts.plan.job.input.puzzle).title;
    update("all", { job: "solve", puzzle: "", file: new File([`${heading}\n`, scramblesOf(shown)], "scrambles.txt") });
    scrollTo(0, 0);
  });
}
