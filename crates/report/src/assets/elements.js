// Making elements and writing numbers. Text only ever enters the page as text nodes.

const data = JSON.parse(document.getElementById("data").textContent);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const whole = (number) => number.toLocaleString("en-US");
const rounded = (number, digits = 3) => whole(Number(number.toPrecision(digits)));
const counted = (count, thing) => `${whole(count)} ${thing}${count === 1 ? "" : "s"}`;
const compact = new Intl.NumberFormat("en-US", { notation: "compact" }).format;

const readableDate = (text) => text.replace(/(\d)T(\d)/, "$1 $2").replace(/(\d)Z$/, "$1 UTC");

// Never rounds a part to all or to nothing.
function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share < 1 && share > 0.999) return ">99.9%";
  return `${Number((100 * share).toFixed(1))}%`;
}

function duration(seconds) {
  if (seconds === 0) return "0 s";
  if (seconds >= 7200) return `${rounded(seconds / 3600)} h`;
  if (seconds >= 120) return `${rounded(seconds / 60)} min`;
  if (seconds >= 1) return `${rounded(seconds)} s`;
  return seconds >= 1e-3 ? `${rounded(seconds * 1e3)} ms` : `${rounded(seconds * 1e6)} µs`;
}

// A button that puts `text()` on the clipboard.
function copyButton(text) {
  const button = html("button", { class: "copy", "aria-live": "polite" }, "Copy");
  button.addEventListener("click", async () => {
    const copied = navigator.clipboard?.writeText(text()).then(() => true, () => false);
    button.textContent = (await copied) ? "Copied" : "Cannot copy; select the text";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
  return button;
}
