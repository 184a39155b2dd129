// The page about an analysis: each step's lengths by colour, and what choosing a colour saves.

const average = (numbers) => sum(numbers) / numbers.length;
const among = (step, size) => step.choices.filter(({ colours }) => colours.length === size);
const solveTime = (seconds) => `${seconds.toFixed(2)} s`;

// A puzzle without colours has null for the one colour of each step.
const hasColours = (step) => step.choices[0].colours[0] !== null;

function swatch(colour) {
  if (colour === null) return "";
  const node = html("span", { class: "swatch" });
  node.style.background = data.colours[data.letters[colour]];
  return node;
}

function nameOf({ colours }) {
  if (colours.length === 1) return colours[0] ?? "";
  return colours.length === 2 ? colours.join(" or ") : `best of ${colours.length}`;
}

function showSummary({ name, is_drill, totals: { cubes, unreached, timed }, steps }) {
  const notes = [(data.groups.length > 1 || is_drill || data.puzzle) && name, timed > 0 && `${whole(timed)} with a time`];
  const figures = [["Cubes", whole(cubes), notes.filter(Boolean).join(", ")]];
  for (const step of steps) {
    const all = step.choices.at(-1);
    const among = cubesIn(all) < cubes ? `, of the ${whole(cubesIn(all))} reached` : "";
    const colours = hasColours(step) ? `, ${nameOf(all)}` : "";
    figures.push([step.name, meanText(all), isReached(all) ? `mean ${data.metric}${colours}${among}` : "never reached"]);
  }
  if (unreached > 0) figures.push(["Out of reach", whole(unreached), "have a step or colour that these moves cannot make"]);
  if (data.failures.count > 0) figures.push(failedFigure(data.failures));
  if (totals.ungrouped > 0) figures.push(["Left out", whole(totals.ungrouped), "in too many sessions; analyse with --session", "bad"]);
  showFigures(figures);
}

// Means can be compared only if they are of the same cubes.
function showNeutrality(section, group) {
  const steps = group.steps.filter((step) => step.choices.every((choice) => cubesIn(choice) === group.totals.cubes));
  const sizes = [...new Set(steps.flatMap((step) => step.choices.map(({ colours }) => colours.length)))];
  section.hidden = sizes.length < 2;
  const heading = (size) => (size === sizes.at(-1) ? `Best of ${size}` : size === 1 ? "One colour" : "Two opposite");
  const row = (step) => {
    const mean = (size) => average(among(step, size).map(meanOf));
    const saved = (size) => (size > 1 ? [html("span", { class: "saved" }, `−${(mean(1) - mean(size)).toFixed(2)}`)] : []);
    const cell = (size) => (among(step, size).length > 0 ? [mean(size).toFixed(2), " ", ...saved(size)] : []);
    return [[step.name], ...sizes.map((size) => html("td", {}, ...cell(size)))];
  };
  section.lastElementChild.replaceChildren(grid("figures", ["Step", ...sizes.map(heading)], steps.map(row)));
}

// A row for each colour and one for the best, with each length's share of the cubes as a shade.
function distribution(step, cubes) {
  const choices = [...new Set([...among(step, 1), step.choices.at(-1)])];
  const seen = choices.flatMap(({ counts }) => entries(counts).map(([length]) => length));
  const hasGaps = choices.some((choice) => cubesIn(choice) < cubes);
  const lengths = [...span(Math.min(...seen), Math.max(...seen)), ...(hasGaps ? ["never"] : [])];
  const row = (choice) => {
    const cell = (length) => {
      const count = length === "never" ? cubes - cubesIn(choice) : (choice.counts[length] ?? 0);
      return shareCell(length === "never" ? length : `${length} ${data.metric}`, count, cubes);
    };
    const marks = choice.colours.length === 1 ? [swatch(choice.colours[0])] : [];
    return [[...marks, nameOf(choice)], html("td", { class: "mean" }, meanText(choice)), ...lengths.map(cell)];
  };
  const note = [`The percentage of cubes that need each number of moves (${data.metric}).`];
  return part(hasColours(step) ? "Lengths by colour" : "Lengths", note, grid("figures shares", ["", "Mean", ...lengths], choices.map(row)));
}

