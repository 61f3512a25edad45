import { find, takesText } from "./dom.js";
import { isImage, setUpImageForm } from "./image.js";
import { showError, showNotice } from "./notice.js";
import { closeIfCovering } from "./panels.js";
/** @import { Editor } from "./editor.js" */

/**
 * In a field, or with words selected, the clipboard handles text as usual.
 * @param {(event: ClipboardEvent) => Promise<unknown>} action
 * @returns {(event: ClipboardEvent) => void}
 */
const unlessOnText = (action) => (event) => {
  if (event.defaultPrevented || takesText(document.activeElement)) return;
  if (event.type !== "paste" && String(getSelection())) return;
  event.preventDefault();
  action(event).catch(showError);
};

/**
 * For a page that came by plain HTTP from another machine, which has no `navigator.clipboard`.
 * @param {string} text
 */
export function copyByCommand(text) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  addEventListener("copy", fill, { capture: true });
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", fill, { capture: true });
  if (!isCopied) throw new Error("the browser refused to copy; use Download instead");
}

/**
 * Resolves to the generation that was copied.
 * @param {Editor["connection"]} connection
 */
async function copyRle(connection) {
  const answer = connection.ask("download", { format: "rle", selection: true });
  const blob = answer.then(({ payload }) => new Blob([payload], { type: "text/plain" }));
  // A page may write to the clipboard only during a click or a key press, which is before the
  // answer comes. So the clipboard is given a promise.
  if (navigator.clipboard)
    await Promise.all([
      blob,
      navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]),
    ]);
  else copyByCommand(await (await blob).text());
  showNotice("Copied as RLE");
  return (await answer).generation;
}

/**
 * A spreadsheet copies its cells both as text and as an image.
 * @param {DataTransfer | null} data
 */
const isFromSpreadsheet = (data) => data?.types.includes("text/html") && data.getData("text/plain");

/** Resolves to the clipboard's text, or else its image. */
async function readClipboard() {
  const [item] = await navigator.clipboard.read();
  if (item?.types.includes("text/plain")) return (await item.getType("text/plain")).text();
  if (!item?.types.includes("image/png")) return "";
  return new File([await item.getType("image/png")], "image.png", { type: "image/png" });
}

/**
 * What brings cells in: pasting, dropping or choosing a file, and writing words.
 * @param {Editor} editor
 */
function setUpOpening({ connection, tools }) {
  const openImage = setUpImageForm(connection);
  /** @param {File} file */
  const open = (file) =>
    tools.openWith(
      "pan",
      isImage(file) ? openImage(file) : connection.upload("open", { name: file.name }, file),
    );
  /** @param {string} text */
  const paste = async (text) => {
    const { hasSelection } = await connection.upload("paste", {}, new Blob([text]));
    if (hasSelection) tools.choose("select");
  };
  /** @param {DataTransfer | null} data */
  const take = (data) =>
    data?.files.length ? open(data.files[0]) : paste(data?.getData("text/plain") ?? "");
  document.addEventListener(
    "paste",
    unlessOnText(({ clipboardData: data }) =>
      isFromSpreadsheet(data) ? paste(data?.getData("text/plain") ?? "") : take(data),
    ),
  );
  document.ondragover =
    document.ondragleave =
    document.ondrop =
      (event) => {
        event.preventDefault();
        document.body.classList.toggle("is-dropping", event.type === "dragover");
        if (event.type === "drop") take(event.dataTransfer).catch(showError);
      };
  find("#lettering", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    const { value } = find("#lettering input", HTMLInputElement);
    paste(`text:${value}`).then(closeIfCovering, showError);
  };
  const chooser = find("#file", HTMLInputElement);
  chooser.onchange = () => {
    if (chooser.files?.length) open(chooser.files[0]);
    chooser.value = "";
  };
  return {
    paste() {
      if (navigator.clipboard)
        readClipboard()
          .then((found) => (found instanceof File ? open(found) : paste(found)))
          .catch(showError);
      else
        showNotice("Press Ctrl+V to paste. Over plain HTTP, a button cannot read the clipboard.");
    },
    "choose-file": () => chooser.click(),
  };
}

/**
 * Copy and paste for patterns, and opening files by dropping or choosing them.
 * @param {Editor} editor
 */
export function setUpTransfers(editor) {
  const { connection, screen } = editor;
  const copy = () => copyRle(connection);
  const subject = () => JSON.stringify([screen.frame?.selection, screen.frame?.playback.run]);
  const cut = async () => {
    const before = subject();
    if (screen.frame?.selection) connection.send("pause");
    const generation = await copy();
    // What is cleared must be what was copied.
    if (before === subject()) connection.send("clear-copied", { generation });
    else showNotice("Copied, but not cut, since the selection has changed");
  };

  // A browser leaves words selected after a click on a canvas or a button, and would copy those.
  document.addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && target.matches("canvas, button")) getSelection()?.empty();
  });
  document.addEventListener("copy", unlessOnText(copy));
  document.addEventListener("cut", unlessOnText(cut));

  return {
    copy: () => copy().catch(showError),
    ...setUpOpening(editor),
  };
}
