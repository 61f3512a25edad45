/** @import { Answer, Fields, Frame, Kept, Transport, Notices, Progress, Reply, Welcome } from "./types.js" */

const LOADING = "Loading …";
const LOST = "the connection was lost";
const WAITING = "No answer yet: lifelab is busy, or has stopped";
/** These commands only continue or accompany another user action. */
const FOLLOW_UPS = [
  "drag",
  "find",
  "gallery",
  "keep",
  "preview",
  "release",
  "resize",
  "snapshot",
  "stop",
];
/** These replace the world. */
export const OPENING_COMMANDS = ["builtin", "link", "new", "new-life", "open", "soup"];
/** After these, earlier notices about the world may be out of date. */
const OUTDATING_COMMANDS = [...OPENING_COMMANDS, "paste", "redo", "rule", "undo"];

/** Sends requests, and receives frames and replies. */
export class Connection {
  /** @type {(welcome: Welcome) => void} */
  onWelcome = () => {};
  /** @type {(frame: Frame, pixels: Uint8Array) => void} */
  onFrame = () => {};
  onLost = () => {};
  /** @type {(command: string) => void} just before it is sent, which it can prevent by throwing */
  onSend = () => {};
  /** @type {(answer: Answer, kept: Kept) => void} see `keep` in ../web/commands.hpp */
  onKept = () => {};
  /** The maximum size of a payload. */
  mostBytes = Infinity;

  #transport;
  #notices;
  #lastRequest = 0;
  #isLost = false;
  #silenceTimer = 0;
  #silenceNotice = LOADING;
  /** @type {Map<number, {resolve: (answer: Answer) => void, reject: (error: Error) => void, onProgress?: (report: any) => void}>} */
  #asked = new Map();

  /**
   * @param {Transport} transport
   * @param {Notices} notices
   */
  constructor(transport, notices) {
    this.#transport = transport;
    this.#notices = notices;
  }

  open() {
    this.#isLost = false;
    this.#transport.open(
      (bytes) => this.#receive(bytes),
      () => {
        this.#isLost = true;
        this.#endSilence();
        for (const { reject } of this.#asked.values()) reject(new Error(LOST));
        this.#asked.clear();
        this.onLost();
      },
    );
  }

  /**
   * Returns the request's number. If it fails, the user is told.
   * @param {string} command
   * @param {Fields} [fields]
   * @param {Uint8Array} [payload]
   */
  send(command, fields = {}, payload = undefined) {
    // Keep the message that explains why the connection was lost.
    if (this.#isLost) return ++this.#lastRequest;
    this.onSend(command);
    if (OUTDATING_COMMANDS.includes(command)) this.#notices.hideAll();
    if (!FOLLOW_UPS.includes(command)) this.#notices.hideErrors();
    this.#write({ ...fields, command, id: ++this.#lastRequest }, payload);
    this.#silenceTimer ||= window.setTimeout(() => {
      if (!document.hidden) this.#notices.showNotice(this.#silenceNotice, { stays: true });
    }, 3000);
    return this.#lastRequest;
  }

  /**
   * `signal` stops long work, which then answers with a partial result or an error.
   * @param {string} command
   * @param {Fields} [fields]
   * @param {{signal?: AbortSignal, payload?: Uint8Array, onProgress?: (report: any) => void}} [options]
   * @returns {Promise<Answer>}
   */
  async ask(command, fields = {}, { signal, payload, onProgress } = {}) {
    if (this.#isLost) throw new Error(LOST);
    const request = this.send(command, { ...fields, reply: true }, payload);
    signal?.addEventListener("abort", () => this.send("stop", { request }));
    return new Promise((resolve, reject) =>
      this.#asked.set(request, { resolve, reject, onProgress }),
    );
  }

  /**
   * @param {string} command
   * @param {Fields} fields
   * @param {Blob} blob
   */
  async upload(command, fields, blob) {
    if (blob.size > this.mostBytes) {
      throw new Error(`the page accepts at most ${this.mostBytes / 2 ** 20} MiB at once`);
    }
    return this.ask(command, fields, { payload: new Uint8Array(await blob.arrayBuffer()) });
  }

  /** The host sends no more frames while two are unconfirmed. */
  confirmFrame() {
    this.#write({ command: "drawn" });
  }

  /**
   * @param {Fields} fields
   * @param {Uint8Array} payload
   */
  #write(fields, payload = new Uint8Array()) {
    const line = new TextEncoder().encode(`${JSON.stringify(fields)}\n`);
    const bytes = new Uint8Array(line.length + payload.length);
    bytes.set(line);
    bytes.set(payload, line.length);
    this.#transport.send(bytes);
  }

  #endSilence() {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = 0;
    this.#notices.hideNotice(this.#silenceNotice);
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  #receive(bytes) {
    this.#endSilence();
    this.#silenceNotice = WAITING;
    const end = bytes.indexOf(10);
    /** @type {Welcome | Frame | Reply | Progress} */
    const message = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    const payload = bytes.subarray(end + 1);
    if (message.type === "frame") return this.onFrame(message, payload);
    if (message.type === "reply") return this.#settle({ ...message, payload });
    if (message.type === "progress") {
      const report = JSON.parse(new TextDecoder().decode(payload));
      return this.#asked.get(message.request)?.onProgress?.(report);
    }
    this.mostBytes = Math.min(message.mostBytes, this.#transport.mostBytes ?? Infinity);
    this.onWelcome(message);
  }

  /** @param {Answer} answer */
  #settle(answer) {
    const asked = this.#asked.get(answer.request);
    this.#asked.delete(answer.request);
    if (answer.error) return (asked?.reject ?? this.#notices.showError)(new Error(answer.error));
    if (answer.notes.length > 0) this.#notices.showNotice(answer.notes.join("\n"));
    if (answer.kept) this.onKept(answer, answer.kept);
    asked?.resolve(answer);
  }
}
