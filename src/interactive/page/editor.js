// Puts the editor's page together. It draws frames and sends commands; Life is on the other end.
import { listenToInputs, makeActions } from "./actions.js";
import { Connection } from "./connection.js";
import { find, findAll, setText } from "./dom.js";
import { setUpDownloadForm, setUpRuleForm } from "./forms.js";
import { fillGallery } from "./gallery.js";
import { setIcon } from "./icons.js";
import { setUpIdentity } from "./identity.js";
import { listenToKeys } from "./keys.js";
import { showError } from "./notice.js";
import { togglePanel } from "./panels.js";
import { listenToPointers } from "./pointers.js";
import { Screen } from "./screen.js";
import { socketLink } from "./socket.js";
import { showStatus } from "./status.js";
import { setUpTheme } from "./theme.js";
import { Tools } from "./tools.js";
import { setUpTransfers } from "./transfer.js";
/** @import { Frame, Link, Welcome } from "./types.js" */

// In a notebook the page is in a frame, on which the widget has left a link of its own.
const holder = /** @type {{link?: Link} | null} */ (window.frameElement);
const link = holder?.link ?? socketLink();
const connection = new Connection(link);
const screen = new Screen(find("#canvas", HTMLCanvasElement));
const tools = new Tools(connection, screen);
const parts = { connection, screen, tools };
const refreshRuleForm = setUpRuleForm(parts);
const refreshIdentity = setUpIdentity(parts);

/** @type {Welcome | undefined} */
let welcome;
let isConnected = false;
let undrawnFrames = 0;
let hasBegun = false; // after that, an empty world needs no introduction

const palette = () => welcome?.palettes[document.documentElement.dataset.theme ?? ""] ?? [];
const applyPalette = () => screen.setPalette(palette(), welcome?.lineInk ?? 0);

function sendSize() {
  const { width, height } = screen.canvas;
  const size = { width, height, ratio: devicePixelRatio };
  if (isConnected) return void connection.send("resize", size);
  // A frame that is still out of sight has no size to fit the pattern to.
  if (width === 1 || height === 1) return;
  isConnected = true;
  connection.open();
  connection.send("hello", { ...JSON.parse(link.memory.getItem("look") ?? "{}"), ...size });
}

/** @param {Frame} frame */
function showIntroduction({ world, canUndo, canRedo }) {
  hasBegun ||= world.population !== "0" || canUndo || canRedo || tools.name !== "pan";
  find("#empty").hidden = hasBegun;
  setText(
    find("#gallery-hint"),
    tools.name === "stamp"
      ? "Choose a pattern, then click in the world to stamp it."
      : "Choose a pattern to open it. The Stamp tool adds one to the world instead.",
  );
}

connection.onWelcome = (message) => {
  welcome = message;
  applyPalette();
  fillGallery(message.gallery, parts);
  find("#gone", HTMLDialogElement).close();
};
connection.onFrame = (frame, pixels) => {
  const { failure } = frame.playback;
  if (failure && failure !== screen.frame?.playback.failure) showError(failure);
  if (frame.isOutOfSight !== null) find("#out-of-sight").hidden = !frame.isOutOfSight;
  ++undrawnFrames;
  screen.show(frame, pixels);
};
connection.onLost = () => {
  isConnected = false;
  find("#gone", HTMLDialogElement).showModal();
};
screen.onDrawn = () => {
  for (; undrawnFrames > 0; --undrawnFrames) connection.confirmFrame();
  if (!screen.frame) return;
  showStatus(screen.frame, palette(), screen.pointer);
  showIntroduction(screen.frame);
  refreshRuleForm();
  refreshIdentity();
  tools.showBar();
  const look = JSON.stringify(screen.frame.look);
  if (look !== link.memory.getItem("look")) link.memory.setItem("look", look);
};

/** @type {Record<string, () => unknown>} */
const actions = { ...makeActions(parts), ...setUpTransfers(parts) };
for (const button of findAll("button")) {
  const { do: action, icon, panel } = button.dataset;
  if (icon) setIcon(button, icon);
  if (action) button.onclick = () => actions[action]();
  if (panel) button.onclick = () => togglePanel(panel);
}
find("#retry").onclick = sendSize;
find("#gone").oncancel = (event) => event.preventDefault();
if (link.adviceWhenLost) {
  find("#gone p").textContent = link.adviceWhenLost;
  find("#retry").hidden = true;
}

tools.choose("pan");
setUpTheme(applyPalette);
setUpDownloadForm(parts);
listenToInputs(parts);
listenToKeys(actions, parts);
listenToPointers(screen.canvas, tools);
screen.watchSize(sendSize);
