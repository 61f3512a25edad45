// Decides which world the page shows, and keeps the address and the browser's history in sync.
//
// An entry of the history holds the id of its world, so a reload and the Back button find that
// world as it was left. An entry that has no id yet is a link to open.
import { messageOf, showNotice } from "../notice.js";
import { FIELD_NAMES, parseLink } from "./link.js";
import { lastId, placeOf } from "./shelf.js";
/** @import { Answer } from "../types.js" */
/** @import { Keeper } from "./keeper.js" */
/** @import { Opener } from "./opener.js" */
/** @import { Label, Shelf } from "./shelf.js" */

const FIRST_VISIT = { pattern: "gosper-gun", window: "-3,-4,42,28", speed: "20" };

/** Users often type `?` instead of `#`. */
const linkInAddress = () =>
  location.hash.slice(1) || (/[?&]pattern=/.test(location.search) ? location.search.slice(1) : "");

/** @param {string} text */
const showLastingError = (text) => showNotice(text, { isError: true, stays: true });

export class Navigation {
  onOpened = () => {};
  onFirstVisit = () => {};

  #opener;
  #keeper;
  #shelf;
  #isFirst = true;
  /** @type {number | undefined} the opening of the link in the address */
  #linked;
  #linkError = "";
  #changes = 0;
  #queue = Promise.resolve();

  /** @param {{opener: Opener, keeper: Keeper, shelf: Shelf}} parts */
  constructor({ opener, keeper, shelf }) {
    this.#opener = opener;
    this.#keeper = keeper;
    this.#shelf = shelf;
    keeper.onStoring = (id, { opening, isEdited }) => {
      const keepsLink = opening === this.#linked && !isEdited;
      // A bad link stays as typed, so that it can be corrected, and a reload reports it again.
      if (this.#changes === 0 && !(keepsLink && this.#linkError)) this.#setAddress(id, keepsLink);
    };
  }

  /** Opens the world in the address, now and whenever the address changes. */
  start() {
    const follow = () => {
      const [id, link] = [history.state?.world, linkInAddress()];
      this.#enqueue(() => this.#follow(id, link));
    };
    addEventListener("popstate", follow);
    follow();
    // If storage is denied, the keeper reports it.
    this.#queue.then(() => this.#shelf.removeOldUnedited(this.#keeper.key)).catch(() => {});
  }

  /** @param {Label} label */
  choose(label) {
    this.#enqueue(async () => {
      if (await this.#restore(label)) this.#setAddress(label.id, false);
    });
  }

  /**
   * While the address is ahead of the editor, it must not be given the id of the earlier world.
   * @param {() => Promise<void>} change
   */
  #enqueue(change) {
    ++this.#changes;
    this.#queue = this.#queue
      .then(change)
      .catch((error) => showLastingError(messageOf(error)))
      .finally(() => --this.#changes);
  }

  /**
   * @param {string} id
   * @param {boolean} keepsLink
   */
  #setAddress(id, keepsLink) {
    if (this.#changes > 1) return; // the address has changed again meanwhile
    const address = keepsLink || !linkInAddress() ? location.href : location.pathname;
    if (id !== history.state?.world || address !== location.href)
      history.replaceState({ world: id }, "", address);
  }

  /**
   * @param {string | undefined} id
   * @param {string} link
   */
  async #follow(id, link) {
    const labels = await this.#shelf.labels().catch(() => []);
    /** @param {string | null | undefined} wanted */
    const labelOf = (wanted) => {
      const revisions = labels.filter((label) => label.id === wanted);
      return revisions.find((each) => each.revision === placeOf(each.id)?.revision) ?? revisions[0];
    };
    this.#linkError = "";
    const own = labelOf(id);
    if (own && (await this.#restore(own))) return this.#setAddress(own.id, !own.isEdited);
    const last = labelOf(lastId()) ?? labels[0];
    if (link) {
      try {
        return await this.#openLink(link, last?.isEdited && !this.#keeper.hasFailedEdit);
      } catch (error) {
        this.#linkError = `This link cannot be opened: ${messageOf(error)}`;
      }
    }
    if (this.#isFirst && !(last && (await this.#restore(last)))) {
      // Playing would hide the error message, as any command does.
      const fields = { ...FIRST_VISIT, play: this.#linkError ? "no" : "" };
      await this.#open(this.#opener.open(fields, { isFirst: true, isDemo: true }));
      if (!last && !link) this.onFirstVisit();
    }
    if (this.#linkError) return showLastingError(this.#linkError);
    if (this.#keeper.key) this.#setAddress(this.#keeper.key.id, false);
  }

  /**
   * @param {string} link
   * @param {boolean | undefined} displacesWork
   */
  async #openLink(link, displacesWork) {
    const fields = parseLink(link);
    const { notes } = await this.#open(this.#opener.open(fields, { isFirst: this.#isFirst }));
    const unknown = Object.keys(fields).find((name) => !FIELD_NAMES.includes(name));
    if (unknown)
      notes.push(`The link's ${unknown.slice(0, 20)}= is not a known setting, and is ignored`);
    if (displacesWork) notes.push("Your earlier world is saved under Patterns");
    if (notes.length > 0) showNotice(notes.join("\n"));
  }

  /**
   * Returns whether it succeeded.
   * @param {Label} label
   */
  async #restore(label) {
    try {
      const [start, checkpoint = new Uint8Array()] = await this.#shelf.filesOf(label);
      if (!start) throw new Error("another tab has just changed it");
      const payload = new Uint8Array(await new Blob([start, checkpoint]).arrayBuffer());
      const place = placeOf(label.id);
      const fields = parseLink(place?.link ?? "");
      if (place?.revision !== label.revision) delete fields.g;
      if (this.#linkError) delete fields.play;
      const { isEdited, isDemo = false } = label;
      const extras = { checkpointAt: start.length, isFirst: this.#isFirst, isEdited, isDemo };
      await this.#open(this.#opener.open(fields, extras, payload), label);
      return true;
    } catch (error) {
      showLastingError(`A saved world cannot be opened: ${messageOf(error)}`);
      return false;
    }
  }

  /**
   * @param {Promise<Answer>} opening
   * @param {Label} [label]
   */
  async #open(opening, label) {
    const answer = await opening;
    if (label) this.#keeper.adopt(label, answer);
    this.#isFirst = false;
    this.#linked = answer.origin.opening;
    this.onOpened();
    return answer;
  }
}
