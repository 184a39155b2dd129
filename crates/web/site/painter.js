// The net under the text. It shows the cube of the line that the cursor is on, and painting rewrites that line.

import { lookAt, slotOf, withNewCube, written } from "./cursor.js";
import { fill, find, make, say, swatch, whole } from "./elements.js";
import { colourOf, faceOf, middle, netOf } from "./net.js";
import { on, state, update } from "./state.js";
import { capital, puzzleOf, sentence } from "./words.js";

/** @import { Puzzle } from "./about.js" */
/** @import { Look, Place, Slot } from "./cursor.js" */
/** @import { Picture } from "./net.js" */

const NO_SLOT = "A painted cube would not be read in this text. Clear it to paint one.";
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** On a narrow screen the net's stickers are too small for a finger, so one face is painted at a time. */
const narrow = matchMedia("(max-width: 50rem)");
const text = find("#text", HTMLTextAreaElement);
const painter = find("#painter", HTMLElement);
const brushes = find("#brushes", HTMLElement);
const [paintButton, undoButton] = [find("#paint", HTMLButtonElement), find("#undo", HTMLButtonElement)];
const steppers = [find("#previous", HTMLButtonElement), find("#next", HTMLButtonElement)];

/** The cube that is wanted. @type {Place} */
let place = { index: 1 };
/** The sticker that the keyboard is on, whose face is the enlarged one. */
let sticker = 0;
let isPainting = false;
/** The cube that is drawn, the text that it is of, and while painting, its slot there. @type {{ look: Look | null, cubes: string, slot?: Slot }} */
let shown = { look: null, cubes: "" };
/** The texts before each stroke. @type {string[]} */
let earlier = [];
/** The text after the last. Once it has been typed in, there is nothing to undo. */
let painted = "";
let [isLooking, isStale] = [false, false];

const puzzleShown = () => puzzleOf(shown.look?.puzzle ?? state.puzzle);
/** @returns {Picture} */
const pictureShown = () => shown.look?.picture ?? { letters: shown.cubes.trim() ? null : puzzleShown().solved };

/** Asks for the cube at `place`. Of the changes that come meanwhile, only the last is asked about. */
async function look() {
  isStale = true;
  if (isLooking || state.file) return;
  for (isLooking = true; isStale; ) {
    isStale = false;
    const { cubes } = state;
    const found = await lookAt(cubes, place);
    /** @type {Slot | undefined} */
    const slot = !isPainting ? undefined : found ? await slotOf(cubes, found) : cubes.trim() ? undefined : ["", ""];
    if (!isStale) shown = { look: found, cubes, slot };
  }
  isLooking = false;
  draw();
}

/** @param {string} cubes */
function edit(cubes) {
  earlier = [...(painted === state.cubes ? earlier.slice(-199) : []), state.cubes];
  painted = cubes;
  update("input", { cubes });
}

function paint() {
  const [puzzle, { letters }, { slot }] = [puzzleShown(), pictureShown(), shown];
  if (!letters || !slot || shown.cubes !== state.cubes || puzzle.net.centres.includes(sticker)) return;
  const changed = letters.slice(0, sticker) + find("#brushes :checked", HTMLInputElement).value + letters.slice(sticker + 1);
  if (changed === letters) return;
  // The next stroke may come before the module has read this one.
  const cube = shown.look ?? { index: 1, line: 1, is_last: true, id: null, input: "", puzzle: puzzle.id };
  shown = { look: { ...cube, picture: { letters: changed } }, cubes: written(slot, puzzle, changed), slot };
  place = { index: cube.index };
  edit(shown.cubes);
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
  const isOpen = isPainting && shown.slot !== undefined;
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
  [steppers[0].disabled, steppers[1].disabled] = [(cube?.index ?? 1) === 1, cube?.is_last ?? true];
  say(find("#flaw", HTMLElement), picture.flaw ? sentence(picture.flaw.text) : isPainting && !isOpen ? NO_SLOT : "");
  find("#palette", HTMLElement).hidden = !isOpen;
  fill(paintButton, { "aria-pressed": String(isPainting) });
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

/** @param {Place} wanted */
function goTo(wanted) {
  place = wanted;
  look();
}

export function setUpPainter() {
  const followCursor = () => goTo({ line: text.value.slice(0, text.selectionStart).split("\n").length });
  for (const type of ["input", "keyup", "click"]) text.addEventListener(type, followCursor);
  steppers.forEach((stepper, side) => stepper.addEventListener("click", () => goTo({ index: (shown.look?.index ?? 1) + 2 * side - 1 })));
  paintButton.addEventListener("click", () => {
    isPainting = painter.classList.toggle("painting");
    look();
  });
  find("#add", HTMLElement).addEventListener("click", async () => {
    const { cubes } = state;
    const added = await withNewCube(cubes);
    if (!added) say(find("#flaw", HTMLElement), NO_SLOT);
    if (!added || cubes !== state.cubes) return;
    [place, isPainting] = [{ index: added.index }, painter.classList.toggle("painting", true)];
    edit(added.cubes);
    text.scrollTop = text.scrollHeight;
  });
  undoButton.addEventListener("click", () => {
    painted = earlier.pop() ?? state.cubes;
    update("input", { cubes: painted });
  });
  setUpNets();
  on([], () => (place = { index: 1 }));
  on(["input", "form"], look);
  draw();
}
