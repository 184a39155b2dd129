// Every run that has a record. Each is stored as it goes, and stays until the user removes it.

import { Run } from "./run.js";
import { Database, settled } from "./storage.js";

/** @import { Facts } from "./run.js" */

const VERSION = 1;
/** By run: its facts, its input, and its records under the index of the first of each delivery. */
const database = new Database("tripole-runs", ["facts", "inputs", "records"]);
const recordsOf = (/** @type {string} */ id) => IDBKeyRange.bound([id, 0], [id, Infinity]);

/** By id. @type {Map<string, Facts>} */
const all = new Map();
/**
 * The runs of which something is not stored yet, by id. They are held here, so none is lost while the page is open.
 * @type {Map<string, { run: Run, deliveries: [number, string][], hasFailed: boolean, saving?: Promise<void> }>}
 */
const unsaved = new Map();
let changed = () => {};

/** Newest first. */
export const runs = () => [...all.values()].sort((a, b) => b.date - a.date);

/** Whether the browser has refused to store some of it. @param {string} id */
export const isAtRisk = (id) => unsaved.get(id)?.hasFailed ?? false;

/**
 * Stores a delivery of records. Without one, it stores the facts and tries again whatever was refused.
 * @param {Run} run
 * @param {[number, string]} [delivery]
 */
export async function save(run, delivery) {
  const { id } = run.facts;
  const waiting = unsaved.get(id) ?? { run, deliveries: [], hasFailed: false };
  unsaved.set(id, waiting);
  all.set(id, run.facts);
  if (delivery?.[1]) waiting.deliveries.push(delivery);
  if (delivery && (waiting.saving || waiting.hasFailed)) return;
  const write = async () => {
    do {
      const batch = [...waiting.deliveries];
      await database.use("readwrite", async (facts, inputs, records) => {
        // It may be new, or another tab may have removed it meanwhile.
        const isStored = (await settled(inputs.count(id))) > 0;
        if (!isStored) inputs.put(run.input, id);
        facts.put({ version: VERSION, ...run.facts }, id);
        // A key has the length too, so that no delivery replaces a longer stretch.
        (isStored ? batch : run.stretches()).forEach(([first, text]) => records.put(text, [id, first, text.length]));
      });
      waiting.deliveries.splice(0, batch.length);
    } while (waiting.deliveries.length > 0);
    if (unsaved.get(id) === waiting) unsaved.delete(id);
  };
  waiting.saving = Promise.resolve(waiting.saving).then(write).catch(() => void (waiting.hasFailed = true));
  await waiting.saving;
  changed();
}

/** @param {string} id */
export async function load(id) {
  const held = unsaved.get(id)?.run;
  if (held) return held;
  const [facts, input, keys, texts] = await database.use("readonly", (known, inputs, records) =>
    Promise.all([settled(known.get(id)), settled(inputs.get(id)), settled(records.getAllKeys(recordsOf(id))), settled(records.getAll(recordsOf(id)))]),
  );
  if (!facts) throw new Error("those results have been removed, in another tab or by the browser");
  const run = new Run({ ...facts, done: 0 }, input);
  keys.forEach((key, nth) => run.add(/** @type {[string, number, number]} */ (key)[1], texts[nth]));
  all.set(id, run.facts);
  return run;
}

/** @param {string} id */
export async function remove(id) {
  await unsaved.get(id)?.saving;
  unsaved.delete(id);
  all.delete(id);
  await database.use("readwrite", (facts, inputs, records) => [facts.delete(id), inputs.delete(id), records.delete(recordsOf(id))]).catch(() => {});
  changed();
}

/** Lists the stored runs, however long the browser takes. @param {() => void} listener Hears of every change. */
export async function setUpHistory(listener) {
  changed = listener;
  addEventListener("beforeunload", (event) => [...unsaved.keys()].some(isAtRisk) && event.preventDefault());
  const stored = await database.opened.then(() => database.use("readonly", (facts) => settled(facts.getAll()))).catch(() => []);
  for (const facts of stored) if (facts.version === VERSION && !all.has(facts.id)) all.set(facts.id, facts);
  changed();
}