function solveTimeChart(choice) {
  const timed = entries(choice.times);
  const all = timed.flatMap(([, { seconds }]) => seconds);
  const [low, high] = [Math.min(...all), Math.max(...all)];
  const gap = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 60, 300, 1800, 21600].find((gap) => high - low <= 5 * gap);
  const ticks = span(Math.floor(low / gap), Math.floor(high / gap) + 1).map((n) => [n * gap, duration(n * gap)]);
  const { node, slot, x, y, label } = chart("Time against length", data.metric, timed[0][0], timed.at(-1)[0], ticks);
  const width = Math.min(36, 0.6 * slot);
  for (const [length, { count, seconds }] of timed) {
    const [lower, median, upper] = seconds.map(y);
    const left = x(length) - width / 2;
    node.append(
      svg(
        "g",
        {},
        svg("title", {}, `${length} ${data.metric}: median ${solveTime(seconds[1])} in ${counted(count, "solve")}`),
        svg("rect", { class: "box", x: left, y: upper, width, height: lower - upper }),
        svg("line", { class: "median", x1: left, x2: left + width, y1: median, y2: median }),
      ),
    );
    label(x(length), upper - 5, compact(count));
  }
  return node;
}

function times(step) {
  const choices = step.choices.filter((choice) => Object.keys(choice.times).length > 0);
  if (choices.length === 0) return "";
  const menu = html("select", { "aria-label": "The colours that you solve on" });
  menu.append(...choices.map((choice) => html("option", {}, nameOf(choice))));
  const holder = html("div");
  const draw = () => holder.replaceChildren(solveTimeChart(choices[menu.selectedIndex]));
  menu.addEventListener("change", draw);
  draw();
  const note = ["Median and middle half, under the number of solves", ...(hasColours(step) ? [", for a solver on ", menu] : ["."])];
  return part("Time against length", note, holder);
}

function extremes(title, step, cubes) {
  const colours = among(step, 1).map(({ colours }) => colours[0]);
  const item = ({ lengths, colour, time, row }) => {
    const chips = lengths.map((length, n) =>
      html("span", { class: colours[n] === colour ? "chip best" : "chip", title: colours[n] ?? "" }, swatch(colours[n]), length ?? "–"),
    );
    const id = row.id === String(row.index) ? null : row.id;
    const names = [`#${row.index}`, id, row.session, row.date && readableDate(row.date), time && solveTime(time)].filter(Boolean);
    const moves = row.cause ?? (row.solutions[0] === "" ? "solved already" : row.solutions[0]);
    const summary = html(
      "summary",
      {},
      html("span", { class: "chips" }, ...chips, html("span", { class: "note" }, names.join(" · "))),
      html("span", { class: "code soft" }, row.input ?? ""),
      moves == null ? "" : html("span", { class: "code" }, swatch(colour), moves),
    );
    const node = html("details", { class: "extreme" }, summary);
    node.addEventListener("toggle", () => node.append(viewer(row)), { once: true });
    return node;
  };
  return part(title, [hasColours(step) ? "On the best colour. Open one to step through its solution." : "Open one for its details."], ...cubes.map(item));
}

function stepSection(step, cubes) {
  const section = html("section", { class: "step" }, html("h2", {}, step.name));
  if (!isReached(step.choices.at(-1))) {
    return fill(section, {}, [html("p", { class: "note" }, hasColours(step) ? "These moves reach it on no colour of any cube." : "These moves reach it on no cube.")]);
  }
  const ends = [extremes("Luckiest", step, step.luckiest), extremes("Hardest", step, step.hardest)];
  const parts = [[distribution(step, cubes), times(step)], ends];
  return fill(section, {}, parts.map((pair) => html("div", { class: "parts" }, ...pair)));
}

function showGroup(group) {
  showSummary(group);
  showNeutrality(document.getElementById("neutrality"), group);
  document.getElementById("steps").replaceChildren(...group.steps.map((step) => stepSection(step, group.totals.cubes)));
}

function showMenu(holder) {
  const options = data.groups.map(({ name, totals: { cubes } }) => html("option", {}, `${name}: ${counted(cubes, "cube")}`));
  const menu = html("select", { autocomplete: "off" }, ...options);
  menu.addEventListener("change", () => showGroup(data.groups[menu.selectedIndex]));
  holder.append(html("label", {}, "Figures for ", menu), html("span", { class: "note" }, "Each event and drill has its own."));
  holder.hidden = false;
}

if (data.groups.length > 1) showMenu(document.getElementById("groups"));
showGroup(data.groups[0] ?? { totals: { cubes: 0 }, steps: [] });
document.getElementById("failures").hidden = data.failures.count === 0;
showUnsolved(document.getElementById("failures"), data.failures, "failure");
