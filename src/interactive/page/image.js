import { find, setText } from "./dom.js";
import { onSubmit } from "./forms.js";
import { showPanel } from "./panels.js";
/** @import { Connection } from "./connection.js" */

/** @param {File} file */
export const isImage = (file) => ["image/png", "image/jpeg"].includes(file.type);

/**
 * The panel that converts the image that was just opened again, at another width.
 * @param {Connection} connection
 * @returns {(file: File) => Promise<void>} opens an image with the defaults, and shows the panel
 */
export function setUpImageForm(connection) {
  const form = find("#image", HTMLFormElement);
  /** @type {File} */
  let image;
  onSubmit(form, ({ width, readAs }) =>
    connection.upload("open", { name: image.name, readAs, ...(width && { width: +width }) }, image),
  );
  return async (file) => {
    await connection.upload("open", { name: file.name }, file);
    image = file;
    form.reset();
    setText(find("#image-name"), file.name);
    showPanel("image");
    // The panel narrows the canvas, whose new size is sent during the next frame.
    requestAnimationFrame(() => setTimeout(() => connection.send("fit")));
  };
}
