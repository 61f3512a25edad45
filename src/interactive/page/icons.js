import { drawing } from "./dom.js";

/** @type {Record<string, string>} Strokes in a square of 24. */
const outlines = {
  new: "M14 3H6v18h13V8zM14 3v5h5M12.5 12v5M10 14.5h5",
  open: "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
  gallery: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  rule: "M4 7h9M17 7h3M4 17h3M11 17h9M13 7a2 2 0 104 0 2 2 0 00-4 0M7 17a2 2 0 104 0 2 2 0 00-4 0",
  identify: "M4 10.5a6.5 6.5 0 1013 0 6.5 6.5 0 00-13 0M15.5 15.5L21 21",
  find: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M9 9h6v6H9z",
  search: "M10 5l2 6 6 2-6 2-2 6-2-6-6-2 6-2zM19 3v4M17 5h4",
  complete: "M4 12h8v8H4zM16 4v8M12 8h8",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.500M4 20h16",
  share:
    "M10 14a4 4 0 005.700 0l3.500-3.500a4 4 0 00-5.700-5.700L12 6.300M14 10a4 4 0 00-5.700 0l-3.500 3.500a4 4 0 005.700 5.700l1.500-1.500",
  leave: "M14 4h6v6M20 4l-9 9M18 14v6H4V6h6",
  help: "M3 12a9 9 0 1018 0 9 9 0 00-18 0M9.5 9.500a2.5 2.5 0 113.7 2.200c-.8.5-1.2 1-1.2 1.800M12 17v.01",
  pan: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  draw: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.500l4 4",
  erase: "M8 20l-5-5L14 4l7 7-9 9zM8.5 9.500l7 7M12 20h9",
  select: "M4 7V4h3M10.5 4h3M17 4h3v3M20 10.500v3M20 17v3h-3M13.5 20h-3M7 20H4v-3M4 13.500v-3",
  stamp: "M5 21h14M4 17v-4h6V8.500a3 3 0 114 0V13h6v4z",
  undo: "M8 5L3 10l5 5M3 10h12a5 5 0 010 10h-4",
  redo: "M16 5l5 5-5 5M21 10H9a5 5 0 000 10h4",
  rotate: "M20 4v5h-5M20 9a8.3 8.3 0 10.2 5",
  "flip-x": "M12 3v18M8 7v10H2zM16 7v10h6z",
  "flip-y": "M3 12h18M7 8h10V2zM7 16h10v6z",
  rewind: "M11 6v12l-8-6zM21 6v12l-8-6z",
  fill: "M4 4h16v16H4zM8.5 8.500h.01M15.5 8.500h.01M12 12h.01M8.5 15.500h.01M15.5 15.500h.01",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  paste: "M9 3h6v4H9zM9 5H5v16h14V5h-4",
  clear: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  done: "M4 13l5 5L20 7",
  close: "M6 6l12 12M18 6L6 18",
  minus: "M5 12h14",
  plus: "M5 12h14M12 5v14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  follow: "M6 12a6 6 0 1012 0 6 6 0 00-12 0M12 2v4M12 18v4M2 12h4M18 12h4M12 12h.01",
  reset: "M4 7v10M13 7l-6 5 6 5zM21 7l-6 5 6 5z",
  back: "M6 7v10M17 7l-8 5 8 5z",
  play: "M8 5l11 7-11 7z",
  pause: "M7 6h2.500v12H7zM14.5 6H17v12h-2.500z",
  step: "M18 7v10M7 7l8 5-8 5z",
};

/**
 * @param {HTMLElement} button
 * @param {string} name
 */
export function setIcon(button, name) {
  const icon = drawing("0 0 24 24", outlines[name]);
  icon.classList.add("icon");
  button.querySelector(".icon")?.remove();
  button.prepend(icon);
  button.dataset.icon = name;
}
