// Figures that the pages about analyses and about methods share: counts by length, and tables of them.

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const entries = (byLength) => Object.entries(byLength).map(([length, value]) => [Number(length), value]);
const span = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);
const cubesIn = ({ counts }) => sum(Object.values(counts));
const meanOf = (choice) => sum(entries(choice.counts).map(([length, count]) => length * count)) / cubesIn(choice);
const isReached = (choice) => cubesIn(choice) > 0;
const meanText = (choice) => (isReached(choice) ? meanOf(choice).toFixed(2) : "–");

function grid(kind, headings, rows) {
  const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  const body = rows.map(([name, ...cells]) => html("tr", {}, html("th", { scope: "row" }, ...name), ...cells));
  return html("div", { class: "scrolls" }, html("table", { class: kind }, html("thead", {}, head), html("tbody", {}, ...body)));
}

function part(title, note, ...content) {
  return html("div", {}, html("h3", {}, title), html("p", { class: "note" }, ...note), ...content);
}

// A cell with a percentage, which is also its shade.
function shareCell(name, count, cubes) {
  const share = count / cubes;
  const text = count === 0 ? "" : share < 0.005 ? "<1" : share >= 0.995 && share < 1 ? ">99" : (100 * share).toFixed(0);
  const node = html("td", { title: `${name}: ${counted(count, "cube")}, ${percent(share)}` }, text);
  node.style.background = `color-mix(in srgb, var(--accent) ${60 * share}%, transparent)`;
  return node;
}
