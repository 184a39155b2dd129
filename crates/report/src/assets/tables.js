// Tables of records, whose rows open. A column is its heading, its classes, and what it shows of a row.

const NUMBER = ["#", "number", (row) => row.index];
const INPUT = ["Input", "code", (row) => row.input];
const CAUSE = ["Cause", "wrap", (row) => row.cause];

// The columns that name the rows in some `lists`.
function namingColumns(...lists) {
  const hasIds = lists.some((rows) => rows.some((row) => row.id != null));
  const isMixed = Object.keys(totals.puzzles ?? {}).length > 1;
  const optional = [hasIds && ["Id", "short", (row) => row.id], isMixed && ["Puzzle", "short", (row) => row.puzzle_name]];
  return [NUMBER, ...optional.filter(Boolean)];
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

// A count for each cause, and then the records.
function showUnsolved(section, { count, causes, rows }, thing) {
  section.querySelector(".note").append(count > 0 ? listed(rows, count, thing) : "None.");
  if (count === 0) return;
  const counts = [["Cubes", "number", (row) => whole(row.count)], ["Status", "short", (row) => row.status], CAUSE];
  growingTable(section, counts, false)(causes);
  growingTable(section, [...namingColumns(rows), ["From", "wrap", (row) => row.source], INPUT, CAUSE])(rows);
}
