// A page of another origin than the site, with the site's transport and no editor. The worker's
// tests and its benchmark speak to hosts from there.
import { readFile } from "node:fs/promises";
/** @import { Page } from "playwright-core" */
/** @import { Fields, Frame, Transport, Reply } from "../../src/interactive/page/types.js" */

const TRANSPORT = new URL("../../src/interactive/page/worker_transport.js", import.meta.url);

/** Runs in the page, where it is `Bare`. */
export class Bare {
  /** @type {(Frame | Reply)[]} */
  messages = [];
  isLost = false;
  #requests = 0;
  #wake = () => {};

  /** @param {Transport & {close: () => void}} link */
  constructor(link) {
    this.link = link;
    link.open(
      (bytes) => {
        const message = JSON.parse(new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(10))));
        if (message.type === "frame") link.send(new TextEncoder().encode('{"command":"drawn"}'));
        if (message.type !== "welcome") this.messages.push(message);
        this.#wake();
      },
      () => {
        this.isLost = true;
        this.#wake();
      },
    );
    this.send("hello", { width: 1000, height: 600, ratio: 1 });
  }

  /**
   * @param {string} command
   * @param {Fields} fields
   * @param {Uint8Array | string} payload
   */
  send(command, fields = {}, payload = "") {
    const encoder = new TextEncoder();
    const line = encoder.encode(
      `${JSON.stringify({ ...fields, command, id: ++this.#requests })}\n`,
    );
    const rest = typeof payload === "string" ? encoder.encode(payload) : payload;
    const bytes = new Uint8Array(line.length + rest.length);
    bytes.set(line);
    bytes.set(rest, line.length);
    this.link.send(bytes);
    return this.#requests;
  }

  /** @param {(message: any) => unknown} holds */
  async #until(holds) {
    while (!this.messages.some(holds)) {
      if (this.isLost) throw new Error("the link is lost");
      await new Promise((resolve) => (this.#wake = () => resolve(null)));
    }
    return this.messages.find(holds);
  }

  /** @param {number} request */
  async replyTo(request) {
    return /** @type {Reply} */ (await this.#until((message) => message.request === request));
  }

  /** @type {(command: string, fields?: Fields, payload?: Uint8Array | string) => Promise<Reply>} */
  ask(command, fields, payload) {
    return this.replyTo(this.send(command, { ...fields, reply: true }, payload));
  }

  /**
   * The first one that reflects all that was sent, and of which this holds.
   * @param {(frame: Frame) => unknown} holds
   */
  async frame(holds = () => true) {
    const isRecent = (/** @type {Frame} */ frame) => frame.lastRequest === this.#requests;
    return /** @type {Frame} */ (await this.#until((each) => isRecent(each) && holds(each)));
  }

  /** @param {string} generation */
  goTo(generation) {
    this.send("go", { generation });
    return this.frame((frame) => frame.playback.target === null);
  }
}

/**
 * Afterwards `connect()` in the page gives a `Bare` with a host of its own.
 * @param {Page} page
 * @param {string} url the site's folder
 */
export async function openBarePage(page, url) {
  await page.goto(`${url.replace("127.0.0.1", "localhost")}licenses/lifelab.txt`);
  const transport = (await readFile(TRANSPORT, "utf8")).replace("export function", "function");
  const connect = `globalThis.connect = () => new Bare(workerTransport("${url}"))`;
  await page.evaluate(`(() => { ${transport}; ${Bare}; ${connect}; })()`);
}

/**
 * The processor's seconds that all of Chromium's pages and their workers have taken.
 * @param {import("playwright-core").Browser} browser
 */
export async function processorSeconds(browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  return processInfo.reduce((sum, each) => sum + (each.type === "renderer" ? each.cpuTime : 0), 0);
}
