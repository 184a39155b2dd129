// The page that compares methods: their steps' lengths, which was shortest, and their solves side by side.

const NAMES = new Map([["cfop", "CFOP"], ["roux", "Roux"], ["zz", "ZZ"], ["fmc", "FMC"]]);
const jobs = data.jobs.map((job, n) => ({ ...job, ...data.headings[n], place: n, title: NAMES.get(job.method) ?? job.method ?? "No method" }));
const solving = jobs.filter((job) => cubesIn(job) > 0);
const distinct = (list) => [...new Set(list)];
const lengthsOf = (all) => all.flatMap(({ counts }) => entries(counts).map(([length]) => length));
const section = (id) => document.getElementById(id);

// A title says its puzzle, metric and colours if those differ, and then whatever tells it from its namesakes.
function nameJobs() {
  const flagsOf = (job) => job.flags.split(/ (?=--)/);
  const ownFlags = (job, twins) => flagsOf(job).filter((flag) => !twins.every((it) => flagsOf(it).includes(flag))).join(" ");
  const seen = ({ steps }) => distinct((steps[0]?.cases ?? []).flatMap(([name]) => name.match(/white|yellow|green|blue|red|orange/) ?? []));
  const colours = (job) => {
    const all = job.flags.match(/--colors (\S+)/)?.[1].split(",") ?? seen(job).sort();
    return all.length > 2 ? `${all.length} colours` : all.join(" or ");
  };
  const append = (some, detail) => {
    const details = some.map((job) => detail(job, some));
    if (distinct(details).length > 1) some.forEach((job, n) => details[n] && (job.title += `, ${details[n]}`));
  };
  append(solving, (job) => job.puzzle);
  append(solving, (job) => job.metric);
  append(solving, (job) => (job.has_colours ? colours(job) : ""));
  for (const detail of [ownFlags, colours, (job) => job.source, (job, twins) => `run ${twins.indexOf(job) + 1}`]) {
    for (const title of distinct(jobs.map((job) => job.title))) append(jobs.filter((job) => job.title === title), detail);
  }
}

function showHeader() {
  const title = jobs.length > 4 ? counted(jobs.length, "method") : jobs.map((job) => job.title).join(" against ");
  document.title = `${title} · Tripole report`;
  say("source", title);
  say("flags", distinct(jobs.map((job) => job.source)).join("  "));
  const coverage = (some) =>
    distinct(some.map((job) => job.coverage)).map((text) => {
      const told = jobs.filter((job) => job.coverage === text);
      return told.length === jobs.length ? text : `${told.map((job) => job.title).join("; ")}: ${text}`;
    });
  const differences = ["puzzle", "metric", "goal"]
    .filter((key) => distinct(solving.map((job) => job[key])).length > 1)
    .map((key) => `${key} (${distinct(solving.map((job) => job[key] ?? "solved")).join(", ")})`);
  const warning = differences.length > 0 ? [`These differ in ${differences.join(" and ")}, so only like is compared with like.`] : [];
  say("whole", coverage(jobs.filter((job) => job.is_whole)).join("\n"));
  say("coverage", [...coverage(jobs.filter((job) => !job.is_whole)), ...warning].join("\n"));
  const incomplete = sum(jobs.map((job) => job.incomplete));
  showFigures([
    ...jobs.map((job) => [job.title, meanText(job), `mean ${job.metric ?? "length"}; ${whole(cubesIn(job))} of ${whole(job.cubes)} solved`]),
    ...(data.unsolved.count > 0 ? [["Not solved", whole(data.unsolved.count), "within the method's limits"]] : []),
    ...(incomplete > 0 ? [["Incomplete lists", whole(incomplete), "cut short by a limit"]] : []),
    failedFigure(data.failures),
    ...(totals.ungrouped > 0 ? [["Left out", whole(totals.ungrouped), `after the first ${jobs.length} runs`, "bad"]] : []),
  ]);
}

// A row of a chart of bars: a name, a bar that fills `share` of its room, and a figure.
function bar(name, share, parts, figure, kind = "") {
  const filled = html("div", { class: `bar ${kind}`, style: `width: ${100 * share}%` }, ...parts);
  return [html("strong", {}, name), html("div", {}, filled), html("span", {}, figure)];
}

function showMeans() {
  const written = (job) => sum(job.steps.map(meanOf));
  const most = Math.max(1, ...solving.map(written));
  const row = (job) => {
    const parts = job.steps.map((step) => {
      const text = `${step.name.replace(/^roux-/, "")}\n${meanOf(step).toFixed(1)}`;
      return html("span", { style: `flex: ${(100 * meanOf(step)) / written(job)} 0 0`, title: `${step.name}: ${meanText(step)}` }, text);
    });
    const cancelled = Math.max(0, written(job) - meanOf(job));
    const end = html("i", { style: `width: ${(100 * cancelled) / written(job)}%`, title: `cancelled: ${cancelled.toFixed(2)}` });
    return bar(job.title, written(job) / most, [...parts, end], `${meanText(job)} ${job.metric}`);
  };
  section("means").hidden = solving.length === 0;
  section("means").append(html("div", { class: "bars" }, ...solving.flatMap(row)));
}

