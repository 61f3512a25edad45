// Starts Chromium and `lifelab view`, for the browser tests and the frame-rate benchmark.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const LIFELAB =
  process.env.LIFELAB ?? fileURLToPath(new URL("../../build/release/lifelab", import.meta.url));

/**
 * The one on the PATH, unless `CHROMIUM` names another.
 * @param {string[]} options
 */
export function launchChromium(options = []) {
  const name = process.env.CHROMIUM ?? "chromium";
  const executablePath = execFileSync("which", [name], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-quic", "--disable-gpu", ...options] });
}

/** @param {string[]} options of `lifelab view` */
export async function serve(options) {
  const server = spawn(LIFELAB, ["view", "--port", "0", "--no-browser", "--quiet", ...options], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  for await (const url of createInterface(server.stdout)) {
    return { url, stop: () => (server.kill(), ended) };
  }
  throw new Error("lifelab view did not start");
}
