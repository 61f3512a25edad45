// Measures `lifelab view` in Chromium at 1920×1080, and prints a Markdown table. Run it with
//   scripts/setup web bench && scripts/setup-node && node bench/frame_rate.js [PATTERN]
// A frame counts when the page has drawn new pixels from the server; sliding old ones does not.
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

import { launchChromium, serve } from "../tests/web/browser.js";
/** @import { Page } from "playwright-core" */

const SECONDS = 5;
const SCREEN = { width: 1920, height: 1080 };

/** The keys that set each case up. Three times `+` is the highest rate of single generations. */
const cases = [
  { title: "Whole, playing", keys: "+++ " },
  { title: "Whole, 2^10 generations a step", keys: `${"+".repeat(13)} ` },
  { title: "Whole, panning", keys: "", pans: true },
  { title: "Whole, panning during a long step", keys: `${"+".repeat(43)} `, pans: true },
  { title: "2 zooms in, playing", keys: "]]+++ " },
  { title: "5 zooms in, playing", keys: "]]]]]+++ " },
  { title: "5 zooms in, diff view, playing", keys: "]]]]]vv+++ " },
];

function metapixelGalaxy() {
  const files = execFileSync("dpkg", ["-L", "golly"], { encoding: "utf8" }).split("\n");
  return files.find((file) => file.endsWith("/metapixel-galaxy.mc.gz")) ?? "metapixel-galaxy.mc.gz";
}

/**
 * Runs in the page.
 * @param {{seconds: number, pans: boolean}} options
 */
async function countFrames({ seconds, pans }) {
  let [frames, hasNewPixels] = [0, false];
  // The page looks for the end of a message's first line, and confirms the frames that it has drawn.
  const { indexOf } = Uint8Array.prototype;
  Uint8Array.prototype.indexOf = function (byte) {
    const end = indexOf.call(this, byte);
    hasNewPixels ||= end + 1 < this.length;
    return end;
  };
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (bytes) {
    if (
      hasNewPixels &&
      new TextDecoder().decode(/** @type {Uint8Array} */ (bytes)).includes("drawn")
    ) {
      [frames, hasNewPixels] = [frames + 1, false];
    }
    send.call(this, bytes);
  };
  const start = performance.now();
  for (let tick = 0; performance.now() - start < 1000 * seconds; ++tick) {
    const deltaX = tick % 60 < 30 ? 7 : -7;
    if (pans) document.querySelector("canvas")?.dispatchEvent(new WheelEvent("wheel", { deltaX }));
    await new Promise(requestAnimationFrame);
  }
  return (1000 * frames) / (performance.now() - start);
}

/** Runs in the page: the milliseconds from a click on Pause until the page says that it has. */
async function timePause() {
  const button = /** @type {HTMLElement} */ (document.querySelector("[data-do=play]"));
  const start = performance.now();
  if (button.textContent !== "Pause") return undefined;
  button.click();
  while (button.textContent === "Pause") await new Promise(requestAnimationFrame);
  return performance.now() - start;
}

/**
 * @param {Page} page
 * @param {(typeof cases)[number]} setup
 */
async function measure(page, { title, keys, pans = false }) {
  await page.locator("#population", { hasText: /\d/ }).waitFor();
  // The galaxy's very centre is blank, and a close look there would be too easy.
  if (keys.includes("]")) for (const key of ["ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  await page.keyboard.type(keys);
  await sleep(1000);
  const rate = await page.evaluate(countFrames, { seconds: SECONDS, pans });
  const pause = await page.evaluate(timePause);
  const scale = await page.textContent("[data-show=scale]");
  console.log(`| ${title} | ${scale} | ${rate.toFixed(1)} | ${pause?.toFixed(0) ?? ""} |`);
}

const pattern = process.argv[2] ?? metapixelGalaxy();
const browser = await launchChromium();
console.log(`Chromium ${browser.version()}, headless, without a GPU; ${SECONDS} s for each row.\n`);
console.log("| Case | Pixels:cells | Frames a second | Pause, ms |\n|---|--:|--:|--:|");
for (const setup of cases) {
  const server = await serve([pattern]);
  try {
    const page = await browser.newPage({ viewport: SCREEN });
    await page.goto(server.url);
    await measure(page, setup);
    await page.close();
  } finally {
    await server.stop();
  }
}
await browser.close();
