import { find, make } from "./dom.js";
import { messageOf } from "./notice.js";
import { brief, grouped } from "./numbers.js";
import { shownPanel } from "./panels.js";
/** @import { Editor } from "./editor.js" */
/** @import { Identity } from "./types.js" */

/** A stroke is many edits, and only the last one is worth analysing. */
const quietMilliseconds = 250;

/** @type {Record<string, string>} */
const kinds = {
  "still-life": "still life",
  settles: "settles down",
  grows: "grows forever",
  linear: "grows linearly",
  quadratic: "grows quadratically",
  unknown: "not known",
};

/**
 * The style sheet shows the one that suits the theme.
 * @param {[string, string]} map its theme and its SVG
 */
function pictureOf([theme, svg]) {
  return Object.assign(new Image(), {
    className: theme,
    alt: "The period of each cell",
    src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
  });
}

/**
 * @param {string} headline
 * @param {Identity} [identity]
 */
function show(headline, identity) {
  /** @type {(rows?: [string, string][]) => Node[]} */
  const listed = (rows = []) =>
    rows.flatMap(([label, value]) => [
      make("dt", label),
      make("dd", /^\d+$/.test(value) ? grouped(value) : value),
    ]);
  find("#identity-kind").textContent = headline;
  find("#identity-map").replaceChildren(
    ...Object.entries(identity?.periodMaps ?? {}).map(pictureOf),
  );
  find("#identity-facts").replaceChildren(...listed(identity?.facts));
  find("#identity-objects").replaceChildren(...listed(identity?.objects));
}

/**
 * The analysis starts when its panel opens, and stops when that closes.
 * @param {Editor} editor
 * @returns {() => void} starts it again if the world was edited or the selection has changed
 */
export function setUpIdentity({ connection, screen }) {
  const button = find("#identity-button");
  /** @type {AbortController | undefined} */
  let running;
  let timer = 0;
  let identified = "";

  const current = () => {
    const { playback, selection } = screen.frame ?? {};
    return [playback?.run, selection?.width, selection?.height].join();
  };
  const forget = () => {
    clearTimeout(timer);
    running?.abort();
    running = undefined;
    identified = current();
    find("#identity-subject").textContent = "";
  };
  const identify = async () => {
    forget();
    const own = (running = new AbortController());
    button.textContent = "Stop";
    show("Identifying …");
    const answer = await connection.ask("identify", {}, { signal: own.signal }).catch(messageOf);
    if (running !== own) return;
    running = undefined;
    button.textContent = "Identify again";
    if (typeof answer === "string") return show(answer);
    // Use the answer's generation, since a playing world is ahead of the frame on the screen.
    const { hasSelection, generation } = answer;
    const identity = /** @type {Identity} */ (answer.identity);
    const subject = hasSelection ? "The selection" : "The world";
    find("#identity-subject").textContent = `${subject} at generation ${brief(generation)}`;
    const kind = kinds[identity.kind] ?? identity.kind;
    show(identity.name ? `${identity.name}: ${kind}` : kind, identity);
  };
  button.onclick = () => (running ? running.abort() : identify());
  find("#identity").addEventListener("show", identify);
  find("#identity").addEventListener("hide", forget);

  return () => {
    if (shownPanel() !== "identity" || identified === current()) return;
    forget();
    show("Identifying …");
    timer = window.setTimeout(identify, quietMilliseconds);
  };
}
