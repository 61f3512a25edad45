import { find, findAll } from "./dom.js";

const notice = find("#notice");
let timer = 0;

/**
 * Shows a line over the canvas, for long enough to read it.
 * @param {string} text
 * @param {{isError?: boolean, stays?: boolean}} [options]
 */
export function showNotice(text, { isError = false, stays = false } = {}) {
  notice.hidden = false;
  notice.textContent = text;
  notice.classList.toggle("is-error", isError);
  clearTimeout(timer);
  if (!stays) timer = window.setTimeout(() => hideNotice(text), 2500 + 60 * text.length);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export const showError = (error) => showNotice(messageOf(error), { isError: true });

/** An error is about the user's last action, so the next action hides it. */
export function hideErrors() {
  if (notice.classList.contains("is-error")) notice.hidden = true;
  for (const fault of findAll(".fault")) fault.textContent = "";
}

export function hideAll() {
  notice.hidden = true;
}

/** @param {string} text is hidden if it is still shown */
export function hideNotice(text) {
  if (notice.textContent === text) notice.hidden = true;
}
