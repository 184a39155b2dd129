// Painting a cube on its net. The result is 54 letters, which are read like any pasted text.

import { chip, find, make } from "./elements.js";

/** @import { About } from "./form.js" */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {About} about
 * @param {(letters: string) => void} painted
 */
export function setUpPainter({ colours, gray, stickers }, painted) {
  const palette = [...colours, { name: "gray", letter: "X", shade: gray }];
  const letters = stickers.map((sticker) => sticker.letter);
  const brushes = find("#brushes", HTMLFieldSetElement);
  brushes.append(
    ...palette.map(({ name, letter, shade }, nth) => chip({ type: "radio", name: "brush", value: letter, checked: nth === 0 }, name, shade)),
  );

  /** @param {number} index */
  function show(index) {
    const { name, shade } = palette.find(({ letter }) => letter === letters[index]) ?? palette[0];
    buttons[index].style.background = shade;
    buttons[index].ariaLabel = `${stickers[index].letter}${(index % 9) + 1}, ${name}`;
  }

  const buttons = stickers.map(({ column, row, centre }, index) => {
    // One stop for the Tab key, which the arrows move.
    const button = make("button", { type: "button", tabIndex: index === 0 ? 0 : -1, ariaDisabled: String(centre) });
    button.style.gridArea = `${row + 1} / ${column + 1}`;
    button.addEventListener("click", () => {
      if (centre) return;
      letters[index] = find("#brushes :checked", HTMLInputElement).value;
      show(index);
      painted(letters.join("").replace(/.{9}(?!$)/g, "$& "));
    });
    button.addEventListener("focus", () => buttons.forEach((other) => (other.tabIndex = other === button ? 0 : -1)));
    button.addEventListener("keydown", (event) => {
      const [right, down] = ARROWS[event.key] ?? [];
      if (right === undefined) return;
      event.preventDefault();
      buttons[stickers.findIndex((it) => it.column === column + right && it.row === row + down)]?.focus();
    });
    return button;
  });
  buttons.forEach((_, index) => show(index));
  find("#net", HTMLElement).append(...buttons);

  const toggle = find("#paint", HTMLButtonElement);
  toggle.addEventListener("click", () => {
    toggle.ariaExpanded = String(!find("#painter", HTMLElement).toggleAttribute("hidden"));
  });
}
