import { find, setText } from "./dom.js";
import { messageOf } from "./notice.js";
import { brief } from "./numbers.js";
import { shownPanel } from "./panels.js";
/** @import { Editor } from "./editor.js" */
/** @import { Bounds } from "./types.js" */

/**
 * See `find_matches` in ../web/commands.hpp.
 * @param {Uint8Array} payload
 * @returns {{count: string, matches: Bounds[]}}
 */
function parseMatches(payload) {
  const [count, ...lines] = new TextDecoder().decode(payload).split("\n");
  const matches = lines.map((line) => {
    const [x, y, width, height] = line.split(" ");
    return { x: BigInt(x), y: BigInt(y), width: Number(width), height: Number(height) };
  });
  return { count, matches };
}

/** The Find panel. While it is open, the screen highlights the matches, and keeps up with the world. */
export class Finder {
  #connection;
  #screen;
  #field = find("#needle", HTMLTextAreaElement);
  #needle = "";
  /** @type {AbortController | undefined} */
  #running;
  #searched = "";
  #current = -1;

  /** @param {Editor} editor */
  constructor({ connection, screen }) {
    this.#connection = connection;
    this.#screen = screen;
    const form = find("#finder", HTMLFormElement);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#lookForField();
    };
    form.addEventListener("show", () => {
      if (screen.frame?.selection) void this.#lookForSelection();
      else this.#lookFor(this.#needle);
    });
    form.addEventListener("hide", () => this.#forget());
    // A count must never be shown next to a different search text.
    this.#field.oninput = (event) => {
      if (/** @type {InputEvent} */ (event).inputType === "insertFromPaste") this.#lookForField();
      else this.#lookFor("");
    };
    this.#field.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      form.requestSubmit();
    };
    find("#find-selection").onclick = () => this.#lookForSelection();
    find("#previous-match").onclick = () => this.#visit(-1);
    find("#next-match").onclick = () => this.#visit(1);
  }

  /** Called for each frame. One search runs at a time, so a playing world is searched nonstop. */
  refresh() {
    if (shownPanel() !== "finder") return;
    find("#find-selection", HTMLButtonElement).disabled = !this.#screen.frame?.selection;
    if (this.#needle && !this.#running && this.#searched !== this.#subject) void this.#search();
  }

  get #subject() {
    return [this.#screen.frame?.playback.run, this.#screen.frame?.world.generation].join();
  }

  #forget() {
    this.#running?.abort();
    this.#running = undefined;
    this.#searched = "";
    this.#current = -1;
    this.#show("", []);
  }

  /** @param {string} needle */
  #lookFor(needle) {
    this.#forget();
    this.#needle = needle;
    if (needle) this.#show("Searching …", []);
    this.refresh();
  }

  /** In a picture of several lines, the spaces at the start may be dead cells. */
  #lookForField() {
    const text = this.#field.value;
    this.#lookFor(text.trim().includes("\n") ? text : text.trim());
  }

  /** Its RLE is left selected, so that typing replaces it. */
  async #lookForSelection() {
    this.#field.value = "";
    this.#lookFor("");
    const answer = await this.#connection
      .ask("download", { format: "rle", selection: true })
      .catch(messageOf);
    if (this.#field.value) return; // the user was quicker
    if (typeof answer === "string") return this.#show("", [], { fault: answer });
    this.#field.value = new TextDecoder()
      .decode(answer.payload)
      .replace(/^#CXRLE.*\n/, "")
      .trim();
    if (document.activeElement === this.#field) this.#field.select();
    this.#lookForField();
  }

  async #search() {
    const own = (this.#running = new AbortController());
    this.#searched = this.#subject;
    const payload = new TextEncoder().encode(this.#needle);
    const answer = await this.#connection
      .ask("find", {}, { signal: own.signal, payload })
      .catch(messageOf);
    if (this.#running !== own) return;
    this.#running = undefined;
    if (typeof answer === "string") {
      this.#show("", [], { fault: answer });
    } else {
      const { count, matches } = parseMatches(answer.payload);
      const found = count === "1" ? "1 match" : `${count === "0" ? "No" : brief(count)} matches`;
      const marked = String(matches.length);
      const part = marked === count ? "" : `. ${brief(marked)} are highlighted`;
      this.#show(found, matches, { note: `At generation ${brief(answer.generation)}${part}` });
    }
    this.refresh();
  }

  /**
   * @param {string} summary
   * @param {Bounds[]} matches
   */
  #show(summary, matches, { note = "", fault = "" } = {}) {
    setText(find("#match-count"), summary);
    setText(find("#match-note"), note);
    setText(find("#find-fault"), fault);
    setText(find("#match-place"), "");
    find("#match-buttons").hidden = matches.length === 0;
    this.#screen.matches = matches;
    this.#screen.redraw();
  }

  /** @param {1 | -1} step */
  #visit(step) {
    const { matches } = this.#screen;
    const from = this.#current < 0 && step < 0 ? 0 : this.#current;
    this.#current = (from + step + matches.length) % matches.length;
    const { x, y, width, height } = matches[this.#current];
    setText(find("#match-place"), `Match ${this.#current + 1} is at (${x}, ${y})`);
    this.#connection.send("look-at", { x: String(x), y: String(y), width, height });
  }
}
