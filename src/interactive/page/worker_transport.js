// The site's transport: the library runs in a worker of the page itself (see apps/site/).
/** @import { Transport } from "./types.js" */

/**
 * The page's single worker, and the callbacks that tell its transports that it is lost.
 * @type {{worker: Worker, losses: Set<() => void>} | undefined}
 */
let shared;

/**
 * Starts the worker of a task for apps/site/tasks.js. Firefox can hang if a worker starts another.
 * @param {MessageEvent<{script: string, task: {order: Uint8Array<ArrayBuffer>}}>} message
 * @param {Set<() => void>} losses
 */
function startTask({ data: { script, task }, ports: [port] }, losses) {
  const worker = new Worker(script, { name: "task" });
  const end = () => {
    worker.terminate();
    port.close();
    losses.delete(end);
  };
  losses.add(end);
  port.onmessage = end;
  worker.onmessage = ({ data }) => port.postMessage(data, [data.buffer]);
  worker.onerror = (event) => {
    event.preventDefault();
    port.postMessage(event.message ?? "the task did not start");
  };
  worker.postMessage(task, [task.order.buffer]);
}

/** @param {string | URL} baseUrl */
function startWorker(baseUrl) {
  // A worker's script must be of the page's origin, but it may import one from anywhere.
  const engine = new URL("engine.js", new URL(baseUrl, location.href));
  const script = new Blob([`importScripts(${JSON.stringify(engine)})`], {
    type: "text/javascript",
  });
  const worker = new Worker(URL.createObjectURL(script));
  /** @type {Set<() => void>} */
  const losses = new Set();
  worker.onmessage = (message) => startTask(message, losses);
  worker.onerror = () => {
    worker.terminate();
    shared = undefined;
    for (const lose of [...losses]) lose();
  };
  return { worker, losses };
}

/**
 * Each `open` makes a host with an empty world, and `close` frees it.
 * @param {string | URL} baseUrl the site's folder
 * @returns {Transport & {close: () => void}}
 */
export function workerTransport(baseUrl) {
  /** @type {MessagePort | undefined} */
  let port;
  let close = () => {};
  return {
    open(receive, lost) {
      close();
      const { worker, losses } = (shared ??= startWorker(baseUrl));
      const { port1, port2 } = new MessageChannel();
      const lose = () => {
        close();
        lost();
      };
      close = () => {
        losses.delete(lose);
        port1.postMessage(null);
        port1.close();
      };
      losses.add(lose);
      port = port1;
      port.onmessage = ({ data }) => (data ? receive(data) : lose());
      worker.postMessage(null, [port2]);
    },
    send: (bytes) => port?.postMessage(bytes),
    close: () => close(),
    adviceWhenLost:
      "Its engine could not be loaded, or the browser has ended it. Reload the page. " +
      "It needs Chrome 111, Firefox 127 or Safari 16.4, or a later one.",
  };
}
