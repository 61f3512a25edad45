// The Search panel, behind `lifelab view` or on the site.
import assert from "node:assert/strict";

import { PHONE } from "./browser.js";
import { isSite, withEditor, withServer } from "./editor_fixture.js";

/** Fills in the visible fields with these labels, and starts. */
async function search(editor, fields) {
  const form = editor.page.locator("#searcher");
  for (const [name, value] of Object.entries(fields)) {
    const field = form.getByLabel(new RegExp(`^\\s*${name}`)).filter({ visible: true });
    if (await field.evaluate((each) => each.matches("select"))) await field.selectOption(value);
    else await field.fill(value);
  }
  await editor.click("Start");
}

const tilesOf = (editor) => editor.page.locator("#search-finds button");

withEditor("a search lists its finds, and Undo reverts opening one", ["block"], async (editor) => {
  await editor.click("Search");
  await search(editor, { Speed: "2c/4" });
  await editor.shows("#search-verdict", "Found");
  await editor.shows("#search-finds", /^lightweight spaceship9 cells$/i);
  await tilesOf(editor).press("Enter");
  await editor.counts(0, 9);
  await editor.click("Undo");
  await editor.counts(0, 4);

  await search(editor, { "Look for": "Still lifes", Results: "All", "Number of cells": "8" });
  await editor.shows("#search-verdict", "9 found");
  assert.equal(await tilesOf(editor).count(), 9);
  await search(editor, { "Number of cells": "13" });
  await editor.shows("#search-verdict", "240 found");
  await editor.shows("#search-more", "The first 200 of 240");

  await search(editor, { "Look for": "Oscillators", Results: "The smallest", Period: "2" });
  await editor.shows("#search-space", /^There is no smaller period-2 oscillator within 6x6/);
  assert.match(await tilesOf(editor).first().textContent(), /^blinker/i);
});

withEditor(
  "a search ends with none, not known or an error",
  ["block", "--rule", "B36/S23"],
  async (editor) => {
    await editor.click("Search");
    await search(editor, { Speed: "c/4", Width: "4" });
    await editor.shows("#search-verdict", "None");
    await editor.shows(
      "#search-space",
      "There is no period-4 c/4 spaceship up to 4 cells wide in B36/S23.",
    );

    await search(editor, { Speed: "<b>" });
    await editor.shows("#search-fault", /<b>.* is not a speed/);

    await search(editor, { Speed: "c/17", Width: "8", Symmetry: "None" });
    await editor.shows("#search-progress", /branches: [1-9]/);
    await editor.page.locator("#search-partial path").waitFor();
    await editor.click("Step");
    await editor.counts(1, 4);
    await editor.click("Stop");
    await editor.shows("#search-verdict", "Not known");
    assert.equal(await editor.page.locator("[data-do=complete]").count(), isSite ? 0 : 1);
  },
  PHONE,
);

withServer("Complete is one edit, and keeps the fragment in place", [], async (editor) => {
  await editor.paste("x = 2, y = 2, rule = LifeHistory\n2C$C!");
  await editor.counts(0, 3);
  await editor.canvas.press("Control+a");
  await editor.click("Complete");
  await editor.shows("#search-verdict", "Found");
  await editor.counts(0, 4);
  assert.match((await editor.download("RLE")).bytes.toString(), /\n2C\$CA!/);
  await editor.click("Undo");
  await editor.counts(0, 3);
});
