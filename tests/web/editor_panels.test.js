// The editor's panels: rules, the gallery, files, Identify and Find.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { LIFELAB, serve } from "./browser.js";
import { browser, isSite, withEditor, withServer } from "./editor_fixture.js";
import { EditorPage, eventually, GLIDER } from "./editor_page.js";

const runOn = (input, ...options) =>
  execFileSync(LIFELAB, ["show", "-", ...options], { input, encoding: "utf8" });

withEditor("an open rule form follows the world", ["glider"], async (editor) => {
  await editor.click("Rule");
  await editor.open("a.rle", "x = 3, y = 1, rule = B36/S23:T20,20\n3o!");
  await editor.shows("#rule-figure strong", "B36/S23, torus:20x20");
  assert.equal(await editor.page.inputValue("#rule [name=grid]"), "torus:20x20");
});

withEditor("a grid's chip keeps the size", ["glider", "--grid", "box:32x20"], async (editor) => {
  await editor.click("Rule");
  const field = editor.page.getByLabel("Grid", { exact: true });
  const chooses = async (chip, grid) => {
    await editor.click(chip);
    assert.equal(await field.inputValue(), grid);
  };
  await chooses("Torus", "torus:32x20");
  await field.fill("T40+1,30");
  await chooses("Klein bottle", "K40*,30");
  await chooses("Box", "box:40x30");
  await chooses("Plane", "plane");
  await chooses("Torus", "torus:32x20");
});

withEditor("a grid's chip offers a size that fits the cells and the range", [], async (editor) => {
  await editor.paste("300o!");
  await editor.counts(0, 300);
  await editor.click("Rule");
  await editor.page.getByLabel("Rule", { exact: true }).fill("R60,C2,S9,B9");
  await editor.click("Torus");
  await editor.click("Apply");
  await editor.shows("#rule-figure strong", /torus:600x240$/);
});

/** The names on the gallery's tiles. */
const tilesOf = (editor) => editor.page.locator("#patterns button").allTextContents();
const showsTiles = (editor, names) =>
  eventually(async () => assert.deepEqual(await tilesOf(editor), names));

withEditor("the gallery searches and filters every name", ["glider"], async (editor) => {
  const { page } = editor;
  await editor.click("Patterns");
  await editor.shows("#gallery-count", "454 patterns");
  const search = page.getByLabel("Search the patterns");
  await search.fill("KOK’S galaxy");
  await showsTiles(editor, ["galaxy"]);
  await search.fill("period 10 spaceship");
  await showsTiles(editor, ["copperhead", "fireship"]);
  await search.fill("ship");
  await eventually(async () => assert.equal((await tilesOf(editor))[0], "ship"));
  await search.fill("no such thing");
  await editor.shows("#gallery-count", "No patterns");
  await search.fill("");
  await page.getByLabel("Filter by kind").selectOption("Spaceships");
  await page.getByLabel("Filter by period").selectOption("7");
  await page.getByLabel("Filter by speed").selectOption("2c/7 orthogonal");
  await showsTiles(editor, ["weekender", "186p7h2v0"]);
  await page.waitForSelector("#patterns button:first-child path[d^=M]");
  await editor.click("weekender");
  await editor.counts(0, 44);
  // A period and a speed that no gun has are dropped.
  await page.getByLabel("Filter by kind").selectOption("Guns");
  await editor.shows("#gallery-count", "4 patterns");
  assert.ok(await page.getByLabel("Filter by speed").isDisabled());
});

test("the gallery has the user's own files", { skip: isSite }, async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "lifelab-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "a.rle"), "#N <b>Mine</b>\n#CXRLE Pos=-70,90\nbo$2bo$3o!");
  writeFileSync(join(folder, "broken.rle"), "x = 1, y = 1\n3o?!");
  const server = await serve([], { LIFELAB_PATTERNS: folder });
  t.after(server.stop);
  const page = await browser.newPage({ viewport: { width: 1100, height: 640 } });
  t.after(() => page.close());
  await page.goto(server.url);
  const editor = new EditorPage(page);
  await editor.click("Patterns");
  await editor.shows("#gallery-count", "456 patterns");
  await page.getByLabel("Filter by kind").selectOption("Your files");
  await showsTiles(editor, ["<b>Mine</b>", "broken"]);
  await page.waitForSelector("#patterns button:first-child path[d^='M1 0']");
  await editor.click("broken");
  await editor.shows("#notice", /broken\.rle, line 2/);
  await editor.click("Stamp");
  await editor.click("<b>Mine</b>");
  await editor.tap(0, 0);
  await editor.draws(-1, -1, GLIDER);
});

