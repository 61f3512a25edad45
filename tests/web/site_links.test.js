// How a visitor arrives at the site: by a link, by one that Share made, or for the first time.
import assert from "node:assert/strict";
import { gunzipSync, gzipSync } from "node:zlib";

import { PHONE } from "./browser.js";
import { eventually } from "./editor_page.js";
import { FOLDER, MANUAL, noise, PINNED, withSite } from "./site_page.js";

/** It never settles or repeats, so no engine can skip ahead. */
const CHAOS = "pattern=soup:a&rule=B2/S&grid=torus:300x300";

const dataOf = (text) => `data=${gzipSync(text).toString("base64url")}`;

withSite("links open as they are typed, also when only the hash changes", async ({ open }) => {
  const editor = await open("pattern=acorn&g=5206");
  await editor.counts("5,206", 633);
  for (const [link, generation, population, rule] of [
    ["pattern=Gosper Gun&g=3e1", 30, 41, "B3/S23"],
    ["pattern=xq4_6frc&rule=B36/S23", 0, 12, "B36/S23"],
    ["pattern=bo$2bo$3o!&grid=T30+1,20&g=4", 4, 5, "B3/S23, T30+1,20"],
    ["pattern=x = 3, y = 1, rule = Seeds 3o!&g=1", 1, 4, "B2/S"],
    ["pattern=#N Two #C joined lines x = 2, y = 1 2o!", 0, 2, "B3/S23"],
    [String(new URLSearchParams({ pattern: "x = 3, y = 1\n3o!", g: "2" })), 2, 3, "B3/S23"],
    ["pattern=block&rule=Day & Night", 0, 4, "B3678/S34678"],
  ]) {
    await editor.go(link);
    await editor.counts(generation, population);
    await editor.shows("#rule-figure strong", rule);
  }
  await editor.go("pattern=glider&g=400&x=101&y=101&zoom=24");
  await editor.draws(-1, -1, [".@.", "..@", "@@@"]);
  await editor.go("pattern=glider&g=4000&view=diff&colour=red");
  await editor.shows("#notice", /colour= is not a known setting/);
  await editor.draws(-1, -1, [".,.", "+.@", ",@@", ".+."]);
});

withSite("the manual's links open", async ({ open }) => {
  const links = [...MANUAL.matchAll(/^\| `index\.html#(.*?)`/gm)].map(([, link]) => link);
  assert.ok(links.length >= 4);
  const editor = await open("pattern=b!");
  for (const link of links) {
    const before = await editor.page.evaluate(() => history.state.world);
    await editor.go(link);
    await editor.page.waitForFunction((id) => (history.state?.world ?? id) !== id, before);
    assert.ok(await editor.page.isHidden("#notice"), link);
  }
});

withSite(
  "a phone has Random soup in sight, and Share keeps its rule",
  async ({ open }) => {
    const editor = await open("pattern=b!&rule=/2/3");
    await editor.click("Patterns");
    await editor.page.waitForSelector("#patterns button");
    const soup = editor.page.locator("#gallery [data-do=soup]");
    const { y, height } = await soup.boundingBox();
    assert.ok(y + height < PHONE.viewport.height);
    await soup.tap();
    await editor.shows("#population", /^[1-9]/);
    const data = new URLSearchParams(await editor.shared()).get("data");
    assert.match(gunzipSync(Buffer.from(data, "base64url")).toString(), /\/2\/3/);
  },
  PHONE,
);

withSite("a link shows ages and trails, which a reload and Share keep", async ({ open }) => {
  for (const view of ["age", "trail"]) {
    // Without a camera, the picture would be fitted a moment after the generation shows.
    const editor = await open(`pattern=r-pentomino&g=90&view=${view}&x=-10&y=0&zoom=16`);
    await editor.shows("#generation", "90");
    await editor.shows("#legend", view === "age" ? /50\+ generations/ : /since generation 0/);
    const pixels = await editor.pixels();
    await editor.reload();
    await eventually(async () => assert.equal(await editor.pixels(), pixels));
    assert.match(await editor.shared(), new RegExp(`view=${view}`));
  }
});

