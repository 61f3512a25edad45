import { find, findAll } from "./dom.js";

const panel = find("#panel");
/** @type {HTMLElement | undefined} */
let shown;
/** @type {Element | null} */
let opener = null;

export const shownPanel = () => shown?.id;

/**
 * A panel gets the events `show` and `hide`.
 * @param {string} [id] or else none
 */
export function showPanel(id) {
  const hadFocus = panel.contains(document.activeElement);
  if (!hadFocus) opener = document.activeElement;
  shown?.dispatchEvent(new Event("hide"));
  shown = id ? find(`#${id}`) : undefined;
  for (const each of findAll("[data-title]")) each.hidden = each !== shown;
  for (const button of findAll("[data-panel]"))
    button.ariaExpanded = String(button.dataset.panel === id);
  panel.hidden = !shown;
  find("#panel-title").textContent = shown?.dataset.title ?? "";
  shown?.dispatchEvent(new Event("show"));
  if (shown) panel.focus();
  else if (hadFocus && opener instanceof HTMLElement) opener.focus();
}

/** @param {string} [id] */
export const togglePanel = (id) => showPanel(id === shownPanel() ? undefined : id);

/** The width or the height that the open panel takes from the canvas, in the canvas's pixels. */
export function panelSize() {
  const { width, height } = panel.getBoundingClientRect();
  const isBelow = panel.offsetWidth === document.body.offsetWidth;
  return {
    panelWidth: isBelow ? 0 : Math.round(width * devicePixelRatio),
    panelHeight: isBelow ? Math.round(height * devicePixelRatio) : 0,
  };
}

/** On a narrow screen, a panel that has done its job is in the way. */
export function closeIfCovering() {
  if (matchMedia("(width < 720px)").matches) showPanel();
}
