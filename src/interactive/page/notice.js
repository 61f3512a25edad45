import { find } from "./dom.js";

const notice = find("#notice");
let timer = 0;

/**
 * Shows a line over the canvas, for long enough to read it.
 * @param {string} text
 * @param {{isError?: boolean, stays?: boolean}} [options]
 */
export function tell(text, { isError = false, stays = false } = {}) {
  notice.hidden = false;
  notice.textContent = text;
  notice.classList.toggle("is-error", isError);
  clearTimeout(timer);
  if (!stays) timer = window.setTimeout(() => retract(text), 2500 + 60 * text.length);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export const complain = (error) => tell(messageOf(error), { isError: true });

/** @param {string} text is taken away if it is still shown */
export function retract(text) {
  if (notice.textContent === text) notice.hidden = true;
}
