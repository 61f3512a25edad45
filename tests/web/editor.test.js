// Drawing, selecting and running in the editor. editor_panels.test.js covers its panels.
import assert from "node:assert/strict";

import { PHONE } from "./browser.js";
import { isSite, withEditor, withServer } from "./editor_fixture.js";
import { eventually, GLIDER } from "./editor_page.js";

const TURNED_LWSS = ["@@@.", "@..@", "@...", "@...", ".@.@"];
const CHAOS = ["--random", "512", "--seed", "1", "--grid", "torus", "--rule", "B34/S34"];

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
