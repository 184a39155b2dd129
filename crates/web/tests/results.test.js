// Results outlive Stop, a failed Start and a reload, and a link holds the whole form.

const assert = require("node:assert/strict");
const { pageTest } = require("./chromium.js");
const { SUPERFLIP, parsed, tripole } = require("./server.js");

const fileOf = (text) => ({ name: "long.txt", mimeType: "text/plain", buffer: Buffer.from(text) });

pageTest("a double tap on Stop, a failed Start and a reload each leave the results", async (user) => {
  const { page } = user;
  await user.type(`R U\n${SUPERFLIP}\n`);
  await user.field("optimal").check();
  await page.locator("#run").dblclick();
  await user.sees(".answer", "U' R'");
  await page.locator("#stop").dblclick();
  assert.equal(await user.ended(), "Stopped after 1 of 2 cubes.");
  assert.match(await user.download("html"), /unfinished: this page covers 1 of 2 cubes/);
  await user.field("moves").fill("R,Q");
  assert.match(await user.run(), /`Q` is not a move/);
  assert.deepEqual(await user.texts(".answer"), ["U' R'"]);
  await page.reload();
  await user.sees("#terms", "1 of 2 cubes");
  assert.deepEqual([await user.field("moves").inputValue(), await user.typed()], ["R,Q", `R U\n${SUPERFLIP}\n`]);
  assert.equal((await user.verified()).length, 1);
});

pageTest("a run goes on after Stop and after a reload, and solves no cube twice", async (user) => {
  const { page } = user;
  await user.choose(fileOf(tripole("scramble", "-n", "500", "--seed", "2").repeat(30)));
  await page.locator("#run").click();
  await user.sees("#terms", /\d of 15,000/);
  await page.locator("#stop").click();
  await user.ended();
  const before = await user.verified();
  await page.locator("#resume").click();
  await page.waitForFunction((count) => parseInt(document.querySelector("#terms").textContent.replace(",", "")) > count + 50, before.length);
  await page.reload();
  await user.sees("#chosen", "long.txt");
  assert.match(await user.text("#terms"), /\d of 15,000/);
  assert.match(await user.run(), /^Done: 15,000 cubes/);
  const all = await user.verified();
  assert.ok(all.every((record, nth) => record.index === nth + 1) && all.length === 15_000);
  // A second search would have taken another time.
  assert.deepEqual(before, before.map((record) => all[record.index - 1]));
});

pageTest("an order of scrambles goes on with the same cubes", async (user) => {
  await user.open("#v=2&job=scramble&puzzle=222&count=3000&seed=3&conditions=first-face%3E%3D3");
  await user.page.locator("#run").click();
  await user.sees(".answer");
  await user.page.locator("#stop").click();
  assert.match(await user.ended(), /^Stopped after/);
  await user.page.locator("#resume").click();
  await user.ended();
  assert.equal(await user.download("txt"), tripole("scramble", "--puzzle", "222", "-n", "3000", "--seed", "3", "--where", "first-face>=3"));
});

pageTest("an earlier run stays until it is removed", async (user) => {
  const { page } = user;
  await user.open("#puzzle=222&cubes=R");
  await user.run();
  await user.type("U2");
  await user.run();
  await page.reload();
  await user.sees(".answer", "U2");
  await page.locator("#earlier summary").click();
  await page.getByRole("button", { name: "Open" }).last().click();
  await user.sees(".answer", "R'");
  page.on("dialog", (dialog) => dialog.accept());
  await page.locator("#earlier").getByRole("button", { name: "Remove" }).last().click();
  await user.sees("#earlier .count", "1");
  await user.open();
  await user.sees(".answer", "U2");
}, {});

