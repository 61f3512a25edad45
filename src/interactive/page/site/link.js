// The text of a link, such as `pattern=glider&g=100`. docs/site.md lists its fields. This module
// only parses and formats it: the library validates the values.
/** @import { Frame } from "../types.js" */

/** @typedef {Record<string, string>} LinkFields A flag's value is empty. */

const FLAGS = ["follow", "play"];
/** In output order. `data` is last, so that a truncated link cannot look complete. */
export const FIELD_NAMES = [
  ..."pattern rule grid g view window x y zoom speed".split(" "),
  ...FLAGS,
  "data",
];
/** Room for four numbers of the most digits that the library reads. */
const LONGEST_VALUE = 4100;
/** What mail programs and social sites add to the end of a link. */
const TRACKING = /[?&](?:amp;)?(?:utm_\w+|mc_[ce]id|[a-z]+clid)=[^&]*/gi;
const CUT_SHORT = "it was cut short";
/** The unit of a frame's `centreX` and `centreY`. */
const PARTS_PER_CELL = 384n;

/**
 * Forms write a space as `+`. It stays a plus only in a grid, `T30+1,20`, in a number, `1e+6`, in a
 * soup's symmetry, `soup:D2_+1`, and in a neighborhood, `,N+`.
 */
const PLUS_OR_SPACE =
  /((?:(?:^|:|%3A)[TK](?:[\d*,]|%2C)+|^[\d.]+e|^soup(?::|%3A)D[24]_)\+(?=\d+(?![\dbo$]))|(?:,|%2C)N\+)|\+/gi;

/**
 * Unlike `decodeURIComponent`, it keeps a `%` that does not start an escape.
 * @param {string} text
 */
const unescaped = (text) =>
  text.replace(/(?:%[\da-f]{2})+/gi, (escapes) =>
    new TextDecoder().decode(Uint8Array.from(escapes.split("%").slice(1), (x) => parseInt(x, 16))),
  );

/**
 * An `&` that no field follows is part of a value, as in `rule=Day & Night`.
 * @param {string} text
 * @returns {[name: string, value: string][]}
 */
function pairsIn(text) {
  /** @type {[string, string][]} */
  const pairs = [];
  for (const piece of text.split(/&(?:amp;)?/).filter(Boolean)) {
    const [, name, value] = /^([a-z_][\w-]*)=(.*)$/is.exec(piece) ?? [];
    const word = piece.toLowerCase();
    if (name) pairs.push([name.toLowerCase(), value]);
    else if (FLAGS.includes(word)) pairs.push([word, ""]);
    else if (pairs.length === 0) pairs.push(["pattern", piece]);
    else if (FIELD_NAMES.some((known) => known.startsWith(word))) throw new Error(CUT_SHORT);
    else pairs[pairs.length - 1][1] += `&${piece}`;
  }
  return pairs;
}

/**
 * @param {string} text what follows the `#`, as a browser gives it
 * @returns {LinkFields}
 */
export function parseLink(text) {
  text = text.replace(TRACKING, "");
  if (/(\.\.\.|…|%E2%80%A6|%[\da-f]?)$/i.test(text)) throw new Error(CUT_SHORT);
  // Some mail programs escape the whole link, and some chat programs include final punctuation.
  if (/^[a-z]+%3D[^=]*$/i.test(text)) text = unescaped(text);
  /** @type {LinkFields} */
  const fields = Object.create(null);
  for (const [name, value] of pairsIn(text.replace(/[.,;)]{1,3}$/, ""))) {
    if (name in fields) throw new Error(`it has ${name.slice(0, 20)}= twice`);
    fields[name] = unescaped(value.replace(PLUS_OR_SPACE, (_, plus) => plus ?? " "));
  }
  return fields;
}

/** @param {LinkFields} fields */
export function formatLink(fields) {
  /** @type {(value: string) => string} The last character must not look like the end of a sentence. */
  const escaped = (value) =>
    encodeURIComponent(value)
      .replace(/%2C|%3A|%2F/g, unescaped)
      .replace(/[.,)]$/, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  return FIELD_NAMES.filter((name) => name in fields)
    .map((name) => (fields[name] ? `${name}=${escaped(fields[name])}` : name))
    .join("&");
}

