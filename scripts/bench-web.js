#!/usr/bin/env node
// Times the page on one worker, in headless Chromium, beside the command on one thread.
//
// Usage: NODE_PATH=target/node/node_modules scripts/bench-web.js SITE PATH/TO/tripole
//
// scripts/check-pages installs that folder. Chromium is $CHROMIUM, or else /usr/bin/chromium.

const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const zlib = require("node:zlib");
const { chromium } = require("playwright-core");

const [site, binary] = process.argv.slice(2);
const tripole = (args, input) => spawnSync(binary, args.split(" "), { input, encoding: "utf8", maxBuffer: 1e9 }).stdout;
const records = (lines) => lines.trim().split("\n").map((line) => JSON.parse(line));
const sum = (all, field) => all.reduce((total, record) => total + record[field], 0);

// The page's budget gives it the tables of the command's `--memory`.
const JOBS = [
  { name: "within 20 moves", cubes: "-n 5000", flags: "--memory 16MB", optimal: "", memory: "64" },
  { name: "shortest, 15-move scrambles", cubes: "-n 100 --length 15", flags: "--optimal --memory 48MB", optimal: "yes", memory: "256" },
];

async function main() {
  const files = fs.readdirSync(site).map((name) => fs.readFileSync(path.join(site, name)));
  console.log(`download in gzip: ${Math.round(files.reduce((bytes, file) => bytes + zlib.gzipSync(file).length, 0) / 1e3)} kB`);
  const server = http.createServer(({ url }, response) => {
    const types = { ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };
    response.setHeader("content-type", types[path.extname(url)] ?? "text/html");
    response.end(fs.readFileSync(path.join(site, path.basename(url) || "index.html")));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 }));

  const opened = performance.now();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await page.locator("#run").click();
  await page.waitForFunction(() => document.querySelector(".answer"));
  console.log(`from opening the page to the first answer: ${((performance.now() - opened) / 1000).toFixed(2)} s`);
  await page.getByText(/^Done/).waitFor();

  for (const { name, cubes, flags, optimal, memory } of JOBS) {
    const list = tripole(`scramble --seed 1 ${cubes}`);
    await page.locator("#file").setInputFiles({ name: "cubes.txt", mimeType: "text/plain", buffer: Buffer.from(list) });
    await page.locator("[name=optimal]").selectOption(optimal);
    await page.locator("[name=memory]").selectOption(memory);
    // The first run builds the tables.
    for (let run = 0; run < 2; run++) {
      await page.locator("#run").click();
      await page.getByText(/^Done/).waitFor();
    }
    const [saved] = await Promise.all([page.waitForEvent("download"), page.locator("[data-save=jsonl]").click()]);
    const web = records(fs.readFileSync(await saved.path(), "utf8"));
    const native = records(tripole(`solve -j 1 --format jsonl ${flags}`, list));
    const figures = (all) => `${((1e3 * sum(all, "seconds")) / all.length).toFixed(3)} ms and ${Math.round(sum(all, "nodes") / all.length)} reads a cube`;
    const share = Math.round((100 * sum(native, "seconds")) / sum(web, "seconds"));
    console.log(`${name}: the page ${figures(web)}; the command ${figures(native)}; ${share}% of its speed`);
  }
  await browser.close();
  server.close();
}

main();
