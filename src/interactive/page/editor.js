// Assembles the editor's page. It only draws frames and sends commands; the host runs Life.
import { listenToInputs, makeActions } from "./actions.js";
import { Connection } from "./connection.js";
import { find, findAll, setText } from "./dom.js";
import { Finder } from "./finder.js";
import { setUpDownloadForm, setUpRuleForm } from "./forms.js";
import { Gallery } from "./gallery.js";
import { setIcon } from "./icons.js";
import { setUpIdentity } from "./identity.js";
import { listenToKeys } from "./keys.js";
import * as notices from "./notice.js";
import { panelSize, togglePanel } from "./panels.js";
import { listenToPointers, listenToWheel } from "./pointers.js";
import { setUpPredecessor } from "./predecessor.js";
import { Screen } from "./screen.js";
import { Searcher } from "./searcher.js";
import { showStatus } from "./status.js";
import { setUpTheme } from "./theme.js";
import { Tools } from "./tools.js";
import { setUpTransfers } from "./transfer.js";
/** @import { Frame, Transport, Welcome } from "./types.js" */

export class Editor {
  /** Called when the host is ready for requests. */
  onReady = () => {};
  /** @type {(frame: Frame) => void} as it arrives, which is before it is drawn */
  onFrame = () => {};

  #transport;
  /** @type {Welcome | undefined} */
  #welcome;
  #isConnected = false;
  #undrawnFrames = 0;
  #hasBegun = false; // after that, an empty world needs no introduction
  #refreshPanels;

  /** @param {Transport} transport */
  constructor(transport) {
    this.#transport = transport;
    this.connection = new Connection(transport, notices);
    this.screen = new Screen(find("#canvas", HTMLCanvasElement));
    this.tools = new Tools(this);
    const finder = new Finder(this);
    this.#refreshPanels = [
      setUpRuleForm(this),
      setUpDownloadForm(this),
      setUpIdentity(this),
      setUpPredecessor(this),
      () => finder.refresh(),
    ];
    this.#listenToConnection();
    this.#listenToUser();
    this.screen.onDrawn = () => this.#showFrame();
    this.screen.watchSize(() => this.#sendSize());
  }

  #applyPalette() {
    this.screen.setColors(this.#welcome, document.documentElement.dataset.theme ?? "");
  }

  #sendSize() {
    const { width, height } = this.screen.canvas;
    const size = { width, height, ratio: devicePixelRatio, ...panelSize() };
    if (this.#isConnected) return void this.connection.send("resize", size);
    // An iframe that is still hidden has no size to fit the pattern to.
    if (width === 1 || height === 1) return;
    this.#isConnected = true;
    this.connection.open();
    const look = JSON.parse(this.#transport.memory?.getItem("look") ?? "{}");
    this.connection.send("hello", { ...look, ...size });
  }

  #listenToConnection() {
    const { connection, screen } = this;
    const gallery = new Gallery(this);
    connection.onWelcome = (message) => {
      this.#welcome = message;
      this.#applyPalette();
      // Safari shows a hidden option, so these are removed.
      if (!message.hasSolver) for (const each of findAll("[data-solver]")) each.remove();
      gallery.welcome(message.starters);
      find("#gone", HTMLDialogElement).close();
      this.onReady();
    };
    connection.onFrame = (frame, pixels) => {
      const { failure } = frame.playback;
      if (failure && failure !== screen.frame?.playback.failure) notices.showError(failure);
      if (frame.isOutOfSight !== null) find("#out-of-sight").hidden = !frame.isOutOfSight;
      ++this.#undrawnFrames;
      screen.show(frame, pixels);
      this.onFrame(frame);
    };
    connection.onLost = () => {
      // A resize reconnects, which must not start a new engine behind the old one's page.
      this.#isConnected = this.#transport.adviceWhenLost !== undefined;
      find("#gone", HTMLDialogElement).showModal();
    };
  }

  #listenToUser() {
    const searcher = new Searcher(this);
    /** @type {Record<string, () => unknown>} */
    const actions = {
      ...makeActions(this),
      ...setUpTransfers(this),
      complete: () => searcher.complete(),
    };
    for (const button of findAll("button")) {
      const { do: action, icon, panel } = button.dataset;
      if (icon) setIcon(button, icon);
      if (action) button.onclick = () => actions[action]();
      if (panel) button.onclick = () => togglePanel(panel);
    }
    find("#retry").onclick = () => this.#sendSize();
    find("#gone").oncancel = (event) => event.preventDefault();
    if (this.#transport.adviceWhenLost) {
      find("#gone p").textContent = this.#transport.adviceWhenLost;
      find("#retry").hidden = true;
    }
    this.tools.choose("pan");
    setUpTheme(() => this.#applyPalette());
    listenToInputs(this);
    listenToKeys(actions, this);
    listenToPointers(this.screen.canvas, this.tools);
    listenToWheel(this.screen.canvas, this.tools);
  }

  #showFrame() {
    for (; this.#undrawnFrames > 0; --this.#undrawnFrames) this.connection.confirmFrame();
    const { frame } = this.screen;
    if (!frame) return;
    showStatus(frame, this.screen);
    this.#showIntroduction(frame);
    for (const refresh of this.#refreshPanels) refresh();
    this.tools.showBar();
    const look = JSON.stringify(frame.look);
    if (look !== this.#transport.memory?.getItem("look"))
      this.#transport.memory?.setItem("look", look);
  }

  /** @param {Frame} frame */
  #showIntroduction({ world, canUndo, canRedo }) {
    const tool = this.tools.name;
    this.#hasBegun ||= world.population !== "0" || canUndo || canRedo || tool !== "pan";
    find("#empty").hidden = this.#hasBegun;
    setText(
      find("#gallery-hint"),
      tool === "stamp"
        ? "Choose a pattern, then click in the world to stamp it."
        : "Choose a pattern to open it. The Stamp tool adds one to the world instead.",
    );
  }
}
