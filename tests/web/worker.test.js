// The site's worker at its limits, in Chromium and in Firefox, and the editor's main paths in Firefox.
/* global connect */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { openBarePage } from "./bare_page.js";
import { LIFELAB, launchChromium, launchFirefox } from "./browser.js";
import { EditorPage, eventually, GLIDER } from "./editor_page.js";
import { serveSite, SITE } from "./static_site.js";

const lifelab = (words, input) =>
  execFileSync(LIFELAB, words.split(" "), { input, encoding: "utf8", maxBuffer: Infinity });
/** It never settles or repeats, so no engine can skip ahead. */
const CHAOS = lifelab("convert --random 512 --seed 1 --grid torus --rule B34/S34 -");

const site = await serveSite();
const downloads = await mkdtemp(join(tmpdir(), "lifelab-"));
const browsers = {
  Chromium: await launchChromium(),
  Firefox: await launchFirefox(downloads),
  /** Each instance of the library gets 96 MiB. */
  small: await launchChromium(["--js-flags=--wasm-max-mem-pages=1536"]),
};
after(async () => {
  await Promise.all([site.close(), ...Object.values(browsers).map((each) => each.close())]);
  await rm(downloads, { recursive: true });
});

async function newPage(t, name = "Chromium") {
  const context = await browsers[name].newContext({ viewport: { width: 1100, height: 640 } });
  t.after(() => context.close());
  return context.newPage();
}

async function barePage(t, name) {
  const page = await newPage(t, name);
  await openBarePage(page, site.url);
  return page;
}

async function editorWith(t, name, link) {
  const page = await newPage(t, name);
  await page.goto(`${site.url}#${link}`);
  const editor = new EditorPage(page);
  await editor.shows("#population", /\d/);
  return editor;
}

test("the site is under 1.5 MB gzipped, and has the terms of what is in it", async () => {
  let bytes = 0;
  for (const name of await readdir(SITE))
    if (name !== "licenses") bytes += gzipSync(await readFile(join(SITE, name))).length;
  assert.ok(bytes < 1.5e6, `${bytes} bytes`);
  const terms = await readdir(join(SITE, "licenses"));
  for (const name of ["lifelab", "boost", "zlib", "emscripten", "musl", "llvm"])
    assert.ok(terms.includes(`${name}.txt`), name);
});

test("twenty hosts share one worker, take turns, and then rest", async (t) => {
  const page = await barePage(t);
  site.requests.length = 0;
  const generations = await page.evaluate(async (chaos) => {
    const hosts = Array.from({ length: 20 }, connect);
    for (const host of hosts) {
      host.send("open", { name: "chaos" }, chaos);
      host.send("go", { generation: "1e30" });
    }
    await Promise.all(hosts.map((host) => host.frame(({ world }) => world.generation !== "0")));
    for (const host of hosts.splice(10)) host.link.close();
    await Promise.all(hosts.map((host) => host.ask("pause")));
    hosts[0].send("builtin", { name: "glider" });
    return Promise.all(hosts.map(async (host) => (await host.frame()).world.generation));
  }, CHAOS);
  assert.deepEqual(
    generations.map((generation) => generation === "0"),
    generations.map((_, i) => i === 0),
  );
  assert.deepEqual(
    site.requests.filter((name) => name.endsWith(".js")),
    ["engine.js"],
  );
  const [worker, ...others] = page.workers();
  assert.deepEqual(others, []);
  // Every turn begins with a message or a timer.
  await worker.evaluate(() => {
    MessagePort.prototype.postMessage = self.setTimeout = () => (self.hasStirred = true);
  });
  await eventually(async () => {
    await worker.evaluate(() => (self.hasStirred = false));
    await sleep(300);
    assert.equal(await worker.evaluate(() => self.hasStirred), false);
  });
});

test("cells that lie 2^32 leaves apart stay apart", async (t) => {
  const page = await barePage(t);
  const { world } = await page.evaluate(async () => {
    const host = connect();
    host.send("open", { name: "far" }, `o${2 ** 38 - 1}bo!`);
    return host.frame();
  });
  assert.equal(world.population, "2");
});

test("out of memory in a step, the editor says so and keeps the world", async (t) => {
  const editor = await editorWith(t, "small", "pattern=b!");
  await editor.open("seeds.rle", lifelab("convert --random 3000 --seed 1 --rule B2/S -"));
  await editor.shows("#rule-figure strong", /B2\/S/);
  const start = await editor.page.textContent("#population");
  await editor.goTo("1e9");
  await editor.shows("#notice", /out of memory/);
  await editor.shows("#population", /[1-9]/);
  await editor.click("Reset");
  await editor.counts(0, start);
  await editor.click("Step");
  await editor.shows("#generation", "1");
});

