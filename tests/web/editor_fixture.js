// Tests of the editor behind `lifelab view`, or on the static site in the folder that LIFELAB_SITE names.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";

import { LIFELAB, launchChromium, openContext, serve } from "./browser.js";
import { EditorPage } from "./editor_page.js";
import { serveSite } from "./static_site.js";

export const browser = await launchChromium();
after(() => browser.close());

export const isSite = "LIFELAB_SITE" in process.env;

/** The site, with a link to the world that `lifelab view` would open with these options. */
async function serveLink(options) {
  const site = await serveSite();
  const pattern =
    options.length > 1 ? execFileSync(LIFELAB, ["convert", ...options, "-"]) : (options[0] ?? "b!");
  return { url: `${site.url}#pattern=${encodeURIComponent(pattern)}`, stop: site.close };
}

/** A test with a server of its own, which fails on any error in the page. */
export function withEditor(title, options, check, device = {}) {
  test(title, async (t) => {
    const server = await (isSite ? serveLink : serve)(options);
    t.after(server.stop);
    const context = await openContext(t, browser, device);
    const errors = [];
    const openTab = async () => {
      const page = await context.newPage();
      page.on("pageerror", (error) => errors.push(error.message));
      page.on("console", (line) => line.type() === "error" && errors.push(line.text()));
      await page.goto(server.url);
      const editor = new EditorPage(page);
      // Until its link has opened, the site counts the cells of a hidden empty world.
      if (isSite) await page.locator("body.has-world").waitFor();
      await editor.shows("#population", /\d/);
      return editor;
    };
    await check(await openTab(), { server, openTab });
    assert.deepEqual(errors, []);
  });
}

/** On the site each tab has a world of its own, and there is no server to lose. */
export const withServer = isSite ? () => {} : withEditor;
