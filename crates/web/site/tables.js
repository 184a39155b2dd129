// The tables that are kept for the next visit, in IndexedDB. The module checks each as it loads it.

const STORE = "tables";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const settled = (request) =>
  new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });

const database = (async () => {
  const request = indexedDB.open("tripole", 1);
  request.addEventListener("upgradeneeded", () => request.result.createObjectStore(STORE));
  return settled(request);
})();

/** @param {IDBTransactionMode} mode */
const store = async (mode) => (await database).transaction(STORE, mode).objectStore(STORE);

// A browser may refuse storage, as in a private window. Tables then last as long as the page.
/** @type {Promise<Map<string, Blob>>} */
const tables = store("readonly")
  .then((all) => Promise.all([settled(all.getAllKeys()), settled(all.getAll())]))
  .then(([names, blobs]) => new Map(names.map((name, nth) => [String(name), blobs[nth]])))
  .catch(() => new Map());

export const keptTables = () => tables;

/** Workers that build the same table get the same bytes, so one copy is saved. @type {Set<string>} */
const saved = new Set();

/** @param {string} name @param {Blob} blob */
export async function keepTable(name, blob) {
  if (saved.has(name)) return;
  saved.add(name);
  (await tables).set(name, blob);
  await store("readwrite").then((all) => settled(all.put(blob, name))).catch(() => {});
}

export async function forgetTables() {
  saved.clear();
  (await tables).clear();
  await store("readwrite").then((all) => settled(all.clear())).catch(() => {});
}