test("out of memory in a request or a task, the host keeps the world", async (t) => {
  const page = await barePage(t, "small");
  const [errors, { world }] = await page.evaluate(async () => {
    const host = connect();
    host.send("builtin", { name: "glider" });
    const cells = Array.from(
      { length: 300_000 },
      (_, i) => `${(i % 600) * 99} ${Math.floor(i / 600) * 99}`,
    );
    const replies = [
      await host.ask("open", { name: "too long to copy" }, new Uint8Array(100 << 20)),
      await host.ask("open", { name: "too many leaves" }, `#Life 1.06\n${cells.join("\n")}`),
    ];
    host.send("resize", { width: 8192, height: 8192, ratio: 1 });
    const gif = { format: "gif", theme: "light", screen: true, generations: "1", step: "1" };
    replies.push(await host.ask("download", gif));
    host.send("resize", { width: 100, height: 100, ratio: 1 });
    return [replies.map((reply) => reply.error), await host.goTo("4")];
  });
  for (const error of errors) assert.match(error, /memory/);
  assert.deepEqual([world.generation, world.population], ["4", "5"]);
});

test("the editor says when the engine cannot be loaded", async (t) => {
  const page = await newPage(t);
  const lacking = await serveSite(SITE, ["engine.js"]);
  t.after(lacking.close);
  await page.goto(lacking.url);
  await new EditorPage(page).shows("#gone p", /could not be loaded/);
});

for (const name of ["Chromium", "Firefox"]) {
  test(`${name}: the deepest world fits the stack, and a deeper one is refused`, async (t) => {
    const page = await barePage(t, name);
    const [{ world }, errors, { playback }] = await page.evaluate(async () => {
      const host = connect();
      host.send("builtin", { name: "gosper-gun" });
      const far = await host.goTo("2^508");
      const replies = [];
      for (const command of ["fit", "select-all", "rotate", "flip-x", "undo", "deselect"])
        replies.push(await host.ask(command));
      replies.push(
        await host.ask("nudge", { x: 1, y: 1 }).then(() => host.ask("view", { name: "diff" })),
      );
      for (const format of ["mc", "png"])
        replies.push(await host.ask("download", { format, theme: "light" }));
      return [far, replies.map((reply) => reply.error).join(""), await host.goTo("2^600")];
    });
    assert.equal(
      world.population,
      JSON.parse(lifelab("run gosper-gun -g 2^508 --json")).population,
    );
    assert.equal(errors, "");
    assert.match(playback.failure, /cannot span more than 2\^512 cells/);
  });

  test(`${name}: a host answers during a long step, Identify and download`, async (t) => {
    const page = await barePage(t, name);
    const [isRunning, errors] = await page.evaluate(async (chaos) => {
      const host = connect();
      host.send("open", { name: "chaos" }, chaos);
      const gif = { format: "gif", theme: "light", generations: "1e12", step: "1e10" };
      const tasks = [host.send("identify"), host.send("download", gif)];
      host.send("go", { generation: "1e30" });
      await host.frame(({ world }) => world.generation !== "0");
      host.send("pan", { x: 9, y: 9 });
      const panned = await host.frame();
      host.send("pause");
      const paused = await host.frame();
      for (const request of tasks) host.send("stop", { request });
      const replies = [await host.replyTo(tasks[0]), await host.replyTo(tasks[1])];
      return [
        [panned, paused].map((frame) => frame.playback.isRunning),
        replies.map((reply) => reply.error),
      ];
    }, CHAOS);
    assert.deepEqual(isRunning, [true, false]);
    assert.deepEqual(errors, ["stopped", "stopped"]);
  });
}

test("Firefox: a glider is drawn, played, identified, downloaded and replaced by a file", async (t) => {
  const editor = await editorWith(t, "Firefox", "pattern=b!");
  await editor.click("Draw");
  await editor.tap(1, 0);
  await editor.tap(2, 1);
  await editor.drag([0, 2], [2, 2]);
  await editor.draws(0, 0, GLIDER);
  await editor.click("Play");
  await editor.shows("#generation", /^[1-9]/);
  await editor.click("Pause");
  await editor.goTo("4");
  await editor.draws(1, 1, GLIDER);
  await editor.click("Identify");
  await editor.shows("#identity-kind", "glider: spaceship");
  await editor.open("r.rle", "b2o$2o$bo!");
  await editor.counts(0, 5);
  await editor.goTo("1e30");
  await editor.counts("1.00e30", 116);
  await editor.click("Reset");
  await editor.click("Rule");
  await editor.click("HighLife");
  await editor.click("Apply");
  await editor.shows("#rule-figure strong", /B36\/S23/);
  // These come last, since Firefox's list of downloads may take the focus from the page.
  for (const [format, contents] of Object.entries({ RLE: /b2o\$2o\$bo!/, GIF: /^GIF89a/ })) {
    await editor.save(format);
    await eventually(async () => {
      const name = (await readdir(downloads)).find((each) => each.endsWith(format.toLowerCase()));
      assert.match(await readFile(join(downloads, name), "latin1"), contents);
    });
  }
});
