import { find, takesText } from "./dom.js";
import { complain, tell } from "./notice.js";
/** @import { Connection } from "./connection.js" */
/** @import { Screen } from "./screen.js" */
/** @import { Tools } from "./tools.js" */

/**
 * In a field, or with words selected, the clipboard is for text as usual.
 * @param {(event: ClipboardEvent) => Promise<void>} action
 * @returns {(event: ClipboardEvent) => void}
 */
const unlessOnText = (action) => (event) => {
  if (takesText(event.target) || (event.type !== "paste" && String(getSelection()))) return;
  event.preventDefault();
  action(event).catch(complain);
};

/**
 * Browsers let a page write to the clipboard only during a click or a key, so it gets a promise.
 * @param {Connection} connection
 */
async function copyRle(connection) {
  const text = connection
    .ask("download", { format: "rle", selection: true })
    .then(({ payload }) => new Blob([payload], { type: "text/plain" }));
  await Promise.all([text, navigator.clipboard.write([new ClipboardItem({ "text/plain": text })])]);
  tell("Copied as RLE");
}

/**
 * Patterns in and out through the clipboard, and files in by dropping or choosing them.
 * @param {{connection: Connection, screen: Screen, tools: Tools}} parts
 */
export function setUpTransfers({ connection, screen, tools }) {
  /** @param {File} file */
  const open = async (file) => {
    await connection.upload("open", { name: file.name }, file);
    tools.choose("pan");
  };
  /** @param {string} text */
  const paste = async (text) => {
    if (screen.frame?.world.population !== "0") tools.choose("select");
    await connection.upload("paste", {}, new Blob([text]));
  };
  /** @param {DataTransfer | null} data */
  const take = (data) =>
    data?.files.length ? open(data.files[0]) : paste(data?.getData("text/plain") ?? "");

  const copy = () => copyRle(connection);
  const cut = async () => {
    const before = JSON.stringify([screen.frame?.selection, screen.frame?.world]);
    await copy();
    // What is cleared must be what was copied.
    if (before === JSON.stringify([screen.frame?.selection, screen.frame?.world]))
      connection.send("clear");
    else tell("Copied, but not cut, since the world has changed. Pause first.");
  };

  document.addEventListener("copy", unlessOnText(copy));
  document.addEventListener("cut", unlessOnText(cut));
  document.addEventListener(
    "paste",
    unlessOnText((event) => take(event.clipboardData)),
  );

  document.ondragover =
    document.ondragleave =
    document.ondrop =
      (event) => {
        event.preventDefault();
        document.body.classList.toggle("is-dropping", event.type === "dragover");
        if (event.type === "drop") take(event.dataTransfer).catch(complain);
      };
  const chooser = find("#file", HTMLInputElement);
  chooser.onchange = () => {
    if (chooser.files?.length) open(chooser.files[0]).catch(complain);
    chooser.value = "";
  };

  return {
    copy: () => copy().catch(complain),
    paste: () => navigator.clipboard.readText().then(paste).catch(complain),
    "choose-file": () => chooser.click(),
  };
}
