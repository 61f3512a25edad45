// Plays the animations that html_player.cpp writes. A page holds one copy of this script for each,
// so it declares nothing global. Comments take whole lines, which are dropped when it is embedded.
//
// The data is gzipped, in base 64. It starts with 256 colors of three bytes, and for each the color
// index of a dot on it, or 0 for none. Each frame then has its duration in milliseconds, the size
// and text of its status line, and the size and bytes of its changes. A change is the distance from
// the last changed pixel, and a number to XOR with this pixel's color index, so applying it twice
// undoes it. Numbers are LEB128: seven bits per byte, lowest first.
(() => {
  /** @typedef {{milliseconds: number, status: string, changes: Uint8Array}} Frame */

  class Reader {
    /** @param {Uint8Array} bytes */
    constructor(bytes) {
      this.bytes = bytes;
      this.at = 0;
    }

    hasMore() {
      return this.at < this.bytes.length;
    }

    /** @returns {number} */
    number() {
      const byte = this.bytes[this.at++];
      return byte < 128 ? byte : byte - 128 + 128 * this.number();
    }

    take(size = this.number()) {
      this.at += size;
      return this.bytes.subarray(this.at - size, this.at);
    }
  }

  /** @param {string} base64 */
  async function unpack(base64) {
    const packed = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
    const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
    const reader = new Reader(new Uint8Array(await new Response(stream).arrayBuffer()));
    const colors = reader.take(4 * 256);
    /** @type {Frame[]} */
    const frames = [];
    while (reader.hasMore()) {
      const milliseconds = reader.number();
      const status = new TextDecoder().decode(reader.take());
      frames.push({ milliseconds, status, changes: reader.take() });
    }
    return { colors, frames };
  }

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {string} style
   * @param {Record<string, string>} attributes
   */
  function element(tag, style = "", attributes = {}) {
    const made = document.createElement(tag);
    made.style.cssText = style;
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return made;
  }

  /** @param {HTMLCanvasElement} canvas */
  const pen = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

  class Picture {
    /**
     * @param {DOMStringMap} figure
     * @param {Uint8Array} colors
     */
    constructor(figure, colors) {
      const [columns, rows] = [Number(figure.columns), Number(figure.rows)];
      this.cell = Number(figure.cell);
      this.line = figure.line;
      this.colors = colors;
      this.inks = new Uint8Array(columns * rows);
      this.image = new ImageData(columns, rows);
      this.image.data.fill(255);
      this.inks.forEach((_, pixel) => this.toggle(pixel, 0));
      this.small = Object.assign(element("canvas"), { width: columns, height: rows });
      this.canvas = element("canvas", "display:block;max-width:100%", { role: "img" });
      Object.assign(this.canvas, { width: columns * this.cell, height: rows * this.cell });
    }

    /**
     * @param {number} pixel
     * @param {number} bits
     */
    toggle(pixel, bits) {
      const ink = (this.inks[pixel] ^= bits);
      for (let i = 0; i < 3; i++) this.image.data[4 * pixel + i] = this.colors[3 * ink + i];
    }

    /** @param {Frame} frame */
    change(frame) {
      const reader = new Reader(frame.changes);
      for (let pixel = 0; reader.hasMore();) {
        pixel += reader.number();
        this.toggle(pixel, reader.number());
      }
    }

    /** @param {CanvasRenderingContext2D} large */
    drawDots(large) {
      const margin = Math.floor((this.cell + 1) / 3);
      const side = this.cell - 2 * margin;
      this.inks.forEach((ink, pixel) => {
        const dot = this.colors[3 * 256 + ink];
        if (dot === 0) return;
        const [x, y] = [pixel % this.image.width, Math.floor(pixel / this.image.width)];
        large.fillStyle = `rgb(${this.colors.subarray(3 * dot, 3 * dot + 3).join()})`;
        large.fillRect(x * this.cell + margin, y * this.cell + margin, side, side);
      });
    }

    draw() {
      const { width, height } = this.canvas;
      const large = pen(this.canvas);
      pen(this.small).putImageData(this.image, 0, 0);
      large.imageSmoothingEnabled = false;
      large.drawImage(this.small, 0, 0, width, height);
      if (this.cell >= 4) this.drawDots(large);
      if (!this.line) return;
      large.fillStyle = this.line;
      for (let x = 0; x <= width; x += this.cell)
        large.fillRect(Math.min(x, width - 1), 0, 1, height);
      for (let y = 0; y <= height; y += this.cell)
        large.fillRect(0, Math.min(y, height - 1), width, 1);
    }
  }

  class Player {
    /**
     * @param {Picture} picture
     * @param {Frame[]} frames
     */
    constructor(picture, frames) {
      this.picture = picture;
      this.frames = frames;
      this.shown = -1;
      this.timer = 0;
      this.status = element("div", "margin:6px");
      this.slider = element("input", "flex:1;min-width:6em", {
        type: "range",
        max: `${frames.length - 1}`,
        "aria-label": "Frame",
      });
      this.slider.oninput = () => this.stopAt(this.slider.valueAsNumber);
      this.button = this.newButton("Play", () => this.play(!this.timer));
      this.button.style.width = "4.5em";
      const controls = element("div", "display:flex;gap:4px;margin:6px;min-width:min(22em,80vw)");
      controls.append(
        this.button,
        this.newButton("Back", () => this.stopAt(this.shown - 1)),
        this.newButton("Step", () => this.stopAt(this.shown + 1)),
        this.slider,
      );
      this.parts = [picture.canvas, controls, this.status];
      this.show(0);
    }

    /**
     * @param {string} label
     * @param {() => void} onclick
     */
    newButton(label, onclick) {
      const style = "font:inherit;color:inherit;background:none;border:1px solid #888;";
      const button = element("button", `${style}border-radius:4px;cursor:pointer`, {
        type: "button",
      });
      return Object.assign(button, { textContent: label, onclick });
    }

    /** @param {number} wanted A frame's number; the last is followed by the first. */
    show(wanted) {
      const number = (wanted + this.frames.length) % this.frames.length;
      while (this.shown < number) this.picture.change(this.frames[++this.shown]);
      while (this.shown > number) this.picture.change(this.frames[this.shown--]);
      this.picture.draw();
      const { status } = this.frames[number];
      this.slider.valueAsNumber = number;
      this.status.textContent = status;
      this.slider.setAttribute("aria-valuetext", status);
      this.picture.canvas.setAttribute("aria-label", status);
    }

    /** @param {number} number */
    stopAt(number) {
      this.play(false);
      this.show(number);
    }

    /** @param {boolean} isOn */
    play(isOn) {
      const next = () => {
        this.show(this.shown + 1);
        // A notebook removes an output without telling it.
        this.play(this.slider.isConnected);
      };
      clearTimeout(this.timer);
      this.timer = isOn ? window.setTimeout(next, this.frames[this.shown].milliseconds) : 0;
      const label = isOn ? "Pause" : "Play";
      if (this.button.textContent !== label) this.button.textContent = label;
    }

    /** @param {KeyboardEvent} event */
    onKey(event) {
      /** @type {Record<string, number | undefined>} */
      const frameFor = { ArrowLeft: this.shown - 1, ArrowRight: this.shown + 1, Home: 0, End: -1 };
      const number = frameFor[event.key];
      const toggles = event.key === " " && !(event.target instanceof HTMLButtonElement);
      if (event.altKey || event.ctrlKey || event.metaKey || (number === undefined && !toggles))
        return;
      event.preventDefault();
      event.stopPropagation();
      if (number === undefined) this.play(!this.timer);
      else this.stopAt(number);
    }
  }

  /** @param {HTMLElement} root */
  async function start(root) {
    const { colors, frames } = await unpack(root.dataset.lifelabFrames ?? "");
    const player = new Player(new Picture(root.dataset, colors), frames);
    root.replaceChildren(...root.querySelectorAll("script"), ...player.parts);
    root.tabIndex = 0;
    root.style.outlineOffset = "-2px";
    root.onkeydown = (event) => player.onKey(event);
    player.play(frames.length > 1 && !matchMedia("(prefers-reduced-motion)").matches);
  }

  // Not every notebook sets currentScript, and a shadow root hides its elements from a search. The
  // mark is not an attribute, so that a page saved while playing starts again when loaded.
  const mark = Symbol.for("lifelab player");
  const found = document.querySelectorAll("[data-lifelab-frames]");
  const own = document.currentScript?.closest("[data-lifelab-frames]");
  for (const root of own ? [own] : found) {
    if (root instanceof HTMLElement && !(mark in root))
      void start(Object.assign(root, { [mark]: true }));
  }
})();
