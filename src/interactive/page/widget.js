// The anywidget module. It shows the editor's page in a frame, where a notebook's keys and styles
// cannot reach it, and carries its messages over the widget's channel.
/** @import { Transport } from "./types.js" */

/**
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(event: string, listener: (...args: any[]) => void) => void} on
 * @property {(event: string, listener: (...args: any[]) => void) => void} off
 * @property {(content: object, callbacks?: object, buffers?: ArrayBuffer[]) => void} send
 */

/** Jupyter's server closes the connection on a message of over 10 MiB. */
const MOST_BYTES = 9 * 2 ** 20;
/** The widget is closed, or its kernel restarts. */
const ENDINGS = ["comm:close", "comm_live_update"];

/**
 * The page, with each file that it references replaced by a blob URL, recursively.
 * @param {Record<string, string>} files
 * @param {Map<string, string>} addresses collects the blobs
 */
function linkedPage(files, addresses) {
  /** @type {(text: string) => string} */
  const linked = (text) =>
    text.replace(/(?<!@import.*)"\.\/([\w.]+)"/g, (whole, name) =>
      name in files ? `"${addressOf(name)}"` : whole,
    );
  /** @type {(name: string) => string | undefined} */
  const addressOf = (name) => {
    if (!addresses.has(name)) {
      const type = name.endsWith(".css") ? "text/css" : "text/javascript";
      addresses.set(name, URL.createObjectURL(new Blob([linked(files[name])], { type })));
    }
    return addresses.get(name);
  };
  return linked(files["editor.html"]);
}

/**
 * @param {Model} model
 * @returns {Transport & {close: () => void}}
 */
function widgetTransport(model) {
  /** @type {Map<string, string>} */
  const memory = new Map();
  let tab = 0;
  let close = () => {};
  return {
    // A notebook loads a frame again whenever it moves it, and each load is a new tab.
    open(receive, lost) {
      close();
      [tab] = crypto.getRandomValues(new Uint32Array(1));
      /** @type {(content: {tab: number}, buffers: DataView<ArrayBuffer>[]) => void} */
      const listener = (content, [bytes]) => {
        if (content.tab === tab)
          receive(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength));
      };
      model.on("msg:custom", listener);
      for (const event of ENDINGS) model.on(event, lost);
      close = () => {
        model.off("msg:custom", listener);
        for (const event of ENDINGS) model.off(event, lost);
        model.send({ tab });
      };
    },
    // The copy is made here, since the notebook does not recognise a frame's own arrays.
    send: (bytes) => model.send({ tab }, undefined, [new Uint8Array(bytes).buffer]),
    close: () => close(),
    mostBytes: MOST_BYTES,
    adviceWhenLost: "The editor was closed, or its kernel has ended. Run its cell again.",
    memory: { getItem: (key) => memory.get(key) ?? null, setItem: memory.set.bind(memory) },
  };
}

export default {
  /** @param {{model: Model, el: HTMLElement}} view */
  render({ model, el }) {
    /** @type {Map<string, string>} */
    const addresses = new Map();
    const transport = widgetTransport(model);
    const frame = Object.assign(document.createElement("iframe"), {
      transport,
      title: "lifelab editor",
      allow: "clipboard-read; clipboard-write",
      srcdoc: linkedPage(model.get("_files"), addresses),
    });
    frame.style.cssText = `box-sizing: border-box; width: 100%; height: ${model.get("_height")}px;
      border: 1px solid #8884; border-radius: 8px`;
    el.append(frame);
    addEventListener("pagehide", transport.close);
    return () => {
      removeEventListener("pagehide", transport.close);
      transport.close();
      addresses.forEach((address) => URL.revokeObjectURL(address));
    };
  },
};
