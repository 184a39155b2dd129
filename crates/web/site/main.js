// The page put together: starting and stopping a run, and saying how it goes.

import { causeOf, find, make, size, whole } from "./elements.js";
import { ask } from "./engine.js";
import { chooseFile, form, link, offer, plan, setText } from "./form.js";
import { setUpPainter } from "./painter.js";
import { refreshReport, setUpResults, showResults } from "./results.js";
import { Run } from "./run.js";
import { forgetTables, keptTables } from "./tables.js";

const button = find("#run", HTMLButtonElement);
const status = find("#status", HTMLElement);
const bar = find("#bar", HTMLProgressElement);
const failure = find("#failure", HTMLElement);
const notes = find("#notes", HTMLElement);
/** How often the progress is drawn, in milliseconds. */
const REDRAW = 100;

/** @type {Run | undefined} */
let running;

/** @param {unknown} error */
function fail(error) {
  // The module speaks of the command's flags.
  const cause = causeOf(error).replace(/ask for less with --memory$/, "try another setting for memory");
  [failure.textContent, failure.hidden] = [`Error: ${cause}`, false];
}

/** @param {number} seconds */
const duration = (seconds) => (seconds < 100 ? `${seconds.toFixed(seconds < 10 ? 1 : 0)} s` : `${whole(seconds / 60)} min`);

/** @param {Run} run */
function showProgress(run) {
  const seconds = (performance.now() - run.started) / 1000;
  const build = run.news.find((news) => news?.building);
  const depth = Math.max(0, ...run.news.map((news) => news?.depth ?? 0).filter(Boolean));
  const parts = [
    run.cubes === 0 ? "Reading…" : `${whole(run.done)} of ${whole(run.cubes)}`,
    build && `building a table of ${size(build.building ?? 0)}, ${whole(100 * (build.built ?? 0))}%`,
    !build && depth > 0 && `searching at ${depth} moves`,
    !build && run.done > 0 && seconds > 2 && `about ${duration((seconds / run.done) * (run.cubes - run.done))} left`,
  ];
  status.textContent = parts.filter(Boolean).join(" · ");
  if (run.done > 0) bar.value = run.done / run.cubes;
  else bar.removeAttribute("value");
  notes.hidden = run.notes.size === 0;
  if (notes.children.length !== run.notes.size) notes.replaceChildren(...[...run.notes].map((note) => make("li", {}, note)));
  showResults(run);
}

/** @param {Run | undefined} run */
function setRunning(run) {
  running = run;
  button.textContent = run ? "Stop" : "Start";
  button.classList.toggle("stop", run !== undefined);
  // A screen reader would otherwise read out every step of the progress.
  [button.formNoValidate, bar.hidden, status.ariaBusy] = [run !== undefined, run === undefined, String(run !== undefined)];
}

async function start() {
  failure.hidden = true;
  const run = new Run(plan());
  notes.replaceChildren();
  setRunning(run);
  showProgress(run);
  const timer = setInterval(() => showProgress(run), REDRAW);
  await run.toEnd().catch(fail);
  clearInterval(timer);
  showProgress(run);
  setRunning(undefined);
  const time = duration((performance.now() - run.started) / 1000);
  const noun = (run.plan.input instanceof Blob ? "cube" : "case") + (run.cubes === 1 ? "" : "s");
  if (run.cubes === 0) status.textContent = failure.hidden ? "Stopped." : "Nothing was solved.";
  else if (run.done < run.cubes) status.textContent = `Stopped after ${whole(run.done)} of ${whole(run.cubes)} ${noun}.`;
  else status.textContent = `Done: ${whole(run.cubes)} ${noun} in ${time}.`;
  await Promise.all([showKept(), refreshReport()]);
}

async function showKept() {
  const bytes = [...(await keptTables()).values()].reduce((sum, table) => sum + table.size, 0);
  find("#kept", HTMLElement).hidden = bytes === 0;
  find("#kept span", HTMLElement).textContent = `This browser keeps ${size(bytes)} of tables for your next visit.`;
}

async function copyLink() {
  failure.hidden = true;
  history.replaceState(null, "", link());
  const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
  status.textContent = copied ? "The link is copied." : "The link is in the address bar.";
}

function setUpFiles() {
  const picker = find("#file", HTMLInputElement);
  find("#choose", HTMLElement).addEventListener("click", () => picker.click());
  find("#unchoose", HTMLElement).addEventListener("click", () => chooseFile());
  picker.addEventListener("change", () => {
    chooseFile(picker.files?.[0]);
    picker.value = "";
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type !== "drop") return;
      chooseFile(event.dataTransfer.files[0]);
      if (event.dataTransfer.files.length > 1) fail("only the first of those files is taken; put several in one zip");
    });
  }
}

try {
  const about = JSON.parse(await ask({ op: "about" }));
  offer(about);
  setUpPainter(about, setText);
  setUpFiles();
  setUpResults(fail);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (running) running.stop();
    else start().catch(fail);
  });
  find("#link", HTMLElement).addEventListener("click", () => copyLink().catch(fail));
  find("#forget", HTMLElement).addEventListener("click", () => forgetTables().then(showKept));
  find("#version", HTMLElement).textContent = `Tripole ${about.version}`;
  [button.disabled, status.textContent] = [false, "Ready."];
  await showKept();
} catch (error) {
  status.textContent = "";
  fail(`the engine cannot be loaded; it needs a recent browser, and a web server rather than a folder (${causeOf(error)})`);
}
