import { find } from "./dom.js";
import { showPanel, shownPanel, togglePanel } from "./panels.js";
import { viewNames } from "./status.js";
import { toolNames } from "./tools.js";
/** @import { Editor } from "./editor.js" */

/** Actions that are just the command of the same name. */
const commands = "step back reset faster slower fit undo redo deselect clear".split(" ");

/**
 * What buttons and keys can do, by the names in `data-do`.
 * @param {Editor} editor
 * @returns {Record<string, () => unknown>}
 */
export function makeActions({ connection, screen, tools }) {
  const send = connection.send.bind(connection);
  /** @type {(names: string[], action: (name: string) => unknown) => Record<string, () => unknown>} */
  const each = (names, action) =>
    Object.fromEntries(names.map((name) => [name, () => action(name)]));
  return {
    ...each(commands, (name) => send(name)),
    ...each(viewNames, (name) => send("view", { name })),
    ...each(toolNames, (name) => tools.choose(name)),
    stamp() {
      tools.choose("stamp");
      showPanel("gallery");
    },
    new: () => tools.openWith("draw", connection.ask("new")),
    soup: () => tools.openWith("pan", connection.ask("soup")),
    // Sends what the button shows, so that a second click before the reply is harmless.
    play: () => send(screen.frame?.playback.isRunning ? "pause" : "play"),
    "select-all"() {
      if (tools.name === "stamp") tools.choose("select");
      screen.canvas.focus();
      send("select-all");
    },
    "start-drawing"() {
      tools.choose("draw");
      screen.canvas.focus();
    },
    go: () => find("#generation").focus(),
    "zoom-in": () => tools.zoom(1),
    "zoom-out": () => tools.zoom(-1),
    follow: () => send("follow", { on: !screen.frame?.look.follow }),
    "next-view"() {
      const index = viewNames.indexOf(screen.frame?.look.view ?? "");
      send("view", { name: viewNames[(index + 1) % viewNames.length] });
    },
    ...each(["rotate", "flip-x", "flip-y"], (name) =>
      tools.name === "stamp" ? tools.transformStamp(name) : send(name),
    ),
    rewind() {
      const count = find("#rewind-by", HTMLInputElement);
      if (count.reportValidity()) send("rewind", { generations: count.valueAsNumber });
    },
    fill: () => {
      const density = find("#density", HTMLInputElement);
      if (density.reportValidity()) send("fill", { percent: density.valueAsNumber });
    },
    find() {
      showPanel("finder");
      const field = find("#needle", HTMLTextAreaElement);
      field.focus();
      field.select();
    },
    help: () => togglePanel("help"),
    "close-panel": () => showPanel(),
    cancel() {
      if (document.activeElement === find("#generation")) screen.canvas.focus();
      else if (shownPanel()) showPanel();
      else send("deselect");
    },
  };
}

/** @param {Editor} editor */
export function listenToInputs({ connection, screen }) {
  const speed = find("#speed", HTMLInputElement);
  speed.oninput = () => connection.send("speed", { level: speed.valueAsNumber });
  const generation = find("#generation", HTMLInputElement);
  let isTyped = false;
  generation.oninput = () => (isTyped = true);
  generation.onfocus = () => {
    if (isTyped) return;
    generation.value = screen.frame?.world.generation ?? "";
    generation.select();
  };
  // Leaving the field, except by Escape, jumps to the typed generation.
  generation.onblur = () => {
    if (document.activeElement === generation) return; // only the window has lost the focus
    if (isTyped && generation.value) connection.send("go", { generation: generation.value });
    isTyped = false;
    screen.redraw();
  };
  generation.onkeydown = (event) => {
    if (event.key === "Escape") isTyped = false;
    if (event.key !== "Enter") return;
    isTyped = true;
    screen.canvas.focus();
  };
}
