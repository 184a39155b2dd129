// The net under the text. It shows the cube of the line that the cursor is on, and painting rewrites that line.

import { fill, find, make, say, swatch, whole } from "./elements.js";
import { shared } from "./engine.js";
import { colourOf, faceOf, middle, netOf } from "./net.js";
import { on, state, update } from "./state.js";
import { readingFor } from "./survey.js";
import { capital, puzzleOf, sentence } from "./words.js";

/** @import { Puzzle } from "./about.js" */
/** @import { Picture } from "./net.js" */
/**
 * One cube of the text.
 * @typedef {{ index: number, line: number, neighbours: (number | null)[], id: string | null, input: string, puzzle: string, picture: Picture }} Look
 */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** On a narrow screen the net's stickers are too small for a finger, so one face is painted at a time. */
const narrow = matchMedia("(max-width: 50rem)");
const text = find("#text", HTMLTextAreaElement);
const painter = find("#painter", HTMLElement);
const brushes = find("#brushes", HTMLElement);
const [paintButton, undoButton] = [find("#paint", HTMLButtonElement), find("#undo", HTMLButtonElement)];
const steppers = [find("#previous", HTMLButtonElement), find("#next", HTMLButtonElement)];

/** The line whose cube is wanted, and the sticker that the keyboard is on, whose face is the enlarged one. */
let [line, sticker] = [1, 0];
let isPainting = false;
/** The cube that is drawn, and the text that it is of. @type {{ look: Look | null, cubes: string }} */
let shown = { look: null, cubes: "" };
/** The texts before each stroke. @type {string[]} */
let earlier = [];
/** The text after the last. Once it has been typed in, there is nothing to undo. */
let painted = "";
let [isLooking, isStale] = [false, false];

const puzzleShown = () => puzzleOf(shown.look?.puzzle ?? state.lead);
/** @returns {Picture} */
const pictureShown = () => shown.look?.picture ?? { letters: shown.cubes.trim() ? null : puzzleShown().solved };

/** Asks for the cube at `line`. Of the changes that come meanwhile, only the last is asked about. */
async function look() {
  isStale = true;
  if (isLooking || state.file) return;
  for (isLooking = true; isStale; ) {
    isStale = false;
    const { cubes, puzzle, lead } = state;
    const input = readingFor(puzzle || (puzzleOf(lead).isInAll ? "all" : lead));
    const found = await shared().json({ op: "look", input, line }, cubes).catch(() => null);
    if (!isStale) shown = { look: found, cubes };
  }
  isLooking = false;
  draw();
}

/** @param {Puzzle} puzzle @param {string} letters */
function written(puzzle, letters) {
  const symbols = [...letters].map((letter) => colourOf(puzzle, letter).symbol);
  return symbols.map((symbol, at) => (at > 0 && faceOf(puzzle, at) > faceOf(puzzle, at - 1) ? ` ${symbol}` : symbol)).join("");
}