pageTest("Back brings results back, and a reload gives no file for another", async (user) => {
  const { page } = user;
  await user.choose(fileOf("2x2x2\nR"));
  await user.run();
  await user.open("#job=scramble");
  await page.waitForFunction(() => document.querySelector("#results").hidden);
  await page.goBack();
  await user.sees(".answer", "R'");
  await user.sees("#chosen", "long.txt");
  await user.choose({ ...fileOf("U"), name: "other.txt" });
  await page.locator("#link").click();
  await page.reload();
  await user.sees("#failure", "other.txt");
  assert.ok(await page.locator("#chosen").isHidden());
});

pageTest("a run that another tab removes is stored whole when it goes on", async (user) => {
  const { page } = user;
  await user.open("#v=2&job=scramble&puzzle=222&count=2000");
  await page.locator("#run").click();
  await user.sees(".answer");
  await page.locator("#stop").click();
  await user.ended();
  const other = await page.context().newPage();
  await other.goto(page.url());
  other.on("dialog", (dialog) => dialog.accept());
  await other.locator("#earlier summary").click();
  await other.locator("#earlier").getByRole("button", { name: "Remove" }).click();
  await other.locator("#earlier").waitFor({ state: "hidden" });
  await page.locator("#resume").click();
  await user.ended();
  await page.reload();
  await user.sees("#terms", /^2,000 scrambles/);
}, {});

pageTest("failures are counted, and the count leads to them", async (user) => {
  const lines = Array.from({ length: 100_000 }, (_, nth) => (nth === 70_000 ? "<b>x</b> Q" : nth === 99_999 ? "R Q // status=solved" : "R U F"));
  await user.choose(fileOf(lines.join("\n")));
  assert.match(await user.run(), /^Done: 100,000 cubes .* 2 failed\.$/);
  await user.page.locator("#pager input").fill("4,000");
  await user.page.keyboard.press("Enter");
  await user.sees(".index", "100,000");
  assert.equal(await user.page.locator(".record").count(), 25);
  await user.page.getByText("Show them").click();
  assert.deepEqual(await user.texts(".index"), ["70,001", "100,000"]);
  assert.equal((await user.texts(".input"))[0], "<b>x</b> Q");
});

pageTest("a link holds every control, and a second one leaves nothing of the first", async (user) => {
  const { page } = user;
  const controls = () => page.locator("form :is(input, select, textarea), [name=job]").evaluateAll((all) => all.map((it) => [it.name, it.value, it.checked]));
  const linked = async () => {
    await page.locator("#link").click();
    return [new URL(page.url()).hash, await controls()];
  };
  await user.type("T: R U R' U' R' F R2 U' R' U' R U R' F'");
  await user.field("optimal").check();
  const first = await linked();
  await user.field("goal").selectOption("cross");
  await page.getByLabel("Red").first().check();
  await user.field("moves").fill("R,U,F");
  await user.more();
  await user.field("memory").selectOption("64");
  await user.field("slack").fill("1");
  await page.locator("#reading summary").click();
  await user.field("niss").check();
  const second = await linked();
  await user.run();
  for (const [hash, values] of [first, second, first]) {
    await user.open(hash);
    await page.waitForFunction(() => document.querySelector("#results").hidden);
    assert.deepEqual(await controls(), values);
  }
  await user.run();
  const [record] = await user.verified();
  assert.deepEqual([record.id, record.length, record.optimal, record.goal, record.moves], ["T", 11, true, null, null]);
});

pageTest("the last release's links ask what they asked", async (user) => {
  await user.open("#job=analyze&step=eoline&colour=red&colour=blue&cubes=R+U&brush=U");
  await user.run();
  assert.deepEqual(Object.keys((await user.verified())[0]).filter((name) => name.startsWith("eoline")), ["eoline_red", "eoline_blue", "eoline"]);
  await user.open("#job=cases&set=2gll&set-moves=R%2CU&slack=0&best=1");
  await user.run();
  const [{ moves, auf, cost_model: cost, solutions }] = parsed(await user.download("jsonl"));
  assert.deepEqual([moves, auf, cost, solutions.length], ["U,R", true, "hands", 1]);
});
