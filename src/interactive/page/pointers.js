/** @import { Pixel } from "./types.js" */

/** @typedef {Pick<import("./tools.js").Tools, "name" | "pan" | "zoom" | "hover" | "press" | "drag" | "release">} Tools */

const PINCH_PER_STEP = 1.5;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {MouseEvent} event
 */
function pixelOf(canvas, { clientX, clientY }) {
  const box = canvas.getBoundingClientRect();
  return {
    x: Math.floor(((clientX - box.left) * canvas.width) / box.width),
    y: Math.floor(((clientY - box.top) * canvas.height) / box.height),
  };
}

/** @type {(a: Pixel, b: Pixel) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The current gesture of the pressed pointers. */
class Gesture {
  /** @type {Map<number, Pixel>} */
  pointers = new Map();
  /** @type {"pans" | "waits" | "uses tool"} A finger waits to see whether a second one comes. */
  #state = "pans";
  #spread = 0;
  #tools;

  /** @param {Tools} tools */
  constructor(tools) {
    this.#tools = tools;
  }

  /**
   * @param {PointerEvent} event
   * @param {Pixel} pixel
   */
  down(event, pixel) {
    this.pointers.set(event.pointerId, pixel);
    if (this.#state === "uses tool") this.#tools.release();
    const [first, second] = this.pointers.values();
    if (second) this.#spread = distance(first, second);
    this.#state = second || event.button !== 0 || this.#tools.name === "pan" ? "pans" : "waits";
    if (event.pointerType !== "touch") this.#stopWaiting(pixel);
  }

  /**
   * @param {PointerEvent} event
   * @param {Pixel} pixel
   */
  move(event, pixel) {
    const last = this.pointers.get(event.pointerId);
    if (!last || (this.#state === "waits" && distance(last, pixel) < 8 * devicePixelRatio)) return;
    this.#stopWaiting(last);
    const before = this.#middle();
    this.pointers.set(event.pointerId, pixel);
    if (this.#state === "uses tool") return this.#tools.drag(pixel);
    const middle = this.#middle();
    this.#tools.pan({ x: before.x - middle.x, y: before.y - middle.y });
    const [first, second] = this.pointers.values();
    if (!second) return;
    const spread = distance(first, second);
    if (spread < this.#spread * PINCH_PER_STEP && spread > this.#spread / PINCH_PER_STEP) return;
    this.#tools.zoom(Math.sign(spread - this.#spread), middle);
    this.#spread = spread;
  }

  /** @param {PointerEvent} event */
  up(event) {
    const last = this.pointers.get(event.pointerId);
    if (last && event.type === "pointerup") this.#stopWaiting(last);
    if (this.#state === "uses tool") this.#tools.release();
    this.pointers.delete(event.pointerId);
    this.#state = "pans";
  }

  /** @param {Pixel} pixel */
  #stopWaiting(pixel) {
    if (this.#state !== "waits") return;
    this.#state = "uses tool";
    this.#tools.press(pixel);
  }

  #middle() {
    const [first, second = first] = this.pointers.values();
    return { x: (first.x + second.x) >> 1, y: (first.y + second.y) >> 1 };
  }
}

/**
 * A notch of a wheel is one step, and a touchpad's many small turns add up.
 * @param {HTMLCanvasElement} canvas
 * @param {Tools} tools
 */
export function listenToWheel(canvas, tools) {
  let turned = 0;
  /** @param {WheelEvent} event */
  const onWheel = (event) => {
    // A notebook must keep scrolling until the user has clicked into the editor.
    if (window.frameElement && !document.hasFocus()) return;
    event.preventDefault();
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      return tools.pan({ x: Math.round(event.deltaX * devicePixelRatio), y: 0 });
    }
    const perStep = event.deltaMode !== event.DOM_DELTA_PIXEL ? 1 : event.ctrlKey ? 25 : 50;
    turned -= Math.max(-1, Math.min(1, event.deltaY / perStep));
    if (Math.abs(turned) < 1) return;
    tools.zoom(Math.sign(turned), pixelOf(canvas, event));
    turned = 0;
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

/**
 * Mouse, pen and touch.
 * @param {HTMLCanvasElement} canvas
 * @param {Tools} tools
 */
export function listenToPointers(canvas, tools) {
  const gesture = new Gesture(tools);
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    gesture.down(event, pixelOf(canvas, event));
  };
  canvas.onpointermove = (event) => {
    const pixel = pixelOf(canvas, event);
    gesture.move(event, pixel);
    tools.hover(event.pointerType === "touch" ? undefined : pixel);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => gesture.up(event);
  canvas.onpointerleave = () => tools.hover(undefined);
  canvas.oncontextmenu = (event) => event.preventDefault();
}
