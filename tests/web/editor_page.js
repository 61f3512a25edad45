// The editor as a user meets it: by its labels, with a pointer, and in the canvas's pixels.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";

export const GLIDER = [".@.", "..@", "@@@"];

/** It only keeps a fault from hanging the tests, so it is far more than a busy machine needs. */
const PATIENCE = 120_000;

/** Retries `check` until it throws nothing. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE; ; await sleep(20)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

const MARKS = { "255,255,255": ".", "0,0,0": "@", "0,255,255": "+", "255,0,0": "," };

export class EditorPage {
  /** `frame` is the page itself, or the widget's frame in it. */
  constructor(page, frame = page) {
    page.setDefaultTimeout(PATIENCE);
    this.page = page;
    this.frame = frame;
    this.canvas = frame.locator("#canvas");
  }

  click(name) {
    return this.frame.getByRole("button", { name, exact: true }).first().click();
  }

  async shows(selector, expected) {
    await eventually(async () => {
      const element = this.frame.locator(selector);
      const text = await element.evaluate((each) => each.textContent || each.value);
      assert.ok(await element.isVisible());
      (expected instanceof RegExp ? assert.match : assert.equal)(text, expected);
    });
  }

  async counts(generation, population) {
    await this.shows("#generation", String(generation));
    await this.shows("#population", String(population));
  }

  /** The middle of a cell of 24 pixels, counted from the one right of and below the centre. */
  async placeOf(x, y) {
    const box = await this.canvas.boundingBox();
    return [box.x + box.width / 2 + 24 * x + 6, box.y + box.height / 2 + 24 * y + 6];
  }

  async tap(x, y) {
    await this.page.mouse.click(...(await this.placeOf(x, y)));
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.placeOf(...from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.placeOf(...to)), { steps: 3 });
    await this.page.mouse.up();
  }

  /** The canvas has these rows of marks from cell (x, y) on. Any other color is a `?`. */
  async draws(x, y, rows) {
    await this.page.mouse.move(0, 0);
    await eventually(async () => {
      const colors = await this.canvas.evaluate(
        (canvas, [left, top, shape]) => {
          const at = (length, cell) => length / 2 + (24 * cell + 6) * devicePixelRatio;
          const color = (column, row) =>
            canvas
              .getContext("2d")
              .getImageData(at(canvas.width, column), at(canvas.height, row), 1, 1);
          return shape.map((marks, j) =>
            [...marks].map((_, i) =>
              color(left + i, top + j)
                .data.slice(0, 3)
                .join(),
            ),
          );
        },
        [x, y, rows],
      );
      assert.deepEqual(
        colors.map((row) => row.map((color) => MARKS[color] ?? "?").join("")),
        rows,
      );
    });
  }

  async paste(text) {
    await this.frame.evaluate((words) => navigator.clipboard.writeText(words), text);
    await this.canvas.press("Control+v");
  }

  open(name, text) {
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(text) };
    return this.frame.setInputFiles("#file", file);
  }

  async goTo(generation, key = "Enter") {
    await this.frame.getByLabel("Generation", { exact: true }).fill(generation);
    await this.page.keyboard.press(key);
  }

  hasTool(name) {
    return this.shows("#tools [aria-pressed=true]", name);
  }

  async save(format) {
    if (!(await this.frame.locator("#download").isVisible())) await this.click("Download");
    await this.frame.getByRole("radio", { name: format }).check();
    await this.click("Save file");
  }

  async download(format) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.save(format)]);
    return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
  }
}
