// A plain static server for the page in $SITE, and the command in $TRIPOLE to check it against.

const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const os = require("node:os");
const path = require("node:path");
const { after, before } = require("node:test");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "tripole-page-"));
const env = { ...process.env, TRIPOLE_TABLES: path.join(path.dirname(process.env.SITE), "tmp", "page-tables") };

const site = {
  /** The page's address. It is in a subfolder. */
  url: "",
  /** The files that have been asked for. */
  fetched: [],
  /** By file name, what answers in its place. */
  overrides: {},
};

// It sends no special header, not even a module's media type.
const server = http.createServer((request, response) => {
  const name = request.url.endsWith("/") ? "index.html" : path.basename(request.url);
  const file = path.join(process.env.SITE, name);
  site.fetched.push(name);
  if (site.overrides[name]) return site.overrides[name](response, request);
  const type = TYPES[path.extname(file)] ?? "application/octet-stream";
  response.writeHead(fs.existsSync(file) ? 200 : 404, { "content-type": type, "cache-control": "no-store" });
  response.end(fs.existsSync(file) ? fs.readFileSync(file) : "");
});

const listening = new Promise((resolve) => server.listen(0, "127.0.0.1", resolve)).then(() => {
  site.url = `http://127.0.0.1:${server.address().port}/cubes/`;
});
before(() => listening);
after(() => {
  server.close();
  server.closeAllConnections();
  fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

const tripole = (...args) => execFileSync(process.env.TRIPOLE, args, { cwd: folder, env, encoding: "utf8", stdio: "pipe", maxBuffer: 1e9 });
const parsed = (lines) => lines.trim().split("\n").map((line) => JSON.parse(line));
const sample = (name) => path.join(__dirname, "../../formats/tests/inputs", name);
const SUPERFLIP = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";

module.exports = { SUPERFLIP, folder, listening, parsed, sample, site, tripole };
