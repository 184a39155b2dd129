// The page in headless Chromium, with a new tab for each test. Run by scripts/check-pages.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { after, test } = require("node:test");
const { chromium } = require("playwright-core");
const { folder, listening, parsed, site, tripole } = require("./server.js");

const launched = chromium.launch({
  executablePath: process.env.CHROMIUM,
  // Chromium cannot start its sandbox as root.
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => (await launched).close());

/** Tests share a profile, and so its tables, unless they ask for their own. */
let usual;

/** What a user does with a tab. */
function actions(page) {
  const user = {
    page,
    async open(hash = "") {
      await page.goto(site.url + hash);
      await page.locator("body.ready").waitFor();
    },
    job: (name) => page.locator(`[name=job][value=${name}]`).check(),
    field: (name) => page.locator(`[name=${name}]`),
    more: () => page.locator("#more summary").click(),
    type: (text) => page.locator("#text").fill(text),
    typed: () => page.locator("#text").inputValue(),
    async choose(file) {
      await page.locator("#file").setInputFiles(file);
      await page.locator("#chosen", { hasText: path.basename(file.name ?? file) }).waitFor();
    },
    text: (selector) => page.locator(selector).textContent(),
    texts: (selector) => page.locator(selector).allTextContents(),
    sees: (selector, hasText) => page.locator(selector, { hasText }).first().waitFor(),
    /** The status at the end of a run, or else its failure. */
    async ended() {
      await page.locator("#status[aria-busy=false]").waitFor({ state: "attached" });
      return user.text((await page.locator("#failure").isVisible()) ? "#failure" : "#status");
    },
    async run() {
      await page.locator("#run").click();
      return user.ended();
    },
    /** Saves `results.FORMAT` in the folder, and returns its text. */
    async download(format) {
      const [saved] = await Promise.all([page.waitForEvent("download"), page.locator(`[data-save=${format}]`).click()]);
      await saved.saveAs(path.join(folder, `results.${format}`));
      return fs.readFileSync(path.join(folder, `results.${format}`), "utf8");
    },
    /** The records, after the command has replayed them on its own model. */
    async verified() {
      const lines = await user.download("jsonl");
      tripole("verify", "results.jsonl");
      return parsed(lines);
    },
  };
  return user;
}

/**
 * A test in a new tab, which may ask nothing of any other server and throw no error.
 * With `own` options for a profile, it opens the page itself.
 */
function pageTest(name, body, own) {
  test(name, async () => {
    await listening;
    const context = own ? await (await launched).newContext(own) : (usual ??= await (await launched).newContext());
    const [page, complaints] = [await context.newPage(), []];
    page.setDefaultTimeout(90_000);
    page.on("request", (request) => /^(data|file):/.test(request.url()) || request.url().includes(new URL(site.url).origin) || complaints.push(request.url()));
    page.on("pageerror", (error) => complaints.push(error.message));
    if (!own) page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    const user = actions(page);
    try {
      // A link, so that the last test's results are not shown.
      if (!own) await user.open("#job=solve");
      await body(user);
    } finally {
      site.overrides = {};
      await (own ? context : page).close();
    }
    assert.deepEqual(complaints, []);
  });
}

module.exports = { pageTest };
