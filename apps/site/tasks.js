// Identify, Find, Search and downloads cannot be split into ticks, so each one runs in a worker of
// its own. Ending that worker stops the task, and frees all its memory.
/* global lifelabWorker */
import { failureReply, lineOf, startLibrary, withCopy } from "./library.js";

const MOST_AT_ONCE = 4;

/** @type {string | undefined} */
let script;

/** The tasks of one host. */
export class Tasks {
  #compiled;
  #send;
  /** @type {Map<number, MessagePort>} */
  #running = new Map();

  /**
   * @param {WebAssembly.Module} compiled
   * @param {(reply: Uint8Array<ArrayBuffer>) => void} send
   */
  constructor(compiled, send) {
    this.#compiled = compiled;
    this.#send = send;
  }

  /**
   * @param {number} request
   * @param {Uint8Array<ArrayBuffer>} order
   */
  start(request, order) {
    if (this.#running.size === MOST_AT_ONCE)
      return this.#send(failureReply(request, "too many tasks are running; try again in a moment"));
    script ??= URL.createObjectURL(new Blob([`(${lifelabWorker})()`], { type: "text/javascript" }));
    // The page starts the worker. On this port it sends any progress and the reply, or the text of
    // an error.
    const { port1, port2 } = new MessageChannel();
    this.#running.set(request, port1);
    port1.onmessage = ({ data }) => {
      if (typeof data === "string")
        this.#end(request, failureReply(request, `the browser gave up: ${data}`));
      else if (lineOf(data).type === "progress") this.#send(data);
      else this.#end(request, data);
    };
    const task = { compiled: this.#compiled, request, order };
    postMessage({ script, task }, { transfer: [port2, order.buffer] });
  }

  /** @param {number} request */
  stop(request) {
    this.#end(request, failureReply(request, "stopped"));
  }

  stopAll() {
    for (const request of this.#running.keys()) this.stop(request);
  }

  /**
   * @param {number} request
   * @param {Uint8Array<ArrayBuffer>} reply
   */
  #end(request, reply) {
    this.#running.get(request)?.postMessage(null); // the page then ends the worker
    this.#running.get(request)?.close();
    if (this.#running.delete(request)) this.#send(reply);
  }
}

/**
 * Handles the one message that a task's worker receives.
 * @param {{compiled: WebAssembly.Module, request: number, order: Uint8Array}} task
 */
export async function doTask({ compiled, request, order }) {
  const library = await startLibrary(compiled);
  library.caller = { send: (reply) => postMessage(reply, { transfer: [reply.buffer] }) };
  if (!withCopy(library, order, (bytes, size) => library._answer(request, bytes, size)))
    library.caller.send(failureReply(request, "out of memory"));
}
