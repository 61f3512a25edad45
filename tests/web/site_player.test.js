// <life-lab>, in a page of another origin.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";

import { eventually } from "./editor_page.js";
import { FOLDER, MANUAL, SitePage, withSite } from "./site_page.js";

/** Serves `html` as a page of another origin than the site's. */
async function blogWith(html, { visit, t }) {
  const server = createServer((_, response) => {
    response.setHeader("Content-Type", "text/html; charset=utf-8");
    response.end(`<!doctype html><meta name="viewport" content="width=device-width">${html}`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return (await visit(`http://127.0.0.1:${server.address().port}/`)).page;
}

const SCRIPT = `<script src="${FOLDER}life-lab.js" defer></script>`;
const generationOf = async (player) => Number(await player.locator("footer span").textContent());
const reaches = (player, generation) =>
  eventually(async () => assert.ok((await generationOf(player)) >= generation));

const blocks = (page, language) =>
  page.split("```").flatMap((text) => text.match(`(?<=^${language}\\n)[^]*`) ?? []);

withSite("the manual's HTML plays, under the policy that it names", async (parts) => {
  const page = MANUAL.replaceAll('src="lifelab/', `src="${FOLDER}`);
  const policy = `script-src ${FOLDER} 'wasm-unsafe-eval'; worker-src blob:`;
  const strict = `<meta http-equiv="Content-Security-Policy" content="${policy}">`;
  const blog = await blogWith(strict + blocks(page, "html").join(""), parts);
  const [gun, glider] = await blog.locator("life-lab").all();
  await reaches(gun, 2);
  await glider.getByRole("img", { name: "Game of Life" }).waitFor();
  assert.equal((await glider.boundingBox()).width, 300);
});

withSite("a player steps, zooms and leads to the editor", async (parts) => {
  const editor = await parts.open("pattern=acorn&g=10");
  await editor.shows("#generation", "10");
  const html = await editor.shared("#share-html");
  const page = await blogWith(`${html} ${SCRIPT} <life-lab pattern="<b>x</b>"></life-lab>`, parts);
  const [player, broken] = await page.locator("life-lab").all();
  await eventually(async () => assert.match(await broken.locator("p").textContent(), /<b>x<\/b>/));
  await reaches(player, 10);
  await player.getByLabel("Step").click();
  await reaches(player, 11);
  const pixels = () => player.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  const before = await pixels();
  await player.getByLabel("Zoom in").click();
  await eventually(async () => assert.ok((await pixels()) !== before));
  const [tab] = await Promise.all([
    parts.context.waitForEvent("page"),
    player.getByLabel("Open in the editor").click(),
  ]);
  await new SitePage(tab).counts(11, 19);
  await broken.evaluate((element) => {
    element.setAttribute("g", "100");
    element.setAttribute("pattern", "\n  x = 3, y = 1\n  3o!\n");
  });
  await reaches(broken, 100);
  assert.equal(await broken.locator("p").textContent(), "");
});

withSite("twenty players share one engine, rest out of sight and are freed", async (parts) => {
  await parts.context.addInitScript(() => {
    const { close } = MessagePort.prototype;
    window.hosts = 0;
    window.MessageChannel = class extends MessageChannel {
      count = ++window.hosts;
    };
    MessagePort.prototype.close = function () {
      --window.hosts;
      close.call(this);
    };
  });
  const engines = [];
  parts.context.on("request", (each) => each.url().endsWith("engine.js") && engines.push(each));
  const one = `<life-lab pattern="pulsar" speed="30" play style="height: 200px"></life-lab>`;
  const page = await blogWith(SCRIPT + one.repeat(20), parts);
  const players = await page.locator("life-lab").all();
  await reaches(players[0], 1);
  assert.equal(await page.evaluate("hosts"), 4);
  for (const player of players) {
    await player.scrollIntoViewIfNeeded();
    await reaches(player, 1);
  }
  assert.deepEqual([engines.length, page.workers().length], [1, 1]);
  await players[0].getByLabel("Play").waitFor();
  const resting = await generationOf(players[0]);
  await reaches(players[19], (await generationOf(players[19])) + 5);
  assert.equal(await generationOf(players[0]), resting);
  await players[0].scrollIntoViewIfNeeded();
  await reaches(players[0], resting + 1);
  await page.evaluate(() => document.body.prepend(document.querySelectorAll("life-lab")[19]));
  assert.equal(await page.evaluate("hosts"), 20);
  await page.evaluate(() => document.body.replaceChildren());
  assert.equal(await page.evaluate("hosts"), 0);
});

withSite("a player leaves the page its keys, its scrolling and its styles", async (parts) => {
  const page = await blogWith(
    `<style>body { font: italic 40px serif; height: 9000px } button { display: none }</style>
     ${SCRIPT} <p>Words</p> <life-lab pattern="glider" g="1"></life-lab>`,
    parts,
  );
  const player = page.locator("life-lab");
  await reaches(player, 1);
  const fontOf = (element) =>
    element.evaluate((each) => [getComputedStyle(each).fontStyle, getComputedStyle(each).fontSize]);
  assert.deepEqual(await fontOf(player.locator("footer span")), ["normal", "13px"]);
  assert.deepEqual(await fontOf(page.getByText("Words")), ["italic", "40px"]);
  assert.ok(await player.getByLabel("Play").isVisible());
  await player.locator("canvas").click();
  await page.mouse.wheel(0, 60);
  await page.waitForFunction("scrollY === 60");
  await page.keyboard.press("Space");
  await page.waitForFunction("scrollY > 300");
  assert.equal(await generationOf(player), 1);
});

withSite("a player from Share's HTML follows its glider", async (parts) => {
  const editor = await parts.open("pattern=glider&speed=500&x=0&y=0&zoom=24");
  const page = await blogWith(await editor.shared("#share-html"), parts);
  const player = page.locator("life-lab");
  await player.getByRole("img", { name: "Game of Life" }).waitFor();
  await player.getByLabel("Play").click();
  await reaches(player, 400);
  await player.getByLabel("Pause").click();
  const hasCells = (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).includes(0xff000000);
  };
  await eventually(async () => assert.ok(await player.locator("canvas").evaluate(hasCells)));
});

withSite("a player whose engine fails keeps saying so", async (parts) => {
  await parts.context.clock.install();
  await parts.context.route("**/engine.js", (route) => route.abort());
  const page = await blogWith(`${SCRIPT} <life-lab pattern="glider"></life-lab>`, parts);
  const message = page.locator("life-lab p");
  await message.getByText("could not be loaded").waitFor();
  await page.clock.runFor(10_000);
  assert.match(await message.textContent(), /It needs Chrome 111, Firefox 127 or Safari 16\.4/);
});
