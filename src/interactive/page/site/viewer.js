import { Connection } from "../connection.js";
import { Screen } from "../screen.js";
import { workerTransport } from "../worker_transport.js";
import { Opener } from "./opener.js";
/** @import { Frame, Notices, Welcome } from "../types.js" */
/** @import { LinkFields } from "./link.js" */

/**
 * A canvas that shows a link, with its own world. It starts when it first becomes visible, and
 * pauses while it is not.
 */
export class Viewer {
  /** @type {(frame: Frame) => void} */
  onDrawn = () => {};
  /** @type {(frame: Frame) => void} also for those that are never drawn */
  onFrame = () => {};

  #link;
  #notices;
  #opener;
  #closing = new AbortController();
  #observer = new IntersectionObserver((entries) => {
    this.#isInWindow = entries[entries.length - 1].isIntersecting;
    this.#adapt();
  });
  /** @type {Welcome | undefined} */
  #welcome;
  /** @type {LinkFields | undefined} */
  #unopened;
  #theme = "light";
  #isInWindow = false;
  #hasSize = false;
  #hasStarted = false;
  #undrawnFrames = 0;
  #pauseRequest = 0;
  /** @type {Frame["playback"] | undefined} what it was doing before it came to rest */
  #interrupted;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {URL} folder of the site
   * @param {Notices} notices
   */
  constructor(canvas, folder, notices) {
    this.#link = workerTransport(folder);
    this.#notices = notices;
    this.connection = new Connection(this.#link, notices);
    this.screen = new Screen(canvas);
    this.#opener = new Opener(this.connection);
    this.connection.onWelcome = (welcome) => {
      this.#welcome = welcome;
      this.setTheme(this.#theme);
      this.#adapt();
    };
    this.connection.onFrame = (frame, pixels) => this.#receive(frame, pixels);
    this.connection.onLost = () => notices.showError(this.#link.adviceWhenLost);
    this.screen.onDrawn = () => {
      this.#confirmFrames();
      if (this.screen.frame) this.onDrawn(this.screen.frame);
    };
    this.screen.watchSize(() => {
      this.#hasSize = canvas.width > 1 && canvas.height > 1;
      if (this.#hasStarted && this.#hasSize) this.connection.send("resize", this.#size);
      this.#adapt();
    });
    this.#observer.observe(canvas);
    const { signal } = this.#closing;
    document.addEventListener("visibilitychange", () => this.#adapt(), { signal });
  }

  /** @param {string} theme */
  setTheme(theme) {
    this.#theme = theme;
    this.screen.setColors(this.#welcome, theme);
  }

  /** @param {LinkFields} fields */
  open(fields) {
    this.#unopened = fields;
    this.#adapt();
  }

  /** Frees its world. */
  close() {
    this.#closing.abort();
    this.#observer.disconnect();
    this.#link.close();
  }

  get #size() {
    const { width, height } = this.screen.canvas;
    return { width, height, ratio: devicePixelRatio };
  }

  get #isInSight() {
    return this.#isInWindow && this.#hasSize && !document.hidden;
  }

  /**
   * @param {Frame} frame
   * @param {Uint8Array} pixels
   */
  #receive(frame, pixels) {
    const { failure } = frame.playback;
    if (failure && failure !== this.screen.frame?.playback.failure)
      this.#notices.showError(failure);
    ++this.#undrawnFrames;
    this.screen.show(frame, pixels);
    this.#opener.onFrame(frame);
    this.onFrame(frame);
    this.#adapt();
  }

  #confirmFrames() {
    for (; this.#undrawnFrames > 0; --this.#undrawnFrames) this.connection.confirmFrame();
  }

  #adapt() {
    if (this.#closing.signal.aborted) return;
    if (this.#isInSight) this.#wake();
    else this.#rest();
  }

  #wake() {
    if (!this.#hasStarted) {
      this.#hasStarted = true;
      this.connection.open();
      this.connection.send("hello", this.#size);
    }
    if (!this.#welcome) return;
    const [fields, interrupted] = [this.#unopened, this.#interrupted];
    this.#unopened = this.#interrupted = undefined;
    if (fields) this.#opener.open(fields, { isFirst: true }).catch(this.#notices.showError);
    else if (interrupted?.target) this.connection.send("go", { generation: interrupted.target });
    else if (interrupted) this.connection.send("play");
  }

  #rest() {
    // A hidden page draws nothing, but must still learn that its world has begun to run.
    this.#confirmFrames();
    const { frame } = this.screen;
    if (!frame?.playback.isRunning || frame.lastRequest < this.#pauseRequest) return;
    this.#interrupted = frame.playback;
    this.#pauseRequest = this.connection.send("pause");
  }
}
