// The editor behind `lifelab view`, or on the static site in the folder that LIFELAB_SITE names.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { LIFELAB, serve } from "./browser.js";
import { browser, isSite, PHONE, withEditor, withServer } from "./editor_fixture.js";
import { EditorPage, eventually } from "./editor_page.js";

const GLIDER = [".@.", "..@", "@@@"];
const TURNED_LWSS = ["@@@.", "@..@", "@...", "@...", ".@.@"];
const CHAOS = ["--random", "512", "--seed", "1", "--grid", "torus", "--rule", "B34/S34"];

const runOn = (input, ...options) =>
  execFileSync(LIFELAB, ["show", "-", ...options], { input, encoding: "utf8" });

withEditor("ages, the trail and live cells among the counts show", [], async (editor) => {
  const colorAt = async (x, y) => {
    const color = (canvas, [across, down]) =>
      canvas
        .getContext("2d")
        .getImageData(canvas.width / 2 + 24 * across + 12, canvas.height / 2 + 24 * down + 12, 1, 1)
        .data.slice(0, 3)
        .join();
    return editor.canvas.evaluate(color, [x, y]);
  };
  const has = (x, y, color) => eventually(async () => assert.equal(await colorAt(x, y), color));
  await editor.click("Start drawing");
  await editor.drag([0, 0], [2, 0]);
  await editor.goTo("100");
  await editor.counts(100, 3);
  await editor.click("Neighbors");
  await has(1, 0, "255,255,255");
  await has(1, 1, "0,255,255");
  await editor.click("Age");
  await has(0, 0, "245,184,0");
  await has(1, 0, "28,47,168");
  await editor.click("Trail");
  await has(1, 1, "180,212,245");
  await editor.shows("#legend", /trail since generation 0/);
  await editor.goTo("5000");
  await editor.shows("#legend", /trail since generation 4000/);
});

withEditor("a glider is drawn, stepped, undone and reloaded", [], async (editor) => {
  await editor.click("Start drawing");
  await editor.tap(1, 0);
  await editor.tap(2, 1);
  await editor.drag([0, 2], [2, 2]);
  await editor.draws(0, 0, GLIDER);
  await editor.click("Diff");
  await editor.draws(0, 0, [".,.", "+.@", ",@@", ".+."]);
  await editor.click("Cells");
  await editor.page.keyboard.type("nnnnnb");
  await editor.counts(4, 5);
  await editor.draws(1, 1, GLIDER);
  await editor.click("Pan");
  await editor.drag([0, 0], [3, -2]);
  await editor.draws(4, -1, GLIDER);
  if (!isSite) await editor.page.reload(); // the site keeps the world, but not its history
  await editor.counts(4, 5);
  await editor.draws(4, -1, GLIDER);
  await editor.click("Undo");
  await editor.click("Undo");
  await editor.counts(0, 2);
  await editor.click("Redo");
  await editor.draws(3, -2, GLIDER);
});

withEditor(
  "cells are sharp on a dense screen",
  ["glider"],
  async (editor) => {
    await editor.draws(-1, -1, GLIDER);
    const width = await editor.canvas.evaluate((canvas) => canvas.width / canvas.clientWidth);
    assert.equal(width, 2);
  },
  { deviceScaleFactor: 2 },
);

withEditor("a selection is turned, moved, copied and pasted", ["glider"], async (editor) => {
  await editor.click("Select");
  await editor.drag([-1, -1], [1, 1]);
  await editor.click("Rotate");
  await editor.drag([0, 0], [5, 0]);
  await editor.canvas.press("Control+c");
  await editor.shows("#notice", /Copied/);
  await editor.canvas.press("Control+v");
  await editor.counts(0, 10);
  await editor.click("Flip X");
  await editor.click("Done");
  await editor.draws(-1, -1, ["..@..@..", "@.@..@.@", ".@@..@@."]);
  await editor.canvas.press("Control+a");
  await editor.page.getByLabel("Density in percent").fill("100");
  await editor.click("Random");
  await editor.counts(0, 24);
  await editor.canvas.press("Control+x");
  await editor.counts(0, 0);
});

withEditor("a selection is rewound, unless it would collide", ["glider"], async (editor) => {
  await editor.canvas.press("Control+a");
  await editor.page.getByLabel("Generations to rewind").fill("8");
  await editor.click("Rewind");
  await editor.canvas.press("Shift+B");
  await editor.click("Done");
  await editor.draws(-5, -5, GLIDER);
  await editor.canvas.press("Control+z");
  await editor.canvas.press("Escape");
  await editor.draws(-3, -3, GLIDER);
  await editor.open("a.rle", "2o$2o3$5bo$6bo$4b3o!");
  await editor.counts(0, 9);
  await editor.canvas.press("Control+a");
  await editor.click("Rewind");
  await editor.shows("#notice", /glider at .* and the block at/);
});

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

