// The page's end of one worker. `crates/web/src/engine/mod.rs` lists the requests.

import { keepTable, tablesAtHand } from "./tables.js";

/** @typedef {"engine" | "full" | "xlsx"} ModuleName */
/** @typedef {{ building?: number, built?: number, depth?: number, tries?: number, notice?: string }} News */
/** @typedef {{ module: WebAssembly.Module, tables: Map<string, Blob> }} Start */
/** @typedef {Start | { request: object, bytes: Blob, allowance: number }} Order */
/** @typedef {{ reply?: Uint8Array<ArrayBuffer>, failure?: string, isFatal?: boolean, news?: News, table?: { name: string, blob: Blob } }} Post */
/**
 * @typedef {object} Needs
 * @property {ModuleName} [module]
 * @property {number} [allowance] The most bytes that its tables may have. Without any, it loads none.
 * @property {(news: News) => void} [hear]
 */

/** @type {Map<ModuleName, Promise<WebAssembly.Module>>} */
const modules = new Map();

/** Fetches a module when it is first needed, and again after a failure. @param {ModuleName} name */
export function compiled(name) {
  const module = modules.get(name) ?? compile(`${name}.wasm`);
  modules.set(name, module);
  module.catch(() => modules.delete(name));
  return module;
}

/** @param {string} file */
async function compile(file) {
  // Not every static host gives the media type that streaming compilation insists on.
  const bytes = await fetch(new URL(file, import.meta.url))
    .then((response) => (response.ok ? response.arrayBuffer() : undefined))
    .catch(() => undefined);
  if (!bytes) throw new Error(`a part of this page, ${file}, could not be fetched; check your connection, and try again`);
  return WebAssembly.compile(bytes).catch(() => {
    throw new Error(`a part of this page, ${file}, cannot be run; either this browser is too old, or the server's copy is damaged`);
  });
}

export class Engine {
  #worker = new Worker(new URL("worker.js", import.meta.url));
  /** @type {{ resolve: (reply: Uint8Array<ArrayBuffer>) => void, reject: (error: unknown) => void } | undefined} */
  #waiting;
  /** Settles when the requests so far have. @type {Promise<unknown>} */
  #queue;
  /** Why it can serve no more. @type {unknown} */
  ended;

  /** @param {Needs} needs */
  constructor({ module = "engine", allowance = 0, hear = () => {} } = {}) {
    this.allowance = allowance;
    this.hear = hear;
    this.#queue = Promise.all([compiled(module), allowance > 0 ? tablesAtHand : new Map()]).then(
      ([code, tables]) => this.#send({ module: code, tables }),
      (error) => this.end(error),
    );
    this.#worker.addEventListener("message", (/** @type {MessageEvent<Post>} */ { data }) => {
      if (data.reply) this.#waiting?.resolve(data.reply);
      if (data.failure !== undefined) this.#waiting?.reject(new Error(data.failure));
      if (data.isFatal) this.end(new Error(data.failure));
      if (data.news) this.hear(data.news);
      if (data.table) keepTable(data.table.name, data.table.blob);
    });
    this.#worker.addEventListener("error", () => this.end(new Error("a part of this page, worker.js, could not be started")));
  }

  /** Ends the worker at once, whatever it is doing, and gives its memory back. @param {unknown} why */
  end(why = new Error("stopped")) {
    this.ended ??= why;
    this.#worker.terminate();
    this.#waiting?.reject(why);
  }

  /** @param {Order} order */
  #send(order) {
    this.#worker.postMessage(order);
  }

  /**
   * @param {object} request
   * @param {Blob | string} input
   * @returns {Promise<Uint8Array<ArrayBuffer>>}
   */
  bytes(request, input = "") {
    const reply = this.#queue.then(() => {
      if (this.ended) throw this.ended;
      return new Promise((resolve, reject) => {
        this.#waiting = { resolve, reject };
        this.#send({ request, bytes: new Blob([input]), allowance: this.allowance });
      });
    });
    this.#queue = reply.catch(() => {});
    return reply;
  }

  /** @param {object} request @param {Blob | string} [input] */
  async text(request, input) {
    return new TextDecoder().decode(await this.bytes(request, input));
  }

  /** @param {object} request @param {Blob | string} [input] */
  async json(request, input) {
    return JSON.parse(await this.text(request, input));
  }
}

/** @type {Engine | undefined} */
let small;

/** The one worker for small questions, which is started again if it has failed. */
export const shared = () => (small = small && !small.ended ? small : new Engine());

/**
 * Does a large piece of work on a worker of its own.
 * @template T
 * @param {Needs} needs
 * @param {(engine: Engine) => Promise<T>} work
 */
export function alone(needs, work) {
  const engine = new Engine(needs);
  return work(engine).finally(() => engine.end());
}
