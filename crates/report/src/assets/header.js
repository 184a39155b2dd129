// The top of every page: the file, its flags, and how much of its run it covers.

const { totals, job } = data;
const isUnfinished = job != null && (job.is_open || totals.cubes + totals.unreadable < job.due);

function showJob() {
  const say = (id, text) => Object.assign(document.getElementById(id), { textContent: text, hidden: false });
  say("flags", [...job.flags, ...(job.shard ? [`--shard ${job.shard}`] : [])].join(" "));
  if (!isUnfinished) return;
  const due = job.is_open ? `at least ${whole(Math.max(job.due, totals.cubes))}` : whole(job.due);
  const share = job.is_open ? "" : ` (${percent(totals.cubes / job.due)})`;
  say("coverage", `The run is unfinished: this page covers ${whole(totals.cubes)} of ${due} cubes${share}.`);
}

document.title = `${data.source} · Tripole report`;
document.getElementById("source").textContent = data.source;
if (job) showJob();
