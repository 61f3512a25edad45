// Saves the editor's world in the browser's storage, the `Shelf`.
//
// The world lives in a worker, which a closing page has no time to query. So the start of the run
// is stored after every edit, and the generation every second and when the page closes: those two
// reproduce the cells. An occasional checkpoint avoids recomputing a long run.
import { OPENING_COMMANDS } from "../connection.js";
import { cameraOf, formatLink, playbackOf } from "./link.js";
import { nextDrawingName, setLastId, setPlace } from "./shelf.js";
/** @import { Connection } from "../connection.js" */
/** @import { Answer, Frame, Kept, Origin } from "../types.js" */
/** @import { Key, Label, Shelf } from "./shelf.js" */

/**
 * A world that this tab has opened.
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} name
 * @property {Key[]} revisions that are stored or being stored, oldest first
 * @property {number} run of the latest
 * @property {boolean} isEdited
 * @property {boolean} isStored
 * @property {unknown} [failure] of the last attempt to store it
 */

/** A snapshot blocks the worker, so wait for a multiple of the time that the last one took. */
const WAIT_AFTER_START = 2;
const WAIT_AFTER_CHECKPOINT = 30;
const CHECKPOINT_MILLISECONDS = 3000;
const MOST_CHECKPOINT_BYTES = 2 ** 23;
const QUESTION = "The browser could not save your edits to this world. Open another anyway?";

