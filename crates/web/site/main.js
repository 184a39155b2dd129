// The page put together: starting and stopping a run, and saying how it goes.

import about from "./about.js";
import { causeOf, counted, duration, fill, find, say, size, whole } from "./elements.js";
import { compiled } from "./engine.js";
import { setUpFiles } from "./files.js";
import { markOptions, setUpForm } from "./form.js";
import { load, runs, save, setUpHistory } from "./history.js";
import { link, markOf, remember, setUpLink } from "./link.js";
import { setUpPainter } from "./painter.js";
import { planned } from "./plan.js";
import { draw, drawEarlier, setRunning, setUpResults, share, show, shown } from "./results.js";
import { Run } from "./run.js";
import { on, state, update } from "./state.js";
import { setUpSurvey } from "./survey.js";
import { setUpTables } from "./tables.js";
import { optionsIn, sentence } from "./words.js";

const [startButton, stopButton] = [find("#run", HTMLButtonElement), find("#stop", HTMLButtonElement)];
const status = find("#status", HTMLElement);
const bar = find("#bar", HTMLProgressElement);
const failure = find("#failure", HTMLElement);
const toFailures = find("#to-failures", HTMLElement);
/** How often the progress is drawn, in milliseconds. */
const REDRAW = 100;

/** Ends the work that Start began, if there is any. @type {(() => void) | undefined} */
let stop;
/** The run that the status is about. @type {Run | undefined} */
let latest;

/** @param {unknown} error */
function fail(error) {
  const cause = causeOf(error);
  say(failure, sentence(cause));
  failure.classList.toggle("lines", cause.includes("\n"));
  markOptions(optionsIn(cause));
  document.querySelector("#cubes:not([hidden]) #doubt:not([hidden])")?.scrollIntoView({ block: "center" });
}

/** Start and Stop each keep their place, so that a double tap on one never meets the other. @param {(() => void) | undefined} ender */
function setBusy(ender) {
  stop = ender;
  fill(startButton, { "aria-disabled": String(Boolean(stop)) });
  fill(stopButton, { "aria-disabled": String(!stop) });
  // A screen reader would otherwise read out every step of the progress.
  fill(status, { "aria-busy": String(Boolean(stop)) });
  fill(bar, { hidden: !stop, value: 0 });
  if (stop) [failure.hidden, toFailures.hidden, status.textContent] = [true, true, "Reading…"];
}

/** @param {Run} run */
function showProgress({ facts: { done, cubes }, news, since }) {
  const seconds = (performance.now() - since.time) / 1000;
  const build = news.find((it) => it?.building);
  const [depth, tries] = [Math.max(0, ...news.map((it) => it?.depth ?? 0).filter(Boolean)), news[0]?.tries];
  const parts = [
    cubes === 0 ? "Reading…" : `${whole(done)} of ${whole(cubes)}`,
    build && `building a table of ${size(build.building ?? 0)}, ${whole(100 * (build.built ?? 0))}%`,
    !build && depth > 0 && `searching at ${depth} moves`,
    !build && tries && `${whole(tries)} cubes tried`,
    !build && done > since.done && seconds > 2 && `about ${duration((seconds / (done - since.done)) * (cubes - done))} left`,
  ];
  status.textContent = parts.filter(Boolean).join(" · ");
  if (done > 0) bar.value = done / cubes;
  draw();
}

/** The results that are shown stay until `run` has a record to take their place. @param {Run} run */
async function work(run) {
  setBusy(() => run.stop());
  setRunning((latest = run));
  let isNew = true;
  const timer = setInterval(() => showProgress(run), REDRAW);
  /** @type {Parameters<Run["goOn"]>[1]} */
  const deliver = (first, text) => {
    if (run.facts.done === 0) return;
    save(run, [first, text]);
    if (!isNew) return;
    isNew = false;
    show(run);
    const results = find("#results", HTMLElement);
    if (results.getBoundingClientRect().top > innerHeight - 250) results.scrollIntoView({ behavior: "smooth" });
  };
  await run.goOn(Number(state.memory) * 1e6, deliver).catch(fail);
  clearInterval(timer);
  // "Done" is a promise that a reload loses nothing.
  if (run.facts.done > 0) await save(run);
  setRunning(undefined);

  const { facts, failures, isFinished } = run;
  const failed = failures.length > 0 ? ` ${whole(failures.length)} failed.` : "";
  if (facts.done === 0) status.textContent = !failure.hidden ? "" : isFinished && facts.notes.length > 0 ? sentence(facts.notes[0]) : "Stopped.";
  else if (isFinished) status.textContent = `Done: ${counted(facts.cubes, facts.plan.noun)} in ${duration(facts.seconds)}.${failed}`;
  else status.textContent = `Stopped after ${share(facts)}.${failed}`;
  toFailures.hidden = failed === "";
}

