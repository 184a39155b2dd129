// One run of a job: the workers, the entries dealt to them, and the records that come back.

import { Engine, ask } from "./engine.js";

/** @import { News } from "./engine.js" */
/** @import { Plan } from "./form.js" */

/** How long a worker should go between two deliveries, in milliseconds. */
const DELIVERY = 100;
const MAX_AT_ONCE = 2000;

export class Run {
  /** By index, from 0: each record that has come, as a line of JSON. @type {string[]} */
  lines = [];
  done = 0;
  cubes = 0;
  /** How the input was read, and what else the user should know. @type {Set<string>} */
  notes = new Set();
  /** What each worker last said that it is busy with. @type {News[]} */
  news = [];
  /** When the workers started. */
  started = performance.now();
  /** The input's columns that the records keep. @type {string[]} */
  #kept = [];
  #dealt = 0;
  #stop = new AbortController();

  /** @param {Plan} plan */
  constructor(plan) {
    this.plan = plan;
  }

  stop() {
    this.#stop.abort();
  }

  /** Ends when every record has come, or at `stop`. After a failure, the records so far stay. */
  async toEnd() {
    const { job, input, memory, leastMemory } = this.plan;
    const { signal } = this.#stop;
    try {
      const bytes = input instanceof Blob ? input : new Blob([await ask({ op: "cases", ...input }, { signal })]);
      const survey = JSON.parse(await ask({ op: "survey", job }, { bytes, signal }));
      [this.cubes, this.#kept, this.notes] = [survey.cubes, survey.kept, new Set(input instanceof Blob ? survey.notes : [])];
      // Workers cannot share tables, so each gets an equal part of the memory.
      const cores = navigator.hardwareConcurrency || 1;
      const workers = Math.min(cores, this.cubes, Math.max(1, Math.floor(memory / leastMemory)));
      this.started = performance.now();
      await Promise.all(Array.from({ length: workers }, (_, nth) => this.#work(nth, workers, bytes)));
      if (survey.error) throw new Error(survey.error);
      if (this.cubes === 0) throw new Error("there is no 3x3x3 cube in the input");
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      this.stop();
    }
  }

  /** @param {number} nth @param {number} workers @param {Blob} bytes */
  async #work(nth, workers, bytes) {
    const engine = new Engine(this.plan.memory / workers, this.#stop.signal, (news) => {
      if (news.notice) this.notes.add(news.notice);
      else this.news[nth] = { ...this.news[nth], ...news };
    });
    await engine.call({ op: "open", job: this.plan.job, cubes: Math.ceil(this.cubes / workers) }, bytes);
    for (let count = 1; this.#dealt < this.cubes; ) {
      const [first, since] = [this.#dealt, performance.now()];
      // Near the end the runs get shorter, so that no worker is left with all the rest.
      this.#dealt += Math.min(count, Math.ceil((this.cubes - first) / workers));
      const lines = (await engine.call({ op: "answer", first: first + 1, last: this.#dealt })).split("\n").slice(0, -1);
      lines.forEach((line, place) => (this.lines[first + place] = line));
      [this.done, this.news[nth]] = [this.done + lines.length, {}];
      const fitting = Math.floor((lines.length * DELIVERY) / (performance.now() - since + 1));
      count = Math.max(1, Math.min(fitting, 2 * count, MAX_AT_ONCE));
    }
  }

  /**
   * The records so far, as a file.
   * @param {string} format `jsonl`, `csv`, or `html` for the report.
   */
  async file(format) {
    const bytes = new Blob([this.lines.filter(Boolean).join("\n"), "\n"]);
    if (format === "jsonl") return bytes;
    const { job, memory } = this.plan;
    const request = format === "csv" ? { op: "csv", job, kept: this.#kept } : { op: "report", job, cubes: this.cubes };
    return new Blob([await ask(request, { bytes, allowance: memory })]);
  }
}
