import { find, findAll } from "./dom.js";
import { lengthOf, thumbnail } from "./gallery.js";
import { showError } from "./notice.js";
import { showEntries } from "./status.js";
/** @import { Editor } from "./editor.js" */
/** @import { Pattern, Pixel } from "./types.js" */

export const toolNames = ["pan", "draw", "erase", "select", "stamp"];

/** The chosen tool, and the commands that using it sends. */
export class Tools {
  name = "pan";
  /** @type {Pattern | undefined} */
  pattern;
  /** The stamp is mirrored left to right first, and then gets its quarter turns. */
  #isMirrored = false;
  #turns = 0;
  /** The state that Draw sets. */
  #state = 1;
  #connection;
  #screen;

  /** @param {Pick<Editor, "connection" | "screen">} editor */
  constructor({ connection, screen }) {
    this.#connection = connection;
    this.#screen = screen;
  }

  /**
   * @param {string} name
   * @param {Pattern} [pattern] to stamp
   */
  choose(name, pattern = this.pattern) {
    if (pattern !== this.pattern) [this.#isMirrored, this.#turns] = [false, 0];
    [this.name, this.pattern] = [name, pattern];
    for (const tool of toolNames) {
      for (const button of findAll(`[data-do=${tool}]`)) button.ariaPressed = String(tool === name);
    }
    this.#screen.canvas.dataset.tool = name;
    this.#screen.preview = name === "stamp" ? this.#stampCells() : [];
    if (name === "draw" || name === "erase") this.#screen.preview = [[0, 0]];
    if (name === "stamp" && pattern) {
      const mirrored = this.#isMirrored ? "mirrored and " : "";
      find("#stamp-picture").replaceChildren(thumbnail(this.#turnedCells()));
      find("#stamp-picture").ariaLabel =
        `${pattern.name}, ${mirrored}turned by ${90 * this.#turns}°`;
    }
    this.#screen.redraw();
  }

  /**
   * Chooses a tool once a world has opened, or keeps the current one if opening fails.
   * @param {string} name
   * @param {Promise<unknown>} opening
   */
  openWith(name, opening) {
    return opening.then(() => this.choose(name), showError);
  }

  /** The stamp, the selection and the states to draw in each have a bar, in the same place. */
  showBar() {
    find("#stamp").hidden = this.name !== "stamp";
    const { frame, palette } = this.#screen;
    const [bar, states] = [find("#states"), frame?.states ?? []];
    bar.hidden = this.name !== "draw" || states.length === 0;
    if (showEntries(bar, "button", states, palette))
      this.#chooseState(this.#state <= states.length ? this.#state : 1);
    const isTaken = this.name === "stamp" || !bar.hidden;
    find("#selection").hidden = isTaken || !frame?.selection;
  }

  /** @param {string} action `rotate`, `flip-x` or `flip-y` */
  transformStamp(action) {
    // A flip reverses the turns made so far, and flip-y is flip-x and half a turn.
    if (action === "rotate") this.#turns += 1;
    else this.#turns = (action === "flip-x" ? 4 : 6) - this.#turns;
    this.#turns %= 4;
    if (action !== "rotate") this.#isMirrored = !this.#isMirrored;
    this.choose("stamp");
  }

  /** @param {Pixel} distance */
  pan(distance) {
    this.#screen.anticipatePan(distance, this.#connection.send("pan", { ...distance }));
  }

  /**
   * @param {number} steps
   * @param {Pixel} anchor
   */
  zoom(steps, anchor = this.#screen.centre) {
    this.#connection.send("zoom", { steps, ...anchor });
  }

  /** @param {Pixel | undefined} pixel */
  hover(pixel) {
    const { left = 0, top = 0, right = 0, bottom = 0 } = this.#screen.frame?.selection ?? {};
    const isOnSelection =
      pixel && pixel.x >= left && pixel.x < right && pixel.y >= top && pixel.y < bottom;
    this.#screen.canvas.dataset.tool = this.name === "select" && isOnSelection ? "move" : this.name;
    this.#screen.pointer = pixel;
    this.#screen.redraw();
  }

  /** @param {Pixel} pixel */
  press(pixel) {
    if (this.name === "pan") return;
    if (this.name !== "stamp") {
      this.#connection.send("press", { tool: this.name, state: this.#state, ...pixel });
    } else if (this.pattern) {
      const pose = { mirrored: this.#isMirrored, turns: this.#turns };
      this.#connection.send("stamp", { name: this.pattern.name, ...pose, ...pixel });
    }
  }

  /** @param {Pixel} pixel */
  drag(pixel) {
    this.#connection.send("drag", { ...pixel });
  }

  release() {
    this.#connection.send("release");
  }

  /** @param {number} state */
  #chooseState(state) {
    this.#state = state;
    findAll("#states button").forEach((button, index) => {
      button.ariaPressed = String(index + 1 === state);
      button.onclick = () => this.#chooseState(index + 1);
    });
  }

  #turnedCells() {
    let cells = this.pattern?.cells ?? [];
    const width = lengthOf(cells, 0);
    if (this.#isMirrored) cells = cells.map(([x, y]) => [width - 1 - x, y]);
    for (let turn = 0; turn < this.#turns; ++turn) {
      const height = lengthOf(cells, 1);
      cells = cells.map(([x, y]) => [height - 1 - y, x]);
    }
    return cells;
  }

  /** Centred as the editor will centre them. */
  #stampCells() {
    const cells = this.#turnedCells();
    const [left, top] = [lengthOf(cells, 0) >> 1, lengthOf(cells, 1) >> 1];
    return cells.map(([x, y]) => /** @type {[number, number]} */ ([x - left, y - top]));
  }
}
