// What a run has given: its records, its report, and the files to download.

import { find, make } from "./elements.js";
import { showRecords } from "./records.js";

/** @import { Run } from "./run.js" */

const section = find("#results", HTMLElement);
const report = find("#report", HTMLIFrameElement);
const reportTab = find("[name=view][value=report]", HTMLInputElement);

/** @type {Run | undefined} */
let run;
/** How many of its records the report in the frame is of. */
let reported = 0;

/** @param {Run} current */
export function showResults(current) {
  if (current !== run) {
    [run, reported, report.srcdoc] = [current, 0, ""];
    find("[name=view][value=records]", HTMLInputElement).checked = true;
  }
  section.hidden = current.done === 0;
  [report.hidden, find("#records", HTMLElement).hidden] = [!reportTab.checked, reportTab.checked];
  showRecords(current);
}

/** Shows the report on the records so far, if that is the view. */
export async function refreshReport() {
  const current = run;
  if (!current || !reportTab.checked || reported === current.done) return;
  reported = current.done;
  const page = await (await current.file("html")).text();
  if (current === run) report.srcdoc = page;
}

/** @param {(error: unknown) => void} fail */
export function setUpResults(fail) {
  section.addEventListener("change", () => {
    if (run) showResults(run);
    refreshReport().catch(fail);
  });
  for (const button of section.querySelectorAll("button")) {
    button.addEventListener("click", () => download(String(button.dataset.save)).catch(fail));
  }
}

/** @param {string} format */
async function download(format) {
  if (!run) return;
  const stem = run.plan.job.name.replace(/\..*/, "").replaceAll(" ", "-").toLowerCase();
  const href = URL.createObjectURL(await run.file(format));
  make("a", { href, download: `${stem}-${format === "html" ? "report" : "results"}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
