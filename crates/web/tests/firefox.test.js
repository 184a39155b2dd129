// The main jobs in $FIREFOX.

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const path = require("node:path");
const { buffer } = require("node:stream/consumers");
const { test } = require("node:test");
const { folder, listening, parsed, site, tripole } = require("./server.js");

/** The test's own server is the proxy for every other address, so Firefox calls nobody. */
const PREFERENCES = { "network.proxy.type": 1, "network.proxy.http": "127.0.0.1", "network.proxy.ssl": "127.0.0.1", "network.dns.disabled": true };

test("every job runs in Firefox, and a stopped one goes on after a reload", { timeout: 300_000 }, async (context) => {
  await listening;
  const profile = fs.mkdtempSync(path.join(folder, "profile-"));
  const { port } = new URL(site.url);
  const preferences = { ...PREFERENCES, "network.proxy.http_port": Number(port), "network.proxy.ssl_port": Number(port) };
  fs.writeFileSync(path.join(profile, "user.js"), Object.entries(preferences).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`).join(""));
  const driver = fs.readFileSync(path.join(__dirname, "firefox-driver.js"), "utf8");
  site.overrides["driver.html"] = (response) => response.setHeader("content-type", "text/html").end('<!doctype html><body><script type="module" src="driver.js"></script>');
  site.overrides["driver.js"] = (response) => response.setHeader("content-type", "text/javascript").end(driver);
  const ended = new Promise((resolve, reject) => {
    site.overrides.saved = async (response, request) => {
      const [{ name }, body] = [request.headers, await buffer(request)];
      fs.writeFileSync(path.join(folder, name), body);
      response.end();
      if (name === "failure") reject(new Error(String(body)));
      if (name === "end") resolve();
    };
  });
  const firefox = spawn(process.env.FIREFOX, ["--headless", "--no-remote", "--profile", profile, `${site.url}driver.html`], { stdio: "ignore", detached: true });
  const exited = once(firefox, "exit");
  // The command may be a script that starts it, so the whole group is ended.
  context.after(() => firefox.exitCode === null && process.kill(-firefox.pid) && exited);
  await Promise.race([ended, exited.then(() => assert.fail("Firefox ended early"))]);

  const saved = (name) => fs.readFileSync(path.join(folder, name), "utf8");
  for (const [name, count] of Object.entries({ solve: 6, method: 6, analysis: 6, cases: 42, resumed: 4000 })) {
    tripole("verify", `${name}.jsonl`);
    assert.equal(parsed(saved(`${name}.jsonl`)).filter((record) => record.status === "solved").length, count, name);
  }
  tripole("verify", "cases.xlsx");
  const stickers = (lines) => parsed(lines).map((record) => record.facelets).join();
  assert.equal(stickers(saved("scrambles.jsonl")), stickers(tripole("scramble", "-n", "4000", "--seed", "5", "--format", "jsonl")));
});
