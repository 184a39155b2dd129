// What a row opens to: the cube's net, its solutions step by step, and the rest of its record.

function viewer(row) {
  const node = document.getElementById("viewer").content.firstElementChild.cloneNode(true);
  node.querySelector(".facts").append(...facts(row));
  // Only the built-in puzzles' rows have stickers, and their nets are our own text.
  const other = row.facelets && row.puzzle ? data.nets[row.puzzle] : null;
  if (other) node.querySelector("svg").outerHTML = other.svg;
  const net = node.querySelector("svg");
  if (other) net.setAttribute("class", row.puzzle);
  const { colours } = other ?? data;
  const shapes = [...net.querySelectorAll("rect, polygon")];
  // A sticker in lower case is faint.
  const paint = (stickers) =>
    shapes.slice(-stickers.length).forEach((shape, i) => {
      shape.setAttribute("fill", colours[stickers[i].toUpperCase()]);
      shape.classList.toggle("faint", stickers[i] !== stickers[i].toUpperCase());
    });
  if (row.facelets) paint(row.facelets);
  else net.remove();
  if (row.solves || (row.facelets && row.solutions.length > 0)) player(node, row, paint);
  else node.querySelector(".player").remove();
  return node;
}

function facts(row) {
  const left = row.solutions_left_out;
  const known = [
    ["Id", row.id],
    ["Date", row.date && readableDate(row.date)],
    ["Session", row.session],
    ["Puzzle", row.puzzle && row.puzzle_name],
    ["From", row.source],
    ["Input", row.input, "code"],
    ["Stickers", row.solves ? null : row.facelets, "code"],
    ["Solution", row.solves && row.solutions[0], "code"],
    ["Solutions", row.facelets || row.solves || row.solutions.length < 2 ? null : row.solutions.join(" | "), "code"],
    ["Goal", row.goal, "code"],
    ["Picture", row.marks ? "stickers that the goal does not need are faint" : null],
    ["Orientation", row.orientation, "code"],
    ["Optimal", row.optimal ? `proved${row.restriction ? ` with ${row.restriction}` : ""}` : null],
    ["Found with", row.optimal || row.restriction === `--method ${row.method}` ? null : row.restriction, "code"],
    ["Cost", row.costs && rounded(row.costs[0], 4)],
    ["Lower bound", row.optimal ? null : row.lower_bound],
    ["Solutions", left > 0 ? `${whole(left)} more in the result file` : null],
    ["List", row.complete === false ? "incomplete: a limit cut its search short" : null],
    ["Cause", row.cause, row.is_ruled_out ? "" : "bad"],
  ].filter(([, value]) => value != null && value !== "");
  return known.flatMap(([name, value, kind = ""]) => [html("dt", {}, name), html("dd", { class: kind }, value)]);
}

const movesOf = (line) => line.moves.split(/\s+/).filter(Boolean);

// A row's `nth` solution as lines, each with its stickers at first and after each move. A method's rows bring theirs.
function linesOf(row, nth) {
  if (row.solves) return row.solves[nth];
  // The marks are those of the first solution's goal and side.
  const hasMarks = row.marks && (nth === 0 || !`${row.goal}${row.orientation}`.includes("|"));
  const frames = [[...row.facelets].map((letter, i) => (hasMarks && row.marks[i] === "0" ? letter.toLowerCase() : letter))];
  const line = { moves: row.solutions[nth], frames };
  for (const name of movesOf(line)) {
    frames.push(data.turns[row.puzzle ? `${row.puzzle} ${name}` : name].map((from) => frames.at(-1)[from]));
  }
  return [line];
}

const countsOf = ({ length, total }) => (length == null ? "" : `(${length}/${total})`);

// What the picture shows at a place of a method's solve.
function caption({ line, made }) {
  const marks = line.bad ? `${line.name}: the bad ${line.bad} are marked while they are bad.` : `${line.name}: its pieces are marked.`;
  const isInverse = movesOf(line).slice(0, made).some((name) => name.startsWith("("));
  return isInverse ? `${marks} This move is on the inverse, so it is shown as a premove, which recolours the cube.` : marks;
}

function player(node, row, paint) {
  const [menu, list, count, text] = ["select", ".lines", "output", ".chosen span"].map((part) => node.querySelector(part));
  const controls = [...node.querySelectorAll("[data-by]")];
  // A place is a line, how many of its moves are made, and the button that leads there.
  let lines, places, at;

  // Where so many moves lead, or the start of the next step or of the one before.
  function target(by) {
    const starts = places.flatMap(({ made }, n) => (made === 0 ? [n] : []));
    if (by === "step") return starts.find((n) => n > at) ?? places.length - 1;
    if (by === "-step") return starts.findLast((n) => n < at) ?? 0;
    return Math.max(0, Math.min(places.length - 1, at + Number(by)));
  }

  function go(place) {
    at = place;
    const { line, made } = places[at];
    if (row.facelets) paint(line.frames[made]);
    places.forEach(({ button }, n) => {
      button?.classList.toggle("made", n <= at);
      button?.setAttribute("aria-current", n === at);
    });
    // A button that is really disabled would drop the focus, and the arrow keys with it.
    for (const button of controls) button.setAttribute("aria-disabled", target(button.dataset.by) === at);
    count.textContent = row.solves ? "" : `Step ${at} of ${places.length - 1}`;
    text.textContent = !row.solves ? line.moves : row.facelets ? caption(places[at]) : "";
  }

  function written(line) {
    const name = row.solves ? html("button", { class: "name" }, `// ${line.name} `, html("span", {}, countsOf(line))) : null;
    const moves = movesOf(line).map((move) => html("button", {}, move));
    [name, ...moves].forEach((button, made) => {
      const place = places.push({ line, made, button }) - 1;
      button?.addEventListener("click", () => go(place));
    });
    return html("p", { class: "steps" }, ...moves, name ?? "");
  }

  function choose() {
    [lines, places] = [linesOf(row, menu.selectedIndex), []];
    list.replaceChildren(...lines.map(written));
    go(0);
  }

  const costOf = (n) => (row.costs?.[n] == null ? "" : `  (cost ${rounded(row.costs[n], 4)})`);
  const nameOf = (n) => (row.solves ? `  // ${row.solves[n].map(({ name }) => name).join(" > ")}` : "");
  menu.append(...row.solutions.map((solution, n) => html("option", { value: solution }, solution, nameOf(n), costOf(n))));
  const copied = (line) => (row.solves ? `${line.moves} // ${line.name} ${countsOf(line)}`.trim() : line.moves);
  text.after(copyButton(() => lines.map(copied).join("\n")));
  node.classList.toggle("method", Boolean(row.solves));
  node.querySelector('[data-by="step"]').hidden = !row.solves;
  node.querySelector(".controls").hidden = !row.facelets;
  menu.hidden = row.solutions.length === 1;
  menu.addEventListener("change", choose);
  for (const button of controls) button.addEventListener("click", () => go(target(button.dataset.by)));
  node.addEventListener("keydown", (event) => {
    const steps = row.solves ? { ArrowUp: "-step", ArrowDown: "step" } : {};
    const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity, ...steps }[event.key];
    if (by === undefined || event.target === menu || event.altKey || event.metaKey) return;
    event.preventDefault();
    go(target(by));
  });
  choose();
}
