#!/usr/bin/env node
// Times a first visit in headless Chromium, and then one worker beside the command on one thread.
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

// The page's budget gives it the tables of the command's `--memory`. Equal reads show that.
const JOBS = [
  { name: "within 20 moves", cubes: "-n 5000", flags: "--memory 16MB", link: "memory=64" },
  { name: "shortest, 15-move scrambles", cubes: "-n 100 --length 15", flags: "--optimal --memory 48MB", link: "optimal=yes&memory=110" },
];

const VISITS = 9;
const gzipped = (name) => zlib.gzipSync(fs.readFileSync(path.join(site, name))).length;
const kilobytes = (names) => `${Math.round(names.reduce((bytes, name) => bytes + gzipped(name), 0) / 1e3)} kB`;

async function main() {
  const fetched = new Set();
  const server = http.createServer(({ url }, response) => {
    const [types, name] = [{ ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" }, path.basename(url) || "index.html"];
    fetched.add(name);
    response.setHeader("content-type", types[path.extname(url)] ?? "text/html");
    response.end(fs.readFileSync(path.join(site, name)));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const url = `http://127.0.0.1:${server.address().port}/`;
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });

  // Start is pressed at once, or after the pause of one who reads the form.
  for (const pause of [0, 3000]) {
    const times = [];
    while (times.length < VISITS) {
      const page = await browser.newPage();
      await page.goto(url);
      await page.waitForTimeout(pause);
      await page.evaluate(() => addEventListener("click", (event) => (window.pressed = event.timeStamp)));
      await page.locator("#run").click();
      const time = await page.waitForFunction((fromStart) => document.querySelector(".answer") && performance.now() - (fromStart ? window.pressed : 0), pause > 0);
      times.push(await time.jsonValue());
      await page.close();
    }
    const [least, median, most] = [0, VISITS >> 1, VISITS - 1].map((nth) => (times.toSorted((a, b) => a - b)[nth] / 1000).toFixed(2));
    console.log(`first answer of a first visit, from ${pause ? "a later Start" : "opening the page"}: ${median} s (${least} to ${most})`);
  }
  console.log(`downloaded before it, in gzip: ${kilobytes([...fetched])}`);
  for (const name of fs.readdirSync(site).filter((it) => !fetched.has(it))) console.log(`when asked for, ${name}: ${kilobytes([name])}`);

  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 }));
  for (const { name, cubes, flags, link } of JOBS) {
    const list = tripole(`scramble --seed 1 ${cubes}`);
    await page.goto(`${url}#${link}`);
    await page.locator("#file").setInputFiles({ name: "cubes.txt", mimeType: "text/plain", buffer: Buffer.from(list) });
    await page.locator("#chosen").waitFor();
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
