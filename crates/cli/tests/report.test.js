// The page of `tripole report`, used in headless Chromium. Run by scripts/check-pages.

const assert = require("node:assert/strict");
const { execFileSync, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, afterEach, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "tripole-report-"));
const url = pathToFileURL(path.join(folder, "report.html")).href;
const tripole = (...args) => execFileSync(process.env.TRIPOLE, args, { cwd: folder, encoding: "utf8" });
let browser, page;
const complaints = [];

before(async () => {
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    // Chromium cannot start its sandbox as root.
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-gpu", "--disable-quic"],
  });
  // The page may not fail, warn or fetch anything.
  page = await browser.newPage({ offline: true });
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => complaints.push(message.text()));
  page.on("request", (request) => request.url() === url || complaints.push(request.url()));
});

afterEach(() => assert.deepEqual(complaints.splice(0), []));

after(async () => {
  await browser?.close();
  fs.rmSync(folder, { recursive: true });
});

// Opens the report on `records`.
async function report(records) {
  const lines = records.map((record, i) => JSON.stringify({ index: i + 1, ...record }) + "\n");
  fs.writeFileSync(path.join(folder, "results.jsonl"), lines.join(""));
  tripole("report", "results.jsonl", "--output", "report.html");
  await page.goto(url);
}

function facelets(scramble) {
  const rows = tripole("show", scramble).trimEnd().split("\n").map((row) => row.replaceAll(" ", ""));
  const face = (top, left) => rows.slice(top, top + 3).map((row) => row.slice(left, left + 3)).join("");
  return face(0, 0) + face(3, 6) + face(3, 3) + face(6, 0) + face(3, 0) + face(3, 9);
}

const solved = (fields) => ({ status: "solved", solution: "", length: 0, metric: "htm", optimal: true, ...fields });
const texts = (selector) => page.locator(selector).allTextContents();
const column = (section, nth) => page.locator(`#${section} tr.row td:nth-child(${nth})`).allTextContents();
const figure = (name) => page.locator(`#summary dt:text-is("${name}") + dd`).textContent();

// Checks that the open row shows the cube that `tripole show` draws for `scramble`.
async function assertShows(scramble, scheme = "white-top") {
  tripole("show", scramble, "--scheme", scheme, "--output", "net.svg");
  const fills = (svg) => [...svg.matchAll(/fill="(#\w+)"/g)].map((match) => match[1]);
  const expected = fills(fs.readFileSync(path.join(folder, "net.svg"), "utf8"));
  assert.equal(expected.length, 60);
  assert.deepEqual(fills(await page.locator(".viewer svg").innerHTML()), expected);
}

test("the summary, the charts and the tables count the whole file", async () => {
  await report([
    solved({ length: 17, seconds: 2, nodes: 1000 }),
    solved({ length: 18, seconds: 4 }),
    solved({ length: 18, seconds: 8 }),
    solved({ length: 3, seconds: 0 }),
    { status: "invalid", error: "column 3: `Q` is not a move" },
    { status: "invalid", error: "column 9: `Q` is not a move" },
    { status: "timeout", seconds: 1 },
  ]);
  const figures = ["Cubes", "Solved", "Failed", "Mean length", "Search time"].map((name) => figure(name));
  assert.deepEqual(await Promise.all(figures), ["7", "4", "3", "14.00", "15 s"]);
  assert.deepEqual(await page.locator("rect.ours title").allTextContents(), [
    "3 htm: 1 cube, 25%",
    "17 htm: 1 cube, 25%",
    "18 htm: 2 cubes, 50%",
  ]);
  assert.equal(await page.locator("rect.random").count(), 8);
  assert.equal(await page.locator(".chart g title").last().textContent(), "18 htm: median 6 s, from 4 s to 8 s");
  assert.deepEqual(await column("hardest", 1), ["3", "2", "1", "4"]);
  assert.deepEqual(await column("easiest", 1), ["4", "1", "2", "3"]);
  assert.deepEqual(await column("failures", 1), ["5", "6", "7"]);
  const commonest = page.locator("#failures tbody tr").first().locator("td");
  assert.deepEqual(await commonest.allTextContents(), ["2", "invalid", "`Q` is not a move"]);
});