/**
 * A pattern file as the value of `data`: gzipped, in URL-safe base64.
 * @param {Uint8Array<ArrayBuffer>} file
 */
export async function packed(file) {
  const stream = new Blob([file]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * It stays gzipped: the library unpacks it, within the limits of any file.
 * @param {string} data
 */
function fileIn(data) {
  const base64 = data.replace(/[\s=]/g, "").replaceAll("-", "+").replaceAll("_", "/");
  const [stray] = /[^\w+/]/u.exec(base64) ?? [];
  if (stray) throw new Error(`its data is damaged: '${stray}' does not belong there`);
  if (base64.length % 4 === 1 || base64.length < 24) throw new Error(CUT_SHORT);
  if (!base64.startsWith("H4sI")) throw new Error("its data is damaged: it is not gzip");
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/**
 * The bytes of `pattern` or `data`.
 * @param {LinkFields} fields
 */
export function patternOf({ pattern, data }) {
  if (pattern !== undefined && data !== undefined)
    throw new Error("it has both pattern= and data=");
  if (data !== undefined) return fileIn(data);
  let text = pattern?.trim();
  if (!text) throw new Error("it names no pattern; was it cut short?");
  // An address bar joins the lines of a paste, and the first comment would swallow all the rest.
  if (/^#.*$/.test(text)) text = text.replace(/ (?=#[A-Z]|x ?= ?\d+, ?y)/g, "\n");
  return new TextEncoder().encode(text);
}

/**
 * The other fields, without flags that are off and unknown names.
 * @param {LinkFields} fields
 */
export function settingsOf(fields) {
  /** @type {LinkFields} */
  const settings = {};
  for (const name of FIELD_NAMES) {
    const value = fields[name];
    if (value === undefined || name === "pattern" || name === "data") continue;
    if (value.length > LONGEST_VALUE) throw new Error(`${name}= is too long`);
    if (!value && !FLAGS.includes(name))
      throw new Error(`${name}= has no value; was it cut short?`);
    if (!FLAGS.includes(name) || !/^(0|false|no|off)$/i.test(value)) settings[name] = value;
  }
  return settings;
}

/**
 * The view and the playback of a frame, where they differ from those of the defaults.
 * @param {Frame} frame
 * @returns {LinkFields}
 */
export function playbackOf({ look, playback: { level, speed, isRunning, target } }) {
  const rate = String(level > 0 ? 60n << BigInt(level) : parseInt(speed));
  return {
    ...(look.view !== "cells" && { view: look.view }),
    ...(rate !== "10" && { speed: rate }),
    ...(look.follow && { follow: "" }),
    ...(isRunning && !target && { play: "" }),
  };
}

/**
 * The camera for another screen: the cells fully visible on this one.
 * @param {Frame} frame
 * @returns {LinkFields}
 */
export function windowOf({ wholeViewport: { x, y, columns, rows, zoom } }) {
  const block = 1n << BigInt(zoom);
  const sides = [columns, rows].map((blocks) => BigInt(Math.max(blocks - 2, 1)) * block);
  return { window: [BigInt(x) + block, BigInt(y) + block, ...sides].join() };
}

/**
 * The camera for this screen, to the pixel.
 * @param {Frame} frame
 * @returns {LinkFields}
 */
export function cameraOf({ look, wholeViewport: { zoom, size } }) {
  /** @param {string} parts */
  const cells = (parts) => {
    const thousandths = (BigInt(parts.replace("-", "")) * 1000n) / PARTS_PER_CELL;
    const digits = String(thousandths).padStart(4, "0");
    return `${parts.startsWith("-") ? "-" : ""}${digits.slice(0, -3)}.${digits.slice(-3)}`;
  };
  const scale = `${size / devicePixelRatio}${zoom > 0 ? `:2^${zoom}` : ""}`;
  return { x: cells(look.centreX), y: cells(look.centreY), zoom: scale };
}
