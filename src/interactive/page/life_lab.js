// The script that gives any page the element <life-lab>.
import { playerElement } from "./site/player.js";

const folder = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);

// A page assembled from fragments may include the script more than once.
if (!customElements.get("life-lab")) customElements.define("life-lab", playerElement(folder));