test("only optimal htm solutions of whole cubes are set beside random cubes", async () => {
  for (const fields of [{ optimal: false }, { metric: "qtm" }, { goal: "cross" }, { moves: "U,R" }, { auf: true }, { facelets: "X".repeat(54) }]) {
    await report([solved(fields)]);
    assert.deepEqual([await page.locator("rect.ours").count(), await page.locator("rect.random").count()], [1, 0]);
  }
});

test("a row opens and steps through its solution by button, key and move", async () => {
  await report([solved({ facelets: facelets("R U2 F'"), solution: "F U2 R'", length: 3 })]);
  await page.locator("#hardest tr.row").click();
  await assertShows("R U2 F'");
  await page.getByText("Next").click();
  await assertShows("R U2");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await assertShows("");
  await page.getByText("Back").click();
  await assertShows("R");
  await page.locator(".steps button").first().click();
  assert.equal(await page.locator("output").textContent(), "Step 1 of 3");
  await page.locator("#hardest tr.row").click();
  assert.equal(await page.locator(".viewer").count(), 0);
});

test("any of a record's solutions can be played, with wide, slice and free turns", async () => {
  const scramble = "M r U'";
  const solutions = ["U r' M'", "(U) R' x2"];
  await report([solved({ facelets: facelets(scramble), solution: solutions[0], solutions })]);
  await page.locator("#results tr.row").click();
  await page.locator(".steps button").nth(1).click();
  // r' brings the top centre to the front, and the colours go with it.
  await assertShows("M", "BRWGOY");
  await page.locator("select").selectOption(solutions[1]);
  assert.deepEqual(await page.locator(".steps button").allTextContents(), ["(U)", "R'", "x2"]);
  await page.getByText("End", { exact: true }).click();
  await assertShows("", "YRBWOG");
});

test("each small puzzle is drawn on its own net, and its solution leaves every face one colour", async () => {
  for (const [puzzle, faces, perFace] of [["222", 6, 4], ["pyram", 4, 9], ["skewb", 6, 5]]) {
    const scramble = puzzle === "pyram" ? "R U' l" : "R U' L";
    await report([JSON.parse(tripole("solve", "--puzzle", puzzle, "-s", scramble, "--format", "jsonl", "--tables", "."))]);
    await page.locator("#results tr.row").click();
    const plainFaces = async () => {
      const fills = await page.locator(".viewer polygon").evaluateAll((all) => all.map((it) => it.getAttribute("fill")));
      const face = (n) => new Set(fills.slice(faces + n * perFace, faces + (n + 1) * perFace));
      return Array.from({ length: faces }, (_, n) => face(n)).filter((colours) => colours.size === 1).length;
    };
    assert.ok((await plainFaces()) < faces);
    await page.getByText("End", { exact: true }).click();
    assert.equal(await plainFaces(), faces);
  }
});

test("the user's text stays text", async () => {
  const text = `</script><!--<b id="made">&amp; {{data}} $& \u2028 ”`;
  const fields = { id: text, input: text, source: text, goal: text, metric: text, facelets: text };
  await report([solved({ ...fields, solution: text }), { ...fields, status: text, error: text }]);
  for (const row of await page.locator("#results tr.row").all()) await row.click();
  assert.deepEqual(await column("results", 2), [text, text]);
  assert.deepEqual(await column("results", 3), [text, text]);
  assert.equal(await page.locator(".facts .bad").last().textContent(), text);
  assert.equal(await page.locator("#made").count(), 0);
});

test("a large file gives a small page that still counts every cube", async () => {
  const common = { facelets: facelets("R U"), input: "R U", solution: "U' R'", length: 2 };
  const failure = (i) => ({ status: "invalid", input: `Q${i}`, error: `Q${i} is not a move` });
  const records = Array.from({ length: 40_000 }, (_, i) => (i % 2 ? solved({ ...common, seconds: i }) : failure(i)));
  await report(records);
  assert.ok(fs.statSync(path.join(folder, "report.html")).size < 2_200_000);
  assert.equal(await figure("Cubes"), "40,000");
  assert.equal((await column("hardest", 1))[0], "40000");
  await page.locator("#results .more").click();
  assert.equal(await page.locator("#results tr.row").count(), 100);
  await page.locator("input").fill("Q1234");
  assert.deepEqual(await column("results", 1), ["1235"]);
});

