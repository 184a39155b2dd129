// Each job gives what the command gives.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { pageTest } = require("./chromium.js");
const { folder, parsed, sample, site, tripole } = require("./server.js");

const native = (command, text, ...flags) => {
  fs.writeFileSync(path.join(folder, "cubes.txt"), text);
  return parsed(tripole(command, "cubes.txt", "--format", "jsonl", ...flags));
};

function despiteFailures(...args) {
  try {
    return tripole(...args);
  } catch ({ stdout }) {
    return stdout;
  }
}

pageTest("the sample is solved within 20 moves, by the one module", async (user) => {
  assert.match(await user.run(), /^Done: 6 cubes/);
  const records = await user.verified();
  assert.ok(records.every((record) => record.length <= 20));
  assert.deepEqual(await user.texts(".answer"), records.map((record) => record.solution));
  assert.deepEqual([...new Set(site.fetched.filter((name) => name.endsWith(".wasm")))], ["engine.wasm"]);
});

pageTest("a long list gets the command's tables, and so its solutions", async (user) => {
  const workers = await user.page.evaluate(() => Math.min(6, navigator.hardwareConcurrency));
  const cubes = tripole("scramble", "-n", String(520 * workers), "--seed", "1");
  await user.choose({ name: "cubes.txt", mimeType: "text/plain", buffer: Buffer.from(cubes) });
  await user.run();
  const [ours, theirs] = [await user.verified(), native("solve", cubes, "--memory", "16MB")];
  // Rounding orders some late stages of the search otherwise, and about one cube in a thousand gets that far.
  assert.ok(ours.filter((record, nth) => record.solution === theirs[nth].solution).length > 0.99 * theirs.length);
});

pageTest("no way to count moves leaves a random cube without a solution", async (user) => {
  for (const metric of await user.field("metric").locator("option").evaluateAll((all) => all.map((it) => it.value))) {
    await user.field("metric").selectOption(metric);
    assert.match(await user.run(), /^Done: 6 cubes in \S+\ss\.$/, metric);
    assert.equal((await user.verified())[0].metric, metric);
  }
});

pageTest("a labelled file sorts itself, and its sessions can be chosen", async (user) => {
  await user.choose(sample("cstimer-backup.txt"));
  assert.match(await user.run(), /^Done: 4 cubes/);
  assert.deepEqual((await user.verified()).map((record) => record.puzzle), ["333", "333", "333", "222"]);
  await user.job("analyze");
  await user.sees("#summary", "so it takes the 3x3x3");
  await user.page.getByLabel("small (1)").check();
  assert.match(await user.run(), /^Done: 1 cube /);
  assert.deepEqual(await user.texts(".analysis caption"), ["First face", "First layer"]);
});

pageTest("another puzzle's scrambles are not taken for 3x3x3s unasked", async (user) => {
  const minx = `${"R++ D-- ".repeat(5)}U\n`.repeat(7);
  for (const [puzzle, title] of Object.entries({ 222: "2x2x2", pyram: "Pyraminx", skewb: "Skewb", minx: "Megaminx" })) {
    await user.field("puzzle").selectOption("");
    await user.type(puzzle === "minx" ? minx : tripole("scramble", "--puzzle", puzzle, "-n", "2", "--seed", "1"));
    assert.equal(await user.run(), "Say which puzzle these scrambles are for.");
    await user.page.locator("#doubt").getByRole("button", { name: title }).click();
    assert.match(await user.run(), /^Done/);
    assert.deepEqual([...new Set(parsed(await user.download("jsonl")).map((record) => record.puzzle))], [puzzle]);
  }
  await user.field("puzzle").selectOption("");
  await user.type(`${tripole("scramble", "--seed", "1")}R' U' F U F R2 F U2 F R2 F'`);
  await user.sees("#doubt", "Line 2 looks like a 2x2x2 scramble among others");
  assert.equal(await user.text("[name=goal] [value='2x2x2']"), "2x2x2 block");
});

