// The page about a list of solutions: its summary, its charts and its tables.

const hasCosts = [data.results, data.hardest].some((rows) => rows.some((row) => row.costs));
const SOLVED_COLUMNS = [
  ...namingColumns(data.results, data.hardest, data.easiest),
  INPUT,
  ["Solution", "code wrap", solution],
  ["Length", "number", (row) => (row.length == null ? null : `${row.length} ${row.metric ?? ""}`)],
  ...(hasCosts ? [["Cost", "number", (row) => (row.costs ? rounded(row.costs[0], 4) : null)]] : []),
  ["Time", "number", (row) => (row.seconds == null ? null : duration(row.seconds))],
  ["Nodes", "number", (row) => (row.nodes == null ? null : compact(row.nodes))],
];

function solution(row) {
  if (row.cause) return html("span", { class: row.is_ruled_out ? "soft" : "bad" }, row.cause);
  const more = row.solutions.length - 1 + row.solutions_left_out;
  const badges = [more > 0 && `+${whole(more)} more`, row.complete === false && "incomplete"].filter(Boolean);
  return html("span", {}, row.solutions[0] ?? "", ...badges.map((text) => html("span", { class: "badge" }, text)));
}

function showSummary() {
  const share = (count, of, what) => (of > 0 ? `${percent(count / of)} of ${what}` : "");
  const puzzles = Object.entries(totals.puzzles).map(([name, count]) => `${name}: ${whole(count)}`);
  const metrics = [...new Set(data.metrics.map(({ name }) => `in ${name}`))];
  const ruledOut = data.ruled_out.count;
  showFigures([
    ["Cubes", whole(totals.cubes), (puzzles.length > 1 ? puzzles : metrics).join(", ")],
    ["Solved", whole(totals.solved), share(totals.solved, totals.cubes, job.is_whole ? "the cubes" : "those on this page")],
    ["Proved optimal", whole(totals.optimal), share(totals.optimal, totals.solved, `solved${job.restrictions}`)],
    ...(ruledOut > 0 ? [["Ruled out", whole(ruledOut), "proved to need more moves, or other ones"]] : []),
    ...(totals.incomplete > 0 ? [["Incomplete lists", whole(totals.incomplete), "cut short by a limit"]] : []),
    failedFigure(data.failures),
    ...data.metrics.map(({ title, name, mean, lengths }) => [
      titled("Mean length", title),
      mean.toFixed(2),
      `from ${lengths[0].length} to ${lengths.at(-1).length} ${name}`,
    ]),
    ["Search time", duration(totals.seconds), `${compact(totals.nodes)} nodes`],
  ]);
}

function showResults(section) {
  section.querySelector(".note").textContent = listed(data.results, totals.cubes, "result");
  const filter = section.querySelector("input");
  filter.hidden = data.results.length === 0;
  if (filter.hidden) return;
  const puzzles = Object.keys(totals.puzzles);
  const menu = html("select", { "aria-label": "Puzzle" }, ...["All puzzles", ...puzzles].map((name) => html("option", {}, name)));
  if (puzzles.length > 1) filter.after(menu);
  const show = growingTable(section, SOLVED_COLUMNS);
  const isChosen = (row) => menu.selectedIndex === 0 || row.puzzle_name === puzzles[menu.selectedIndex - 1];
  const update = () => show(data.results.filter(isChosen).filter(matcher(filter.value, (row) => [row.cause, ...row.solutions])));
  for (const control of [filter, menu]) control.addEventListener("input", update);
  update();
}

showSummary();
document.getElementById("charts").append(...data.metrics.flatMap((one) => [lengthChart(one), timeChart(one) ?? ""]));
for (const end of ["hardest", "easiest"]) {
  document.getElementById(end).hidden = totals.solved === 0;
  document.getElementById(end).append(table(SOLVED_COLUMNS, data[end]));
}
document.getElementById("ruled-out").hidden = data.ruled_out.count === 0;
showUnsolved(document.getElementById("ruled-out"), data.ruled_out, "cube");
showUnsolved(document.getElementById("failures"), data.failures, "failure");
showResults(document.getElementById("results"));
