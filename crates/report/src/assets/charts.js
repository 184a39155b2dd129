// The two charts. Both have a slot for each length along the bottom.

// On a phone the picture is narrower rather than smaller, so that its text keeps its size.
// A frame may have no width yet.
const WIDTH = Math.max(260, Math.min(520, (document.documentElement.clientWidth || screen.width) - 50));
const PLOT = { left: 52, right: WIDTH - 8, top: 16, bottom: 212 };

// An empty chart of the lengths `first` to `last`, with a line at each [value, label] of `ticks`.
function chart(title, metric, first, last, ticks) {
  const node = svg("svg", { class: "chart", viewBox: `0 0 ${WIDTH} 250`, role: "img", "aria-label": title });
  const slot = (PLOT.right - PLOT.left) / (last - first + 1);
  const [low, high] = [ticks[0][0], ticks.at(-1)[0]];
  const x = (length) => PLOT.left + (length - first + 0.5) * slot;
  const y = (value) => PLOT.bottom - ((value - low) / (high - low)) * (PLOT.bottom - PLOT.top);
  const label = (x, y, text, anchor = "middle") =>
    node.append(svg("text", { x, y, "text-anchor": anchor }, text));
  for (const [value, text] of ticks) {
    node.append(svg("line", { class: "grid", x1: PLOT.left, x2: PLOT.right, y1: y(value), y2: y(value) }));
    label(PLOT.left - 6, y(value) + 4, text, "end");
  }
  for (let length = first; length <= last; length += Math.ceil(21 / slot)) {
    label(x(length), PLOT.bottom + 16, length);
  }
  label((PLOT.left + PLOT.right) / 2, PLOT.bottom + 34, `length (${metric})`);
  return { node, slot, x, y, label };
}

const titled = (what, title) => (title ? `${what}: ${title}` : what);

function card(title, note, node) {
  return html("section", {}, html("h2", {}, title), html("p", { class: "note" }, ...note), node);
}

function lengthChart({ title, name, lengths, solved, mean, random }) {
  const series = [{ kind: "ours", lengths, total: solved }];
  const note = [`Mean ${mean.toFixed(2)}.`];
  if (random) {
    const total = random.reduce((sum, { count }) => sum + count, 0);
    const mean = random.reduce((sum, { length, count }) => sum + length * count, 0) / total;
    series.push({ kind: "random", lengths: random, total });
    note.push(
      html("span", { class: "key" }, "this batch"),
      html("span", { class: "key random" }, `random cubes (mean ${mean.toFixed(2)})`),
    );
  }
  const all = series.flatMap((one) => one.lengths.map(({ length }) => length));
  return card(titled("Lengths", title), note, histogram(titled("Lengths", title), name, series, all));
}

// The share of each length in some `series`, in the metric `name`, on an axis that has `all` these lengths.
function histogram(title, name, series, all) {
  const most = Math.max(...series.flatMap((one) => one.lengths.map(({ count }) => count / one.total)));
  const step = [0.01, 0.02, 0.05, 0.1, 0.2].find((step) => most <= 5 * step);
  const ticks = Array.from({ length: Math.ceil(most / step) + 1 }, (_, n) => [n * step, percent(n * step)]);
  const { node, slot, x, y, label } = chart(title, name, Math.min(...all), Math.max(...all), ticks);
  const width = Math.min(48, (0.8 * slot) / series.length);
  series.forEach(({ kind, lengths, total }, nth) => {
    for (const { length, count } of lengths) {
      // A bar of one cube in a million must still be seen.
      const top = Math.min(y(count / total), PLOT.bottom - 1);
      const left = x(length) + (nth - series.length / 2) * width;
      const tip = `${length} ${name}: ${counted(count, "cube")}, ${percent(count / total)}`;
      const bar = { class: kind, x: left, y: top, width, height: PLOT.bottom - top };
      node.append(svg("rect", bar, svg("title", {}, tip)));
      if (kind === "ours" && slot >= 26) label(left + width / 2, top - 4, compact(count));
    }
  });
  return node;
}

function timeChart({ title, name, lengths }) {
  const timed = lengths.filter(({ seconds }) => seconds);
  if (timed.length === 0) return null;
  const heading = titled("Time against length", title);
  // The scale has no zero, which is what a coarse clock reads for the quickest cubes.
  const log = (seconds) => Math.log10(Math.max(seconds, 1e-6));
  const logs = timed.flatMap(({ seconds }) => seconds.map(log));
  const low = Math.floor(Math.min(...logs));
  const decades = Math.max(1, Math.ceil(Math.max(...logs)) - low);
  const ticks = Array.from({ length: decades + 1 }, (_, n) => [low + n, duration(Number(`1e${low + n}`))]);
  const { node, slot, x, y } = chart(heading, name, timed[0].length, timed.at(-1).length, ticks);
  const width = Math.min(36, 0.6 * slot);
  for (const { length, seconds } of timed) {
    const [least, lower, median, upper, most] = seconds.map((time) => y(log(time)));
    const [middle, left] = [x(length), x(length) - width / 2];
    const [from, , typical, , to] = seconds.map(duration);
    node.append(
      svg(
        "g",
        {},
        svg("title", {}, `${length} ${name}: median ${typical}, from ${from} to ${to}`),
        svg("line", { class: "whisker", x1: middle, x2: middle, y1: least, y2: most }),
        svg("rect", { class: "box", x: left, y: upper, width, height: lower - upper }),
        svg("line", { class: "median", x1: left, x2: left + width, y1: median, y2: median }),
      ),
    );
  }
  return card(heading, ["Search time for a cube: median, middle half and range."], node);
}