// Opens the report on a real run of `solve`, of which the first `kept` records are left.
async function reportOfRun(args, kept) {
  tripole("solve", ...args, "--force", "--output", "run.jsonl");
  const results = path.join(folder, "run.jsonl");
  fs.writeFileSync(results, fs.readFileSync(results, "utf8").split("\n").slice(0, kept).join("\n") + "\n");
  tripole("report", "run.jsonl", "--output", "report.html");
  await page.goto(url);
}

test("an interrupted run says what it covers, and a restricted one under which flags", async () => {
  fs.writeFileSync(path.join(folder, "cubes.txt"), "R U\nU2\nR\nR2 U\n");
  await reportOfRun([path.join(folder, "cubes.txt"), "--moves", "R,U", "--slack", "9"], 1);
  assert.match(await page.locator("#coverage").textContent(), /covers 1 of 4 cubes \(25%\)/);
  assert.match(await page.locator("#flags").textContent(), /--moves U,R --slack 9/);
  assert.match(await page.locator("#summary").textContent(), /100% of solved with --moves U,R/);
  assert.equal(await page.locator("rect.random").count(), 0);
  assert.equal((await page.content()).includes(folder), false);
  await page.locator("input").fill("nothing like it");
  assert.equal(await page.locator("#results [role=status]").textContent(), "No listed result matches.");
});

test("the goal's stickers are marked, and follow the moves", async () => {
  await reportOfRun(["-s", "D F R B L U2", "--goal", "cross", "--any-orientation", "--metric", "stm", "--slack", "1"], 1);
  assert.equal(await page.locator("#coverage").isVisible(), false);
  assert.match(await page.locator("#results .badge").textContent(), /^\+\d+ more$/);
  await page.locator("#results tr.row").press("Enter");
  await page.keyboard.press("End");
  const colours = await page.locator(".viewer rect").evaluateAll((squares) =>
    squares.slice(-54).map((square) => (square.classList.contains("faint") ? null : square.getAttribute("fill"))),
  );
  assert.equal(colours.filter(Boolean).length, 6 + 8);
  colours.forEach((colour, i) => assert.equal(colour ?? colours[i - (i % 9) + 4], colours[i - (i % 9) + 4]));
  await page.keyboard.press("Escape");
  assert.equal(await page.evaluate(() => document.activeElement.className), "row");
});

test("nothing is cut off or too small to read on a phone", async () => {
  const solution = "R U2 F' D B2 L' ".repeat(5).trim();
  await page.setViewportSize({ width: 360, height: 740 });
  await report([solved({ input: solution, solution, length: 30, facelets: facelets("R") }), { status: "none", line: 7 }]);
  await page.locator("#results tr.row").first().click();
  const overflowing = (nodes) => nodes.filter((node) => node.scrollWidth > node.clientWidth).length;
  assert.equal(await page.locator("html, section, td").evaluateAll(overflowing), 0);
  assert.ok((await page.getByText("Copy").boundingBox()).height < 40);
  assert.ok((await page.locator(".chart text").first().boundingBox()).height >= 11);
  await page.setViewportSize({ width: 1280, height: 720 });
});

test("the puzzles of a mixed batch are named, filtered and not pooled", async () => {
  fs.writeFileSync(path.join(folder, "mixed.tsv"), "event\tscramble\n" + "333\tR U F D\n".repeat(12) + "222\tR U\nskewb\tR\n");
  await reportOfRun(["mixed.tsv", "--puzzle", "all"], 14);
  assert.deepEqual([await figure("Mean length: 3x3x3"), await figure("Mean length: 2x2x2")], ["4.00", "2.00"]);
  assert.ok((await texts("#charts h2")).includes("Lengths: Skewb"));
  assert.deepEqual((await column("hardest", 2)).slice(-3), ["3x3x3", "2x2x2", "Skewb"]);
  await page.getByLabel("Puzzle").selectOption("2x2x2");
  assert.deepEqual(await column("results", 1), ["13"]);
});

test("a number is found however it is typed", async () => {
  await report(Array.from({ length: 1000 }, () => solved({ input: "R" })));
  for (const [typed, index] of [["#500", "500"], ["500 ", "500"], ["1,000", "1000"]]) {
    await page.locator("input").fill(typed);
    assert.deepEqual(await column("results", 1), [index]);
  }
});