async function start() {
  let isStopped = false;
  setBusy(() => {
    isStopped = true;
    status.textContent = "Stopped.";
    setBusy(undefined);
  });
  remember();
  try {
    const { plan, input } = await planned();
    if (isStopped) return;
    const isSame = JSON.stringify(plan.job) === JSON.stringify(shown?.facts.plan.job) && (plan.set !== undefined || input === shown?.input);
    await work(shown && isSame && !shown.isFinished ? shown : Run.of(plan, input));
  } catch (error) {
    if (isStopped) return;
    status.textContent = "";
    fail(error);
  }
  setBusy(undefined);
}

async function copyLink() {
  const { href, lacksCubes } = link();
  remember();
  const isCopied = await navigator.clipboard?.writeText(href).then(() => true, () => false);
  const lack = state.file ? "a file cannot go in a link" : "about a hundred cubes fit in one";
  say(find("#linked", HTMLElement), `The link is ${isCopied ? "copied" : "in the address bar"}.${lacksCubes ? ` It has the options alone: ${lack}.` : ""}`);
}

/** Shows what an entry of the tab's history showed, or on a plain visit the last run. @param {import("./link.js").Opened} opened */
async function restore({ run: id, isLinked, leftOut }) {
  const { cubes } = state;
  // A browser that refuses storage may never list its runs.
  if (id || !isLinked) await listed;
  const facts = runs().find((it) => (id ? it.id === id : !isLinked));
  const run = facts && !stop && (await load(facts.id));
  if (run && !shown) show(run);
  if (!leftOut || state.file || state.cubes !== cubes) return;
  if (run && markOf(run.input) === leftOut.mark) update("input", typeof run.input === "string" ? { cubes: run.input } : { file: run.input });
  else fail(`${leftOut.name}: a browser keeps a large input only with its results; give it again`);
}

const listed = setUpHistory(() => {
  if (!stop && latest && !runs().some((it) => it.id === latest?.facts.id) && latest.facts.done > 0) forgetStatus();
  draw();
  drawEarlier();
});

function forgetStatus() {
  [latest, toFailures.hidden, status.textContent] = [undefined, true, "Ready."];
}

compiled("engine").catch(fail);
setUpForm();
setUpFiles(fail);
setUpSurvey();
setUpPainter();
setUpResults(fail);
setUpTables();
const opened = setUpLink((later) => {
  if (stop) return shown && remember(shown.facts.id);
  // They answer another question, and stay among the earlier ones.
  show(undefined);
  forgetStatus();
  restore(later).catch(fail);
});
on(["option", "input", "form"], () => (failure.hidden = find("#linked", HTMLElement).hidden = true));
find("#form", HTMLElement).addEventListener("submit", (event) => {
  event.preventDefault();
  if (!stop) start();
});
stopButton.addEventListener("click", () => stop?.());
find("#resume", HTMLElement).addEventListener("click", () => shown && !stop && work(shown).finally(() => setBusy(undefined)));
toFailures.addEventListener("click", () => {
  show(latest, "failures");
  find("#results", HTMLElement).scrollIntoView();
});
find("#link", HTMLElement).addEventListener("click", copyLink);
find("#version", HTMLElement).textContent = `Tripole ${about.version}`;
setBusy(undefined);
status.textContent = "Ready.";
document.body.classList.replace("loading", "ready");
restore(opened).catch(fail);