/** The text with `stickers` in place of the cube that is shown, unless that is not on one line. @param {string} stickers */
function rewritten(stickers) {
  if (!shown.look) return shown.cubes.trim() ? undefined : stickers;
  const [lines, cube] = [shown.cubes.split("\n"), shown.look.input.replace(/\s*(\/\/|#).*/s, "")];
  const old = lines[shown.look.line - 1] ?? "";
  const at = old.slice(0, old.lastIndexOf(shown.look.input) + cube.length).lastIndexOf(cube);
  if (!old.includes(shown.look.input) || cube === "") return undefined;
  lines[shown.look.line - 1] = old.slice(0, at) + stickers + old.slice(at + cube.length);
  return lines.join("\n");
}

/** @param {string} cubes */
function edit(cubes) {
  earlier = [...(painted === state.cubes ? earlier.slice(-199) : []), state.cubes];
  painted = cubes;
  update("input", { cubes });
}

function paint() {
  const [puzzle, { letters }] = [puzzleShown(), pictureShown()];
  if (!letters || shown.cubes !== state.cubes || puzzle.net.centres.includes(sticker)) return;
  const changed = letters.slice(0, sticker) + find("#brushes :checked", HTMLInputElement).value + letters.slice(sticker + 1);
  const input = written(puzzle, changed);
  const cubes = rewritten(input);
  if (changed === letters || cubes === undefined) return;
  // The next stroke may come before the module has read this one.
  const first = { index: 1, line: 1, neighbours: [], id: null, puzzle: puzzle.id };
  shown = { look: { ...(shown.look ?? first), input, picture: { letters: changed } }, cubes };
  edit(cubes);
}

/** @param {Puzzle} puzzle */
function drawBrushes(puzzle) {
  if (brushes.dataset.puzzle === puzzle.id) return;
  const brush = (/** @type {Puzzle["colours"][0]} */ { letter, name, shade }, /** @type {number} */ nth) =>
    make("label", {}, make("input", { type: "radio", name: "brush", value: letter, checked: nth === 0 }), make("span", {}, swatch(shade), capital(name)));
  fill(brushes, { "data-puzzle": puzzle.id }, ...puzzle.colours.map(brush));
  sticker = 0;
}

function draw() {
  const [puzzle, picture, { look: cube }] = [puzzleShown(), pictureShown(), shown];
  const canPaint = picture.letters !== null && rewritten("") !== undefined;
  const isOpen = isPainting && canPaint;
  const hadFocus = document.activeElement?.hasAttribute("data-sticker");
  drawBrushes(puzzle);
  const nets = [netOf(puzzle, picture), ...(isOpen && narrow.matches ? [netOf(puzzle, picture, faceOf(puzzle, sticker))] : [])];
  const canvas = nets[nets.length - 1];
  if (nets.length > 1) nets[0].querySelector(`[data-face="${faceOf(puzzle, sticker)}"]`)?.classList.add("enlarged");
  if (isOpen) {
    fill(canvas, { class: "net canvas", role: "group", "aria-label": "Stickers. Arrow keys move, and Enter paints." });
    for (const node of canvas.querySelectorAll("[data-sticker]")) {
      const at = Number(node.getAttribute("data-sticker"));
      const label = `Sticker ${at + 1}, ${colourOf(puzzle, picture.letters?.[at]).name}`;
      fill(node, { role: "button", "aria-label": label, tabindex: at === sticker ? 0 : -1, "aria-disabled": puzzle.net.centres.includes(at) && "true" });
    }
  }
  fill(find("#nets", HTMLElement), {}, ...nets);
  if (hadFocus) /** @type {SVGElement | null} */ (canvas.querySelector('[tabindex="0"]'))?.focus({ preventScroll: true });

  const caption = cube ? [`Cube ${whole(cube.index)}`, cube.id, puzzle.title] : [picture.letters ? "A solved cube" : "No cube", puzzle.title];
  find("#caption", HTMLElement).textContent = caption.filter(Boolean).join(" · ");
  steppers.forEach((stepper, side) => (stepper.disabled = !cube?.neighbours[side]));
  say(find("#flaw", HTMLElement), picture.flaw ? sentence(picture.flaw.text) : "");
  find("#palette", HTMLElement).hidden = !isOpen;
  fill(paintButton, { disabled: !canPaint, "aria-pressed": String(isOpen) });
  undoButton.hidden = earlier.length === 0 || painted !== state.cubes;
}

/** The nearest sticker in the direction of an arrow key. @param {number[]} direction */
function neighbour([right, down]) {
  const middles = puzzleShown().net.stickers.map(middle);
  const far = middles.map(([x, y]) => {
    const [across, along] = [x - middles[sticker][0], y - middles[sticker][1]];
    const [ahead, aside] = [across * right + along * down, Math.abs(across * down + along * right)];
    return ahead > 1 && aside < 2 * ahead ? ahead + 3 * aside : Infinity;
  });
  return Math.min(...far) < Infinity ? far.indexOf(Math.min(...far)) : sticker;
}

function setUpNets() {
  const nets = find("#nets", HTMLElement);
  nets.addEventListener("click", ({ target }) => {
    if (!(target instanceof SVGElement) || !target.dataset.sticker || !isPainting) return;
    sticker = Number(target.dataset.sticker);
    if (target.closest(".canvas")) paint();
    draw();
  });
  nets.addEventListener("keydown", (event) => {
    if (ARROWS[event.key]) sticker = neighbour(ARROWS[event.key]);
    else if (event.key === "Enter" || event.key === " ") paint();
    else return;
    event.preventDefault();
    draw();
  });
  narrow.addEventListener("change", draw);
}

/** @param {number} wanted */
function goTo(wanted) {
  line = wanted;
  look();
}

export function setUpPainter() {
  const followCursor = () => goTo(text.value.slice(0, text.selectionStart).split("\n").length);
  for (const type of ["input", "keyup", "click"]) text.addEventListener(type, followCursor);
  steppers.forEach((stepper, side) => stepper.addEventListener("click", () => goTo(shown.look?.neighbours[side] ?? line)));
  paintButton.addEventListener("click", () => {
    isPainting = painter.classList.toggle("painting");
    draw();
  });
  find("#add", HTMLElement).addEventListener("click", () => {
    const puzzle = puzzleOf(state.lead);
    const cubes = `${state.cubes.trimEnd()}\n${written(puzzle, puzzle.solved)}`.replace(/^\n/, "");
    [line, isPainting] = [cubes.split("\n").length, painter.classList.toggle("painting", true)];
    edit(cubes);
    text.scrollTop = text.scrollHeight;
  });
  undoButton.addEventListener("click", () => {
    painted = earlier.pop() ?? state.cubes;
    update("input", { cubes: painted });
  });
  setUpNets();
  on([], () => (line = 1));
  on(["input", "form"], look);
  draw();
}
