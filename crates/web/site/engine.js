// The page's end of one worker. `crates/web/src/lib.rs` lists the requests.

import { keepTable, keptTables } from "./tables.js";

/** @typedef {{ building?: number, built?: number, depth?: number, notice?: string }} News */
/** @typedef {{ module: WebAssembly.Module, allowance: number, tables: Map<string, Blob> }} Start */
/** @typedef {Start | { request: object, bytes: Blob }} Order */
/** @typedef {{ reply?: string, failure?: string, news?: News, table?: { name: string, blob: Blob } }} Post */

// Not every static host gives the media type that streaming compilation insists on.
const compiled = fetch(new URL("tripole.wasm", import.meta.url))
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

export class Engine {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {{ resolve: (reply: string) => void, reject: (error: unknown) => void } | undefined} */
  #waiting;
  #started;
  #signal;

  /**
   * @param {number} allowance The most bytes that its tables may have.
   * @param {AbortSignal} signal Ends the worker at once, whatever it is doing.
   * @param {(news: News) => void} hear
   */
  constructor(allowance, signal, hear = () => {}) {
    this.#signal = signal;
    this.#started = Promise.all([compiled, keptTables()]).then(([module, tables]) => this.#send({ module, allowance, tables }));
    this.#worker.addEventListener("message", (/** @type {MessageEvent<Post>} */ { data }) => {
      if (data.reply !== undefined) this.#waiting?.resolve(data.reply);
      if (data.failure !== undefined) this.#waiting?.reject(new Error(data.failure));
      if (data.news) hear(data.news);
      if (data.table) keepTable(data.table.name, data.table.blob);
    });
    this.#worker.addEventListener("error", () => this.#waiting?.reject(new Error("a worker could not start")));
    signal.addEventListener("abort", () => {
      this.#worker.terminate();
      this.#waiting?.reject(signal.reason);
    });
  }

  /** @param {Order} order */
  #send(order) {
    this.#worker.postMessage(order);
  }

  /**
   * One request at a time.
   * @param {object} request
   * @returns {Promise<string>}
   */
  async call(request, bytes = new Blob()) {
    await this.#started;
    this.#signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
      this.#send({ request, bytes });
    });
  }
}

/**
 * Serves one request on a worker of its own, whose memory is then given back.
 * @param {object} request
 * @param {{ bytes?: Blob, allowance?: number, signal?: AbortSignal }} options
 */
export async function ask(request, { bytes, allowance = 0, signal } = {}) {
  const done = new AbortController();
  try {
    return await new Engine(allowance, AbortSignal.any([done.signal, signal ?? done.signal])).call(request, bytes);
  } finally {
    done.abort();
  }
}
