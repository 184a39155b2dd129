// The page speaks of colours and controls, its net is its text, and all of it fits a phone.

const assert = require("node:assert/strict");
const { pageTest } = require("./chromium.js");
const { SUPERFLIP, tripole } = require("./server.js");

const SOLVED = "WWWWWWWWW RRRRRRRRR GGGGGGGGG YYYYYYYYY OOOOOOOOO BBBBBBBBB";
const SHADES = { "#ffffff": "W", "#d81e28": "R", "#12a84b": "G", "#ffd900": "Y", "#ff8200": "O", "#1560e0": "B" };
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };

/** Waits until the net shows these colours. */
const netShows = ({ page }, colours) =>
  page.waitForFunction(
    ([shades, wanted]) => [...document.querySelectorAll("#nets .net:first-child [data-sticker]")].map((it) => shades[it.getAttribute("fill")]).join("") === wanted,
    [SHADES, colours.replaceAll(" ", "")],
  );
const coloursAfter = (moves) => JSON.parse(tripole("solve", "-s", moves, "--format", "jsonl")).facelets.replace(/./g, (face) => "WRGYOB"["URFDLB".indexOf(face)]);
const marked = ({ page }, within) => page.locator(`${within} [data-marked]`).evaluateAll((all) => all.map((it) => Number(it.dataset.sticker)));
const changed = (text, changes) => [...text.replaceAll(" ", "")].map((symbol, at) => changes[at] ?? symbol).join("");

pageTest("the net shows the text's cube, a stroke changes only that, and Undo takes it back", async (user) => {
  const { page } = user;
  const text = "R U F\nMine: F2 D L // by=Ada\nx";
  await user.open(`#cubes=${encodeURIComponent(text)}`);
  await netShows(user, coloursAfter("R U F"));
  await page.locator("#nets [data-sticker='0']").click();
  assert.equal(await user.typed(), text);
  await page.getByLabel("Next cube").click();
  await netShows(user, coloursAfter("F2 D L"));
  await page.locator("#paint").click();
  await page.locator("[name=brush][value=L]").check();
  await page.locator(".canvas [data-sticker='1']").click();
  const stickers = changed(coloursAfter("F2 D L"), { 1: "O" });
  assert.equal(await user.typed(), `R U F\nMine: ${stickers.match(/.{9}/g).join(" ")} // by=Ada\nx`);
  await netShows(user, stickers);
  await page.getByText("Undo").click();
  assert.equal(await user.typed(), text);
  await page.getByLabel("Next cube").click();
  await netShows(user, [..."GRYBOW"].map((colour) => colour.repeat(9)).join(""));
});

pageTest("painting changes the cube that is shown, or says that it cannot", async (user) => {
  const { page } = user;
  const painted = `${changed(coloursAfter("R2 U2 R2 U2 R2 U2"), { 1: "O" }).match(/.{9}/g).join(" ")}`;
  await page.locator("#paint").click();
  for (const frame of ["scramble,solution\nHERE,R2 U2 R2 U2 R2 U2", '[{"scramble":"HERE"},{"scramble":"R2 U2 R2 U2 R2 U2"}]']) {
    await user.open(`#cubes=${encodeURIComponent(frame.replace("HERE", "R2 U2 R2 U2 R2 U2"))}`);
    await page.locator("[name=brush][value=L]").check();
    await page.waitForFunction(() => !document.querySelector("#nets [data-marked]"));
    await page.locator(".canvas [data-sticker='1']").click();
    assert.equal(await user.typed(), frame.replace("HERE", painted));
    await user.sees("#flaw", "The marked");
  }
  await user.open("#face_order=ULFRBD&cubes=R+U+F");
  await user.sees("#flaw", "would not be read in this text");
  await user.open(`#cubes=${encodeURIComponent("3x3x3\nR U F\n2x2x2\nR U")}`);
  await page.getByText("New cube").click();
  await user.sees("#caption", "Cube 3 · 2x2x2");
  assert.match(await user.typed(), /\nWWWW RRRR GGGG YYYY OOOO BBBB$/);
});

pageTest("a painted cube of any puzzle is read as it is shown", async (user) => {
  const { page } = user;
  await page.locator("#paint").click();
  for (const puzzle of ["222", "pyram", "skewb", "minx", "333"]) {
    await user.field("puzzle").selectOption(puzzle);
    await user.type("R U");
    await user.run();
    const [{ facelets, solution }] = await user.verified();
    for (const letter of ["X", facelets[1]]) {
      await page.locator(`[name=brush][value=${letter}]`).check();
      await page.locator(".canvas [data-sticker='1']").click();
    }
    assert.match(await user.typed(), /^[A-Z]{4}/);
    await user.run();
    assert.deepEqual((await user.verified()).map((it) => [it.facelets, it.solution]), [[facelets, solution]], puzzle);
  }
});

