import { Bitmap } from "./bitmap.js";
/** @import { Bounds, Frame, Pixel, Welcome } from "./types.js" */

const ACCENT = "#3b7bff";
const MATCH = "#ff8a00";

/** Draws the latest frame on the canvas, with the pointer's overlays on top. */
export class Screen {
  /** @type {Frame | undefined} */
  frame;
  /** @type {Pixel | undefined} where the tool would act */
  pointer;
  /** @type {[number, number][]} cells around the pointer, as a tool's preview */
  preview = [];
  /** @type {Bounds[]} of Find */
  matches = [];
  showsCrosshair = false;
  onDrawn = () => {};

  #context;
  #bitmap = new Bitmap();
  /** @type {Welcome | undefined} */
  #welcome;
  #theme = "light";
  /** @type {(Pixel & {request: number})[]} pans that no frame has caught up with */
  #pans = [];
  #isDue = false;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.#context = /** @type {CanvasRenderingContext2D} */ (
      canvas.getContext("2d", { alpha: false })
    );
  }

  get centre() {
    return { x: this.canvas.width >> 1, y: this.canvas.height >> 1 };
  }

  /**
   * Keeps one canvas pixel per device pixel.
   * @param {() => void} onResize
   */
  watchSize(onResize) {
    const observer = new ResizeObserver(([{ contentRect, devicePixelContentBoxSize }]) => {
      /** @type {(length: number, exact?: number) => number} */
      const pixels = (length, exact = 0) => {
        const near = Math.round(length * devicePixelRatio);
        return Math.min(Math.max(Math.abs(exact - near) <= 1 ? exact : near, 1), 8192);
      };
      this.canvas.width = pixels(contentRect.width, devicePixelContentBoxSize?.[0].inlineSize);
      this.canvas.height = pixels(contentRect.height, devicePixelContentBoxSize?.[0].blockSize);
      this.#draw();
      onResize();
    });
    const hasExactSizes = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    observer.observe(this.canvas, hasExactSizes ? { box: "device-pixel-content-box" } : {});
  }

  /** The color of each ink. */
  get palette() {
    return (this.frame?.palettes ?? this.#welcome?.palettes)?.[this.#theme] ?? [];
  }

  /**
   * @param {Welcome | undefined} welcome
   * @param {string} theme
   */
  setColors(welcome, theme) {
    [this.#welcome, this.#theme] = [welcome, theme];
    this.#bitmap.setPalette(this.palette);
    this.redraw();
  }

  /**
   * @param {Frame} frame
   * @param {Uint8Array} pixels none if they are as before
   */
  show(frame, pixels) {
    const hasNewRule = frame.palettes !== null;
    frame.palettes ??= this.frame?.palettes ?? null;
    frame.states ??= this.frame?.states ?? null;
    frame.isOutOfSight ??= this.frame?.isOutOfSight ?? null;
    this.frame = frame;
    if (hasNewRule) this.#bitmap.setPalette(this.palette);
    this.#pans = this.#pans.filter(({ request }) => request > frame.lastRequest);
    const { columns, rows } = frame.viewport;
    if (pixels.length > 0) this.#bitmap.setPixels(pixels, columns, rows);
    this.redraw();
  }

  /**
   * Slides the picture at once, so that panning does not wait for the next frame.
   * @param {Pixel} distance
   * @param {number} request
   */
  anticipatePan(distance, request) {
    this.#pans.push({ ...distance, request });
    this.redraw();
  }

  redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#draw();
      this.onDrawn();
    });
  }

  /**
   * The column and row of the block there.
   * @param {Frame} frame
   * @param {Pixel} pixel
   */
  static blockAt({ viewport: { left, top, size } }, { x, y }) {
    return { x: Math.floor((x - left) / size), y: Math.floor((y - top) / size) };
  }

  #draw() {
    const [frame, context] = [this.frame, this.#context];
    context.resetTransform();
    context.fillStyle = this.palette[frame?.blankInk ?? 0] ?? "#888";
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    if (!frame) return;
    for (const { x, y } of this.#pans) context.translate(-x, -y);
    this.#bitmap.drawOn(context, frame);
    if (frame.viewport.size >= 8 * devicePixelRatio) this.#drawLines(frame);
    if (this.matches.length > 0) this.#drawMatches(frame.viewport);
    if (frame.selection) this.#drawSelection(frame.selection);
    this.#drawPointer(frame);
  }

  /** @param {Frame} frame */
  #drawLines({ viewport: { left, top, size, columns, rows } }) {
    const context = this.#context;
    context.fillStyle = `${this.palette[this.#welcome?.lineInk ?? 0]}40`;
    for (let i = 0; i <= columns; ++i) context.fillRect(left + i * size, top, 1, rows * size);
    for (let i = 0; i <= rows; ++i) context.fillRect(left, top + i * size, columns * size, 1);
  }

  /**
   * A match's outline stays large enough to see at any zoom.
   * @param {Frame["viewport"]} viewport
   */
  #drawMatches({ x, y, zoom, size, left, top }) {
    const context = this.#context;
    const [firstX, firstY, shift] = [BigInt(x), BigInt(y), BigInt(zoom)];
    const margin = 2 * Math.ceil(devicePixelRatio);
    /** @type {(cells: number) => number} */
    const length = (cells) => Math.max(Math.ceil(cells / 2 ** zoom), 1) * size + 2 * margin;
    context.strokeStyle = MATCH;
    context.lineWidth = margin;
    for (const match of this.matches) {
      const atX = left + Number((match.x - firstX) >> shift) * size - margin;
      const atY = top + Number((match.y - firstY) >> shift) * size - margin;
      const [width, height] = [length(match.width), length(match.height)];
      if (atX < this.canvas.width && atY < this.canvas.height && atX > -width && atY > -height)
        context.strokeRect(atX, atY, width, height);
    }
  }

  /** @param {NonNullable<Frame["selection"]>} selection */
  #drawSelection({ left, top, right, bottom }) {
    const context = this.#context;
    context.fillStyle = `${ACCENT}22`;
    context.fillRect(left, top, right - left, bottom - top);
    context.strokeStyle = ACCENT;
    context.lineWidth = 2 * Math.ceil(devicePixelRatio / 2);
    context.strokeRect(left, top, right - left, bottom - top);
  }

  /** @param {Frame} frame */
  #drawPointer(frame) {
    const context = this.#context;
    const { left, top, size, zoom } = frame.viewport;
    const pointer = this.showsCrosshair ? this.centre : this.pointer;
    if (!pointer) return;
    const block = Screen.blockAt(frame, pointer);
    const [x, y] = [left + block.x * size, top + block.y * size];
    context.fillStyle = ACCENT + (this.preview.length > 1 ? "cc" : "55");
    for (const [dx, dy] of this.preview) {
      const scale = size / 2 ** zoom;
      context.fillRect(x + dx * scale, y + dy * scale, size, size);
    }
    if (!this.showsCrosshair) return;
    context.strokeStyle = ACCENT;
    context.lineWidth = 2 * devicePixelRatio;
    context.strokeRect(x - 3, y - 3, size + 6, size + 6);
  }
}
