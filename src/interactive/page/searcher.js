// The Search panel. A search continues while the panel is closed, so that its finds can be explored.
import { find, findAll, make, setText } from "./dom.js";
import { thumbnail } from "./gallery.js";
import { messageOf } from "./notice.js";
import { closeIfCovering, showPanel } from "./panels.js";
/** @import { Editor } from "./editor.js" */
/** @import { Fields, Found, SearchReport } from "./types.js" */

/** @param {number} count */
const counted = (count) => count.toLocaleString("en-US");

/**
 * The headline and the line below it, once the search has ended.
 * @param {SearchReport} report
 * @param {Fields} query
 */
function verdictOf({ count, isFinished, space }, { all, smallest }) {
  const found = `${counted(count)} found`;
  if (!isFinished && count === 0) return ["Not known", `Stopped while looking for any ${space}.`];
  if (count === 0) return ["None", `There is no ${space}.`];
  if (!all && !smallest) return ["Found", `A ${space}.`];
  if (isFinished) return [found, `There is no ${all ? "other" : "smaller"} ${space}.`];
  return [
    found,
    `Stopped, so it is not known if there is ${all ? "another" : "a smaller"} ${space}.`,
  ];
}

export class Searcher {
  #connection;
  #tools;
  #form = find("#searcher", HTMLFormElement);
  #kind = find("#search-kind", HTMLSelectElement);
  /** @type {AbortController | undefined} */
  #running;

  /** @param {Editor} editor */
  constructor({ connection, tools }) {
    this.#connection = connection;
    this.#tools = tools;
    this.#kind.onchange = () => this.#showFields();
    this.#showFields();
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      if (this.#running) this.#running.abort();
      else void this.#search();
    };
  }

  /** Starts completing the selection, unless a search is running, which the user then sees. */
  complete() {
    showPanel("searcher");
    this.#kind.value = "completion";
    this.#showFields();
    const results = find("#searcher [name=results]", HTMLSelectElement);
    if (results.value === "all") results.value = "";
    if (!this.#running) this.#form.requestSubmit();
  }

  /** A disabled field is neither validated nor sent. */
  #showFields() {
    for (const fields of findAll("#searcher [data-kind]"))
      fields.hidden = fields.toggleAttribute("disabled", fields.dataset.kind !== this.#kind.value);
  }

  get #query() {
    /** @type {Fields} */
    const query = {};
    for (const [name, value] of new FormData(this.#form)) {
      if (value === "") continue;
      if (name === "results") query[String(value)] = true;
      else query[name] = ["kind", "speed", "symmetry"].includes(name) ? String(value) : +value;
    }
    return query;
  }

  /** @param {AbortController | undefined} running */
  #setRunning(running) {
    this.#running = running;
    setText(find("#search-button"), running ? "Stop" : "Start");
    find("nav [data-panel=searcher]").classList.toggle("is-working", running !== undefined);
  }

  async #search() {
    const query = this.#query;
    const running = new AbortController();
    const start = performance.now();
    this.#setRunning(running);
    this.#say("Searching …", "");
    for (const each of findAll("#search-progress, #search-fault, #search-finds, #search-more"))
      each.replaceChildren();
    find("#search-partial").hidden = true;
    find("#search-output").hidden = false;
    find("#search-output").scrollIntoView({ block: "nearest" });

    /** @type {{report?: SearchReport, find?: Found}} */
    const last = {};
    /** @param {SearchReport} report */
    const onProgress = (report) => {
      last.report = report;
      last.find = report.finds.at(-1) ?? last.find;
      this.#show(report, query, (performance.now() - start) / 1000);
    };
    try {
      const { signal } = running;
      const { run, generation } = await this.#connection.ask("search", query, {
        signal,
        onProgress,
      });
      if (query.kind === "completion" && last.find && !query.all && !signal.aborted) {
        const { x, y, rle } = last.find;
        const fields = { x, y, run: String(run), generation };
        await this.#connection.upload("add-completion", fields, new Blob([rle]));
      }
    } catch (error) {
      if (!running.signal.aborted) setText(find("#search-fault"), messageOf(error));
    }
    this.#setRunning(undefined);
    const [headline, line] = last.report
      ? verdictOf(last.report, query)
      : [running.signal.aborted ? "Not known" : "", ""];
    this.#say(headline, line);
    if (last.find) find("#search-partial").hidden = true;
  }

  /**
   * @param {string} headline
   * @param {string} line
   */
  #say(headline, line) {
    setText(find("#search-verdict"), headline);
    setText(find("#search-space"), line);
  }

  /**
   * @param {SearchReport} report
   * @param {Fields} query
   * @param {number} seconds
   */
  #show({ space, earlierSpaces, count, tasksDone, tasksLeft, partial, finds }, query, seconds) {
    this.#say("Searching …", `Looking for any ${space}.`);
    const facts = [`${seconds.toFixed(1)} s`];
    if (query.kind !== "completion")
      facts.push(`branches: ${counted(tasksDone)} done, ${counted(tasksLeft)} waiting`);
    if (earlierSpaces > 0) facts.push(`smaller spaces exhausted: ${earlierSpaces}`);
    setText(find("#search-progress"), facts.join(" · "));
    if (partial?.length) {
      find("#search-partial svg").replaceWith(thumbnail(partial));
      find("#search-partial").hidden = false;
    }
    const list = find("#search-finds");
    const tiles = finds.map((found) => this.#tileFor(found));
    if (query.smallest) list.prepend(...tiles.reverse());
    else list.append(...tiles);
    if (count > list.childElementCount)
      setText(find("#search-more"), `The first ${list.childElementCount} of ${counted(count)}`);
  }

  /** @param {Found} found */
  #tileFor({ name, apgcode, population, rle, cells }) {
    const tile = make("button", thumbnail(cells), name, make("small", `${population} cells`));
    const onclick = () => {
      this.#tools.openWith(
        "pan",
        this.#connection.upload("open", { name: apgcode }, new Blob([rle])),
      );
      closeIfCovering();
    };
    return Object.assign(tile, { type: "button", title: apgcode, onclick });
  }
}
