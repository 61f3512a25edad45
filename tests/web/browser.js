// Starts the browsers and `lifelab view`, for the browser tests and benchmarks.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium, firefox } from "playwright-core";

export const LIFELAB =
  process.env.LIFELAB ?? fileURLToPath(new URL("../../build/release/lifelab", import.meta.url));

export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

/** @param {string} name */
const which = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

/**
 * The one on the PATH, unless `CHROMIUM` names another.
 * @param {string[]} options
 */
export function launchChromium(options = []) {
  const executablePath = which(process.env.CHROMIUM ?? "chromium");
  return chromium.launch({ executablePath, args: ["--disable-quic", "--disable-gpu", ...options] });
}

/**
 * Debian's, unless `FIREFOX` names another. The channel makes Playwright drive it by WebDriver BiDi,
 * over which it misses downloads, so those must be looked for in their folder.
 * @param {string} downloadsPath
 */
export function launchFirefox(downloadsPath) {
  const executablePath = which(process.env.FIREFOX ?? "firefox-esr");
  return firefox.launch({ executablePath, downloadsPath, channel: "moz-firefox" });
}

/**
 * A context that may use the clipboard, and is closed after the test.
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Browser} browser
 * @param {import("playwright-core").BrowserContextOptions} device
 */
export async function openContext(t, browser, device) {
  const context = await browser.newContext({
    viewport: { width: 1100, height: 640 },
    permissions: ["clipboard-read", "clipboard-write"],
    ...device,
  });
  t.after(() => context.close());
  return context;
}

/**
 * @param {string[]} options of `lifelab view`
 * @param {Record<string, string>} variables to add to its environment
 */
export async function serve(options, variables = {}) {
  const server = spawn(LIFELAB, ["view", "--port", "0", "--no-browser", "--quiet", ...options], {
    stdio: ["ignore", "pipe", "inherit"],
    env: { ...process.env, ...variables },
  });
  const ended = once(server, "exit");
  for await (const url of createInterface(server.stdout)) {
    // Any other signal would have it save its edits.
    return { url, stop: () => (server.kill("SIGKILL"), ended) };
  }
  throw new Error("lifelab view did not start");
}
