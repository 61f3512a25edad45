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
  /** @type {Map<number, Pixel>} those that are pressed */
  const pointers = new Map();
  /** @type {"pans" | "waits" | "uses tool"} A finger waits to see whether a second one comes. */
  let state = "pans";
  let spread = 0;

  /** @param {Pixel} pixel */
  const stopWaiting = (pixel) => {
    if (state !== "waits") return;
    state = "uses tool";
    tools.press(pixel);
  };
  const middle = () => {
    const [first, second = first] = pointers.values();
    return { x: (first.x + second.x) >> 1, y: (first.y + second.y) >> 1 };
  };
  /** @type {(id: number, pixel: Pixel) => void} */
  const move = (id, pixel) => {
    const last = pointers.get(id);
    if (!last || (state === "waits" && distance(last, pixel) < 8 * devicePixelRatio)) return;
    stopWaiting(last);
    const before = middle();
    pointers.set(id, pixel);
    if (state === "uses tool") return tools.drag(pixel);
    const after = middle();
    tools.pan({ x: before.x - after.x, y: before.y - after.y });
    const [first, second] = pointers.values();
    if (!second) return;
    const newSpread = distance(first, second);
    if (newSpread < spread * PINCH_PER_STEP && newSpread > spread / PINCH_PER_STEP) return;
    tools.zoom(Math.sign(newSpread - spread), after);
    spread = newSpread;
  };

  canvas.onpointerdown = (event) => {
    const pixel = pixelOf(canvas, event);
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixel);
    if (state === "uses tool") tools.release();
    const [first, second] = pointers.values();
    if (second) spread = distance(first, second);
    state = second || event.button !== 0 || tools.name === "pan" ? "pans" : "waits";
    if (event.pointerType !== "touch") stopWaiting(pixel);
  };
  canvas.onpointermove = (event) => {
    const pixel = pixelOf(canvas, event);
    move(event.pointerId, pixel);
    tools.hover(event.pointerType === "touch" ? undefined : pixel);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    const last = pointers.get(event.pointerId);
    if (last && event.type === "pointerup") stopWaiting(last);
    if (state === "uses tool") tools.release();
    pointers.delete(event.pointerId);
    state = "pans";
  };
  canvas.onpointerleave = () => tools.hover(undefined);
  canvas.oncontextmenu = (event) => event.preventDefault();
}
