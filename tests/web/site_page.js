// The static site in Chromium, for the tests of what it adds to the editor.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";

import { launchChromium, openContext } from "./browser.js";
import { EditorPage, eventually } from "./editor_page.js";
import { serveSite } from "./static_site.js";

export const MANUAL = await readFile(new URL("../../docs/site.md", import.meta.url), "utf8");
export const PINNED = JSON.parse(
  await readFile(new URL("../compatibility/0.2/files/site.json", import.meta.url), "utf8"),
);

const browser = await launchChromium();
const site = await serveSite();
export const FOLDER = site.url;
export const INDEX = `${FOLDER}index.html`;
after(() => browser.close().finally(site.close));

export class SitePage extends EditorPage {
  /** As if it were typed into the address bar. */
  go(link) {
    return this.page.goto(`${INDEX}#${link}`);
  }

  isKept() {
    return this.page.waitForSelector("html[data-kept=true]");
  }

  async reload() {
    await this.isKept();
    await this.page.reload();
  }

  /** Draws a cell in empty space. */
  async addCell(x, y, population) {
    await this.click("Draw");
    await this.tap(x, y);
    await this.shows("#population", String(population));
  }

  /** No frame comes between these clicks, which name the buttons' actions. */
  clickAtOnce(...actions) {
    return this.page.evaluate((names) => {
      for (const name of names) document.querySelector(`[data-do=${name}]`).onclick();
    }, actions);
  }

  /** The rows under Patterns have these names. */
  async lists(...names) {
    if (!(await this.page.isVisible("#gallery"))) await this.click("Patterns");
    await eventually(async () =>
      assert.deepEqual(await this.page.locator("#kept li b").allTextContents(), names),
    );
  }

  async openKept(name) {
    await this.page.locator("#kept li b").getByText(name, { exact: true }).click();
  }

  /** Answers the next dialog, and gives its type. */
  async answers(accepts) {
    const [dialog] = await once(this.page, "dialog");
    await (accepts ? dialog.accept() : dialog.dismiss());
    return dialog.type();
  }

  async generation() {
    return Number((await this.page.inputValue("#generation")).replaceAll(",", ""));
  }

  async shared(field = "#share-link") {
    if (!(await this.page.isVisible("#share"))) await this.click("Share");
    await this.shows(field, /data=/);
    return this.page.inputValue(field);
  }

  pixels() {
    return this.canvas.evaluate((canvas) => canvas.toDataURL());
  }
}

/** A test with storage of its own, which fails on any error in a page. */
export function withSite(title, check, device = {}) {
  test(title, async (t) => {
    const context = await openContext(t, browser, device);
    const errors = [];
    context.on("weberror", (error) => errors.push(error.error().message));
    const visit = async (address) => {
      const page = await context.newPage();
      await page.goto(address);
      return new SitePage(page);
    };
    const open = async (link) => {
      const editor = await visit(link ? `${INDEX}#${link}` : INDEX);
      await editor.isKept();
      return editor;
    };
    await check({ open, visit, context, t });
    assert.deepEqual(errors, []);
  });
}

/** Rows that no packing can shorten. */
export const noise = (rows) =>
  Array.from({ length: rows }, (_, row) =>
    [...createHash("shake256", { outputLength: 128 }).update(`${row}`).digest()]
      .map((byte) => byte.toString(2).padStart(8, "0"))
      .join(""),
  ).join("\n");
