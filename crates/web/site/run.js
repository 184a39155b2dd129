// One run of a job: the workers, the entries dealt to them, and the records that come back.

import { builtAhead, takeOver } from "./ahead.js";
import { Engine, shared } from "./engine.js";
import { notesOf } from "./survey.js";

/** @import { News } from "./engine.js" */
/** @import { Plan } from "./plan.js" */
/**
 * All that is stored of a run besides its input and its records.
 * @typedef {object} Facts
 * @property {string} id
 * @property {number} date
 * @property {Plan} plan
 * @property {number} cubes How many records it is to have.
 * @property {number} done
 * @property {number} seconds
 * @property {string[]} notes
 * @property {string[]} kept The input's columns that the records keep.
 * @property {{ name: string, columns: [colour: string, length: string, solution: string][] }[]} steps Those of an analysis.
 */

/** How long a worker should go between two deliveries, in milliseconds. */
const DELIVERY = 100;
const MAX_AT_ONCE = 2000;
/** A text of fewer characters is read sooner than a worker starts. */
const SMALL_TEXT = 1e5;
/** What a worker needs to be worth having. The fast engine has small tables, and takes little time over a cube. */
const [FAST_WORKER, ANY_WORKER] = [{ memory: 40e6, cubes: 100 }, { memory: 128e6, cubes: 1 }];
/** A record's own status comes before any column that it keeps. Scrambles have none. */
const STATUS = /"status":"(\w+)"/;

export class Run {
  /** By index, from 0: each record that has come, as a line of JSON. @type {string[]} */
  lines = [];
  /** The indices of those that have no answer, in no order. @type {number[]} */
  failures = [];
  /** What each worker last said that it is busy with. @type {News[]} */
  news = [];
  /** When the workers last started, and how many records there were. */
  since = { time: 0, done: 0 };
  /** The first entry that may not have been dealt. */
  #next = 0;
  /** @type {Engine[]} */
  #engines = [];
  #isStopped = false;

  /** @param {Facts} facts @param {File | string} input */
  constructor(facts, input) {
    this.facts = facts;
    this.input = input;
  }

  /** @param {Plan} plan @param {File | string} input */
  static of(plan, input) {
    const [date, id] = [Date.now(), `${Date.now()}${Math.random().toString(36).slice(1, 8)}`];
    return new Run({ id, date, plan, cubes: 0, done: 0, seconds: 0, notes: [], kept: [], steps: [] }, input);
  }

  get isFinished() {
    return this.facts.done >= this.facts.cubes;
  }

  /** Takes the records from index `first` on, and returns how many. @param {number} first @param {string} text */
  add(first, text) {
    const lines = text.split("\n").slice(0, -1);
    lines.forEach((line, place) => {
      if (this.lines[first + place]) return;
      this.lines[first + place] = line;
      this.facts.done++;
      if ((STATUS.exec(line)?.[1] ?? "solved") !== "solved") this.failures.push(first + place);
    });
    return lines.length;
  }

  /** The records so far, as `add` takes them. */
  stretches() {
    /** @type {[number, string][]} */
    const all = [];
    this.lines.forEach((line, index) => {
      if (this.lines[index - 1] && index % MAX_AT_ONCE > 0) all[all.length - 1][1] += `${line}\n`;
      else all.push([index, `${line}\n`]);
    });
    return all;
  }

  /** The records so far, in JSON Lines. */
  file() {
    return new Blob([this.lines.filter(Boolean).join("\n"), "\n"]);
  }

  stop() {
    this.#isStopped = true;
    this.#engines.splice(0).forEach((engine) => engine.end());
  }