test("proofs of no solution, costs and incomplete lists are shown as what they are", async () => {
  const list = { solution: "R", solutions: ["R", "L"], cost: 1.5, costs: [1.5, 4], cost_model: "robot.json", complete: false };
  await report([solved(list), { status: "none", lower_bound: 6 }]);
  assert.deepEqual(await Promise.all(["Failed", "Ruled out", "Incomplete lists"].map((name) => figure(name))), ["0", "1", "1"]);
  assert.deepEqual([await texts('#results [data-label="Cost"]'), await texts("#results .bad")], [["1.5", ""], []]);
  assert.deepEqual(await texts("#results .badge"), ["+1 more", "incomplete"]);
  assert.match(await page.locator("#summary").textContent(), /100% of solved with --cost robot.json/);
  assert.match(await page.locator("#coverage").textContent(), /not known how much of the job/);
});

test("an empty file gives an empty report", async () => {
  await report([]);
  assert.equal(await figure("Cubes"), "0");
  assert.equal(await page.locator("#hardest").isVisible(), false);
});

test("an analysis shows each colour's lengths, the saving, the times and the extremes", async () => {
  const rows = ["time,penalty,scramble", "10,,U", "12,,U R", "14,,R U", "99,DNF,U F", "20,,R Q"];
  fs.writeFileSync(path.join(folder, "solves.csv"), rows.join("\n"));
  const analysis = ["analyze", "solves.csv", "--steps", "cross", "--colors", "white,yellow", "-o", "a.csv", "--force"];
  assert.throws(() => tripole(...analysis), { status: 1 });
  tripole("report", "a.csv", "--output", "report.html");
  await page.goto(url);

  assert.equal(await figure("cross"), "0.75");
  assert.equal(await figure("Failed"), "1");
  assert.match((await texts("#failures tr.row"))[0], /solves.csv:6R Q.*`Q` is not a move/);
  assert.deepEqual(await texts("#neutrality td"), ["1.25 ", "0.75 −0.50"]);
  assert.deepEqual(await texts(".shares tbody tr:nth-child(2) td"), ["0.75", "25", "75", ""]);
  await page.locator(".step select").selectOption("yellow");
  assert.match((await texts(".step .chart g title"))[1], /^1 htm: median 1(2\.9|3\.0)\d s in 2 solves$/);

  // The file has no solutions, so the report has found this one.
  await page.locator(".parts:last-child > div:last-child summary").first().click();
  await assertShows("U R");
  await page.locator(".viewer .steps button").last().click();
  await assertShows("U");
});

// Opens the report on an analysis of `file`.
async function reportOfAnalysis(file, flags, reportFlags = []) {
  spawnSync(process.env.TRIPOLE, ["analyze", file, ...flags, "-o", "a.jsonl", "--force"], { cwd: folder });
  spawnSync(process.env.TRIPOLE, ["report", "a.jsonl", "-o", "report.html", ...reportFlags], { cwd: folder });
  await page.goto(url);
}

const backup = path.join(__dirname, "released/2cae1d6/backup.txt");

test("an analysis has a menu of events and drills, and names each solve and its colours", async () => {
  await reportOfAnalysis(backup, ["--steps", "cross"], ["--scheme", "yellow-top"]);
  assert.deepEqual(await texts("#groups option"), ["3x3x3 (333): 2 cubes", "One-handed (333oh): 1 cube", "Drill (ll): 1 cube"]);
  assert.equal(await figure("cross"), "5.00");
  assert.match((await texts(".extreme .chips .note"))[0], /Main · 2025-03-01 10:0\d:00 UTC/);
  const swatch = page.locator(".shares tr", { hasText: "white" }).locator(".swatch");
  const style = await swatch.evaluate((node) => [getComputedStyle(node).backgroundColor, getComputedStyle(node).printColorAdjust]);
  assert.deepEqual(style, ["rgb(255, 255, 255)", "exact"]);
  await page.getByLabel("Figures for").selectOption({ index: 2 });
  assert.equal(await figure("cross"), "0.00");
});

