// Starts the editor in the server's page, or in a notebook.
import { Editor } from "./editor.js";
import { socketTransport } from "./socket.js";

// In a notebook the page is in a frame, to which the widget has attached its own transport.
const holder = /** @type {{transport?: import("./types.js").Transport} | null} */ (
  window.frameElement
);
new Editor(holder?.transport ?? socketTransport());