pageTest("an answer about the puzzle holds for those cubes alone", async (user) => {
  const answer = (name) => user.page.locator("#doubt").getByRole("button", { name }).click();
  const asked = "Say which puzzle these scrambles are for.";
  await user.type("R U F2 R' U2 F R2 U' F");
  await answer("3x3x3");
  assert.match(await user.run(), /^Done/);
  await user.page.reload();
  assert.match(await user.run(), /^Done/);
  await user.type("F U F2 R' U2 F R2 U' F");
  assert.equal(await user.run(), asked);
  await answer("2x2x2");
  assert.match(await user.run(), /^Done/);
  await user.type(tripole("scramble", "--seed", "1"));
  assert.equal(await user.run(), asked);
  await answer("3x3x3");
  await user.job("scramble");
  await user.field("puzzle").selectOption("222");
  await user.job("solve");
  assert.equal(await user.run(), asked);
});

pageTest("a puzzle's options come back with it, and one that is out of sight counts for nothing", async (user) => {
  const { page } = user;
  await user.choose(sample("cstimer-backup.txt"));
  await user.field("goal").selectOption("cross");
  await page.getByRole("checkbox", { name: "Red" }).check();
  await user.field("goal").selectOption("");
  assert.match(await user.run(), /^Done: 4 cubes/);
  await user.job("method");
  await user.field("method").selectOption("zz");
  await user.more();
  await user.field("algs").fill("Sune: R U R' U R U2 R'\nTypo: R U Q R' U R U2");
  await page.getByLabel("small (1)").check();
  await page.getByLabel("1 (3)").check();
  assert.match(await user.run(), /^Done: 3 cubes/);
  assert.equal((await user.verified())[0].method, "zz");
  assert.match(await user.text("#notes"), /your algorithms, line 2.*`Q` is not a move/is);
});

pageTest("a method's solves are shown step by step, on any puzzle", async (user) => {
  await user.job("method");
  for (const [puzzle, method] of [["333", "roux"], ["222", "first-layer > finish"]]) {
    await user.field("puzzle").selectOption(puzzle);
    await user.field("method").selectOption(method);
    await user.run();
    const steps = (await user.verified()).map((record) => record.steps);
    assert.deepEqual(steps, native("solve", await user.typed(), "--puzzle", puzzle, "--method", method).map((record) => record.steps));
    assert.deepEqual(await user.texts(".steps code"), steps.flat().map((step) => step.moves).filter(Boolean));
  }
  await user.page.getByLabel("Report").check();
  await user.page.frameLocator("#report iframe").getByText("first-layer").first().waitFor();
});

pageTest("an analysis shows each colour's length and solution, and saves the file's own columns", async (user) => {
  const backup = sample("cstimer-backup.txt");
  await user.job("analyze");
  await user.choose(backup);
  await user.run();
  const records = await user.verified();
  const red = await user.page.locator(".analysis", { hasText: "Xcross" }).first().locator("tr", { hasText: "Red" }).locator("td").allTextContents();
  assert.deepEqual(red, [String(records[0].xcross_red), records[0].xcross_red_solution]);
  const rows = (csv) => csv.trim().split("\n").map((row) => row.split(",").slice(2));
  const colours = "white,red,green,yellow,orange,blue";
  assert.deepEqual(rows(await user.download("csv")), rows(tripole("analyze", backup, "--solutions", "--colors", colours, "--format", "csv")));
  await user.page.getByLabel("Report").check();
  await user.page.frameLocator("#report iframe").getByRole("heading", { name: /cross/i }).first().waitFor();
});

pageTest("a set's best algorithms are in its rows, on any puzzle", async (user) => {
  await user.job("cases");
  for (const [puzzle, set, moves, count] of [["333", "2gll", "R,U", 84], ["222", "cll", "", 42], ["pyram", "l4e", "", 0], ["skewb", "l2l", "", 0]]) {
    await user.field("puzzle").selectOption(puzzle);
    await user.field("set").selectOption(set);
    await user.field("moves").fill(moves);
    assert.match(await user.run(), /^Done: \d+ cases in \S+\ss\.$/);
    const records = await user.verified();
    assert.equal(records.length, count || tripole("cases", set, "--puzzle", puzzle).trim().split("\n").length);
    assert.deepEqual(await user.texts(".record:first-child .answer"), records[0].solutions);
  }
  assert.match(await user.download("html"), /<article>/);
});