  /**
   * Finds the records that it lacks. It ends when it has all, at `stop`, or at a failure.
   * @param {number} memory For all workers together, in bytes.
   * @param {(first: number, text: string) => void} deliver Hears of each run of records.
   */
  async goOn(memory, deliver) {
    const { facts } = this;
    [this.#isStopped, this.#next, this.news, this.since] = [false, 0, [], { time: performance.now(), done: facts.done }];
    const before = facts.seconds;
    /** @type {typeof deliver} */
    const timed = (first, text) => {
      facts.seconds = before + (performance.now() - this.since.time) / 1000;
      deliver(first, text);
    };
    try {
      const error = facts.plan.noun === "scramble" ? null : await this.#survey();
      if (facts.plan.isFast) await builtAhead;
      const worth = facts.plan.isFast ? FAST_WORKER : ANY_WORKER;
      // Workers cannot share tables, so each gets an equal part of the memory. One stream of scrambles has one.
      const most = facts.plan.noun === "scramble" ? 1 : Math.min(navigator.hardwareConcurrency || 1, Math.ceil((facts.cubes - facts.done) / worth.cubes));
      const workers = Math.max(1, Math.min(most, Math.floor(memory / worth.memory)));
      await Promise.all(Array.from({ length: workers }, (_, nth) => this.#work(nth, workers, memory / workers, timed)));
      if (error) throw new Error(error);
    } catch (error) {
      if (!this.#isStopped) throw error;
    } finally {
      this.stop();
    }
  }

  /** @param {ConstructorParameters<typeof Engine>[0]} needs @param {Engine} [ready] */
  #engine(needs = {}, ready = undefined) {
    if (this.#isStopped) throw new Error("stopped");
    const engine = ready ? Object.assign(ready, needs) : new Engine({ module: this.facts.plan.module, ...needs });
    this.#engines.push(engine);
    return engine;
  }

  /** @param {string} note */
  #note(note) {
    if (!this.facts.notes.includes(note)) this.facts.notes.push(note);
  }

  /** Counts the entries, and returns why the input cannot be read past them, if it cannot. */
  async #survey() {
    const { facts } = this;
    const { job, set } = facts.plan;
    const isSmall = !set && typeof this.input === "string" && this.input.length < SMALL_TEXT;
    const engine = isSmall ? shared() : this.#engine();
    if (set) this.input ||= await engine.text({ op: "cases", puzzle: job.input.puzzle, set });
    const survey = await engine.json({ op: "survey", input: job.input }, this.input);
    if (!isSmall) engine.end();
    const notes = notesOf(survey);
    if (survey.cubes === 0) throw new Error(survey.error ?? `there is no cube for this job${notes.map((note) => ` (${note})`).join("")}`);
    if (facts.done > 0 && survey.cubes !== facts.cubes) throw new Error("this release reads the input differently, so the run cannot go on");
    [facts.cubes, facts.kept] = [survey.cubes, survey.kept];
    [...notes, survey.error].filter(Boolean).forEach((note) => this.#note(note));
    return survey.error;
  }

  /** The next entries that have no record, up to `count` in a row. @param {number} count */
  #deal(count) {
    while (this.lines[this.#next]) this.#next++;
    const first = this.#next;
    while (this.#next < Math.min(first + count, this.facts.cubes) && !this.lines[this.#next]) this.#next++;
    return [first, this.#next];
  }

  /** @param {number} nth @param {number} workers @param {number} allowance @param {(first: number, text: string) => void} deliver */
  async #work(nth, workers, allowance, deliver) {
    const { facts } = this;
    const hear = (/** @type {News} */ news) => (news.notice ? this.#note(news.notice) : (this.news[nth] = { ...this.news[nth], ...news }));
    const cubes = Math.ceil((facts.cubes - facts.done) / workers);
    // A module measures its budget when a table first grows, which none has on the worker that ran ahead.
    const engine = this.#engine({ allowance, hear }, facts.plan.isFast && facts.plan.module === "engine" ? takeOver() : undefined);
    Object.assign(facts, await engine.json({ op: "open", job: facts.plan.job, cubes }, this.input));
    for (let count = 1; ; ) {
      // Near the end the runs get shorter, so that no worker is left with all the rest.
      const [[first, last], started] = [this.#deal(Math.min(count, Math.ceil((facts.cubes - this.#next) / workers))), performance.now()];
      if (first === last) return;
      const text = await engine.text({ op: "answer", first: first + 1, last });
      const answered = this.add(first, text);
      // An order of scrambles ends when there are no more, and may answer in part before it fails.
      if (answered === 0) facts.cubes = facts.done;
      if (answered < last - first) this.#next = first + answered;
      this.news[nth] = {};
      deliver(first, text);
      const fitting = Math.floor((answered * DELIVERY) / (performance.now() - started + 1));
      count = Math.max(1, Math.min(fitting, 2 * count, MAX_AT_ONCE));
    }
  }
}