withEditor("a notice ends with its world", ["glider"], async (editor) => {
  await editor.paste("x = 3, y = 1, rule = B36/S23\n3o!");
  await editor.shows("#notice", /the rule stays/);
  await editor.click("New");
  assert.ok(await editor.page.isHidden("#notice"));
});

withEditor("a bad paste or rule shows why, and changes nothing", ["glider"], async (editor) => {
  await editor.paste("x = 3, y = 1\n2o?o!");
  await editor.shows("#notice", /the pasted text, line 2, column 3/);
  await editor.hasTool("Pan");
  await editor.click("Draw");
  await editor.open("bad.rle", "x = 3, y = 1\n2o?o!");
  await editor.shows("#notice", /bad.rle/);
  await editor.hasTool("Draw");
  await editor.click("Fit");
  assert.ok(await editor.page.locator("#notice").isHidden());
  await editor.click("Rule");
  await editor.page.getByLabel("Grid", { exact: true }).fill("box:2x2");
  await editor.click("Apply");
  await editor.shows("#rule .fault", /3 wide but the grid is only 2/);
  assert.ok(await editor.page.getByRole("button", { name: "Undo" }).isDisabled());
  await editor.click("HighLife");
  await editor.click("Plane");
  await editor.click("Torus");
  await editor.click("Apply");
  await editor.shows("#rule-figure strong", "B36/S23, torus:128x96");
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

withEditor("a stamp lands where its preview is", [], async (editor) => {
  await editor.click("Stamp");
  await editor.page.getByLabel("Search the patterns").fill("lightweight");
  await editor.click("lwss");
  await editor.page.keyboard.press("r");
  await editor.page.mouse.move(...(await editor.placeOf(0, 0)));
  const preview = (canvas) => {
    const red = (x, y) =>
      canvas
        .getContext("2d")
        .getImageData(canvas.width / 2 + 24 * x + 6, canvas.height / 2 + 24 * y + 6, 1, 1).data[0];
    return [-2, -1, 0, 1, 2].map((y) =>
      [-2, -1, 0, 1].map((x) => (red(x, y) < 255 ? "@" : ".")).join(""),
    );
  };
  await eventually(async () =>
    assert.deepEqual(await editor.canvas.evaluate(preview), TURNED_LWSS),
  );
  await editor.tap(0, 0);
  await editor.draws(-2, -2, TURNED_LWSS);
});

withEditor(
  "with Stamp, keys turn and flip the stamp and no selection",
  ["glider"],
  async (editor) => {
    await editor.canvas.press("Control+a");
    await editor.shows("#selection output", "3 × 3");
    await editor.page.keyboard.type("trx");
    await editor.tap(4, 0);
    await editor.page.keyboard.type("y");
    await editor.tap(8, 0);
    await editor.draws(-1, -1, [".@....@..@@", "..@.@.@.@.@", "@@@..@@...@"]);
  },
);

withEditor("Ctrl+C copies cells once the world is clicked", ["glider"], async (editor) => {
  const copies = async (expected) => {
    await editor.page.keyboard.press("Control+c");
    const read = () => navigator.clipboard.readText();
    await eventually(async () => assert.match(await editor.page.evaluate(read), expected));
  };
  await editor.page.locator("#title").click();
  await editor.page.locator("#about h3").click({ clickCount: 3 });
  await copies(/^glider\s*$/i);
  await editor.tap(5, 5);
  await copies(/bo\$2bo\$3o!/);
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

withEditor(
  "the bar takes a generation on Tab, and shows the population and the step in full",
  ["gosper-gun"],
  async (editor) => {
    await editor.goTo("7", "Escape");
    await editor.click("Step");
    await editor.counts(1, 39);
    await editor.goTo("6e12", "Tab");
    await editor.counts("6.00e12", "1,000,000,000,036");
    await editor.page.keyboard.type("+".repeat(6));
    await editor.shows("[data-do=step]", "Step×8");
  },
  { viewport: { width: 1280, height: 640 } },
);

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

withEditor("a glider is followed and edited beyond 64 bits", ["glider"], async (editor) => {
  await editor.click("Follow");
  await editor.goTo("2^80");
  await editor.counts("1.20e24", 5);
  await editor.click("Fit");
  await editor.draws(-1, -1, GLIDER);
  await editor.click("Erase");
  await editor.tap(0, -1);
  await editor.shows("#place", `${2n ** 78n + 1n}, ${2n ** 78n}`);
  await editor.draws(-1, -1, GLIDER.with(0, "..."));
});

withEditor("a pasted spaceship is found again at generation 10^9", [], async (editor) => {
  await editor.paste("Look at this: [code]x = 3, y = 3, rule = B3/S23\nbo$2bo$3o![/code] Neat?");
  await editor.counts(0, 5);
  await editor.goTo("1e9");
  await editor.counts("1.00e9", 5);
  await editor.shows("#out-of-sight", /Fit/);
  await editor.click("Fit");
  await editor.draws(-1, -1, GLIDER);
  assert.ok(await editor.page.locator("#out-of-sight").isHidden());
});

withEditor("it answers during a step that would never end", CHAOS, async (editor) => {
  await editor.goTo("1e30");
  await editor.shows("#generation", /^[1-9]/);
  await editor.canvas.hover();
  await editor.page.mouse.wheel(0, -100);
  await editor.shows("[data-show=scale]", "2:1");
  await editor.click("Pause");
  await editor.shows("[data-do=play]", "Play");
  await editor.click("Reset");
  await editor.shows("#generation", "0");
});

withEditor("zoomed out, each cell is a pixel", ["glider"], async (editor) => {
  await editor.page.keyboard.type("[".repeat(8));
  await editor.page.keyboard.press("ArrowLeft");
  const darkPixels = ({ width, height }) => {
    const { data } = document
      .querySelector("canvas")
      .getContext("2d")
      .getImageData(0, 0, width, height);
    const dark = [];
    for (let i = 0; i < width * height; ++i)
      if (data[4 * i] < 255)
        dark.push([(i % width) - (width >> 1), Math.floor(i / width) - (height >> 1)].join());
    return dark;
  };
  await eventually(async () =>
    assert.deepEqual(await editor.canvas.evaluate(darkPixels), [
      "96,-1",
      "97,0",
      "95,1",
      "96,1",
      "97,1",
    ]),
  );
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

withServer("tabs share the world and not the view", ["blinker"], async (first, { openTab }) => {
  const second = await openTab();
  await second.click("Diff");
  await second.click("Step");
  await second.draws(-1, -1, [".,.", "+@+", ".,."]);
  await first.page.bringToFront();
  await first.draws(-1, -1, [".@.", ".@.", ".@."]);
});

withEditor("the keyboard alone can draw", [], async (editor) => {
  for (const key of ["d", "Enter", "Shift+ArrowRight", "Enter", "Shift+ArrowRight", "Enter", "n"])
    await editor.page.keyboard.press(key);
  await editor.counts(1, 3);
});

withEditor(
  "on a phone all controls fit, a finger draws and two zoom",
  ["block"],
  async (editor) => {
    for (const button of await editor.page.getByRole("button").all()) {
      const { x, y, width, height } = await button.boundingBox();
      assert.ok(
        x >= 0 && y >= 0 && x + width <= 360 && y + height <= 700,
        await button.innerText(),
      );
    }
    await editor.click("Draw");
    await editor.page.touchscreen.tap(...(await editor.placeOf(3, 0)));
    await editor.counts(0, 5);
    const device = await editor.page.context().newCDPSession(editor.page);
    const touch = (type, ...xs) =>
      device.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: xs.map((x) => ({ x, y: 200 })),
      });
    await touch("touchStart", 150, 210);
    await touch("touchMove", 150, 250);
    await touch("touchEnd");
    await eventually(async () =>
      assert.equal(await editor.page.textContent("[data-show=scale]"), "32:1"),
    );
    await editor.counts(0, 5);
  },
  PHONE,
);

withEditor(
  "a finger turns a stamp",
  [],
  async (editor) => {
    for (const name of ["Stamp", "lwss", "Rotate"])
      await editor.page.getByRole("button", { name, exact: true }).tap();
    await editor.page.getByRole("img", { name: "lwss, turned by 90°" }).waitFor();
    await editor.page.touchscreen.tap(...(await editor.placeOf(0, 0)));
    await editor.draws(-2, -2, TURNED_LWSS);
  },
  PHONE,
);

withServer("the page says when the server has gone", ["block"], async (editor, { server }) => {
  await server.stop();
  await editor.shows("#gone h1", "lifelab has stopped");
  for (let i = 0; i < 3; ++i) await editor.page.keyboard.press("Escape");
  assert.ok(await editor.page.locator("#gone").isVisible());
});

withEditor("draws in the chosen state, in the colors of the rule", [], async (editor) => {
  await editor.paste("x = 3, y = 1, rule = LifeHistory\nCBE!");
  await editor.shows("#rule-figure strong", "LifeHistory");
  await editor.shows("#legend", /4 marked off/);
  await editor.click("Draw");
  await editor.click("4 marked off");
  await editor.tap(0, 2);
  await editor.counts(0, 4);
  await editor.draws(-1, 2, ["@,@"]);
  assert.match((await editor.download("RLE")).bytes.toString(), /CBE2\$\.D!/);
  await editor.open(
    "Dots.rule",
    "@RULE Dots\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none",
  );
  await editor.shows("#rule-figure strong", "Dots");
  await editor.shows("#notice", /only the live cells/);
  await editor.counts(0, 2);
});