pageTest("a seed's scrambles are the command's, and can be analysed at once", async (user) => {
  const orders = {
    "count=40&conditions=xcross%3C%3D5": ["-n", "40", "--where", "xcross<=5"],
    "count=9&puzzle=222&conditions=first-face%3D3": ["-n", "9", "--puzzle", "222", "--where", "first-face=3"],
    "count=20&distance=1..2&unique=yes": ["-n", "20", "--distance", "1..2", "--unique"],
  };
  for (const [link, flags] of Object.entries(orders)) {
    await user.open(`#v=2&job=scramble&seed=7&${link}`);
    assert.match(await user.run(), /^Done/);
    assert.equal(await user.download("csv"), tripole("scramble", "--seed", "7", "--format", "csv", ...flags));
  }
  assert.match(await user.text("#notes"), /18 of 20 cubes at distance 1/);
  await user.open("#v=2&job=scramble&count=5");
  await user.page.getByText("Add a condition").click();
  await user.page.getByLabel("Length").selectOption("3");
  await user.run();
  await user.page.getByText("Solve or analyse these").click();
  await user.job("analyze");
  await user.run();
  assert.deepEqual((await user.verified()).map((record) => record.cross_white), [3, 3, 3, 3, 3]);
});

pageTest("spreadsheets and Parquet are read, and the Excel writer is fetched only to save", async (user) => {
  tripole("scramble", "-n", "3", "--seed", "1", "-o", "cubes.parquet");
  for (const file of [sample("workbook.xls"), sample("workbook.ods"), path.join(folder, "cubes.parquet"), sample("workbook.xlsx")]) {
    await user.choose(file);
    assert.match(await user.run(), /^Done/, file);
    const stickers = (records) => records.map((record) => record.facelets);
    assert.deepEqual(stickers(await user.verified()), stickers(parsed(despiteFailures("solve", file, "--puzzle", "all", "--format", "jsonl"))));
  }
  assert.ok(!site.fetched.includes("xlsx.wasm"));
  const records = await user.verified();
  await user.download("xlsx");
  const solutions = parsed(despiteFailures("merge", "results.xlsx", "--format", "jsonl")).map((record) => record.solution);
  assert.deepEqual(solutions, records.map((record) => record.solution));
});

pageTest("the form has every option of the command, a new one too, and names no flag", async (user) => {
  const about = fs.readFileSync(path.join(process.env.SITE, "about.js"), "utf8");
  const added = '{"name":"new_one","flag":"new-one","help":"Unlike --optimal","heading":null,"kind":"switch","choices":[],"usual":null}';
  site.overrides["about.js"] = (response) => response.setHeader("content-type", "text/javascript").end(about.replace('"solve":[', `"solve":[${added},`));
  await user.open();
  const options = new Set();
  for (const job of ["solve", "method", "analyze", "cases", "scramble"]) {
    await user.job(job);
    assert.doesNotMatch(await user.text("main"), /--[a-z]|`/);
    (await user.page.locator("[data-option]").evaluateAll((all) => all.map((it) => it.dataset.option))).forEach((it) => options.add(it));
  }
  const ofTheTerminal = /^(scramble|output|resume|force|shard|share-tables|tables|format|threads|help|facelets)$/;
  const flags = ["solve", "analyze", "scramble"].flatMap((command) => [...tripole(command, "--help").matchAll(/^ {2}(?:-\w, | {4})--([\w-]+)/gm)]);
  const names = flags.map((it) => it[1]).filter((flag) => !ofTheTerminal.test(flag)).map((flag) => flag.replace("where", "conditions").replaceAll("-", "_"));
  assert.ok(names.length > 40);
  assert.deepEqual(names.filter((name) => !options.has(name)), []);
  await user.job("solve");
  assert.equal(await user.text("[data-option=new_one]"), "New oneUnlike “Prove the shortest”");
}, {});