test("the viewer of an analysis marks the pieces of its step, wherever they end", async () => {
  for (const [step, stickers] of [["cross", 8], ["xxcross", 8 + 10], ["roux-block", 12]]) {
    await reportOfAnalysis(backup, ["--steps", step, "--solutions"]);
    for (const extreme of await page.locator(".extreme").all()) {
      await extreme.locator("summary").click();
      await extreme.getByText("End", { exact: true }).click();
      const faces = await extreme.locator(".viewer rect").evaluateAll((squares) =>
        [0, 1, 2, 3, 4, 5].map((face) =>
          squares.slice(6 + 9 * face, 15 + 9 * face).filter((it, n) => n !== 4 && !it.classList.contains("faint")).map((it) => it.getAttribute("fill")),
        ),
      );
      assert.equal(faces.flat().length, stickers, step);
      assert.ok(faces.every((fills) => new Set(fills).size <= 1), step);
    }
  }
});

test("an analysis whose moves miss some colours still has its figures", async () => {
  fs.writeFileSync(path.join(folder, "few.txt"), "R U F\nD\n");
  await reportOfAnalysis("few.txt", ["--steps", "cross,f2l", "--moves", "U,F", "--colors", "white,yellow"]);
  assert.equal(await figure("Out of reach"), "2");
  assert.equal((await texts(".shares thead th")).at(-1), "never");
  assert.deepEqual(await texts(".step h2"), ["cross", "f2l"]);
});

// Opens the sheet of a set's cases, with algorithms that are only there to be shown.
async function sheet(change = () => ({}), set = "pll") {
  const cases = tripole("cases", set, "--format", "jsonl").trimEnd().split("\n").map((line) => JSON.parse(line));
  const solutions = (place) => ["(U) R U R' F", place === 2 ? "Rw U2 R' D" : "R2 D", "L", "B", "F", "M2 U"];
  await report(cases.map((one, place) => ({ ...one, status: "solved", metric: "htm", solutions: solutions(place), ...change(place) })));
}

const shownCases = () => page.locator("article:visible h3").allTextContents();

test("a set of cases becomes a sheet, with each case drawn in its group", async () => {
  await sheet();
  assert.deepEqual(await page.locator("h2").allTextContents(), ["Adjacent swap", "Diagonal swap", "Edges only"]);
  assert.equal(await page.locator("article svg rect").count(), 21 * 21);
  assert.equal(await page.locator("article", { hasText: "PLL H" }).locator(".chance").textContent(), "1 in 72");
  assert.equal(await page.locator("article").first().locator("li:visible").count(), 5);
});

test("the sheet is searched by name, by group and by moves", async () => {
  await sheet();
  for (const [query, expected] of [
    ["T", ["PLL T"]],
    ["edges z", ["PLL Z"]],
    ["pll n", ["PLL Na", "PLL Nb"]],
    ["r U2 R’", ["PLL E"]],
    ["R U2 R'", []],
    ["T perm", ["PLL T"]],
    ["ua-perm", ["PLL Ua"]],
    ["rU2R'", ["PLL E"]],
  ]) {
    await page.getByRole("searchbox").fill(query);
    assert.deepEqual(await shownCases(), expected, query);
  }
  await page.getByRole("searchbox").fill("");
  await page.getByLabel("Group").selectOption("Edges only");
  assert.equal((await shownCases()).length, 4);
});

test("the sheet knows the Sune, and shows a new search from its start", async () => {
  await sheet(undefined, "oll");
  await page.getByRole("searchbox").fill("Sune");
  assert.deepEqual(await shownCases(), ["OLL 27"]);
  await page.getByRole("searchbox").fill("");
  await page.evaluate(() => scrollTo(0, 2000));
  await page.keyboard.type("OLL");
  assert.ok(await page.locator("article").first().evaluate((node) => node.getBoundingClientRect().top > 0));
});

test("after Back, the sheet's controls and its list agree", async () => {
  await sheet();
  await page.getByRole("searchbox").fill("T");
  await page.goto("about:blank");
  await page.goBack();
  assert.equal((await shownCases()).length, (await page.getByRole("searchbox").inputValue()) === "T" ? 1 : 21);
});

