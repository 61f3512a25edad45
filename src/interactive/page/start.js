// Starts the editor in the server's page, or in a notebook.
import { Editor } from "./editor.js";
import { socketLink } from "./socket.js";

// In a notebook the page is in a frame, to which the widget has attached its own link.
const holder = /** @type {{link?: import("./types.js").Link} | null} */ (window.frameElement);
new Editor(holder?.link ?? socketLink());
