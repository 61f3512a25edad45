// The worlds in the browser's storage. Later releases must read them; see docs/site.md.
//
// A stored world is never changed. An edit adds a new revision and removes only the one that it was
// made from, so two tabs cannot overwrite each other. A write therefore needs no read first, and is
// committed at once, which lets it finish even if the page is closed.
import { withStorage } from "../dom.js";

/**
 * @typedef {object} Label
 * @property {string} id
 * @property {string} revision
 * @property {string} name
 * @property {string} population
 * @property {number} time of storing, in milliseconds since 1970
 * @property {boolean} isEdited
 * @property {boolean} [isDemo]
 * @property {string} [generation] of the start
 * @property {[number, number][]} [picture] of the start
 */
/** @typedef {Pick<Label, "id" | "revision">} Key */
/** @typedef {{revision: string, link: string}} Place `link` has the generation, view and camera. */

const STORES = ["labels", "starts", "checkpoints"];
const PLACE = "lifelab-place-";
const LAST = "lifelab-last";
const DRAWINGS = "lifelab-drawings";
/** Unedited worlds can be opened again from their source. */
const MOST_UNEDITED = 10;

/** @type {(key: Key) => string[]} */
const keyOf = ({ id, revision }) => [id, revision];

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// These change with every frame, and must be written as the page closes, when only synchronous
// storage is reliable. A tab's own position takes priority over the one written last by any tab.
/** @type {(id: string) => Place | null} */
export const placeOf = (id) =>
  JSON.parse(
    withStorage(() => sessionStorage.getItem(PLACE + id) ?? localStorage.getItem(PLACE + id)) ??
      "null",
  );
/** @type {(id: string, place: Place) => void} */
export function setPlace(id, place) {
  for (const storage of [sessionStorage, localStorage])
    storage.setItem(PLACE + id, JSON.stringify(place));
}
export const lastId = () => withStorage(() => localStorage.getItem(LAST));
/** @type {(id: string) => void} */
export const setLastId = (id) => localStorage.setItem(LAST, id);

export function nextDrawingName() {
  const number = Number(localStorage.getItem(DRAWINGS)) + 1;
  localStorage.setItem(DRAWINGS, String(number));
  return `Drawing ${number}`;
}

export class Shelf {
  /** @type {(key: Key) => void} another tab has added, replaced or removed it */
  onChange = () => {};

  /** @type {Promise<IDBDatabase> | undefined} */
  #database;
  #otherTabs = new BroadcastChannel("lifelab");

  constructor() {
    this.#otherTabs.onmessage = ({ data }) => this.onChange(data);
  }

  /**
   * The latest first.
   * @returns {Promise<Label[]>}
   */
  async labels() {
    const { labels } = await this.#begin("readonly");
    return (await resultOf(labels.getAll())).sort((a, b) => b.time - a.time);
  }

  /**
   * Macrocell files: the start of the run, and maybe a later generation.
   * @param {Key} key
   * @returns {Promise<(Uint8Array<ArrayBuffer> | undefined)[]>}
   */
  async filesOf(key) {
    const { starts, checkpoints } = await this.#begin("readonly");
    return Promise.all([starts, checkpoints].map((store) => resultOf(store.get(keyOf(key)))));
  }

  /**
   * @param {Label} label
   * @param {Uint8Array} start
   * @param {Key[]} replaced
   */
  async add(label, start, replaced) {
    await this.#write(replaced, ({ labels, starts }) => {
      labels.put(label, keyOf(label));
      starts.put(start, keyOf(label));
    });
    this.#otherTabs.postMessage(label);
  }

  /**
   * @param {Key} key
   * @param {Uint8Array} file
   */
  setCheckpoint(key, file) {
    return this.#write([], ({ checkpoints }) => checkpoints.put(file, keyOf(key)));
  }

  /** @param {Key[]} keys */
  async remove(keys) {
    await this.#write(keys, () => {});
    for (const { id } of keys) localStorage.removeItem(PLACE + id);
  }

  /** @param {Key} [inUse] */
  async removeOldUnedited(inUse) {
    const unedited = (await this.labels()).filter(({ isEdited }) => !isEdited);
    await this.remove(unedited.slice(MOST_UNEDITED).filter(({ id }) => id !== inUse?.id));
  }

  /**
   * Writes atomically.
   * @param {Key[]} removed
   * @param {(stores: Record<string, IDBObjectStore>) => void} put
   */
  async #write(removed, put) {
    const stores = await this.#begin("readwrite");
    const { transaction } = stores.labels;
    put(stores);
    for (const key of removed) for (const name of STORES) stores[name].delete(keyOf(key));
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    for (const key of removed) this.#otherTabs.postMessage(key);
  }

  /** @param {IDBTransactionMode} mode */
  async #begin(mode) {
    const transaction = (await (this.#database ??= this.#open())).transaction(STORES, mode);
    return Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)]));
  }

  async #open() {
    const request = indexedDB.open("lifelab", 1);
    request.onupgradeneeded = () =>
      STORES.forEach((name) => request.result.createObjectStore(name));
    const database = await resultOf(request);
    // The user has cleared the site's data, or a later version of the page needs the database.
    database.onclose = database.onversionchange = () => {
      database.close();
      this.#database = undefined;
    };
    return database;
  }
}
