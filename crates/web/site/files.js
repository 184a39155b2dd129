// Where the cubes come from: the text, or a file that is chosen or dropped.

import { find, size } from "./elements.js";
import { JOBS } from "./jobs.js";
import { on, state, update } from "./state.js";

/** Each worker holds the whole file, in an address space of 4 GB. */
const LARGEST = 500e6;
const text = find("#text", HTMLTextAreaElement);

/** @param {File} file */
async function choose(file) {
  if (file.size > LARGEST) throw new Error(`${file.name}: the page takes files of up to ${size(LARGEST)}; the command takes any`);
  // A copy, since a run must outlast any change to the file on disk.
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name}: this cannot be read; if it is a folder, choose a file in it, or make a zip of it`);
  });
  update("all", { file: new File([bytes], file.name), job: JOBS[state.job].noun === "cube" ? state.job : "solve" });
}

function draw() {
  const { file, cubes } = state;
  if (text.value !== cubes) text.value = cubes;
  find("#typed", HTMLElement).hidden = file !== undefined;
  find("#chosen", HTMLElement).hidden = file === undefined;
  find("#chosen span", HTMLElement).textContent = file ? `${file.name}, ${size(file.size)}` : "";
}

/** @param {(error: unknown) => void} fail */
export function setUpFiles(fail) {
  const picker = find("#file", HTMLInputElement);
  on(["input"], draw);
  text.addEventListener("input", () => update("input", { cubes: text.value }));
  find("#choose", HTMLElement).addEventListener("click", () => picker.click());
  find("#unchoose", HTMLElement).addEventListener("click", () => update("input", { file: undefined }));
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) choose(picker.files[0]).catch(fail);
    picker.value = "";
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type !== "drop") return;
      if (event.dataTransfer.files.length === 1) choose(event.dataTransfer.files[0]).catch(fail);
      else fail("drop one file at a time, or a zip of several");
    });
  }
}