const randomName = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export class Keeper {
  /** @type {(id: string, origin: Origin) => void} the editor's world is stored under this id */
  onStoring = () => {};
  /** @type {(failure: unknown, isOfEarlierWorld?: boolean) => void} with nothing once storing works */
  onOutcome = () => {};

  #connection;
  #shelf;
  /** @type {Map<number, Entry>} by the number of their opening */
  #entries = new Map();
  /** The current world's opening. The engine starts with an empty world, number 0, never shown. */
  #opening = 0;
  /** @type {Frame | undefined} */
  #frame;
  #triedRun = 0;
  #isWaiting = false;
  #wasUsed = false;
  #placeTimer = 0;
  #isCheckpointDue = false;
  #checkpointWait = CHECKPOINT_MILLISECONDS;

  /**
   * @param {Connection} connection
   * @param {Shelf} shelf
   */
  constructor(connection, shelf) {
    this.#connection = connection;
    this.#shelf = shelf;
    connection.onSend = (command) => this.#beforeSending(command);
    connection.onKept = (answer, kept) => this.#store(answer, kept);
    addEventListener("pagehide", () => this.#storePlace());
    document.addEventListener("visibilitychange", () => this.#storePlace());
    addEventListener("beforeunload", (event) => {
      this.#storePlace();
      if (this.#hasUnstoredEdit) event.preventDefault();
    });
  }

  /** The key of the world in the editor. */
  get key() {
    return this.#entry?.revisions.at(-1);
  }

  /** Whether the world in the editor has edits that could not be stored. */
  get hasFailedEdit() {
    return Boolean(this.#entry?.failure && this.#entry.isEdited);
  }

  get #entry() {
    return this.#entries.get(this.#opening);
  }

  get #isUpToDate() {
    return this.#entry !== undefined && this.#entry.run === this.#frame?.playback.run;
  }

  get #hasUnstoredEdit() {
    if (this.#frame?.origin.isEdited && !this.#isUpToDate) return true;
    return [...this.#entries.values()].some((entry) => entry.isEdited && !entry.isStored);
  }

  /**
   * Called when the editor has opened a world from the shelf.
   * @param {Label} label
   * @param {Answer} answer
   */
  adopt({ id, revision, name, isEdited }, { origin, run }) {
    const revisions = [{ id, revision }];
    this.#entries.set(origin.opening, { id, name, revisions, run, isEdited, isStored: true });
    [this.#opening, this.#triedRun] = [origin.opening, run];
    this.#report();
  }

  /** Tries a failed store again, since there may be room now. */
  retry() {
    if (!this.#entry?.isStored) this.#triedRun = 0;
    this.#update();
  }

  /** @param {Key} taken If this tab has opened it, it stores a copy of its own. */
  onChangeInOtherTab(taken) {
    for (const entry of this.#entries.values()) {
      if (entry.revisions.at(-1)?.revision !== taken.revision) continue;
      Object.assign(entry, { id: randomName(), revisions: [] });
      if (entry !== this.#entry) continue;
      entry.isStored = false;
      this.retry();
    }
  }

  /** @param {Frame} frame */
  onFrame(frame) {
    const last = this.#frame;
    const isAnotherWorld = frame.origin.opening !== last?.origin.opening;
    // A drawing that was run and then edited is kept to preserve its start.
    if (isAnotherWorld) this.#storePlace(frame.origin.parent === last?.origin.opening);
    [this.#frame, this.#opening] = [frame, frame.origin.opening];
    if (isAnotherWorld) {
      this.#wasUsed = true;
      this.#storePlace();
    }
    this.#update();
    this.#placeTimer ||= window.setTimeout(() => this.#storePlace(), 1000);
    if (frame.world.generation === last?.world.generation || this.#isCheckpointDue) return;
    this.#isCheckpointDue = true;
    setTimeout(() => this.#checkpoint(), this.#checkpointWait);
  }

  #update() {
    document.documentElement.dataset.kept = String(this.#isUpToDate && this.#entry?.isStored);
    const run = this.#frame?.playback.run ?? 0;
    if (this.#opening === 0 || run <= this.#triedRun || this.#isWaiting) return;
    const began = performance.now();
    const wake = () => {
      this.#isWaiting = false;
      this.#update();
    };
    [this.#triedRun, this.#isWaiting] = [run, true];
    this.#connection
      .ask("keep")
      .catch(this.onOutcome)
      .finally(() => setTimeout(wake, WAIT_AFTER_START * (performance.now() - began)));
  }

  /** @param {string} command */
  #beforeSending(command) {
    this.#wasUsed ||= !["keep", "snapshot", "resize"].includes(command);
    if (!OPENING_COMMANDS.includes(command) || !this.#entry || !this.hasFailedEdit) return;
    if (!confirm(QUESTION)) throw new Error("you chose to keep your edits");
    this.#entry.isEdited = false; // the edits are discarded, so closing need not ask again
  }

  /**
   * @param {Answer} answer
   * @param {Kept} kept
   */
  async #store({ origin, run, payload }, { world, picture }) {
    const { opening, parent, isEdited, isDemo } = origin;
    const entry = Object.assign(
      this.#entries.get(opening) ?? {
        id: randomName(),
        name: this.#entries.get(parent)?.name ?? "",
        revisions: /** @type {Key[]} */ ([]),
      },
      { run, isEdited, isStored: false },
    );
    this.#entries.set(opening, entry);
    this.#triedRun = Math.max(this.#triedRun, run);
    /** @type {unknown} */
    let failure;
    try {
      if (payload.length === 0) throw new RangeError("the world is too large");
      entry.name ||= world.name || (isEdited ? nextDrawingName() : "");
      const key = { id: entry.id, revision: randomName() };
      const replaced = entry.revisions;
      entry.revisions = [...replaced, key];
      const { population, generation } = world;
      const looks = { name: entry.name, population, generation, picture };
      const label = { ...key, ...looks, time: Date.now(), isEdited, isDemo };
      const adding = this.#shelf.add(label, payload.slice(), replaced);
      this.onStoring(entry.id, origin);
      this.#storePlace();
      await adding;
      entry.revisions = entry.revisions.filter((each) => !replaced.includes(each));
    } catch (error) {
      failure = error;
    }
    if (entry.run === run) Object.assign(entry, { failure, isStored: !failure });
    this.#report();
    this.#storePlace();
  }

  #report() {
    const earlier = [...this.#entries.values()].find((entry) => entry.failure && entry.isEdited);
    this.onOutcome(this.#entry?.failure ?? earlier?.failure, !this.#entry?.failure);
    this.#update();
  }

  #storePlace(isAtStart = false) {
    clearTimeout(this.#placeTimer);
    this.#placeTimer = 0;
    const frame = this.#frame;
    const entry = frame && this.#entries.get(frame.origin.opening);
    const key = entry?.revisions.at(-1);
    if (!frame || !key || entry?.run !== frame.playback.run) return;
    const g = frame.playback.target ?? frame.world.generation;
    const link = formatLink(
      isAtStart ? { g: frame.playback.start } : { g, ...cameraOf(frame), ...playbackOf(frame) },
    );
    try {
      setPlace(key.id, { revision: key.revision, link });
      // A new tab opens the world that was last used, and not one that merely plays in another tab.
      if (this.#wasUsed) setLastId(key.id);
      this.#wasUsed = false;
    } catch (error) {
      this.onOutcome(error);
    }
  }

  async #checkpoint() {
    const began = performance.now();
    const { world, playback } = /** @type {Frame} */ (this.#frame);
    try {
      if (world.generation === playback.start || !this.#entry?.isStored) return;
      const { run, payload } = await this.#connection.ask("snapshot", {
        format: "mc",
        mostBytes: MOST_CHECKPOINT_BYTES,
      });
      if (run === this.#entry?.run && this.key)
        await this.#shelf.setCheckpoint(this.key, payload.slice());
    } catch {
      // Without it a reload takes longer, but loses nothing.
    } finally {
      const wait = WAIT_AFTER_CHECKPOINT * (performance.now() - began);
      this.#checkpointWait = Math.max(wait, CHECKPOINT_MILLISECONDS);
      this.#isCheckpointDue = false;
    }
  }
}
