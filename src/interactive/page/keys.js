import { find, findAll, make, takesText } from "./dom.js";
/** @import { Editor } from "./editor.js" */

/** @type {[action: string, label: string, ...keys: string[]][]} The first key is the one shown. */
const shortcuts = [
  ["play", "Play or pause", "Space"],
  ["step", "Step", "N", "."],
  ["back", "Step back", "B", ","],
  ["reset", "Back to the start or the last edit", "0", "Home"],
  ["faster", "Faster", "+", "="],
  ["slower", "Slower", "-", "_"],
  ["go", "Go to a generation", "G"],
  ["zoom-in", "Zoom in", "]", "I"],
  ["zoom-out", "Zoom out", "[", "O"],
  ["fit", "Fit", "F"],
  ["follow", "Follow the live cells", "Shift+F"],
  ["next-view", "Next view", "V"],
  ["pan", "Pan tool", "H"],
  ["draw", "Draw", "D"],
  ["erase", "Erase", "E"],
  ["select", "Select and move", "S"],
  ["stamp", "Stamp a pattern", "T"],
  ["select-all", "Select all", "Ctrl+A"],
  ["rotate", "Rotate the selection or stamp", "R"],
  ["flip-x", "Swap left and right", "X"],
  ["flip-y", "Swap top and bottom", "Y"],
  ["rewind", "Rewind the selection", "Shift+B"],
  ["clear", "Clear the selection", "Delete", "Backspace"],
  ["undo", "Undo", "Ctrl+Z"],
  ["redo", "Redo", "Ctrl+Shift+Z", "Ctrl+Y"],
  ["find", "Find a pattern", "/", "Ctrl+F"],
  ["cancel", "Close or deselect", "Escape"],
  ["help", "Help", "?"],
];

/** @type {Record<string, [number, number]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {KeyboardEvent} event */
function nameOf({ key, ctrlKey, metaKey, shiftKey }) {
  const isLetter = /^[a-z]$/i.test(key);
  const name = key === " " ? "Space" : isLetter ? key.toUpperCase() : key;
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${shiftKey && isLetter ? "Shift+" : ""}${name}`;
}

function listShortcuts() {
  for (const [action, label, key] of shortcuts) {
    find("#keys").append(make("dt", label), make("dd", make("kbd", key)));
    for (const button of findAll(`[data-do=${action}]`)) button.title = `${label} (${key})`;
  }
}

/**
 * @param {Record<string, () => unknown>} actions
 * @param {Editor} editor
 */
export function listenToKeys(actions, { connection, screen, tools }) {
  let isSelecting = false; // from one Enter to the next

  /** @type {(direction: [number, number], isFine: boolean) => void} */
  const onArrow = ([x, y], isFine) => {
    if (isFine && screen.frame?.selection && !isSelecting)
      return void connection.send("nudge", { x, y });
    const pixels = isFine ? (screen.frame?.viewport.size ?? 1) : Math.round(96 * devicePixelRatio);
    screen.showsCrosshair ||= isFine;
    tools.pan({ x: x * pixels, y: y * pixels });
    if (isSelecting) tools.drag(screen.centre);
  };
  const onEnter = () => {
    screen.showsCrosshair = true;
    if (!isSelecting) tools.press(screen.centre);
    isSelecting = !isSelecting && tools.name === "select";
    if (!isSelecting) tools.release();
  };

  // A button that was clicked keeps the focus, but Space should play and not click it again.
  let usesMouse = true;
  addEventListener("pointerdown", () => {
    usesMouse = true;
    screen.showsCrosshair = isSelecting = false;
  });
  screen.canvas.onfocus = screen.canvas.onblur = ({ type }) => {
    screen.showsCrosshair = type === "focus" && !usesMouse;
    screen.redraw();
  };

  addEventListener("keydown", (event) => {
    const name = nameOf(event);
    const isOnWorld = event.target === screen.canvas || event.target === document.body;
    if (name === "Tab") usesMouse = false;
    if (find("#gone", HTMLDialogElement).open) {
      // A browser lets a second Escape close a dialog, even one that refuses to be cancelled.
      if (name === "Escape") event.preventDefault();
      return;
    }
    if (event.altKey || (takesText(event.target) && name !== "Escape")) return;
    if (name === "Space" && !isOnWorld && !usesMouse) return;
    const shortcut = shortcuts.find(([, , ...keys]) => keys.includes(name));
    if (name in arrows && !(event.target instanceof HTMLInputElement))
      onArrow(arrows[name], event.shiftKey);
    else if (name === "Enter" && isOnWorld) onEnter();
    else if (shortcut) actions[shortcut[0]]();
    else return;
    event.preventDefault();
  });
  listShortcuts();
}
