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
  const paint = (stickers, marks) =>
    shapes.slice(-stickers.length).forEach((shape, i) => {
      shape.setAttribute("fill", colours[stickers[i]]);
      shape.classList.toggle("faint", marks?.[i] === "0");
    });
  if (row.facelets) paint(row.facelets);
  else net.remove();
  if (row.facelets && row.solutions.length > 0) player(node, row, paint);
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
    ["Stickers", row.facelets, "code"],
    ["Solutions", row.facelets || row.solutions.length < 2 ? null : row.solutions.join(" | "), "code"],
    ["Goal", row.goal, "code"],
    ["Picture", row.marks ? "stickers that the goal does not need are faint" : null],
    ["Orientation", row.orientation, "code"],
    ["Optimal", row.optimal ? `proved${row.restriction ? ` with ${row.restriction}` : ""}` : null],
    ["Found with", row.optimal ? null : row.restriction, "code"],
    ["Cost", row.costs && rounded(row.costs[0], 4)],
    ["Lower bound", row.optimal ? null : row.lower_bound],
    ["Solutions", left > 0 ? `${whole(left)} more in the result file` : null],
    ["List", row.complete === false ? "incomplete: a limit cut its search short" : null],
    ["Cause", row.cause, row.is_ruled_out ? "" : "bad"],
  ].filter(([, value]) => value != null && value !== "");
  return known.flatMap(([name, value, kind = ""]) => [html("dt", {}, name), html("dd", { class: kind }, value)]);
}

function player(node, row, paint) {
  const [menu, list, count, text] = ["select", ".steps", "output", ".chosen span"].map((part) => node.querySelector(part));
  const controls = [...node.querySelectorAll("[data-by]")];
  let steps, made;

  const clamp = (step) => Math.max(0, Math.min(steps.length, step));
  function go(step) {
    made = clamp(step);
    const motion = (name) => data.turns[row.puzzle ? `${row.puzzle} ${name}` : name];
    const turn = (stickers, name) => motion(name).map((from) => stickers[from]);
    const turned = (stickers) => steps.slice(0, made).reduce(turn, [...stickers]);
    // The marks are those of the first solution's goal and side.
    const hasMarks = row.marks && (menu.selectedIndex === 0 || !`${row.goal}${row.orientation}`.includes("|"));
    paint(turned(row.facelets), hasMarks ? turned(row.marks) : null);
    [...list.children].forEach((button, i) => {
      button.classList.toggle("made", i < made);
      button.setAttribute("aria-current", i === made - 1);
    });
    // A button that is really disabled would drop the focus, and the arrow keys with it.
    for (const button of controls) {
      button.setAttribute("aria-disabled", clamp(made + Number(button.dataset.by)) === made);
    }
    count.textContent = `Step ${made} of ${steps.length}`;
  }

  function choose() {
    steps = row.solutions[menu.selectedIndex].split(" ").filter(Boolean);
    text.textContent = steps.join(" ");
    list.replaceChildren(...steps.map((name) => html("button", {}, name)));
    [...list.children].forEach((button, i) => button.addEventListener("click", () => go(i + 1)));
    go(0);
  }

  const costOf = (n) => (row.costs?.[n] == null ? "" : `  (cost ${rounded(row.costs[n], 4)})`);
  menu.append(...row.solutions.map((solution, n) => html("option", { value: solution }, solution, costOf(n))));
  text.after(copyButton(() => text.textContent));
  menu.hidden = row.solutions.length === 1;
  menu.addEventListener("change", choose);
  for (const button of controls) button.addEventListener("click", () => go(made + Number(button.dataset.by)));
  node.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (by === undefined || event.target === menu || event.altKey || event.metaKey) return;
    event.preventDefault();
    go(made + by);
  });
  choose();
}
