// The worlds that the site keeps in the browser.
import assert from "node:assert/strict";

import { eventually } from "./editor_page.js";
import { FOLDER, INDEX, noise, PINNED, withSite } from "./site_page.js";

withSite("edits of a linked world outlast a reload and a closed tab", async ({ open }) => {
  const editor = await open("pattern=glider&g=4");
  await editor.counts(4, 5);
  await editor.addCell(6, 6, 6);
  await editor.isKept();
  assert.equal(editor.page.url(), INDEX);
  await editor.click("Diff");
  await editor.click("Pan");
  await editor.drag([0, 0], [-3.3, 1.4]);
  await editor.click("Step");
  await editor.counts(5, 5);
  await editor.page.mouse.move(0, 0);
  const isAsItWas = async (tab) => {
    await tab.counts(5, 5);
    await eventually(async () => assert.ok((await tab.pixels()) === picture));
  };
  const picture = await editor.pixels();
  await editor.reload();
  await isAsItWas(editor);
  await editor.page.close();
  const later = await open();
  await isAsItWas(later);
  await later.click("Reset");
  await later.counts(4, 6);
});

withSite("a playing world resumes from where it was", async ({ open }) => {
  const editor = await open("pattern=gosper-gun&speed=30");
  await editor.goTo("1e6");
  await editor.shows("#generation", "1,000,000");
  await editor.click("Play");
  await editor.page.addInitScript(() => {
    window.place = sessionStorage[`lifelab-place-${history.state.world}`];
  });
  await eventually(async () => assert.ok((await editor.generation()) > 1e6));
  const before = await editor.generation();
  await editor.page.reload();
  assert.ok(Number(/g=(\d+)/.exec(await editor.page.evaluate("place"))[1]) >= before);
  await eventually(async () => assert.ok((await editor.generation()) > before));
  await editor.shows("[data-do=play]", "Pause");
  await editor.shows("[data-show=speed]", "30 gen/s");
});

withSite("a link or New leaves the earlier work to be had back", async ({ open }) => {
  const editor = await open("pattern=block");
  await editor.addCell(5, 5, 5);
  await editor.go("pattern=pulsar");
  await editor.shows("#notice", /earlier world is saved/);
  await editor.counts(0, 48);
  await editor.isKept();
  await editor.page.goBack();
  await editor.counts(0, 5);
  await editor.page.waitForURL(INDEX);
  await editor.click("New");
  await editor.addCell(0, 0, 1);
  await editor.reload();
  await editor.counts(0, 1);
  for (let length = 10; length < 22; ++length) {
    await editor.go(`pattern=${length}o!`);
    await editor.counts(0, length);
    await editor.isKept();
  }
  await editor.reload();
  await editor.isKept();
  await editor.click("Patterns");
  const rows = editor.page.locator("#kept li");
  await rows.getByRole("button", { name: /^block Edited .* 5 cells/ }).click();
  await editor.counts(0, 5);
  // The unedited ones, and the single cell.
  await eventually(async () => assert.equal(await rows.count(), 10 + 1));
});

withSite("two tabs do not overwrite each other", async ({ open }) => {
  const first = await open("pattern=block");
  const second = await open();
  await second.counts(0, 4);
  const before = await second.page.evaluate(() => history.state.world);
  await first.addCell(5, 5, 5);
  await second.page.waitForFunction((id) => history.state.world !== id, before);
  await second.reload();
  await second.counts(0, 4);
  await second.addCell(3, 3, 5);
  await second.addCell(-4, 3, 6);
  await first.reload();
  await second.reload();
  await first.counts(0, 5);
  await second.counts(0, 6);
  await first.click("Patterns");
  first.page.once("dialog", (dialog) => dialog.accept());
  const shown = await second.page.evaluate(() => history.state.world);
  await first.click("Delete block");
  await second.page.waitForFunction((id) => history.state.world !== id, shown);
  await second.reload();
  await second.counts(0, 6);
});

