import { find } from "./dom.js";
import { showPanel, shownPanel, togglePanel } from "./panels.js";
import { viewNames } from "./status.js";
import { toolNames } from "./tools.js";
/** @import { Connection } from "./connection.js" */
/** @import { Screen } from "./screen.js" */
/** @import { Tools } from "./tools.js" */

/** Actions that are just the command of the same name. */
const commands = [
  ..."play step back reset faster slower fit undo redo".split(" "),
  ..."select-all deselect flip-x flip-y clear".split(" "),
];

/**
 * What buttons and keys can do, by the names in `data-do`.
 * @param {{connection: Connection, screen: Screen, tools: Tools}} parts
 * @returns {Record<string, () => unknown>}
 */
export function makeActions({ connection, screen, tools }) {
  const send = connection.send.bind(connection);
  /** @type {(names: string[], action: (name: string) => unknown) => Record<string, () => unknown>} */
  const each = (names, action) =>
    Object.fromEntries(names.map((name) => [name, () => action(name)]));
  /** @type {(command: string, tool: string) => () => void} */
  const startWith = (command, tool) => () => {
    send(command);
    tools.choose(tool);
  };
  return {
    ...each(commands, (name) => send(name)),
    ...each(viewNames, (name) => send("view", { name })),
    ...each(toolNames, (name) => tools.choose(name)),
    stamp() {
      tools.choose("stamp");
      showPanel("gallery");
    },
    new: startWith("new", "draw"),
    soup: startWith("soup", "pan"),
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
    rotate: () =>
      tools.name === "stamp" && !screen.frame?.selection ? tools.turnStamp() : send("rotate"),
    fill: () => {
      const density = find("#density", HTMLInputElement);
      if (density.reportValidity()) send("fill", { percent: density.valueAsNumber });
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

/** @param {{connection: Connection, screen: Screen}} parts */
export function listenToInputs({ connection, screen }) {
  const speed = find("#speed", HTMLInputElement);
  speed.oninput = () => connection.send("speed", { level: speed.valueAsNumber });
  const generation = find("#generation", HTMLInputElement);
  generation.onfocus = () => {
    generation.value = screen.frame?.world.generation ?? "";
    generation.select();
  };
  generation.onblur = () => screen.redraw();
  generation.onkeydown = ({ key }) => {
    if (key !== "Enter") return;
    connection.send("go", { generation: generation.value });
    generation.blur();
  };
}
