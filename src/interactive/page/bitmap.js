/** @import { Frame } from "./types.js" */

/** @type {(ink: number) => boolean} as `ink::has_dot` */
export const hasDot = (ink) => ink >= 128 && ink < 145;

/** The blocks of a frame as an image with one pixel for each. */
export class Bitmap {
  #canvas = document.createElement("canvas");
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
  #image = new ImageData(1, 1);
  #colors = new Uint32Array(256);
  /** @type {Uint8Array} */
  #packed = new Uint8Array();
  #isStale = false;
  #isOnCanvas = false;

  /** @param {string[]} palette as #rrggbb */
  setPalette(palette) {
    const bytes = new Uint8Array(this.#colors.buffer);
    palette.forEach((color, ink) => {
      const rgb = parseInt(color.slice(1), 16);
      bytes.set([rgb >> 16, rgb >> 8, rgb, 255], 4 * ink);
    });
    this.#isStale = true;
  }

  /**
   * @param {Uint8Array} packed as `frame_message` describes it
   * @param {number} width
   * @param {number} height
   */
  setPixels(packed, width, height) {
    this.#packed = packed;
    this.#isStale = true;
    if (width === this.#image.width && height === this.#image.height) return;
    this.#image = new ImageData(width, height);
    Object.assign(this.#canvas, { width, height });
  }

  /**
   * @param {CanvasRenderingContext2D} target
   * @param {Frame} frame
   */
  drawOn(target, { viewport: { left, top, size }, legend }) {
    if (this.#isStale) this.#unpack();
    // Zoomed out the image is as large as the screen, so it pays to avoid a copy.
    if (size === 1) {
      const { e: dx, f: dy } = target.getTransform();
      return target.putImageData(this.#image, left + dx, top + dy);
    }
    if (!this.#isOnCanvas) this.#context.putImageData(this.#image, 0, 0);
    this.#isOnCanvas = true;
    target.imageSmoothingEnabled = false;
    target.drawImage(this.#canvas, left, top, this.#image.width * size, this.#image.height * size);
    if (!legend.some(({ ink }) => hasDot(ink))) return;

    // Dots are black on light colors, and white on dark ones.
    const [packed, { width, data }] = [this.#packed, this.#image];
    const margin = Math.floor((size + 1) / 3);
    const side = size - 2 * margin;
    const paths = { black: new Path2D(), white: new Path2D() };
    for (let from = 0, to = 0; from < packed.length;) {
      const count = packed[from++] | (packed[from++] << 8);
      const isRun = count & 0x8000;
      for (const end = to + (count & 0x7fff); to < end; ++to) {
        if (!hasDot(packed[isRun ? from : from++])) continue;
        const isLight = 3 * data[4 * to] + 6 * data[4 * to + 1] + data[4 * to + 2] > 1275;
        const [x, y] = [left + (to % width) * size, top + Math.floor(to / width) * size];
        paths[isLight ? "black" : "white"].rect(x + margin, y + margin, side, side);
      }
      if (isRun) ++from;
    }
    for (const [color, path] of Object.entries(paths)) {
      target.fillStyle = color;
      target.fill(path);
    }
  }

  #unpack() {
    this.#isStale = this.#isOnCanvas = false;
    const [packed, colors] = [this.#packed, this.#colors];
    const pixels = new Uint32Array(this.#image.data.buffer);
    for (let from = 0, to = 0; from < packed.length;) {
      const count = packed[from++] | (packed[from++] << 8);
      const end = to + (count & 0x7fff);
      if (count & 0x8000) pixels.fill(colors[packed[from++]], to, (to = end));
      while (to < end) pixels[to++] = colors[packed[from++]];
    }
  }
}