withSite("a link of release 0.2 opens", async ({ open }) => {
  const editor = await open(PINNED.link);
  await editor.counts(11, 5);
  await editor.shows("[data-show=speed]", "30 gen/s");
  await editor.shows("#views [aria-pressed=true]", "Diff");
  await editor.shows("[data-show=scale]", "16:1");
  const { bytes } = await editor.download("RLE");
  assert.match(String(bytes), /Pos=11,-19 Gen=11\n#N Sample\n.*B36\/S23:T64,48\nbo\$2bo\$3o!/);
});

withSite("a bad link names its cause, and the world stays", async ({ open, context }) => {
  const editor = await open("pattern=glidr");
  await editor.shows("#notice", /did you mean glider\?/);
  await editor.go("pattern=Kok's%20galaxy");
  await editor.counts(0, 48);
  await editor.go("pattern=weekender");
  await editor.counts(0, 44);
  await editor.go("pattern=acorn");
  await editor.counts(0, 7);
  const requests = [];
  context.on("request", (request) => requests.push(request.url()));
  for (const [link, cause] of [
    ["pattern=glider&rule=B9", /rule=: /],
    ["pattern=glider&g=soon", /g=: .*soon/],
    ["pattern=glider&view=<img src=x>", /view=: .*<img src=x>/],
    [`pattern=${FOLDER}site.js`, /is not a built-in pattern/],
    ["pattern=/dev/stdin", /is not a built-in pattern/],
    ["pattern=99999999999o!", /limit of 67108864 live cells/],
    [dataOf("99999999999o!"), /limit of 67108864 live cells/],
    ["pattern=bo$2bo$3o", /cut short/],
    [dataOf(noise(4)).slice(0, 301), /cut short/],
    [`${dataOf("#CXRLE Gen=9\no!")}&g=3`, /starts at generation 9/],
  ]) {
    await editor.go(link);
    await editor.shows("#notice", cause);
    await editor.counts(0, 7);
  }
  await editor.go(dataOf("#N <img src=x>\no!"));
  await editor.shows("#title span", "<img src=x>");
  await editor.go("pattern=pond");
  await editor.counts(0, 8);
  await editor.click("Patterns");
  await editor.shows("#kept li:first-child b", "<img src=x>");
  assert.deepEqual(requests, []);
});

withSite("the way to a huge generation can be stopped", async ({ open }) => {
  const editor = await open(`${CHAOS}&g=1e30&play`);
  await editor.shows("[data-show=target]", /1\.00e30/);
  await editor.click("Pause");
  await editor.shows("[data-do=play]", "Play");
  await editor.click("Reset");
  await editor.shows("#generation", "0");
});

withSite("Share gives the same world and picture to someone else", async ({ open }) => {
  const editor = await open("pattern=r-pentomino&rule=B36/S23:T80,60&g=3&zoom=24");
  await editor.shows("#generation", "3");
  await editor.click("Draw");
  await editor.tap(8, 5);
  await editor.goTo("8");
  await editor.shows("#generation", "8");
  await editor.click("Neighbors");
  const file = await editor.download("RLE");
  await editor.shared();
  await editor.page.keyboard.type("[");
  await editor.shows("[data-show=scale]", "16:1");
  await editor.shows("#share-link", /window=-?\d+,-?\d+,6\d,/);
  await editor.click("Copy link");
  const link = await editor.shared();
  await eventually(async () =>
    assert.equal(await editor.page.evaluate(() => navigator.clipboard.readText()), link),
  );
  assert.match(link, /^[^#]*#g=8&view=neighbors&window=[-\d,]+&data=[-\w]{40,300}$/);

  const reader = await open(link.split("#")[1]);
  await reader.shows("#generation", "8");
  await reader.shows("[data-show=scale]", "16:1");
  assert.deepEqual(await reader.download("RLE"), file);
  await reader.shows("#views [aria-pressed=true]", "Neighbors");
  await reader.click("Reset");
  await reader.shows("#generation", "3");
});

withSite("Share packs a huge pattern, and refuses one that is too large", async ({ open }) => {
  const editor = await open("pattern=gosper-gun&g=2^50");
  await editor.shows("#generation", "1.12e15");
  await editor.click("Rule");
  await editor.click("HighLife");
  await editor.click("Apply");
  await editor.shows("#rule-figure strong", "B36/S23");
  const population = await editor.page.textContent("#population");
  const reader = await open((await editor.shared()).split("#")[1]);
  await reader.counts("1.12e15", population);
  await reader.click("Share");
  await reader.open("noise.txt", noise(500));
  await reader.shows("#share-status", /too large for a link/);
  assert.equal(await reader.page.inputValue("#share-link"), "");
});

for (const [width, height] of [
  [390, 720],
  [667, 375],
]) {
  withSite(
    `on a ${width}x${height} phone, Share takes the screen as it was without its panel`,
    async ({ open }) => {
      const editor = await open("pattern=glider");
      await editor.draws(-1, -1, [".@.", "..@", "@@@"]);
      const reader = await open((await editor.shared()).split("#")[1]);
      await reader.draws(-1, -1, [".@.", "..@", "@@@"]);
      assert.ok((await editor.canvas.boundingBox()).height > 100);
    },
    { ...PHONE, viewport: { width, height } },
  );
}

withSite(
  "a phone shares the cells that its panel pushes off the screen",
  async ({ open }) => {
    const editor = await open("pattern=block&x=0&y=9&zoom=24");
    const [, top, height] = /window=[-\d]+,([-\d]+),\d+,(\d+)/.exec(await editor.shared());
    assert.deepEqual([Number(top), Number(height)], [-1, 20]);
  },
  { ...PHONE, viewport: { width: 390, height: 720 } },
);

withSite(
  "a first visit on a phone is alive, and shows the rules",
  async ({ open }) => {
    const editor = await open();
    const { page } = editor;
    await eventually(async () => assert.ok((await editor.generation()) > 2));
    await editor.shows("#rules li:first-child", /^3With three/);
    const neighbors = () => page.$eval("[data-view=neighbors]", (canvas) => canvas.toDataURL());
    const picture = await neighbors();
    await eventually(async () => assert.notEqual(await neighbors(), picture));
    for (const element of await page.locator("nav button, #rules :is(li, canvas, button)").all()) {
      const { x, width } = await element.boundingBox();
      assert.ok(x >= 0 && x + width <= 360);
    }
    await page.tap("#rules-draw");
    await editor.hasTool("Draw");
    await page.touchscreen.tap(...(await editor.placeOf(0, 0)));
    await editor.counts(0, 1);
    await editor.reload();
    await editor.counts(0, 1);
    assert.ok(await page.isHidden("#rules"));
  },
  PHONE,
);

withSite("Draw your own starts with Life on the plane", async ({ open }) => {
  const editor = await open("pattern=block&rule=Seeds:T20,20");
  await editor.click("Help");
  await editor.click("The rules in pictures");
  await editor.click("Draw your own");
  await editor.counts(0, 0);
  await editor.shows("#rule-figure strong", "B3/S23");
});

withSite("a visitor's first paste replaces the demo, also after a reload", async ({ open }) => {
  const editor = await open();
  for (const text of ["3o!", "x = 3, y = 1, rule = B36/S23\n3o!"]) {
    await editor.shows("#title span", /gun/);
    await editor.paste(text);
    await editor.counts(0, 3);
    await editor.click("Undo");
    await editor.shows("#title span", /gun/);
    await editor.reload();
  }
});

withSite(
  "the labels stay apart on a screen 320 pixels wide",
  async ({ open }) => {
    const { page } = await open("pattern=glider");
    await page.keyboard.press("Control+a");
    await page.waitForSelector("#selection");
    for (const bar of ["nav", "#tools", "#selection", "#transport", "#views"]) {
      const labels = await page.$$eval(`${bar} button`, (buttons) =>
        buttons.map((button) => {
          const range = document.createRange();
          range.selectNodeContents(button);
          return { text: button.textContent, ...range.getBoundingClientRect().toJSON() };
        }),
      );
      labels.forEach(({ text, left, right, top }, i) => {
        const startsRow = i === 0 || top >= labels[i - 1].bottom;
        assert.ok(right <= 320 && left >= (startsRow ? 0 : labels[i - 1].right + 5), text);
      });
    }
  },
  { ...PHONE, viewport: { width: 320, height: 568 } },
);
