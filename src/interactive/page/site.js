// Starts the editor on the static site, where the library runs in a worker of the page. Instead of
// a server, it has links and worlds stored in the browser.
import { findAll } from "./dom.js";
import { Editor } from "./editor.js";
import { showPanel } from "./panels.js";
import { Keeper } from "./site/keeper.js";
import { setUpKeptList, showOutcome } from "./site/kept_list.js";
import { Navigation } from "./site/navigation.js";
import { Opener } from "./site/opener.js";
import { setUpRules } from "./site/rules.js";
import { setUpShare } from "./site/share.js";
import { Shelf } from "./site/shelf.js";
import styles from "./site/site.css";
import { workerTransport } from "./worker_transport.js";

const folder = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);
document.adoptedStyleSheets = [sheet];
for (const template of findAll("template[data-site]"))
  template.replaceWith(/** @type {HTMLTemplateElement} */ (template).content);

const editor = new Editor(workerTransport(folder));
const shelf = new Shelf();
const opener = new Opener(editor.connection);
const keeper = new Keeper(editor.connection, shelf);
const navigation = new Navigation({ opener, keeper, shelf });
const refreshKeptList = setUpKeptList({ keeper, navigation, shelf });
const refreshShare = setUpShare(editor, folder);
setUpRules(editor, folder);

editor.onReady = () => navigation.start();
editor.onFrame = (frame) => {
  opener.onFrame(frame);
  keeper.onFrame(frame);
  refreshShare();
};
keeper.onOutcome = (failure, isOfEarlierWorld) => {
  showOutcome(failure, isOfEarlierWorld);
  refreshKeptList();
};
shelf.onChange = (key) => {
  keeper.onChangeInOtherTab(key);
  refreshKeptList();
};
navigation.onOpened = () => {
  document.body.classList.add("has-world");
  editor.tools.choose("pan");
};
navigation.onFirstVisit = () => showPanel("rules");
