// The summary and the tables, and the page put together.

const failed = totals.cubes - totals.solved;

// A column is its heading, its classes, and what it shows of a row.
const hasIds = [data.results, data.hardest, data.failures].some((rows) => rows.some((row) => row.id != null));
const NAMES = [["#", "number", (row) => row.index], ...(hasIds ? [["Id", "short", (row) => row.id]] : [])];
const INPUT = ["Input", "code", (row) => row.input];
const SOLVED_COLUMNS = [
  ...NAMES,
  INPUT,
  ["Solution", "code wrap", solution],
  ["Length", "number", (row) => (row.length == null ? null : `${row.length} ${row.metric ?? ""}`)],
  ["Time", "number", (row) => (row.seconds == null ? null : duration(row.seconds))],
  ["Nodes", "number", (row) => (row.nodes == null ? null : compact(row.nodes))],
];
const CAUSE = [["Status", "short", (row) => row.status], ["Cause", "wrap", (row) => row.cause]];

function solution(row) {
  if (row.cause) return html("span", { class: "bad" }, row.cause);
  const more = row.solutions.length - 1 + row.solutions_left_out;
  return html("span", {}, row.solutions[0] ?? "", more > 0 ? html("span", { class: "badge" }, `+${whole(more)} more`) : "");
}

function table(columns, rows, opens = true) {
  const heading = ([name, kind]) => html("th", { class: kind.replace("code", "") }, name);
  const cell = ([name, kind, show], row) => html("td", { class: kind, "data-label": name }, show(row) ?? "");
  const line = (row) => {
    const node = html("tr", {}, ...columns.map((column) => cell(column, row)));
    return opens ? opening(node, row) : node;
  };
  return html("table", {}, html("thead", {}, html("tr", {}, ...columns.map(heading))), html("tbody", {}, ...rows.map(line)));
}

function opening(node, row) {
  let detail = null;
  function toggle() {
    detail?.remove();
    detail = detail ? null : html("tr", { class: "detail" }, html("td", { colspan: node.cells.length }, viewer(row)));
    node.setAttribute("aria-expanded", detail !== null);
    if (!detail) return;
    node.after(detail);
    detail.querySelector(".viewer").focus();
    detail.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      toggle();
      node.focus();
    });
  }
  // A drag that selects text is no click.
  node.addEventListener("click", () => getSelection().containsNode(node, true) && !getSelection().isCollapsed || toggle());
  node.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    toggle();
  });
  return fill(node, { class: "row", tabindex: 0, "aria-expanded": false }, []);
}

// Adds a table to `section` that grows on request. Returns the function that sets its rows.
function growingTable(section, columns, opens = true) {
  const more = html("button", { class: "more" });
  const holder = html("div");
  section.append(holder);
  return function show(rows, limit = 20) {
    const nothing = html("p", { class: "note", role: "status" }, "No listed result matches.");
    holder.replaceChildren(rows.length > 0 ? table(columns, rows.slice(0, limit), opens) : nothing, more);
    more.hidden = rows.length <= limit;
    more.textContent = `Show more (${whole(rows.length - limit)} left)`;
    more.onclick = () => {
      show(rows, limit * 5);
      holder.querySelectorAll("tr.row")[limit]?.focus();
    };
  };
}

function listed(rows, total, thing) {
  if (rows.length === total) return `${counted(total, thing)}, in the order of the file.`;
  return `The first ${whole(rows.length)} of ${counted(total, thing)}; the result file has them all.`;
}

function showSummary() {
  const share = (count, of, what) => (of > 0 ? `${percent(count / of)} of ${what}` : "");
  const kinds = Object.entries(totals.failures).map(([status, count]) => `${whole(count)} ${status}`);
  const figures = [
    ["Cubes", whole(totals.cubes), data.metrics.map(({ name }) => `in ${name}`).join(", ")],
    ["Solved", whole(totals.solved), share(totals.solved, totals.cubes, isUnfinished ? "those done so far" : "the cubes")],
    ["Proved optimal", whole(totals.optimal), share(totals.optimal, totals.solved, `solved${restriction}`)],
    ["Failed", whole(failed), kinds.join(", "), failed > 0 ? "bad" : ""],
    ...data.metrics.map(({ name, mean, lengths }) => [
      "Mean length",
      mean.toFixed(2),
      `from ${lengths[0].length} to ${lengths.at(-1).length} ${name}`,
    ]),
    ["Search time", duration(totals.seconds), `${compact(totals.nodes)} nodes`],
  ];
  if (totals.unreadable > 0) figures.push(["Damaged records", whole(totals.unreadable), "left out of this page", "bad"]);
  const figure = ([name, value, note, kind = ""]) =>
    html("div", {}, html("dt", {}, name), html("dd", { class: kind }, value), html("dd", { class: "note" }, note));
  document.getElementById("summary").append(...figures.map(figure));
}

function showFailures(section) {
  section.querySelector(".note").textContent = failed > 0 ? listed(data.failures, failed, "failure") : "None.";
  if (failed === 0) return;
  growingTable(section, [["Cubes", "number", (row) => whole(row.count)], ...CAUSE], false)(data.causes);
  growingTable(section, [...NAMES, ["From", "wrap", (row) => row.source], INPUT, CAUSE[1]])(data.failures);
}

function showResults(section) {
  section.querySelector(".note").textContent = listed(data.results, totals.cubes, "result");
  const show = growingTable(section, SOLVED_COLUMNS);
  const filter = section.querySelector("input");
  const matches = (row) =>
    String(row.index) === filter.value ||
    [row.id, row.input, row.cause, ...row.solutions].some((text) => text?.includes(filter.value));
  filter.addEventListener("input", () => show(filter.value ? data.results.filter(matches) : data.results));
  filter.hidden = data.results.length === 0;
  if (!filter.hidden) show(data.results);
}

showSummary();
document.getElementById("charts").append(...data.metrics.flatMap((one) => [lengthChart(one), timeChart(one) ?? ""]));
for (const end of ["hardest", "easiest"]) {
  document.getElementById(end).hidden = totals.solved === 0;
  document.getElementById(end).append(table(SOLVED_COLUMNS, data[end]));
}
showFailures(document.getElementById("failures"));
showResults(document.getElementById("results"));
