/**
 * Finds an element that must exist.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [_type] only for the type checker
 * @returns {T}
 */
export function find(selector, _type) {
  const element = document.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (element);
}

/** @param {string} selector */
export function findAll(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/**
 * Strings become text, never markup.
 * @param {string} tag
 * @param {(string | Node)[]} children
 */
export function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/**
 * @param {string} viewBox
 * @param {string} outline the path's data
 */
export function drawing(viewBox, outline) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  svg.setAttribute("viewBox", viewBox);
  svg.ariaHidden = "true";
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
}

/**
 * Skips unchanged text, so that it can be selected while frames arrive.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {EventTarget | null} target */
export function takesText(target) {
  return (
    target instanceof Element &&
    target.matches("select, textarea, input:not([type=range], [type=radio], [type=checkbox])")
  );
}

/** @param {string} color */
export function swatch(color) {
  const element = Object.assign(make("i"), { className: "swatch" });
  element.style.background = color;
  return element;
}

/**
 * Returns null if storage is denied, as it is in some notebooks and private windows.
 * @param {() => string | null | void} use
 */
export function withStorage(use) {
  try {
    return use() ?? null;
  } catch {
    return null;
  }
}
