// Searching the sheet, and copying from it.

const search = document.querySelector("nav input");
const groupChoice = document.getElementById("group");
const algsChoice = document.getElementById("algs");
const status = document.querySelector("nav output");

// A puzzle of the user's own has neither an id nor a list of moves.
const { puzzle, moves: moveNames } = document.body.dataset;

// What cubers call a case, by its puzzle and the start of its id.
const NICKNAMES = {
  333: [
    [/^OLL 27$|^\w+ S-/, "sune"],
    [/^OLL 26$|^\w+ AS-/, "antisune"],
    [/^OLL 21$/, "h"],
    [/^OLL 22$/, "pi"],
    [/^OLL 23$/, "headlights"],
    [/^OLL 24$/, "chameleon"],
    [/^OLL 25$/, "bowtie"],
    [/^PLL /, "perm"],
  ],
  222: [
    [/^\w+ U-/, "headlights"],
    [/^\w+ T-/, "chameleon"],
    [/^\w+ L-/, "bowtie"],
  ],
  minx: [
    [/^PLL /, "perm"],
    [/^PLL edges-/, "epll"],
    [/^PLL corners-/, "cpll"],
  ],
};

// Longer names come first, so that the Megaminx's BR is not B and R.
const isCube = puzzle === "333" || puzzle === "222";
const ownNames = moveNames.split(",").toSorted((a, b) => b.length - a.length);
const MOVE = isCube ? /[URFDLBMESurfdlbxyz]w?2?'?/g : new RegExp(`(?:${ownNames.join("|")}|[xyz])2?'?`, "g");

const words = (text) =>
  text.toLowerCase().replace(/anti[ -]sune/, "antisune").replace(/perm(utation)?s?\b/, " perm").split(/[^\p{L}\p{N}]+/u).filter(Boolean);
const nicknames = (id) => (NICKNAMES[puzzle] ?? []).filter(([pattern]) => pattern.test(id)).map(([, name]) => name);

// With a space at each end and between moves, so that R does not match R' or R2. A cube's small letter is a wide turn.
function moves(text) {
  const plain = text.replace(/[’′`]/g, "'").replace(/[()]/g, " ");
  const spaced = puzzle && plain.replace(MOVE, "").trim() === "" ? plain.replace(MOVE, "$& ") : plain;
  const spelt = isCube ? spaced.replace(/\b[urfdlb](?![a-z])/g, (face) => `${face.toUpperCase()}w`) : spaced;
  return ` ${spelt} `.replace(/\s+/g, " ");
}

const groups = [...document.querySelectorAll("section")].map((section) => ({
  section,
  cases: [...section.querySelectorAll("article")].map((article) => ({
    article,
    names: [article.querySelector("h3"), section.querySelector("h2")].flatMap(({ textContent }) => [words(textContent), nicknames(textContent)]),
    more: article.querySelector(".more"),
    algs: [...article.querySelectorAll("li")].map((item) => ({ item, moves: moves(item.firstChild.textContent) })),
  })),
}));
const all = groups.flatMap(({ cases }) => cases);

// Whole names come first, so that "T" or "27" finds those cases and not every text that has them.
function matcher(query) {
  const asked = words(query);
  const named = (fits) => (one) => asked.every((word) => one.names.flat().some((name) => fits(name, word)));
  const [whole, begun] = [(name, word) => name === word, (name, word) => name.startsWith(word)].map(named);
  const wanted = moves(query);
  const hasMoves = (alg) => alg.moves.includes(wanted);
  const isSequence = query.trim().includes(" ") || wanted.includes("'");
  const byMoves = { fits: (one) => one.algs.some(hasMoves), marks: hasMoves };
  const byName = [whole, begun].map((fits) => ({ fits, marks: () => false }));
  const ways = isSequence ? [byMoves, ...byName] : [byName[0], byMoves, byName[1]];
  return ways.find(({ fits }) => all.some(fits)) ?? byMoves;
}

function countMore({ more, algs }) {
  const count = Number(more.dataset.all) - algs.filter(({ item }) => !item.hidden).length;
  Object.assign(more, { hidden: count === 0, textContent: `${count} more in the result file` });
}

function filter() {
  const { fits, marks } = matcher(search.value);
  let shown = 0;
  groups.forEach(({ section, cases }, place) => {
    const isChosen = [0, place + 1].includes(groupChoice.selectedIndex);
    for (const one of cases) {
      one.article.hidden = !(isChosen && fits(one));
      if (!one.article.hidden) shown += 1;
      one.algs.forEach((alg, rank) => {
        alg.item.hidden = !alg.item.classList.toggle("found", marks(alg)) && rank >= Number(algsChoice.value);
      });
      if (one.more) countMore(one);
    }
    section.hidden = cases.every(({ article }) => article.hidden);
  });
  status.textContent = shown === all.length ? "" : `${shown} of ${all.length} cases`;
}

async function copy(button) {
  const code = button.parentElement.firstChild;
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    // A page that came over plain HTTP has no clipboard.
    getSelection().selectAllChildren(code);
    button.textContent = "Ctrl+C";
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

document.querySelector("nav").addEventListener("input", ({ target }) => {
  filter();
  // Another choice of cases is read from its start.
  const start = document.querySelector("main").offsetTop - document.querySelector("nav").offsetHeight;
  if (target !== algsChoice && scrollY > start) scrollTo(0, start);
});
// A browser may put the controls back as they were when it comes back to the page.
addEventListener("pageshow", filter);
document.querySelector("main").addEventListener("click", ({ target }) => target.matches("button") && copy(target));
for (const control of document.querySelectorAll("nav, button")) control.hidden = false;
filter();
