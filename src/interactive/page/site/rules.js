import { find, findAll, make, swatch } from "../dom.js";
import * as notices from "../notice.js";
import { showPanel } from "../panels.js";
import { Viewer } from "./viewer.js";
/** @import { Editor } from "../editor.js" */
/** @import { Frame } from "../types.js" */

/** It stays in place, and has every neighbor count from 0 to 4. */
const EXAMPLE = { pattern: "toad", window: "-1,-2,6,6" };
const STEP_MILLISECONDS = 1500;

/**
 * Puts before each rule the colors that its counts have in the neighbors view.
 * @param {Frame} frame
 * @param {string[]} palette
 */
function showCounts({ legend, look }, palette) {
  if (look.view !== "neighbors") return;
  for (const counts of findAll("[data-counts]")) {
    const entries = legend.filter(({ label }) => counts.dataset.counts?.includes(label[0]));
    counts.replaceChildren(
      ...entries.map(({ ink, label }) => make("b", swatch(palette[ink]), label.split(" ")[0])),
    );
  }
}

/**
 * The panel of a first visit: the rules, and an oscillator in two views that step together.
 * @param {Editor} editor
 * @param {URL} folder of the site
 */
export function setUpRules({ connection, tools }, folder) {
  // Its steps are not user actions, so they must not hide the user's notices.
  const quietNotices = { ...notices, hideErrors() {}, hideAll() {} };
  find("#rules").addEventListener("show", () => {
    const viewers = findAll("#rules canvas").map((old) => {
      const canvas = /** @type {HTMLCanvasElement} */ (old.cloneNode());
      old.replaceWith(canvas); // this detaches the previous viewer
      const viewer = new Viewer(canvas, folder, quietNotices);
      viewer.open({ ...EXAMPLE, view: canvas.dataset.view ?? "" });
      viewer.setTheme(document.documentElement.dataset.theme ?? "light");
      viewer.onDrawn = (frame) => showCounts(frame, viewer.screen.palette);
      return viewer;
    });
    const timer = setInterval(() => {
      if (document.hidden || !viewers.every(({ screen }) => screen.frame?.world.name)) return;
      for (const viewer of viewers) viewer.connection.send("step");
    }, STEP_MILLISECONDS);
    const close = () => {
      clearInterval(timer);
      for (const viewer of viewers) viewer.close();
    };
    find("#rules").addEventListener("hide", close, { once: true });
  });
  find("#rules-draw").onclick = () => {
    showPanel();
    tools.openWith("draw", connection.ask("new-life"));
  };
}