withEditor("a download keeps the dots in a name", [], async (editor) => {
  await editor.open("p30 gun v1.2.rle", "3o!");
  await editor.counts(0, 3);
  assert.equal((await editor.download("Macrocell")).name, "p30-gun-v1.2.mc");
});

withEditor("a picture is of the screen without the panel", ["glider"], async (editor) => {
  const { width, height } = await editor.canvas.boundingBox();
  await editor.click("Download");
  for (const [zooms, scale, slack] of [
    [0, "24:1", 2 * 24],
    [11, "1:8", 1],
  ]) {
    await editor.page.keyboard.type("[".repeat(zooms));
    await editor.shows("[data-show=scale]", scale);
    const { bytes } = await editor.download("PNG");
    assert.ok(Math.abs(bytes.readUInt32BE(16) - width) <= slack);
    assert.ok(Math.abs(bytes.readUInt32BE(20) - height) <= slack);
  }
  await editor.shows("#out-of-sight", /too small to see/);
});

withEditor("all four downloads hold the world", ["glider"], async (editor) => {
  await editor.click("Step");
  await editor.counts(1, 5);
  const expected = runOn("bo$2bo$3o!", "-g", "1");
  await editor.click("Select");
  await editor.drag([-1, 1], [1, 2]);
  const rle = await editor.download("RLE");
  assert.equal(rle.name, "glider-1.rle");
  assert.equal(runOn(rle.bytes), expected);
  assert.equal(runOn((await editor.download("Macrocell")).bytes), expected);
  await editor.page.getByRole("radio", { name: "PNG" }).check();
  await editor.page.getByLabel("What is on the screen").uncheck();
  const png = await editor.download("PNG");
  assert.equal(png.bytes.toString("latin1", 1, 4), "PNG");
  assert.equal(png.bytes.readUInt32BE(16), 3 * 32);
  assert.equal((await editor.download("GIF")).bytes.toString("latin1", 0, 6), "GIF89a");
  await editor.page.getByLabel("Only the selection").check();
  assert.match(runOn((await editor.download("RLE")).bytes), /Population 3/);
  await editor.open("row.rle", "7o!");
  await editor.counts(0, 7);
  await editor.click("Select");
  await editor.drag([-1, 0], [0, 0]);
  await editor.shows("#selection output", "2 × 1");
  assert.match(runOn((await editor.download("RLE")).bytes), /Population 7/);
});

withEditor("a dropped file opens, and its name stays text", [], async (editor) => {
  const markup = "<img src=x onerror=alert(1)>";
  const dataTransfer = await editor.page.evaluateHandle((name) => {
    const data = new DataTransfer();
    data.items.add(new File([`#N ${name}\n#C ${name}\nx = 3, y = 1\n3o!`], "a.rle"));
    return data;
  }, markup);
  await editor.canvas.dispatchEvent("drop", { dataTransfer });
  await editor.counts(0, 3);
  await editor.page.locator("#title").click();
  await editor.shows("#about h3", markup);
  assert.equal(await editor.page.locator("img").count(), 0);
});

withEditor("an image is dropped, scaled and pasted", [], async (editor) => {
  const image = await editor.page.evaluateHandle(async (rows) => {
    const canvas = new OffscreenCanvas(30, 30);
    const pen = canvas.getContext("2d");
    rows.forEach((row, y) =>
      [...row].forEach((mark, x) => mark === "@" && pen.fillRect(10 * x, 10 * y, 10, 10)),
    );
    const data = new DataTransfer();
    data.items.add(new File([await canvas.convertToBlob()], "glider.png", { type: "image/png" }));
    return data;
  }, GLIDER);
  await editor.canvas.dispatchEvent("drop", { dataTransfer: image });
  await editor.counts(0, 500);
  await editor.page.getByLabel("Width in cells").fill("3");
  await editor.click("Convert again");
  await editor.draws(-1, -1, GLIDER);

  await image.evaluate(({ files }) =>
    navigator.clipboard.write([new ClipboardItem({ "image/png": files[0] })]),
  );
  await editor.canvas.press("Control+v");
  await editor.counts(0, 500);
  await editor.click("New");
  await editor.click("Patterns");
  await editor.page.getByLabel("Words to write in cells").fill("Ada");
  await editor.click("Write");
  await editor.counts(0, 46);
  await editor.click("Paste");
  await editor.counts(0, 500);
});