pageTest("stickers that no cube has are told by colour, and marked on both nets", async (user) => {
  const flaws = [
    ["333", changed(SOLVED, { 8: "B" }), "The marked sticker is blue, and would have to be white.", [8]],
    ["333", changed(SOLVED, { 8: "R", 9: "G", 20: "W" }), "A corner is twisted, as marked.", [8, 9, 20]],
    ["333", changed(SOLVED, { 9: "G", 20: "R" }), "The marked corner has white, green and red in mirror order.", [8, 9, 20]],
    ["333", changed(SOLVED, { 10: "Y", 19: "Y" }), "The marked edge is white and yellow, which no edge is.", [5, 10]],
    ["222", changed("WWWWRRRRGGGGYYYYOOOOBBBB", { 0: "Y" }), /^The marked (sticker is yellow|pieces? .*yellow)/, 0],
    ["pyram", changed("GGGGGGGGGRRRRRRRRRBBBBBBBBBYYYYYYYYY", { 1: "Y" }), /^The marked (sticker is yellow|pieces? .*yellow)/, 1],
  ];
  for (const [puzzle, text, message, stickers] of flaws) {
    await user.field("puzzle").selectOption(puzzle);
    await user.type(text);
    await user.sees("#flaw", message);
    assert.match(await user.run(), /1 failed/);
    await user.sees(".record .bad", message);
    for (const net of ["#nets", ".record"]) {
      const marks = await marked(user, net);
      assert.ok(Array.isArray(stickers) ? String(marks) === String(stickers) : marks.includes(stickers), `${text}: ${marks}`);
    }
  }
});

pageTest("messages name controls and not flags, and leave the user's text alone", async (user) => {
  await user.more();
  await user.field("next_moves").check();
  await user.field("auf").check();
  assert.match(await user.run(), /^“List every best first move” counts .* cannot go with “Free AUF before and after”\.$/);
  assert.equal(await user.page.locator(".faulty").count(), 2);
  await user.open(`#max_length=3&cubes=${encodeURIComponent("R U F D L\n(UFR UBL RFD)\nR U --auf F")}`);
  await user.run();
  await user.sees(".record .bad", /“Longest solution” sets how far/);
  await user.sees(".record .bad", /“Kind of input” set to Moves reads it as moves/);
  await user.sees(".record .bad", /`[^“]*-/);
  await user.open("#moves=R,U&cubes=F");
  await user.run();
  await user.sees(".record .bad", /at the [a-z]+-[a-z-]+ place/);
  await user.open("#puzzle=222&metric=axial&cubes=R");
  assert.match(await user.run(), /use “Face turns” or “Quarter turns”/);
  await user.choose({ name: "photo.png", mimeType: "image/png", buffer: Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\r", "latin1") });
  assert.match(await user.run(), /^photo\.png: /);
  await user.open("#memory=1&cubes=R+U");
  assert.match(await user.run(), /refused .* “Memory for tables”/);
});

pageTest("a bad number stops only its own job, and says so", async (user) => {
  await user.job("cases");
  await user.field("slack").fill("-1");
  await user.field("best").fill("");
  assert.equal(await user.run(), "“Extra moves” takes a whole number.");
  await user.job("solve");
  assert.match(await user.run(), /^Done/);
});

pageTest("a cube is painted and solved by keyboard alone", async (user) => {
  await user.type("");
  await user.sees("#caption", "A solved cube");
  await user.page.locator("#paint").press("Enter");
  await user.sees("#palette");
  // Back to the brushes, round to gray, into the net, and one sticker to the right.
  for (const key of ["Shift+Tab", "ArrowLeft", "Shift+Tab", "ArrowRight", "Enter"]) await user.page.keyboard.press(key);
  assert.equal(await user.typed(), SOLVED.replace("WW", "WX"));
  await user.page.locator("#run").press("Enter");
  assert.match(await user.ended(), /^Done: 1 cube /);
  assert.equal(await user.text(".answer"), "No move is needed.");
});

pageTest("on a phone, messages and answers come into sight, nothing is cut off, and stickers fit a finger", async (user) => {
  const { page } = user;
  const inSight = (selector) =>
    page.waitForFunction((it) => {
      const node = document.querySelector(it);
      const { left, top, bottom } = node?.getBoundingClientRect() ?? {};
      return top >= 0 && bottom <= innerHeight && node.contains(document.elementFromPoint(left + 3, top + 5));
    }, selector);
  const overflowing = () =>
    page.evaluate(() => [document.documentElement, ...document.querySelectorAll(".record *, #failure, #jobs")].filter((it) => it.clientWidth > 0 && it.scrollWidth > it.clientWidth + 1).length);
  await user.open();
  await user.field("moves").fill("R,Q");
  await user.run();
  await inSight("#failure");
  for (const job of ["method", "analyze", "scramble"]) {
    await user.job(job);
    await user.run();
    await inSight(".record .head");
    assert.equal(await overflowing(), 0, job);
  }
  await user.open(`#cubes=${"Weekly_round_".repeat(6)}:+R+U+F`);
  await user.sees("#caption", "Weekly");
  assert.equal(await overflowing(), 0);
  await user.open(`#cubes=${SUPERFLIP}%0A${"Q".repeat(90)}+R`);
  await user.run();
  assert.equal(await overflowing(), 0);
  await page.locator("#paint").tap();
  await page.locator("#nets .net:first-child [data-sticker='20']").tap();
  assert.ok((await user.typed()).startsWith(SUPERFLIP));
  const sticker = page.locator(".canvas [data-sticker='19']");
  assert.ok((await sticker.boundingBox()).width >= 44);
  await page.locator("[name=brush][value=B]").check();
  await sticker.tap();
  assert.match(await user.typed(), /^\w{9} \w{9} GB/);
}, PHONE);