test("the sheet labels costs, marks incomplete lists and counts what it does not show", async () => {
  await sheet((place) => (place === 0 ? { complete: false, cost: 2, costs: [2, 3, 4, 5, 6, 7] } : {}));
  const first = page.locator("article").first();
  assert.equal(await first.locator("li span").first().textContent(), "cost 2.0");
  assert.equal(await page.locator("article:has(.incomplete)").count(), 1);
  assert.match(await page.locator("header").textContent(), /1 with an incomplete list/);
  assert.equal(await first.locator(".more").textContent(), "1 more in the result file");
  await page.getByLabel("Algorithms for each case").selectOption("10");
  assert.equal(await first.locator(".more").isVisible(), false);
});

test("the sheet of an interrupted run gives its flags and its share", async () => {
  fs.writeFileSync(path.join(folder, "pll.txt"), tripole("cases", "pll"));
  await reportOfRun(["pll.txt", "--auf", "--goal", "oll"], 7);
  assert.match(await page.locator("#coverage").textContent(), /unfinished: this page covers 7 of 21 cases/);
  assert.match(await page.locator("#flags").textContent(), /--auf --goal oll/);
});

test("an algorithm is copied from the sheet", async () => {
  await sheet();
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("button", { name: "Copy" }).first().click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "(U) R U R' F");
});

test("users' text stays text on the sheet", async () => {
  const text = '</h3><img src=x onerror="alert(1)">{{groups}}&amp;';
  await sheet((place) => (place === 0 ? { id: text, group: text, solutions: [text] } : {}));
  for (const part of ["h2", "h3", "code"]) assert.equal(await page.locator(part).first().textContent(), text);
  assert.equal(await page.locator("img").count(), 0);
});

test("the sheet searches another puzzle by its own moves and nicknames", async () => {
  const facelets = [..."UFRPQLDBGHIJ"].map((face) => face.repeat(11)).join("");
  const cases = [["PLL edges-1", "(U2') BR U R2'"], ["PLL corners-1", "R U F"], ["PLL both-1", "B R U"]];
  await report(cases.map(([id, solution]) => solved({ id, solution, facelets, puzzle: "minx", probability: 0.1 })));
  assert.equal(await page.locator("article").first().locator("polygon").count(), 32);
  for (const [query, expected] of [
    ["BR U", ["PLL edges-1"]],
    ["R U", ["PLL corners-1", "PLL both-1"]],
    ["BRUR2'", ["PLL edges-1"]],
    ["cpll", ["PLL corners-1"]],
  ]) {
    await page.getByRole("searchbox").fill(query);
    assert.deepEqual(await shownCases(), expected, query);
  }
});

test("another puzzle's goal is marked, and its free turns are played", async () => {
  const facelets = "UFUFRRRRFDFDDBDBLLLLUBUB";
  await report([solved({ puzzle: "222", facelets, goal: "first-face", auf: true, solution: "R' (U)", length: 1 })]);
  await page.locator("#results tr.row").first().click();
  await page.getByRole("button", { name: "End" }).click();
  const fills = await page.locator(".viewer polygon:not(.faint)").evaluateAll((all) => all.map((it) => it.getAttribute("fill")));
  assert.deepEqual(fills.slice(6), Array(4).fill("#ffd900"));
});

// The pieces that the first viewer marks, each as the initials of its colours in order, such as `GW`.
async function markedPieces() {
  const edges = [[5, 10], [7, 19], [3, 37], [1, 46], [32, 16], [28, 25], [30, 43], [34, 52], [23, 12], [21, 41], [50, 39], [48, 14]];
  const corners = [[8, 9, 20], [6, 18, 38], [0, 36, 47], [2, 45, 11], [29, 26, 15], [27, 44, 24], [33, 53, 42], [35, 17, 51]];
  const stickers = await page.locator(".viewer").first().evaluate((viewer) => {
    const { colours } = JSON.parse(document.getElementById("data").textContent);
    const initial = (fill) => "WRGYOB"[[..."URFDLB"].findIndex((face) => colours[face] === fill)];
    return [...viewer.querySelectorAll("rect")].slice(-54).map((it) => (it.classList.contains("faint") ? "" : initial(it.getAttribute("fill"))));
  });
  return [...edges, ...corners].map((places) => places.map((at) => stickers[at]).sort().join("")).filter(Boolean).sort();
}

