// The page, used in headless Chromium from a plain static server. Run by scripts/check-pages.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const os = require("node:os");
const path = require("node:path");
const { after, afterEach, before, beforeEach, test } = require("node:test");
const { chromium } = require("playwright-core");

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "tripole-page-"));
const samples = path.join(__dirname, "../../formats/tests/inputs");
const env = { ...process.env, TRIPOLE_TABLES: path.join(folder, "tables") };
const tripole = (...args) => execFileSync(process.env.TRIPOLE, args, { cwd: folder, env, encoding: "utf8", stdio: "pipe" });
const SUPERFLIP = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

// It sends no special header, not even the module's media type, and has the page in a subfolder.
const server = http.createServer((request, response) => {
  const file = path.join(process.env.SITE, request.url.endsWith("/") ? "index.html" : path.basename(request.url));
  response.writeHead(fs.existsSync(file) ? 200 : 404, { "content-type": TYPES[path.extname(file)] ?? "application/octet-stream" });
  response.end(fs.existsSync(file) ? fs.readFileSync(file) : "");
});
let browser, context, page, url;
const complaints = [];

before(async () => {
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  url = `http://127.0.0.1:${server.address().port}/cubes/`;
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    // Chromium cannot start its sandbox as root.
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-gpu", "--disable-quic"],
  });
  context = await browser.newContext();
  context.setDefaultTimeout(180_000);
  context.on("request", (request) => request.url().replace("blob:", "").startsWith(new URL(url).origin) || complaints.push(request.url()));
});

beforeEach(async () => {
  page = await context.newPage();
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  await page.goto(url);
  await page.getByText("Ready.").waitFor();
});

afterEach(async () => {
  await page.close();
  assert.deepEqual(complaints.splice(0), []);
});

after(async () => {
  await browser?.close();
  server.close();
  fs.rmSync(folder, { recursive: true });
});

const ended = () => page.locator("#status", { hasText: /^(Done|Stopped|Nothing)/ }).textContent();

async function run() {
  await page.locator("#run").click();
  return ended();
}

// Saves a download in the folder, and returns its text.
async function download(format) {
  const [saved] = await Promise.all([page.waitForEvent("download"), page.locator(`[data-save=${format}]`).click()]);
  await saved.saveAs(path.join(folder, `results.${format}`));
  return fs.readFileSync(path.join(folder, `results.${format}`), "utf8");
}

// The page's records, after the command has replayed them on its own model.
async function verified() {
  const lines = await download("jsonl");
  tripole("verify", "results.jsonl");
  return lines.trim().split("\n").map((line) => JSON.parse(line));
}

test("the sample gets the command's solutions, and a second visit builds no table", async () => {
  assert.match(await run(), /^Done: 6 cubes/);
  fs.writeFileSync(path.join(folder, "sample.txt"), await page.locator("#text").inputValue());
  const native = tripole("solve", "sample.txt", "--memory", "16MB").trim().split("\n");
  assert.deepEqual((await verified()).map((record) => record.solution), native);
  assert.deepEqual(await page.locator(".answer").allTextContents(), native);
  await page.getByText("keeps 16 MB").waitFor();

  // One table is damaged, so that one alone is built again.
  await page.evaluate(async () => {
    const { keptTables } = await import("./tables.js");
    const name = "phase2-htm-3MB";
    const table = (await keptTables()).get(name);
    const { target } = await new Promise((opened) => (indexedDB.open("tripole").onsuccess = opened));
    const change = target.result.transaction("tables", "readwrite");
    change.objectStore("tables").put(new Blob([table.slice(0, -1), "?"]), name);
    await new Promise((done) => (change.oncomplete = done));
  });
  await page.reload();
  await page.getByText("Ready.").waitFor();
  await run();
  const notes = await page.locator("#notes li").allTextContents();
  assert.deepEqual(notes.filter((note) => note.includes("rebuilding")).map((note) => note.split(".")[0]), ["phase2-htm-3MB"]);
  assert.deepEqual(await page.locator(".answer").allTextContents(), native);
});

