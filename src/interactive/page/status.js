import { hasDot } from "./bitmap.js";
import { find, findAll, make, setText, swatch } from "./dom.js";
import { setIcon } from "./icons.js";
import { brief, grouped } from "./numbers.js";
import { Screen } from "./screen.js";
/** @import { Frame, Pixel } from "./types.js" */

/** From this window width up, the bar has room for a population of 21 digits. */
const WIDE = 1200;

export const viewNames = ["cells", "neighbors", "diff", "age", "trail"];

/** @type {(action: string) => HTMLButtonElement} */
const button = (action) => find(`[data-do=${action}]`, HTMLButtonElement);

/** @param {Frame} frame */
function showTexts({ world, playback, selection, viewport: { zoom, size } }) {
  const background = world.backgroundIsLive
    ? "The background is live: the cells shown are dead.\n"
    : "";
  /** @type {Record<string, string>} */
  const texts = {
    name: world.name || "Untitled",
    author: world.author,
    comments: background + world.comments,
    population: brief(world.population, innerWidth >= WIDE ? 21 : 9),
    exactPopulation: grouped(world.population),
    exactGeneration: grouped(world.generation),
    rule: world.grid === "plane" ? world.rule : `${world.rule}, ${world.grid}`,
    speed: playback.speed,
    stride: playback.step === "1" ? "" : `×${playback.step}`,
    target: playback.isRunning && playback.target ? `→ ${brief(playback.target)}` : "",
    scale: zoom === 0 ? `${size}:1` : zoom <= 10 ? `1:${2 ** zoom}` : `1:2^${zoom}`,
    selection: selection ? `${brief(selection.width)} × ${brief(selection.height)}` : "",
  };
  for (const element of findAll("[data-show]")) setText(element, texts[element.dataset.show ?? ""]);
  find("#population-figure").title = texts.exactPopulation;
  const title = world.name ? `${world.name} – lifelab` : "lifelab";
  if (document.title !== title) document.title = title;
}

/** @param {Frame} frame */
function showButtons(frame) {
  const play = button("play");
  const icon = frame.playback.isRunning ? "pause" : "play";
  if (play.dataset.icon !== icon) {
    play.textContent = icon === "play" ? "Play" : "Pause";
    setIcon(play, icon);
  }
  const isAtStart = frame.world.generation === frame.playback.start && !frame.playback.isRunning;
  button("reset").disabled = button("back").disabled = isAtStart;
  button("undo").disabled = !frame.canUndo;
  button("redo").disabled = !frame.canRedo;
  button("follow").ariaPressed = String(frame.look.follow);
  for (const view of viewNames) button(view).ariaPressed = String(view === frame.look.view);
}

/**
 * An input is not updated while the user is editing it.
 * @param {Frame} frame
 */
function showInputs({ world, playback }) {
  const generation = find("#generation", HTMLInputElement);
  if (document.activeElement !== generation) generation.value = brief(world.generation);
  const speed = find("#speed", HTMLInputElement);
  speed.ariaValueText = playback.speed;
  if (speed.matches(":active")) return;
  speed.max = String(Math.max(Number(speed.max), playback.level));
  speed.valueAsNumber = playback.level;
}

/**
 * Consecutive generations are drawn as a line, and the others as dots.
 * @param {Frame} frame
 */
function showGraph({ graph: { lines, first, low, high }, world: { generation } }) {
  /** @type {(points: number[]) => string} */
  const outline = (points) => `M${points.map((value, i) => (i % 2 ? 1000 - value : value))}h0`;
  const areas = lines.map((points) => `${outline(points)}V1060H${points[0]}z`);
  const curve = first === generation ? "M0 1000H1000" : lines.map(outline).join("");
  find("#graph-line").setAttribute("d", curve);
  find("#graph-area").setAttribute("d", areas.join(""));
  const span = `${brief(first)} to ${brief(generation)}`;
  const range = `between ${brief(low)} and ${brief(high)}`;
  let title = `Population in generations ${span}: ${range}`;
  if (lines.length > 1) title = `Population in the generations shown from ${span}: ${range}`;
  if (first === generation) title = `Population in generation ${brief(first)}: ${brief(low)}`;
  setText(find("#graph-title"), title);
}

/**
 * Gives `list` a child for each entry, with its color and label. Returns whether they changed.
 * @param {HTMLElement} list
 * @param {string} tag
 * @param {Frame["legend"]} entries
 * @param {string[]} palette
 */
export function showEntries(list, tag, entries, palette) {
  const key = entries.map(({ ink, label }) => palette[ink] + label).join();
  if (list.dataset.key === key) return false;
  list.dataset.key = key;
  list.replaceChildren(
    ...entries.map(({ ink, label }) => {
      const color = swatch(palette[ink]);
      color.classList.toggle("dotted", hasDot(ink));
      return make(tag, color, label);
    }),
  );
  return true;
}

/** @type {(frame: Frame, pointer: Pixel) => string} */
function coordinatesAt(frame, pointer) {
  const block = Screen.blockAt(frame, pointer);
  const { x, y, zoom } = frame.viewport;
  /** @type {(start: string, blocks: number) => bigint} */
  const cell = (start, blocks) => BigInt(start) + (BigInt(blocks) << BigInt(zoom));
  return `${cell(x, block.x)}, ${cell(y, block.y)}`;
}

/**
 * Updates everything except the canvas.
 * @param {Frame} frame
 * @param {Screen} screen
 */
export function showStatus(frame, { palette, pointer }) {
  showTexts(frame);
  showButtons(frame);
  showInputs(frame);
  showGraph(frame);
  showEntries(find("#legend"), "li", frame.legend, palette);
  setText(find("#place"), pointer ? coordinatesAt(frame, pointer) : "");
}
