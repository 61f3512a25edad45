import { find, findAll } from "../dom.js";
import { showError, showNotice } from "../notice.js";
import { brief, grouped } from "../numbers.js";
import { shownPanel } from "../panels.js";
import { copyByCommand } from "../transfer.js";
import { formatLink, playbackOf, packed, windowOf } from "./link.js";
/** @import { Connection } from "../connection.js" */
/** @import { Editor } from "../editor.js" */
/** @import { LinkFields } from "./link.js" */

/** The limit on `data`. Browsers accept at least this much in a URL. */
const MOST_CHARACTERS = 64_000;
/** The longest link that chat and mail programs reliably leave intact. */
const SAFE_CHARACTERS = 2000;
/** A larger file is not worth packing: RLE and macrocell seldom shrink to a thirtieth. */
const MOST_FILE_BYTES = 2 ** 21;
const QUIET_MILLISECONDS = 250;
const TOO_LARGE =
  `This pattern is too large for a link, which holds ${grouped(String(MOST_CHARACTERS))} ` +
  "characters. Download it, and send the file.";

/**
 * The world as `data` and `g`, or nothing if it is too large. The start of the run is preferred:
 * it is usually far smaller, and lets the reader go back.
 * @param {Connection} connection
 */
async function packedWorld(connection) {
  for (const ofStart of [true, false]) {
    /** @type {{data: string, g: string}[]} */
    const fitting = [];
    for (const format of ["rle", "mc"]) {
      const fields = { format, ofStart, mostBytes: MOST_FILE_BYTES };
      const answer = await connection.ask("snapshot", fields).catch(() => undefined);
      const data = answer && (await packed(answer.payload));
      if (data && data.length <= MOST_CHARACTERS) fitting.push({ data, g: answer.generation });
    }
    if (fitting.length > 0) return fitting.sort((a, b) => a.data.length - b.data.length)[0];
  }
}

/**
 * @param {string} status
 * @param {string} link
 * @param {string} html
 */
function show(status, link = "", html = "") {
  find("#share-status").textContent = status;
  find("#share-status").classList.toggle("fault", status === TOO_LARGE);
  find("#share-link", HTMLInputElement).value = link;
  find("#share-html", HTMLInputElement).value = html;
  for (const button of findAll("[data-copies]")) button.toggleAttribute("disabled", !link);
}

/**
 * @param {LinkFields} fields none of which holds a quote or a bracket
 * @param {URL} folder
 */
function showLink({ data, g, ...others }, folder) {
  const fields = { ...(g !== "0" && { g }), ...others, data };
  const link = `${location.href.replace(/[?#].*/s, "")}#${formatLink(fields)}`;
  const attributes = Object.entries(fields).map(([name, text]) =>
    text ? `${name}="${text}"` : name,
  );
  const script = `<script src="${new URL("life-lab.js", folder)}" defer></script>`;
  let status = `It opens at generation ${brief(g)}, with this view.`;
  if (link.length > SAFE_CHARACTERS)
    status += ` It has ${grouped(String(link.length))} characters, and some chat programs truncate links this long.`;
  show(status, link, `${script} <life-lab ${attributes.join(" ")}></life-lab>`);
}

/** @param {string} text */
async function copy(text) {
  if (navigator.clipboard) await navigator.clipboard.writeText(text);
  else copyByCommand(text);
  showNotice("Copied");
}

/**
 * @param {Editor} editor
 * @param {URL} folder of the site
 * @returns {() => void} for each frame: the link follows what the user changes under the open panel
 */
export function setUpShare({ connection, screen }, folder) {
  let timer = 0;
  let shared = "";
  const current = () => {
    if (!screen.frame) return "";
    const { playback, world, look } = screen.frame;
    const moves = playback.isRunning;
    const camera = moves && look.follow ? {} : look;
    return JSON.stringify([
      playback.run,
      playbackOf(screen.frame),
      camera,
      moves || world.generation,
    ]);
  };
  const share = async () => {
    const own = (shared = current());
    const world = await packedWorld(connection);
    const { frame } = screen;
    if (own !== shared || !frame) return;
    if (world) showLink({ ...world, ...windowOf(frame), ...playbackOf(frame) }, folder);
    else show(TOO_LARGE);
  };
  /** @param {number} delay */
  const shareAfter = (delay) => {
    shared = current();
    show("Making the link …");
    clearTimeout(timer);
    timer = window.setTimeout(() => share().catch(showError), delay);
  };
  find("#share").addEventListener("show", () => shareAfter(0));
  for (const button of findAll("[data-copies]")) {
    const field = find(`#${button.dataset.copies}`, HTMLInputElement);
    field.onfocus = () => field.select();
    button.onclick = () => copy(field.value).catch(showError);
  }
  return () => {
    if (shownPanel() === "share" && shared !== current()) shareAfter(QUIET_MILLISECONDS);
  };
}
