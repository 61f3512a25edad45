import { find, setText } from "./dom.js";
import { messageOf } from "./notice.js";
/** @import { Editor } from "./editor.js" */

/**
 * The predecessor panel. Its result is opened like a file, so Undo reverts it.
 * @param {Editor} editor
 * @returns {() => void} drops the search and its verdict if the world was edited or replaced
 */
export function setUpPredecessor({ connection, screen }) {
  const form = find("#predecessor", HTMLFormElement);
  const button = find("#predecessor-button");
  const verdict = find("#predecessor-verdict");
  /** @type {AbortController | undefined} */
  let running;
  let run = screen.frame?.playback.run;
  // Opening the answer is the only change of the world that does not clear the verdict.
  let awaitsAnswer = false;

  /** @param {AbortSignal} signal */
  const search = async (signal) => {
    const generations = find("#generations-back", HTMLInputElement).valueAsNumber;
    const { payload } = await connection.ask("predecessor", { generations }, { signal });
    signal.throwIfAborted();
    if (payload.length === 0) return "No predecessor exists in or around the pattern";
    awaitsAnswer = true;
    await connection.upload("open", { name: "Predecessor" }, new Blob([payload.slice()]));
    return `This becomes your pattern in ${generations} generation${generations > 1 ? "s" : ""}`;
  };

  form.onsubmit = async (event) => {
    event.preventDefault();
    if (running) return running.abort();
    const { signal } = (running = new AbortController());
    setText(button, "Stop");
    setText(verdict, "Searching …");
    const text = await search(signal).catch(messageOf);
    running = undefined;
    setText(button, "Start");
    setText(verdict, signal.aborted ? "Unknown: the search was stopped" : text);
  };
  form.addEventListener("show", () => setText(verdict, ""));
  form.addEventListener("hide", () => running?.abort());

  return () => {
    if (run === screen.frame?.playback.run) return;
    run = screen.frame?.playback.run;
    if (!awaitsAnswer) {
      running?.abort();
      setText(verdict, "");
    }
    awaitsAnswer = false;
  };
}
