// The Patterns panel. It asks for its list when it is first shown, and draws a thumbnail when that
// scrolls into view.
import { drawing, find, make } from "./dom.js";
import { showError } from "./notice.js";
import { closeIfCovering, shownPanel } from "./panels.js";
/** @import { Connection } from "./connection.js" */
/** @import { Tools } from "./tools.js" */
/** @import { Answer, Listed, Pattern } from "./types.js" */

/** Room for all the built-in patterns. A folder of thousands has to be searched. */
const MOST_SHOWN = 600;
const FILTERS = /** @type {const} */ (["kind", "period", "speed"]);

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

/** @param {Answer} answer */
const jsonIn = ({ payload }) => JSON.parse(new TextDecoder().decode(payload));

/** @param {string} text */
const keyOf = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/**
 * Ranks patterns for a search: 0 for the name itself, 1 for a part of the name, 2 if each word is in
 * the name or the description, and 3 for no match. `period 3` and `p3` mean just that period.
 * @param {string} text
 * @returns {(pattern: Listed) => number}
 */
function rankerFor(text) {
  const key = keyOf(text);
  const periodWords = /\b(?:period[ -]*|p)(\d+)\b/i;
  const period = periodWords.exec(text)?.[1];
  const words = text.replace(periodWords, "").toLowerCase().split(/\s+/);
  return (pattern) => {
    const names = [pattern.name, pattern.fullName].map(keyOf);
    if (names.includes(key)) return 0;
    if (names.some((name) => name.includes(key))) return 1;
    const { name, fullName, about, kind, speed } = pattern;
    const all = `${name} ${fullName} ${about} ${kind} ${speed}`.toLowerCase();
    const hasPeriod = period === undefined || period === pattern.period;
    return hasPeriod && words.every((word) => all.includes(word)) ? 2 : 3;
  };
}

export class Gallery {
  /** @type {Map<Listed, HTMLElement>} */
  #tiles = new Map();
  /** @type {WeakMap<Element, Listed>} */
  #patternOf = new WeakMap();
  /** @type {Listed[]} */
  #patterns = [];
  #needsList = false;
  #search = find("#search", HTMLInputElement);
  #connection;
  #tools;
  #observer = new IntersectionObserver(
    (entries) =>
      entries.filter((entry) => entry.isIntersecting).forEach(({ target }) => this.#draw(target)),
    { root: find("#gallery"), rootMargin: "200px" },
  );

  /** @param {{connection: Connection, tools: Tools}} parts */
  constructor({ connection, tools }) {
    this.#connection = connection;
    this.#tools = tools;
    find("#gallery").addEventListener("show", () => this.#load());
    this.#search.oninput = () => this.#show();
    for (const filter of FILTERS) find(`#gallery-${filter}`).onchange = () => this.#show();
  }

  /** @param {Pattern[]} starters what an empty editor offers. The first is the first stamp. */
  welcome(starters) {
    const buttons = starters.map((pattern) => {
      const button = make("button", thumbnail(pattern.cells), pattern.name);
      return Object.assign(button, { title: pattern.about, onclick: () => this.#open(pattern) });
    });
    find("#starters").replaceChildren(...buttons);
    this.#tools.pattern ??= starters[0];
    this.#needsList = this.#patterns.length === 0;
    if (shownPanel() === "gallery") this.#load();
  }

  async #load() {
    if (!this.#needsList) return;
    this.#needsList = false;
    try {
      this.#patterns = jsonIn(await this.#connection.ask("gallery"));
      find("#gallery-kind [value=own]").hidden = !this.#patterns.some(({ kind }) => kind === "own");
      this.#show();
    } catch (error) {
      this.#needsList = true;
      showError(error);
    }
  }

  /** Applies the filters in turn. Period and speed offer only the values that are left. */
  #filtered() {
    let patterns = this.#patterns;
    for (const filter of FILTERS) {
      const select = find(`#gallery-${filter}`, HTMLSelectElement);
      if (filter !== "kind") {
        const values = [...new Set(patterns.map((pattern) => pattern[filter]))].filter(Boolean);
        values.sort(new Intl.Collator("en", { numeric: true }).compare);
        const chosen = select.value;
        const label = filter === "period" ? "Period " : "";
        const options = values.map((value) => new Option(label + value, value));
        select.replaceChildren(select.options[0], ...options);
        select.value = values.includes(chosen) ? chosen : "";
        select.disabled = values.length === 0;
      }
      if (select.value) patterns = patterns.filter((pattern) => pattern[filter] === select.value);
    }
    return patterns;
  }

  #show() {
    const rankOf = rankerFor(this.#search.value);
    const matches = this.#filtered()
      .map((pattern) => ({ pattern, rank: rankOf(pattern) }))
      .filter(({ rank }) => rank < 3)
      .sort((a, b) => a.rank - b.rank);
    const tiles = matches.slice(0, MOST_SHOWN).map(({ pattern }) => this.#tileFor(pattern));
    find("#patterns").replaceChildren(...tiles);
    const count = `${matches.length || "No"} ${matches.length === 1 ? "pattern" : "patterns"}`;
    find("#gallery-count").textContent =
      matches.length > MOST_SHOWN
        ? `The first ${MOST_SHOWN} of ${count}; search for the rest`
        : count;
  }

  /** @param {Listed} pattern */
  #tileFor(pattern) {
    let tile = this.#tiles.get(pattern);
    if (tile) return tile;
    const { name, fullName, about, kind } = pattern;
    tile = make("button", thumbnail([]), kind === "own" ? fullName : name);
    tile.title = about;
    tile.onclick = () => this.#choose(pattern).catch(showError);
    this.#tiles.set(pattern, tile);
    this.#patternOf.set(tile, pattern);
    this.#observer.observe(tile);
    return tile;
  }

  /**
   * The list has no cells for the user's own files.
   * @param {Listed} pattern
   * @returns {Promise<Pattern>}
   */
  async #withCells(pattern) {
    const { name, cells } = pattern;
    return Object.assign(pattern, {
      cells: cells ?? jsonIn(await this.#connection.ask("preview", { name })),
    });
  }

  /** @param {Element} tile */
  #draw(tile) {
    this.#observer.unobserve(tile);
    const pattern = this.#patternOf.get(tile);
    if (!pattern) return;
    this.#withCells(pattern).then(
      ({ cells }) => tile.firstChild?.replaceWith(thumbnail(cells)),
      showError,
    );
  }

  /** @param {{name: string}} pattern */
  #open({ name }) {
    this.#tools.openWith("pan", this.#connection.ask("builtin", { name }));
  }

  /**
   * With the stamp tool a choice loads the stamp, and otherwise it opens the pattern.
   * @param {Listed} pattern
   */
  async #choose(pattern) {
    if (this.#tools.name === "stamp") {
      this.#tools.choose("stamp", await this.#withCells(pattern));
      for (const [each, tile] of this.#tiles) tile.ariaPressed = String(each === pattern);
    } else this.#open(pattern);
    closeIfCovering();
  }
}