function contest({ jobs: places, shared, wins, is_sample }) {
  if (shared === 0) return [html("p", { class: "note" }, `No scramble was solved by all of ${places.map((n) => jobs[n].title).join("; ")}.`)];
  const row = (name, count, kind) => bar(name, count / shared, [html("span", { style: "flex: 1" })], `${whole(count)} (${percent(count / shared)})`, kind);
  const note = `On ${is_sample ? "a random sample of " : ""}${counted(shared, "scramble")} that ${places.length > 2 ? "all" : "both"} of these solved.`;
  const rows = [...places.flatMap((n, nth) => row(jobs[n].title, wins[nth])), ...row("A tie", shared - sum(wins), "tied")];
  return [html("p", { class: "note" }, note), html("div", { class: "bars" }, ...rows)];
}

const rivalsOf = (job) => (data.contests.find((it) => it.jobs.includes(job.place))?.jobs ?? [job.place]).map((n) => jobs[n]);

function jobSection(job) {
  const solved = cubesIn(job);
  // Rivals have one scale, so that their charts can be compared by eye.
  const range = lengthsOf(rivalsOf(job));
  const series = { kind: "ours", total: solved, lengths: entries(job.counts).map(([length, count]) => ({ length, count })) };
  const own = lengthsOf([job]);
  const lengths = part("Lengths", [`Mean ${meanText(job)}, from ${own[0]} to ${own.at(-1)} ${job.metric}, after cancellations.`], histogram(titled("Lengths", job.title), job.metric, [series], range));
  const chip = ([name, count]) => html("span", { class: "chip" }, `${name} `, html("span", { class: "soft" }, `(${percent(count / solved)})`));
  const figures = (step) => [
    [step.name],
    html("td", {}, meanText(step)),
    html("td", { title: counted(step.skips, "solve") }, step.skips > 0 ? percent(step.skips / solved) : "–"),
    html("td", {}, html("span", { class: "chips" }, ...step.cases.slice(0, step === job.steps[0] ? 6 : 3).map(chip))),
  ];
  const steps = part("Steps", ["Their lengths are before cancellations."], grid("figures cases", ["", "Mean", "Skips", "Commonest"], job.steps.map(figures)));
  const taken = distinct(lengthsOf(job.steps)).sort((a, b) => a - b);
  const seen = taken.at(-1) - taken[0] <= 40 ? span(taken[0], taken.at(-1)) : taken;
  const shares = (step) => [[step.name], ...seen.map((length) => shareCell(`${length} ${job.metric}`, step.counts[length] ?? 0, solved))];
  const spread = part("Lengths of each step", [`The percentage of solves in which it takes each number of moves (${job.metric}).`], grid("figures shares", ["", ...seen], job.steps.map(shares)));
  const parts = job.steps.length > 0 ? [[lengths, steps], [spread]] : [[lengths]];
  const about = html("p", { class: "note code" }, [job.source, job.flags].filter(Boolean).join(": "));
  return html("section", { class: "step" }, html("h2", {}, job.title), about, ...parts.map((some) => html("div", { class: "parts" }, ...some)));
}

// What a scramble opens to. What its records have in common is said once.
function beside(rows) {
  const { id, date, session, source, input } = rows.find(Boolean);
  const solve = (row, n) => {
    const own = { ...row, id: null, date: null, session: null, source: null, input: null, puzzle_name: null, goal: null, lower_bound: null, orientation: null };
    return html("div", {}, html("h3", {}, jobs[n].title), viewer(own));
  };
  const common = html("dl", { class: "facts" }, ...facts({ id, date, session, source, input, solutions: [] }));
  return html("div", {}, common, html("div", { class: "beside" }, ...rows.flatMap((row, n) => (row ? [solve(row, n)] : []))));
}

function showSolves(holder) {
  const scrambles = data.scrambles.map((rows) => ({ ...rows.find(Boolean), rows, open: () => beside(rows) }));
  holder.hidden = scrambles.length === 0;
  const isAll = jobs.every((job) => scrambles.filter(({ rows }) => rows[job.place]?.length != null).length === cubesIn(job));
  const count = isAll ? counted(scrambles.length, "scramble") : `The first ${counted(scrambles.length, "scramble")}; the result files have them all`;
  holder.querySelector(".note").textContent = `${count}. Open one to step through its solves: ← and → make a move, ↑ and ↓ a step. A step's counts are its own moves, and the total after cancellations.`;
  const length = (job) => ({ rows }) => {
    const row = rows[job.place];
    if (row?.length == null) return row && "none";
    const others = rivalsOf(job).filter((it) => it !== job);
    const isBest = others.length > 0 && others.every((it) => rows[it.place]?.length > row.length);
    return html("span", { class: isBest ? "chip best" : "" }, row.length);
  };
  const show = growingTable(holder, [...namingColumns(scrambles.map(({ id }) => ({ id }))), INPUT, ...jobs.map((job) => [job.title, "number", length(job)])]);
  const filter = holder.querySelector("input");
  const names = ({ rows }) => rows.flatMap((row) => row?.solves?.[0].map(({ name }) => name) ?? []);
  filter.addEventListener("input", () => show(scrambles.filter(matcher(filter.value, names)), 8));
  show(scrambles, 8);
  holder.querySelector("tr.row")?.click();
}

nameJobs();
showHeader();
showMeans();
section("contests").hidden = data.contests.length === 0;
section("contests").append(...data.contests.flatMap(contest));
showSolves(section("solves"));
section("steps").append(...solving.map(jobSection));
section("unsolved").hidden = data.unsolved.count === 0;
showUnsolved(section("unsolved"), data.unsolved, "cube");
showUnsolved(section("failures"), data.failures, "failure");
