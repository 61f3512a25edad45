import { patternOf, settingsOf } from "./link.js";
/** @import { Connection } from "../connection.js" */
/** @import { Fields, Frame } from "../types.js" */
/** @import { LinkFields } from "./link.js" */

/** Opens links, and does what has to wait until their generation is reached. */
export class Opener {
  #connection;
  /** @type {{request: number, run: number, generation: string, commands: string[]} | undefined} */
  #arrival;
  /** @type {Frame | undefined} */
  #frame;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /**
   * @param {LinkFields} fields
   * @param {Fields} [extras] as web/commands.hpp lists them
   * @param {Uint8Array} [payload] instead of the link's own pattern
   */
  async open(fields, extras = {}, payload = patternOf(fields)) {
    const settings = settingsOf(fields);
    if (payload.length > this.#connection.mostBytes)
      throw new Error(
        `its pattern exceeds the limit of ${this.#connection.mostBytes / 2 ** 20} MiB`,
      );
    const request = { ...settings, isFile: !("pattern" in fields), ...extras };
    const answer = await this.#connection.ask("link", request, { payload });
    const hasCamera = ["window", "x", "y", "zoom"].some((name) => name in settings);
    const commands = [];
    if ("g" in settings && !hasCamera) commands.push("fit");
    if ("play" in settings) commands.push("play");
    this.#arrival = { ...answer, commands };
    if (this.#frame) this.onFrame(this.#frame); // it may have come together with the answer
    return answer;
  }

  /** @param {Frame} frame */
  onFrame(frame) {
    const { lastRequest, world, playback } = (this.#frame = frame);
    const arrival = this.#arrival;
    if (!arrival || lastRequest < arrival.request || playback.run !== arrival.run) return;
    if (world.generation !== arrival.generation || playback.isRunning) return;
    this.#arrival = undefined;
    for (const command of arrival.commands) this.#connection.send(command);
  }
}
