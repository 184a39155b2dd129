// The tables that are kept for the next visit. The module checks each as it loads it.

import { find, size } from "./elements.js";
import { Database, settled } from "./storage.js";

const database = new Database("tripole", ["tables"]);

/** @returns {Promise<Map<string, Blob>>} */
const stored = () =>
  database
    .use("readonly", (tables) => Promise.all([settled(tables.getAllKeys()), settled(tables.getAll())]))
    .then(([names, blobs]) => new Map(names.map((name, nth) => [String(name), blobs[nth]])))
    .catch(() => new Map());

/** Those that the browser has refused are here too, and last as long as the page. */
export const tablesAtHand = stored();

/** Workers that build the same table get the same bytes, so one copy is saved. @type {Set<string>} */
const built = new Set();

/** @param {string} name @param {Blob} blob */
export async function keepTable(name, blob) {
  if (built.has(name)) return;
  built.add(name);
  (await tablesAtHand).set(name, blob);
  await database.use("readwrite", (tables) => tables.put(blob, name)).catch(() => {});
  await showKept();
}

async function showKept() {
  const bytes = [...(await stored()).values()].reduce((sum, table) => sum + table.size, 0);
  find("#kept", HTMLElement).hidden = bytes === 0;
  find("#kept span", HTMLElement).textContent = `This browser keeps ${size(bytes)} of tables for your next visit.`;
}

export function setUpTables() {
  find("#forget", HTMLElement).addEventListener("click", async () => {
    built.clear();
    (await tablesAtHand).clear();
    await database.use("readwrite", (tables) => tables.clear()).catch(() => {});
    await showKept();
  });
  showKept();
}
