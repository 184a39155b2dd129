// The top of every page: the file, its flags, how much of its job it covers, and tiles of figures.

const { totals, job } = data;

function say(id, text) {
  Object.assign(document.getElementById(id), { textContent: text, hidden: text === "" });
}

// Each figure is its name, its value, a note, and perhaps a class.
function showFigures(figures) {
  if (totals.unreadable > 0) figures.push(["Damaged records", whole(totals.unreadable), "left out of this page", "bad"]);
  const tile = ([name, value, note, kind = ""]) =>
    html("div", {}, html("dt", {}, name), html("dd", { class: kind }, value), html("dd", { class: "note" }, note));
  document.getElementById("summary").replaceChildren(...figures.map(tile));
}

function failedFigure({ count, statuses }) {
  const kinds = Object.entries(statuses).map(([status, count]) => `${whole(count)} ${status}`);
  return ["Failed", whole(count), kinds.join(", "), count > 0 ? "bad" : ""];
}

document.title = `${job.source} · Tripole report`;
say("source", job.source);
say("flags", job.flags);
say(job.is_whole ? "whole" : "coverage", job.coverage);
