// What the page says and does when its browser or its server falls short.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { pageTest } = require("./chromium.js");
const { folder, site } = require("./server.js");

const asText = (name) => (response) => response.setHeader("content-type", "text/plain").end(fs.readFileSync(path.join(process.env.SITE, name)));
const missing = (response) => response.writeHead(404).end();

pageTest("tables are kept, and a damaged one is built again", async (user) => {
  const stored = (damage) =>
    user.page.evaluate(async (isToDamage) => {
      const { target } = await new Promise((opened) => (indexedDB.open("tripole").onsuccess = opened));
      const tables = target.result.transaction("tables", "readwrite").objectStore("tables");
      const table = (await new Promise((got) => (tables.get("phase1-htm-1MB").onsuccess = got))).target.result;
      if (isToDamage) await new Promise((put) => (tables.put(new Blob([table.slice(0, -1), "?"]), "phase1-htm-1MB").transaction.oncomplete = put));
      return table.slice(-8).text();
    }, damage);
  await user.open();
  await user.run();
  const answers = await user.texts(".answer");
  await user.sees("#kept", "keeps 2 MB");
  const end = await stored(true);
  await user.page.reload();
  await user.run();
  assert.deepEqual([await user.texts(".answer"), await stored(false)], [answers, end]);
}, {});

const STORAGE = {
  "is refused": () => (IDBFactory.prototype.open = () => undefined.refused),
  "never answers": () => (IDBFactory.prototype.open = () => new EventTarget()),
  "is full": () => {
    IDBObjectStore.prototype.put = function () {
      queueMicrotask(() => this.transaction.error || this.transaction.abort());
    };
    addEventListener("error", (event) => event.error?.name === "InvalidStateError" && event.preventDefault());
  },
};
for (const [fault, script] of Object.entries(STORAGE)) {
  pageTest(`the page works when storage ${fault}, and claims to keep nothing`, async (user) => {
    await user.page.addInitScript(script);
    await user.open("#puzzle=222&cubes=R");
    assert.match(await user.run(), /^Done: 1 cube /);
    await user.sees("#notes", "This browser is not storing these results");
    assert.ok(await user.page.locator("#kept").isHidden());
    await user.type("U");
    await user.run();
    await user.page.locator("#earlier summary").click();
    await user.page.getByRole("button", { name: "Open" }).last().click();
    await user.sees(".answer", "R'");
  }, {});
}

pageTest("scripts that cannot load are named as the cause", async (user) => {
  for (const [name, answer] of [["main.js", asText("main.js")], ["painter.js", missing]]) {
    site.overrides = { [name]: answer };
    await user.page.goto(site.url);
    await user.sees("#loading", "The page's scripts did not load");
  }
  await user.page.goto(pathToFileURL(path.join(process.env.SITE, "index.html")).href);
  await user.sees("#loading", "must come from a web server");
}, {});

pageTest("a missing or damaged module is named, and fetched again", async (user) => {
  for (const [name, answer, message] of [["worker.js", missing, /worker\.js, could not be started/], ["engine.wasm", asText("index.html"), /engine\.wasm, cannot be run/], ["engine.wasm", missing, /engine\.wasm, could not be fetched/]]) {
    site.overrides = { [name]: answer };
    await user.page.goto("about:blank");
    await user.open("#puzzle=222&cubes=R");
    assert.match(await user.run(), message);
  }
  site.overrides = { "xlsx.wasm": missing };
  assert.match(await user.run(), /^Done/);
  await user.page.locator("[data-save=xlsx]").click();
  await user.sees("#failure", "xlsx.wasm, could not be fetched");
}, {});

pageTest("a dropped folder gets a plain message, and a dropped file is taken", async (user) => {
  const session = await user.page.context().newCDPSession(user.page);
  const drop = async (file) => {
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data: { items: [], files: [file], dragOperationsMask: 1 } });
    }
  };
  await drop(folder);
  await user.sees("#failure", "if it is a folder, choose a file in it");
  fs.writeFileSync(path.join(folder, "dropped.txt"), "R U\n");
  await drop(path.join(folder, "dropped.txt"));
  await user.sees("#summary", "1 cube of the 3x3x3");
});

pageTest("it uses nothing that is newer than the browsers that the manual names", async (user) => {
  await user.page.addInitScript(() => {
    for (const [owner, name] of [[AbortSignal, "any"], [Promise, "withResolvers"], [Object, "groupBy"], [Map, "groupBy"], [Set.prototype, "union"], [Array, "fromAsync"], [URL, "canParse"], [Blob.prototype, "bytes"]]) {
      delete owner[name];
    }
  });
  await user.open("#puzzle=222&cubes=R");
  assert.match(await user.run(), /^Done/);
  assert.match(await user.download("csv"), /R'/);
  // Firefox 115 has neither of these, and passes over them in silence.
  const sources = fs.readdirSync(process.env.SITE).filter((name) => /\.(js|css)$/.test(name));
  assert.deepEqual(sources.filter((name) => /:has\(|\.aria[A-Z]/.test(fs.readFileSync(path.join(process.env.SITE, name), "utf8"))), []);
}, {});
