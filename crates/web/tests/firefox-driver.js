// Uses the page in a frame, and posts each file that it saves. So any Firefox can be tested, with no driver to match it.

const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { width: 1000, height: 800 }));
const post = (name, body) => fetch("saved", { method: "POST", headers: { name }, body });
const fail = (error) => post("failure", `${error?.message ?? error} at ${frame.contentWindow.location.hash}`);
const find = (selector) => frame.contentDocument?.querySelector(selector);

async function until(condition) {
  for (let found; ; await new Promise((later) => setTimeout(later, 20))) {
    if ((found = condition())) return found;
    if (find("#failure:not([hidden]), #loading.bad")) throw new Error(find("#failure").textContent + find("#loading").textContent);
  }
}

async function loaded(navigate) {
  await new Promise((resolve) => navigate((frame.onload = resolve)));
  await until(() => find("body.ready"));
  frame.contentWindow.addEventListener("error", fail);
  frame.contentWindow.addEventListener("unhandledrejection", (event) => fail(event.reason));
  frame.contentWindow.HTMLAnchorElement.prototype.click = () => {};
}

async function run(link, button = "#run") {
  if (link) await new Promise((followed) => Object.assign(frame.contentWindow, { onhashchange: followed }).location.assign(`./#${link}`));
  find(button).click();
  await until(() => find("#status[aria-busy=false]") && find("#status").textContent.startsWith("Done"));
}

async function save(name, format = "jsonl") {
  let file;
  frame.contentWindow.URL.createObjectURL = (blob) => void (file = blob);
  find(`[data-save=${format}]`).click();
  await post(`${name}.${format}`, await until(() => file));
  return file;
}

/** Runs a report's script, which the page's own sandbox would hide the errors of. */
async function showReport(name) {
  const report = document.body.appendChild(document.createElement("iframe"));
  const html = (await (await save(name, "html")).text()).replace("<script", "<script>onerror = parent.fail</script>$&").replace(/<meta http-equiv[^>]*>/, "");
  await new Promise((onload) => Object.assign(report, { onload, srcdoc: html }));
}

async function drive() {
  window.fail = fail;
  await loaded(() => (frame.src = "./"));
  for (const [name, link] of Object.entries({
    solve: "job=solve",
    method: "job=method&method=cfop",
    analysis: "job=analyze&solutions=yes",
    cases: "job=cases&puzzle=222&set=cll&best=2",
  })) {
    await run(link);
    await until(() => find(".picture > *"));
    await save(name);
    await showReport(name);
  }
  await save("cases", "xlsx");

  await run("v=2&job=scramble&count=4000&seed=5");
  await save("scrambles");
  find("#reuse").click();
  find("#run").click();
  await until(() => /^[\d,]+ of 4,000 cubes/.test(find("#terms").textContent));
  find("#stop").click();
  await until(() => find("#status").textContent.startsWith("Stopped after"));
  await loaded(() => frame.contentWindow.location.reload());
  await until(() => find("#results:not([hidden])"));
  await run("", "#resume");
  await save("resumed");
  await post("end", "");
}

drive().catch(fail);