withEditor("Identify names a pattern and its ash", ["r-pentomino"], async (editor) => {
  await editor.click("Identify");
  await editor.shows("#identity-facts", /Lifespan1,103/);
  await editor.shows("#identity-objects", /block8/);
});

withEditor("Identify draws the periods of an oscillator's cells", ["pulsar"], async (editor) => {
  await editor.click("Identify");
  await editor.shows("#identity-facts", /Volatility0\.73/);
  await editor.page.waitForFunction(() =>
    [...document.querySelectorAll("#identity-map img")].some((map) => map.clientWidth > 100),
  );
});

withEditor("Identify keeps up with every change of its subject", ["glider"], async (editor) => {
  await editor.click("Identify");
  await editor.shows("#identity-kind", "glider: spaceship");
  await editor.click("New");
  await editor.shows("#identity-kind", "empty");
  await editor.shows("#identity-subject", "The world at generation 0");
  await editor.drag([0, 0], [2, 0]);
  await editor.shows("#identity-kind", "blinker: oscillator");
  await editor.click("Select");
  await editor.drag([0, 0], [1, 0]);
  await editor.shows("#identity-kind", "settles down");
  await editor.click("Done");
  await editor.click("Undo");
  await editor.shows("#identity-kind", "empty");
  await editor.paste("2o$2o!");
  await editor.shows("#identity-kind", "block: still life");
});

withEditor("Find marks a pattern, and keeps up with the world", ["gosper-gun"], async (editor) => {
  const { page } = editor;
  const hasMarks = (wanted) =>
    eventually(async () => {
      const isMarked = await editor.canvas.evaluate((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Uint32Array(data.buffer).includes(0xff008aff);
      });
      assert.equal(isMarked, wanted);
    });
  const lookFor = async (text) => {
    await page.getByLabel("Pattern to find").fill(text);
    await editor.click("Find all");
  };
  await editor.click("Find");
  await lookFor("glidder");
  await editor.shows("#find-fault", /did you mean glider/);
  await lookFor("glider");
  await editor.shows("#match-count", "No matches");
  await editor.goTo("300");
  await editor.shows("#match-count", "10 matches");
  await editor.shows("#match-note", "At generation 300");
  await editor.click("Previous");
  await editor.shows("#match-place", /^Match 10 is at/);
  await hasMarks(true);
  await editor.click("Close");
  await hasMarks(false);
  await editor.canvas.press("Control+a");
  await page.waitForSelector("#selection");
  await editor.canvas.press("/");
  await editor.shows("#match-count", "1 match");
});

withEditor("Find counts the pattern that its field shows", [], async (editor) => {
  const { keyboard } = editor.page;
  await editor.paste("2o3b2o4bo$2o3b2o5bo$10b3o!");
  await editor.counts(0, 13);
  await editor.canvas.press("Control+a");
  await editor.shows("#selection output", "13 × 3");
  await keyboard.press("Control+f");
  await editor.shows("#match-count", "1 match");
  await keyboard.type("block\n");
  await editor.shows("#needle", "block");
  await editor.shows("#match-count", "2 matches");
  await editor.page.evaluate(() => navigator.clipboard.writeText("!Name: glider\n.O.\n..O\nOOO"));
  await keyboard.press("Control+a");
  await keyboard.press("Control+v");
  await editor.shows("#match-count", "1 match");
  await editor.click("Find all");
  await editor.shows("#match-count", "1 match");
});

withServer("a predecessor is opened, and becomes the pattern", ["glider"], async (editor) => {
  await editor.click("Find");
  await editor.click("Find a predecessor");
  await editor.page.getByLabel("Generations back").fill("2");
  await editor.click("Start");
  await editor.shows("#predecessor-verdict", "This becomes your pattern in 2 generations");
  await editor.goTo("2");
  await editor.counts(2, 5);
  await editor.click("Fit");
  await editor.draws(-1, -1, GLIDER);
  await editor.shows("#predecessor-verdict", /^This becomes/);
  await editor.click("Undo");
  await editor.page.locator("#predecessor-verdict:empty").waitFor({ state: "attached" });
  await editor.page.getByLabel("Generations back").fill("99");
  await editor.click("Start");
  await editor.shows("#predecessor-verdict", /exceeds the limit/);
});
