// A worker: one instance of the module, and the calls that it imports as `host`.

"use strict";

/** @import { Order, Post } from "./engine.js" */

const [encoder, decoder, files] = [new TextEncoder(), new TextDecoder(), new FileReaderSync()];
/** @param {Post} message */
const post = (message) => postMessage(message);

/** @type {WebAssembly.Instance | undefined} */
let instance;
let allowance = 0;
/** The tables that are kept, by name. A blob stays on disk until it is read. @type {Map<string, Blob>} */
let tables = new Map();
/** @type {Blob | undefined} */
let opened;
/** @type {Blob[]} */
let written = [];
/** The request in hand and its bytes. @type {Uint8Array[]} */
let parts = [];

/** Addresses come as signed numbers. @param {number} address @param {number} length */
function view(address, length) {
  const memory = /** @type {WebAssembly.Memory} */ (instance?.exports.memory);
  return new Uint8Array(memory.buffer, address >>> 0, length >>> 0);
}

/** @type {Record<string, (...args: number[]) => number | void>} */
const host = {
  now: () => performance.now(),
  allowance: () => allowance,
  take: (part, into) => view(into, parts[part].length).set(parts[part]),
  give(kind, address, length) {
    const bytes = view(address, length).slice();
    if (kind === 0) post({ reply: bytes });
    else post(kind === 1 ? { failure: decoder.decode(bytes) } : { news: JSON.parse(decoder.decode(bytes)) });
  },
  open_table(name, length) {
    opened = tables.get(decoder.decode(view(name, length)));
    return opened?.size ?? -1;
  },
  read_table(offset, into, length) {
    try {
      const bytes = files.readAsArrayBuffer(opened?.slice(offset, offset + length) ?? new Blob());
      view(into, bytes.byteLength).set(new Uint8Array(bytes));
      return bytes.byteLength;
    } catch {
      // The browser has dropped it. It then counts as truncated, and is built again.
      return 0;
    }
  },
  write_table: (bytes, length) => void written.push(new Blob([view(bytes, length)])),
  keep_table(address, length) {
    const [name, blob] = [decoder.decode(view(address, length)), new Blob(written.splice(0))];
    tables.set(name, blob);
    post({ table: { name, blob } });
  },
};

/**
 * The spreadsheet libraries link a script of their own. All that they call of it is the clock, to date a file.
 * @param {WebAssembly.Module} module
 */
function ofLibraries(module) {
  const refuse = () => {
    throw new Error("the module called an import that the page does not have");
  };
  const imports = new Proxy({}, { get: (_, name) => (String(name).startsWith("__wbg_now_") ? Date.now : refuse) });
  return Object.fromEntries(WebAssembly.Module.imports(module).map((it) => [it.module, imports]));
}

addEventListener("message", (/** @type {MessageEvent<Order>} */ { data }) => {
  try {
    if ("module" in data) {
      ({ tables } = data);
      instance = new WebAssembly.Instance(data.module, { ...ofLibraries(data.module), host });
      return;
    }
    ({ allowance } = data);
    parts = [encoder.encode(JSON.stringify(data.request)), new Uint8Array(files.readAsArrayBuffer(data.bytes))];
    const call = /** @type {Function} */ (instance?.exports.call);
    call(parts[0].length, parts[1].length);
    parts = [];
  } catch (error) {
    // A panic has told its cause already. What else traps the module is an allocation that failed.
    const isOutOfMemory = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    post({ failure: isOutOfMemory ? "the browser ran out of memory" : `the work could not go on: ${error}`, isFatal: true });
  }
});