const byMethod = (method, ...args) => JSON.parse(tripole("solve", "--method", method, ...args, "--format", "jsonl", "--tables", "."));
const written = (method, input, steps) =>
  solved({ method, input, facelets: facelets(input), steps: steps.map(([name, moves]) => ({ name, moves, length: 1, total: 1 })) });

test("a method's solve marks each step's pieces in their real colours, and ends solved", async () => {
  // The wide turn takes white off the top.
  const record = byMethod("cfop", "-s", "R2 F2 D L' F2 U2 B R' F2 R' B' D2 L2 D' B2 R D' Fw");
  await report([record]);
  assert.equal(await page.locator("h1").textContent(), "CFOP");
  assert.deepEqual(await texts(".steps .name"), record.steps.map(({ name, length, total }) => `// ${name} (${length}/${total})`));
  await page.locator(".viewer").focus();
  const pair = ({ name }) => [["W"], []].map((more) => [...name.split(" ")[2].split("-").map((it) => it[0].toUpperCase()), ...more].sort().join(""));
  const lastLayer = ["BOY", "BRY", "BY", "GOY", "GRY", "GY", "OY", "RY"];
  for (const pieces of [["BW", "GW", "OW", "RW"], ...record.steps.slice(1, 5).map(pair), lastLayer, lastLayer]) {
    assert.deepEqual(await markedPieces(), pieces.sort());
    await page.keyboard.press("ArrowDown");
  }
  assert.deepEqual(await markedPieces(), lastLayer);
  const fills = await page.locator(".viewer rect").evaluateAll((all) => all.slice(-54).map((it) => it.getAttribute("fill")));
  assert.deepEqual(fills, fills.map((_, at) => fills[at - (at % 9)]));
  assert.equal(fills[27], "#ffffff");
});

test("moves on the inverse are premoves, and bad pieces are marked while they are bad", async () => {
  const record = written("eo[niss=always] > dr > finish", "F R U", [["eo fb", "(F)"], ["dr ud", "U' R'"], ["finish", ""]]);
  await report([{ ...record, solution: "U' R' (F)", solutions: ["U' R' (F)", "(F R U)"], variants: ["", "eo fb > dr ud > finish"] }]);
  assert.deepEqual(await markedPieces(), ["GO", "GR", "GW", "GY"]);
  await page.getByText("Next").click();
  await assertShows("R U");
  assert.deepEqual(await markedPieces(), []);
  assert.match(await page.locator(".chosen span").textContent(), /on the inverse/);
  await page.getByText("Next").click();
  assert.deepEqual(await markedPieces(), ["BR", "BRW", "BRY", "GR", "GRW", "GRY", "RW", "RY"]);
  await page.getByText("End", { exact: true }).click();
  await assertShows("");
  await page.locator(".viewer select").selectOption("(F R U)");
  await page.locator(".steps button").nth(1).click();
  await assertShows("U");
  assert.doesNotMatch(await page.locator("main").textContent(), /--auf|cannot be read/);
});

test("another puzzle's chain marks its first layer, and then the rest", async () => {
  await report([byMethod("first-layer > finish", "--puzzle", "222", "--any-orientation", "-s", "U2 R F U2 F2 U2 R' U' F' U R'")]);
  const marked = () => page.locator(".viewer polygon").evaluateAll((all) => all.slice(-24).map((it) => !it.classList.contains("faint")));
  await page.locator(".steps").first().locator("button:not(.name)").last().click();
  const layer = await marked();
  assert.equal(layer.filter(Boolean).length, 12);
  await page.getByText("Next").click();
  assert.deepEqual(await marked(), layer.map((it) => !it));
});

test("methods are named by what differs, and their text stays text", async () => {
  const text = `</script><b id="made">{{data}}`;
  const cross = (colour) => written("cross", "R", [[`cross ${colour}`, "R'"]]);
  await report([cross("white"), { ...cross("yellow"), index: 1 }, { ...written(text, "R", [[`${text} ${text}`, "R'"]]), metric: "qtm" }]);
  assert.deepEqual(await texts(".beside h3"), ["cross, htm, white", "cross, htm, yellow", `${text}, qtm`]);
  assert.match(await page.locator("#coverage").textContent(), /differ in metric \(htm, qtm\)/);
  assert.equal(await page.locator("#made").count(), 0);
});
