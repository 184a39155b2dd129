// The files that are made of a run's records so far.

import { make } from "./elements.js";
import { alone } from "./engine.js";

/** @import { Run } from "./run.js" */

/** Enough for the few solutions that a report may look for, and for an option's checks. */
const ALLOWANCE = 256e6;

/** @param {Run} run @returns {string} */
export const scramblesOf = (run) => run.lines.filter(Boolean).map((line) => `${JSON.parse(line).scramble}\n`).join("");

/**
 * @param {Run} run
 * @param {string} format `txt`, `jsonl`, `csv`, `xlsx`, or `html` for the report.
 * @param {(notice: string) => void} warn
 * @returns {Promise<Blob>}
 */
export async function fileOf(run, format, warn = () => {}) {
  if (format === "txt") return new Blob([scramblesOf(run)]);
  if (format === "jsonl") return run.file();
  const { plan, kept, cubes } = run.facts;
  const request = format === "html" ? { op: "report", job: plan.job, cubes } : { op: "convert", job: plan.job, kept, format };
  const module = format === "html" ? "full" : plan.module;
  const file = new Blob([await alone({ module, allowance: ALLOWANCE }, (engine) => engine.bytes(request, run.file()))]);
  if (format !== "xlsx") return file;
  return new Blob([await alone({ module: "xlsx", hear: ({ notice }) => notice && warn(notice) }, (engine) => engine.bytes({}, file))]);
}

/** @param {Run} run @param {string} format @param {(notice: string) => void} warn */
export async function download(run, format, warn) {
  const { job, noun } = run.facts.plan;
  const stem = job.input.name.replace(/\..*/, "").replaceAll(" ", "-").toLowerCase();
  const href = URL.createObjectURL(await fileOf(run, format, warn));
  make("a", { href, download: `${stem}${noun === "scramble" ? "" : format === "html" ? "-report" : "-results"}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
