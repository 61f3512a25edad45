import { make, setText } from "../dom.js";
import theme from "../editor_theme.css";
import { setIcon } from "../icons.js";
import { brief } from "../numbers.js";
import { listenToPointers } from "../pointers.js";
import { FIELD_NAMES, formatLink } from "./link.js";
import styles from "./player.css";
import { Viewer } from "./viewer.js";
/** @import { Frame, Notices } from "../types.js" */
/** @import { LinkFields } from "./link.js" */

const THEMES = ["light", "dark", "accessible"];
/** @type {[action: string, icon: string, label: string][]} */
const BUTTONS = [
  ["play", "play", "Play"],
  ["step", "step", "Step"],
  ["reset", "reset", "Reset"],
  ["zoom-out", "minus", "Zoom out"],
  ["zoom-in", "plus", "Zoom in"],
  ["fit", "fit", "Fit"],
];

/**
 * @param {HTMLElement} line
 * @returns {Notices}
 */
function noticesIn(line) {
  /** @type {(text: string, isError?: boolean) => void} */
  const show = (text, isError = false) => {
    line.textContent = text;
    line.classList.toggle("fault", isError);
  };
  return {
    showNotice: (text) => show(text),
    showError: (error) => show(error instanceof Error ? error.message : String(error), true),
    hideNotice: (text) => line.textContent === text && show(""),
    hideErrors: () => show(""),
    hideAll: () => show(""),
  };
}

/** @type {(element: HTMLElement, icon: string, label: string) => HTMLElement} */
function labelled(element, icon, label) {
  if (element.dataset.icon !== icon) setIcon(element, icon);
  element.title = element.ariaLabel = label;
  return element;
}

/** What is inside a `<life-lab>`: a viewer, and a bar of buttons. */
class Player {
  #canvas = document.createElement("canvas");
  #count = make("span");
  #editorLink = document.createElement("a");
  #buttons = BUTTONS.map(([, icon, label]) => labelled(make("button"), icon, label));
  #folder;
  #viewer;
  /** @type {LinkFields} */
  #fields = {};
  /** Unless the author or the reader has set the camera, it follows cells that leave the view. */
  #mayFollow = true;
  #hasShownCells = false;

  /** @param {URL} folder */
  constructor(folder) {
    const message = Object.assign(make("p"), { role: "status" });
    const bar = make("footer", ...this.#buttons, this.#count, this.#editorLink);
    this.root = make("div", make("main", this.#canvas, message), bar);
    this.root.className = "player";
    this.#canvas.role = "img";
    this.#folder = folder;
    this.#viewer = new Viewer(this.#canvas, folder, noticesIn(message));
    this.#viewer.onDrawn = (frame) => this.#show(frame);
    this.#viewer.onFrame = (frame) => this.#followIfGone(frame);
    BUTTONS.forEach(([action], index) => {
      this.#buttons[index].dataset.do = action;
      this.#buttons[index].onclick = () => this.#do(action);
    });
    Object.assign(labelled(this.#editorLink, "leave", "Open in the editor"), { target: "_blank" });
    this.#editorLink.onfocus = this.#editorLink.onpointerdown = () => this.#aimEditorLink();
    this.#listenToDrags();
  }

  /** @param {LinkFields} fields */
  open(fields) {
    this.#fields = fields;
    this.#mayFollow = !["x", "y", "follow"].some((name) => name in fields);
    this.#hasShownCells = false;
    this.#viewer.open(fields);
    this.#aimEditorLink(fields.g);
  }

  /** @param {string} name */
  setTheme(name) {
    this.root.dataset.theme = name;
    this.#viewer.setTheme(name);
  }

  close() {
    this.#viewer.close();
  }

  /** @param {string} action */
  #do(action) {
    const { connection, screen } = this.#viewer;
    if (!screen.frame) return;
    if (action === "play") connection.send(screen.frame.playback.isRunning ? "pause" : "play");
    else if (action.startsWith("zoom"))
      connection.send("zoom", { steps: action === "zoom-in" ? 1 : -1, ...screen.centre });
    else connection.send(action);
  }

  /** The wheel and touch are left to the page, so that it scrolls as it would without a player. */
  #listenToDrags() {
    const { connection, screen } = this.#viewer;
    const nothing = () => {};
    this.#canvas.addEventListener("pointerdown", (event) => {
      if (event.pointerType === "touch" || !screen.frame) event.stopImmediatePropagation();
    });
    listenToPointers(this.#canvas, {
      name: "pan",
      pan: (distance) => {
        this.#mayFollow = false;
        screen.anticipatePan(distance, connection.send("pan", { ...distance }));
      },
      ...{ zoom: nothing, hover: nothing, press: nothing, drag: nothing, release: nothing },
    });
  }

  /** @param {string} [g] */
  #aimEditorLink(g = this.#viewer.screen.frame?.world.generation ?? this.#fields.g) {
    const follows = this.#viewer.screen.frame?.look.follow;
    const link = formatLink({ ...this.#fields, ...(g && { g }), ...(follows && { follow: "" }) });
    this.#editorLink.href = new URL(`index.html#${link}`, this.#folder).href;
  }

  /** @param {Frame} frame */
  #show({ world, playback: { isRunning } }) {
    labelled(this.#buttons[0], isRunning ? "pause" : "play", isRunning ? "Pause" : "Play");
    setText(this.#count, brief(world.generation));
    this.#count.title = `Generation ${brief(world.generation)}, population ${brief(world.population)}`;
    this.#canvas.ariaLabel = `Game of Life: ${world.name || "a pattern"}`;
  }

  /** @param {Frame} frame */
  #followIfGone({ world, playback: { target }, isOutOfSight }) {
    this.#hasShownCells ||= !isOutOfSight && !target && world.population !== "0";
    if (!isOutOfSight || !this.#hasShownCells || !this.#mayFollow) return;
    this.#mayFollow = false;
    this.#viewer.connection.send("follow", { on: true });
  }
}

/**
 * The class of `<life-lab>`. Its attributes are the fields of a link, and `theme`.
 * @param {URL} folder of the site
 */
export function playerElement(folder) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(theme + styles);
  const system = matchMedia("(prefers-color-scheme: dark)");

  return class extends HTMLElement {
    static observedAttributes = [...FIELD_NAMES, "theme"];

    #shadow = Object.assign(this.attachShadow({ mode: "open" }), { adoptedStyleSheets: [sheet] });
    /** @type {Player | undefined} */
    #player;
    #opened = "";
    // Waiting lets a script set several attributes, or move the element, without a restart.
    #updateSoon = () => queueMicrotask(() => this.#update());

    connectedCallback() {
      system.addEventListener("change", this.#updateSoon);
      this.#updateSoon();
    }

    disconnectedCallback() {
      system.removeEventListener("change", this.#updateSoon);
      this.#updateSoon();
    }

    attributeChangedCallback() {
      this.#updateSoon();
    }

    #update() {
      if (!this.isConnected) {
        this.#player?.close();
        [this.#player, this.#opened] = [undefined, ""];
        return this.#shadow.replaceChildren();
      }
      if (!this.#player) this.#shadow.append((this.#player = new Player(folder)).root);
      const chosen = THEMES.find((name) => name === this.getAttribute("theme"));
      this.#player.setTheme(chosen ?? (system.matches ? "dark" : "light"));
      const given = FIELD_NAMES.filter((name) => this.hasAttribute(name));
      const fields = Object.fromEntries(given.map((name) => [name, this.getAttribute(name) ?? ""]));
      if (JSON.stringify(fields) !== this.#opened) this.#player.open(fields);
      this.#opened = JSON.stringify(fields);
    }
  };
}