test("a link carries a cube and its options, and a shortest solution is proved", async () => {
  await page.locator("#text").fill("T: R U R' U' R' F R2 U' R' U' R U R' F'");
  await page.locator("[name=optimal]").selectOption("yes");
  await page.locator("#link").click();
  const link = page.url();
  await page.goto("about:blank");
  await page.goto(link);
  await page.getByText("Ready.").waitFor();
  await run();
  const [record] = await verified();
  assert.deepEqual([record.id, record.length, record.optimal], ["T", 11, true]);
});

test("a timer's file is analysed into a spreadsheet and a report", async () => {
  const backup = path.join(samples, "cstimer-backup.txt");
  await page.getByText("Analyse steps").click();
  await page.locator("#file").setInputFiles(backup);
  await page.getByText("Give a solution").click();
  assert.match(await run(), /^Done/);
  await verified();
  const lengths = (csv) => csv.trim().split("\n").map((row) => row.split(",").slice(2));
  assert.deepEqual(lengths(await download("csv")), lengths(tripole("analyze", backup, "--solutions", "--format", "csv")));
  await page.locator(".tabs").getByText("Report").click();
  await page.frameLocator("#report").getByText("xcross").first().waitFor();
});

test("an algorithm set becomes a sheet", async () => {
  await page.getByText("Algorithm set").click();
  await page.locator("[name=set]").selectOption("2gll");
  await page.locator("[name=set-moves]").fill("R,U");
  assert.match(await run(), /^Done: 84 cases/);
  assert.ok((await verified()).every((record) => record.status === "solved" && record.cost > 0));
  assert.equal((await download("html")).match(/<article>/g).length, 84);
});

test("a cube is painted and solved by keyboard alone, at a phone's width", async () => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.locator("#paint").press("Enter");
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  // To the brushes, back round to gray, into the net, and one sticker to the right.
  await press("Tab", "Tab", "ArrowLeft", "Tab", "ArrowRight", "Enter");
  assert.match(await page.locator("#text").inputValue(), /^UXUUUUUUU RRRRRRRRR /);
  await press("Tab", "Enter");
  assert.match(await ended(), /^Done: 1 cube /);
  assert.equal(await page.locator(".answer").textContent(), "No move is needed.");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("Stop ends a search, and the results so far stay", async () => {
  await page.locator("#text").fill(`R U\n${SUPERFLIP}\n`);
  await page.locator("[name=optimal]").selectOption("yes");
  await page.locator("#run").click();
  await page.locator(".answer").first().waitFor();
  await page.getByRole("button", { name: "Stop" }).click();
  assert.equal(await ended(), "Stopped after 1 of 2 cubes.");
  assert.match(await download("html"), /unfinished: this page covers 1 of 2 cubes/);
  assert.equal((await verified()).length, 1);
});

test("a long list scrolls to its end with few elements", async () => {
  const buffer = Buffer.from("R U F\n".repeat(99_999) + "<b>x</b> Q\n");
  await page.locator("#file").setInputFiles({ name: "long.txt", mimeType: "text/plain", buffer });
  assert.match(await run(), /^Done: 100,000 cubes/);
  await page.locator("#records").press("End");
  const last = page.locator(".record", { hasText: "100,000" });
  assert.equal(await last.locator(".input").textContent(), "<b>x</b> Q");
  assert.ok((await page.locator(".record").count()) < 20);
});

test("what cannot be done gets a plain message", async () => {
  const failure = page.locator("#failure");
  await page.locator("[name=moves]").fill("R,Q");
  assert.equal(await run(), "Nothing was solved.");
  assert.match(await failure.textContent(), /`Q` is not a move/);
  await page.locator("[name=moves]").fill("");
  await page.locator("#file").setInputFiles({ name: "photo.png", mimeType: "image/png", buffer: Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\r", "latin1") });
  await run();
  assert.match(await failure.textContent(), /^Error: photo\.png: /);

  await page.locator("#unchoose").click();
  await page.locator("[name=memory] option:checked").evaluate((option) => (option.value = "1"));
  await page.locator("#text").fill("R Q\nR U\n");
  assert.equal(await run(), "Stopped after 1 of 2 cubes.");
  assert.match(await failure.textContent(), /refused 7 MB of memory for a table; try another setting/);
});
