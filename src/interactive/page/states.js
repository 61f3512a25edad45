import { find, make } from "./dom.js";
/** @import { Frame } from "./types.js" */

/** The bar for choosing the Draw tool's state. */
export class StatePicker {
  /** The chosen one. */
  state = 1;
  #bar = find("#states");
  #shown = "";

  /**
   * @param {NonNullable<Frame["states"]>} states
   * @param {string[]} palette
   * @param {boolean} isDrawing
   */
  show(states, palette, isDrawing) {
    this.#bar.hidden = !isDrawing || states.length === 0;
    const key = states.map(({ ink, label }) => palette[ink] + label).join();
    if (key === this.#shown) return;
    this.#shown = key;
    const buttons = states.map(({ ink, label }, index) => {
      const swatch = make("i");
      swatch.style.background = palette[ink];
      const button = make("button", swatch, label);
      button.onclick = () => this.#choose(index + 1);
      return button;
    });
    this.#bar.replaceChildren(...buttons);
    this.#choose(this.state <= states.length ? this.state : 1);
  }

  /** @param {number} state */
  #choose(state) {
    this.state = state;
    [...this.#bar.children].forEach((button, index) => {
      button.ariaPressed = String(index + 1 === state);
    });
  }
}
