import { drawing, find, make } from "./dom.js";
import { closeIfCovering } from "./panels.js";
/** @import { Connection } from "./connection.js" */
/** @import { Tools } from "./tools.js" */
/** @import { Pattern } from "./types.js" */

const starters = ["glider", "pulsar", "gosper-gun", "acorn"];

/** @type {(cells: Pattern["cells"], axis: number) => number} */
export const lengthOf = (cells, axis) => Math.max(0, ...cells.map((cell) => cell[axis])) + 1;

/** @param {Pattern["cells"]} cells from (0, 0) on */
export function thumbnail(cells) {
  const [width, height] = [lengthOf(cells, 0), lengthOf(cells, 1)];
  const side = Math.max(width, height, 6) * 1.25;
  const cell = side < 24 ? "h.88v.88h-.88z" : "h1v1h-1z";
  return drawing(
    `${(width - side) / 2} ${(height - side) / 2} ${side} ${side}`,
    cells.map(([x, y]) => `M${x} ${y}${cell}`).join(""),
  );
}

/**
 * @param {Pattern} pattern
 * @param {(pattern: Pattern) => void} onChoice
 */
function buttonFor(pattern, onChoice) {
  const button = make("button", thumbnail(pattern.cells), pattern.name);
  button.title = pattern.about;
  button.onclick = () => onChoice(pattern);
  return button;
}

/**
 * With the stamp tool a choice loads the stamp, and otherwise it opens the pattern.
 * @param {Pattern[]} patterns
 * @param {{connection: Connection, tools: Tools}} parts
 */
export function fillGallery(patterns, { connection, tools }) {
  /** @param {Pattern} pattern */
  const open = ({ name }) => tools.openWith("pan", connection.ask("builtin", { name }));
  const buttons = patterns.map((pattern, chosen) =>
    buttonFor(pattern, () => {
      if (tools.name === "stamp") {
        tools.choose("stamp", pattern);
        buttons.forEach((button, index) => (button.ariaPressed = String(index === chosen)));
      } else open(pattern);
      closeIfCovering();
    }),
  );
  find("#patterns").replaceChildren(...buttons);
  find("#starters").replaceChildren(
    ...patterns.filter(({ name }) => starters.includes(name)).map((each) => buttonFor(each, open)),
  );
  tools.pattern ??= patterns.find(({ name }) => name === starters[0]);

  const search = find("#search", HTMLInputElement);
  search.oninput = () =>
    patterns.forEach(({ name, about }, index) => {
      buttons[index].hidden = !`${name} ${about}`
        .toLowerCase()
        .includes(search.value.toLowerCase());
    });
}
