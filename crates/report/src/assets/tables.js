// Tables of records, whose rows open. A column is its heading, its classes, and what it shows of a row.

const NUMBER = ["#", "number", (row) => row.index];
const INPUT = ["Input", "code", (row) => row.input];
const CAUSE = ["Cause", "wrap", (row) => row.cause];

// The columns that name the rows in some `lists`.
function namingColumns(...lists) {
  const hasIds = lists.some((rows) => rows.some((row) => row.id != null));
  const isMixed = Object.keys(totals.puzzles ?? {}).length > 1;
  const optional = [hasIds && ["Id", "short", (row) => row.id], isMixed && ["Puzzle", "short", (row) => row.puzzle_name]];
  if (data.jobs?.length > 1 && lists[0][0]?.method) optional.push(["Method", "short", (row) => row.method]);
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
  function toggle(event) {
    detail?.remove();
    detail = detail ? null : html("tr", { class: "detail" }, html("td", { colspan: node.cells.length }, row.open?.() ?? viewer(row)));
    node.setAttribute("aria-expanded", detail !== null);
    if (!detail) return;
    node.after(detail);
    // A row that the page opens by itself must not scroll it.
    if (event?.isTrusted !== false) detail.querySelector(".viewer").focus();
    detail.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      toggle();
      node.focus();
    });
  }
  // A drag that selects text is no click.
  node.addEventListener("click", (event) => getSelection().containsNode(node, true) && !getSelection().isCollapsed || toggle(event));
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

// Finds rows by number, id, input or other `texts`. A number may be typed as a person writes it: `#500`, `1,000`.
function matcher(query, texts) {
  const text = query.trim();
  const index = /^#?\s*\d[\d,\s]*$/.test(text) ? Number(text.replace(/\D/g, "")) : null;
  return (row) => row.index === index || [row.id, row.input, ...texts(row)].some((it) => it?.includes(text)) || text === "";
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