// Its checkpoint is not what its start comes to, so the test sees that the run resumes from there.
withSite("a world that release 0.2 stored opens", async ({ visit, open }) => {
  const { page } = await visit(`${FOLDER}site.js`);
  await page.evaluate(async ({ key, labels, starts, checkpoints, local }) => {
    const bytes = (text) => new TextEncoder().encode(text);
    const records = { labels, starts: bytes(starts), checkpoints: bytes(checkpoints) };
    const request = indexedDB.open("lifelab", 1);
    request.onupgradeneeded = () => {
      for (const [name, record] of Object.entries(records))
        request.result.createObjectStore(name).put(record, key);
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
    for (const [name, value] of Object.entries(local)) localStorage[name] = value;
  }, PINNED.kept);
  const editor = await open();
  await editor.counts(13, 4);
  await editor.draws(-2, -2, ["....", ".@@.", ".@@.", "...."]);
  await editor.shows("#rule-figure strong", "B36/S23, torus:64x48");
  await editor.click("Reset");
  await editor.counts(7, 5);
});

withSite("full storage is reported, and leaves what was stored", async ({ visit, context }) => {
  const editor = await visit(`${FOLDER}site.js`);
  const tools = await context.newCDPSession(editor.page);
  const quota = { origin: new URL(INDEX).origin, quotaSize: 200_000 };
  await tools.send("Storage.overrideQuotaForOrigin", quota);
  await editor.go("pattern=block");
  await editor.isKept();
  await editor.addCell(4, 4, 5);
  await editor.isKept();
  await editor.paste(noise(2000));
  await editor.shows("#unkept", /storage is full/);
  const population = await editor.page.textContent("#population");
  assert.equal(
    (await Promise.all([editor.answers(false), editor.go("pattern=pond")]))[0],
    "confirm",
  );
  await editor.shows("#notice", /keep your edits/);
  await editor.counts(0, population);
  assert.equal(
    (await Promise.all([editor.answers(true), editor.page.goto(INDEX)]))[0],
    "beforeunload",
  );
  await editor.counts(0, 5);
});

withSite("refused storage is reported, and the editor works", async ({ visit, context }) => {
  await context.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("", "SecurityError");
    };
    IDBFactory.prototype.open = refuse;
    for (const name of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get: refuse });
  });
  const editor = await visit(`${INDEX}#pattern=block`);
  await editor.shows("#unkept", /does not let this page use its storage/);
  await editor.addCell(4, 4, 5);
  await Promise.all([editor.answers(true), editor.go("pattern=pond")]);
  await editor.counts(0, 8);
  await editor.click("Undo");
  await editor.counts(0, 5);
});

withSite("a drawing outlasts edits of its own link", async ({ open }) => {
  const editor = await open("pattern=b!");
  await editor.click("Draw");
  await editor.drag([0, 0], [2, 0]);
  await editor.counts(0, 3);
  await editor.page.goto(await editor.shared());
  await editor.shows("#notice", /earlier world is saved/);
  await editor.addCell(5, 5, 4);
  await editor.reload();
  await editor.counts(0, 4);
  await editor.lists("Drawing 1");
  await editor.openKept("Drawing 1");
  await editor.counts(0, 3);
  await editor.lists("Drawing 2");
});

withSite("a drawing outlasts an edit of its run", async ({ open }) => {
  const editor = await open("pattern=b!");
  await editor.click("Draw");
  await editor.drag([0, 0], [3, 0]);
  await editor.goTo("10");
  await editor.counts(10, 6);
  await editor.addCell(6, 6, 7);
  await editor.reload();
  await editor.counts(10, 7);
  await editor.lists("Drawing 1");
  await editor.openKept("Drawing 1");
  await editor.counts(0, 4);
  await editor.lists("Drawing 1, generation 10");
});

withSite("a world that is left before the next frame is kept whole", async ({ open }) => {
  const editor = await open("pattern=block");
  await editor.addCell(4, 4, 5);
  await editor.addCell(6, 4, 6);
  await editor.click("New");
  await editor.click("Undo");
  await editor.click("Undo");
  await editor.counts(0, 5);
  await editor.isKept();
  await editor.clickAtOnce("redo", "redo");
  await editor.counts(0, 0);
  await editor.lists("block");
  await editor.shows("#kept small", /6 cells/);
  await editor.clickAtOnce("soup", "new");
  await editor.lists("Random soup", "block");
});

withSite("edits that fail to be stored after their world is left are guarded", async ({ open }) => {
  const editor = await open("pattern=glider");
  await editor.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      if (value.isEdited) throw new DOMException("", "QuotaExceededError");
      return put.call(this, value, key);
    };
  });
  await editor.canvas.press("Control+a");
  await editor.clickAtOnce("rotate", "new");
  await editor.shows("#unkept", /An earlier world.*storage is full/);
  const [question] = await Promise.all([editor.answers(true), editor.page.reload()]);
  assert.equal(question, "beforeunload");
});

withSite("the site reopens the last world", async ({ open }) => {
  const editor = await open("pattern=block");
  await editor.open("row.rle", "7o!");
  await editor.counts(0, 7);
  await editor.isKept();
  await editor.page.close();
  await (await open()).counts(0, 7);
});

withSite("the list shows another tab's drawings as they are made", async ({ open }) => {
  const first = await open("pattern=block");
  await first.lists();
  const second = await open("pattern=b!");
  await second.addCell(0, 0, 1);
  await second.addCell(2, 1, 2);
  await first.lists("Drawing 1");
  await first.shows("#kept small", /2 cells/);
  assert.match(await first.page.getAttribute("#kept li path", "d"), /^M0 0[^M]+M2 1[^M]+$/);
});
