// The worker behind page/worker_transport.js. The page sends it one port per connection, and each
// gets its own host. On a port, bytes are the host's messages, and null closes the connection.
import { compileLibrary, failureReply, lineOf, startLibrary, withCopy } from "./library.js";
import { doTask, Tasks } from "./tasks.js";
/** @import { Library } from "compiled-library" */

/**
 * The hosts that have work to do now, in the order of their turns.
 * @type {Set<Host>}
 */
const ready = new Set();

// Each turn is an event of its own, so the page's messages can arrive in between. A timer would idle
// for 4 ms each time.
const turns = new MessageChannel();
let isTurnComing = false;

function askForTurn() {
  if (isTurnComing || ready.size === 0) return;
  isTurnComing = true;
  turns.port2.postMessage(null);
}

function giveTurn() {
  isTurnComing = false;
  // Replies do not wait while other hosts compute.
  for (const host of ready) host.deliver();
  const [first] = ready;
  ready.delete(first);
  first?.tick();
  askForTurn();
}

class Host {
  #library;
  #port;
  #tasks;
  #address;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {WebAssembly.Module} compiled
   * @param {Library} library
   * @param {MessagePort} port
   */
  constructor(compiled, library, port) {
    this.#library = library;
    this.#port = port;
    this.#tasks = new Tasks(compiled, (reply) => this.send(reply));
    this.startTask = this.#tasks.start.bind(this.#tasks);
    this.stopTask = this.#tasks.stop.bind(this.#tasks);
    this.#address = library._open_host();
    if (this.#address === 0) port.postMessage(null);
    else port.onmessage = ({ data }) => (data ? this.#receive(data) : this.#close());
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  send(bytes) {
    this.#port.postMessage(bytes, [bytes.buffer]);
  }

  deliver() {
    this.#library.caller = this;
    this.#library._deliver(this.#address);
  }

  tick() {
    const wait = this.#library._tick(this.#address);
    this.deliver();
    if (wait === 0) this.#wake();
    else if (wait > 0) this.#timer = setTimeout(() => this.#wake(), Math.ceil(wait));
  }

  #wake() {
    clearTimeout(this.#timer);
    ready.add(this);
    askForTurn();
  }

  /** @param {Uint8Array} message */
  #receive(message) {
    const library = this.#library;
    library.caller = this;
    if (
      !withCopy(library, message, (bytes, size) => library._receive(this.#address, bytes, size))
    ) {
      this.send(failureReply(lineOf(message).id, "out of memory"));
    }
    this.#wake();
  }

  #close() {
    clearTimeout(this.#timer);
    ready.delete(this);
    this.#port.close();
    this.#tasks.stopAll();
    this.#library._close_host(this.#address);
  }
}

if (self.name === "task") {
  onmessage = ({ data }) => doTask(data).catch(reportError);
} else {
  const compiled = compileLibrary();
  const started = Promise.all([compiled, compiled.then(startLibrary)]);
  turns.port1.onmessage = giveTurn;
  onmessage = ({ ports: [port] }) =>
    started.then((parts) => new Host(...parts, port)).catch(reportError);
}
