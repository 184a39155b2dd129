// IndexedDB, which a browser may refuse, fill up, or never answer for.

/** How long after the page's start a database may take to open, in milliseconds. */
const PATIENCE = 2000;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export const settled = (request) =>
  new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });

export class Database {
  #stores;
  /** @type {Promise<never>} */
  #late = new Promise((_, reject) => setTimeout(reject, PATIENCE, new Error("the browser's storage does not answer")));

  /** @param {string} name @param {string[]} stores */
  constructor(name, stores) {
    this.#stores = stores;
    /** It may never settle. */
    this.opened = (async () => {
      const request = indexedDB.open(name, 1);
      request.addEventListener("upgradeneeded", () => stores.forEach((store) => request.result.createObjectStore(store)));
      return settled(request);
    })();
    // Whoever uses it hears of a failure.
    Promise.allSettled([this.opened, this.#late]);
  }

  /**
   * Runs one transaction on all its stores, and ends when that is stored.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(...stores: IDBObjectStore[]) => T} act
   * @returns {Promise<Awaited<T>>}
   */
  async use(mode, act) {
    const transaction = (await Promise.race([this.opened, this.#late])).transaction(this.#stores, mode);
    const ended = new Promise((resolve, reject) => {
      transaction.addEventListener("complete", resolve);
      transaction.addEventListener("abort", () => reject(transaction.error));
    });
    const [result] = await Promise.all([act(...this.#stores.map((store) => transaction.objectStore(store))), ended]);
    return result;
  }
}
