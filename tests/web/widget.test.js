// Needs `jupyter-lab` on the PATH, in an environment that has lifelab with its widget extra.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { launchChromium } from "./browser.js";
import { EditorPage, eventually } from "./editor_page.js";

const CELLS = [
  "import lifelab\neditor = lifelab.explore(lifelab.builtin('glider'), height=480)\neditor",
  "print('got', editor.world.generation, len(editor.world))\neditor.world = lifelab.builtin('pulsar')",
  // It keeps the kernel busy until the test makes a file.
  "import os, time\nprint('bu' + 'sy')\nwhile not os.path.exists('free'): time.sleep(0.02)",
  "before = editor.world.generation\ntime.sleep(0.5)\nprint('ran on by', editor.world.generation - before)",
];

/** Under this name the server is no secure context, as if it were on another machine. */
const PLAIN_HOST = "lab.test";

/** JupyterLab on a notebook of `CELLS`, with all its files in `folder`. */
async function startLab(folder) {
  const cells = CELLS.map((source, id) => ({
    id: `cell-${id}`,
    cell_type: "code",
    source,
    metadata: {},
    outputs: [],
    execution_count: null,
  }));
  const metadata = { kernelspec: { name: "python3", display_name: "Python" } };
  await writeFile(
    join(folder, "life.ipynb"),
    JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 5 }),
  );
  const options = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--port=0",
    `--ServerApp.local_hostnames=${PLAIN_HOST}`,
    "--log-level=ERROR",
    `--IdentityProvider.token=${randomUUID()}`,
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
  ];
  const own = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"];
  const env = { ...process.env, ...Object.fromEntries(own.map((name) => [name, folder])) };
  const lab = spawn("jupyter-lab", options, { cwd: folder, env, stdio: "ignore" });
  await once(lab, "spawn");
  return lab;
}

async function addressIn(folder) {
  const file = (await readdir(folder)).find((name) => /^jpserver-\d+\.json$/.test(name));
  const { url, token } = JSON.parse(await readFile(join(folder, file), "utf8"));
  return `${url}lab/tree/life.ipynb?token=${token}`;
}

const folder = await mkdtemp(join(tmpdir(), "lifelab-"));
const lab = await startLab(folder);
const ended = once(lab, "exit");
const browser = await launchChromium([
  `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`,
  "--no-proxy-server",
]);
after(async () => {
  await browser.close();
  lab.kill();
  await ended;
  await rm(folder, { recursive: true });
});
const page = await browser.newPage({
  viewport: { width: 1300, height: 1000 },
  permissions: ["clipboard-read", "clipboard-write"],
});

const hasKernel = () =>
  page.waitForFunction(
    () => window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === "idle",
    undefined,
    { timeout: 120_000 },
  );
const runCell = (index) => page.locator(".jp-Cell .cm-content").nth(index).press("Control+Enter");
const command = (...words) =>
  page.evaluate(async (all) => void (await window.jupyterapp.commands.execute(...all)), words);

async function shownEditor() {
  const frame = await page.getByTitle("lifelab editor").elementHandle();
  return new EditorPage(page, await frame.contentFrame());
}

// JupyterLab is slow to start, so each test continues in the notebook that the last one left.
test("the widget edits a world in JupyterLab, and gives it back to Python", async () => {
  await eventually(async () => page.goto(await addressIn(folder)));
  await hasKernel();
  await runCell(0);
  const editor = await shownEditor();
  await editor.counts(0, 5);
  await editor.draws(-1, -1, [".@.", "..@", "@@@"]);
  await editor.canvas.click();
  await page.keyboard.type("nnnnnbd"); // in the notebook, `b` would add a cell
  await editor.counts(4, 5);
  await editor.drag([-5, 0], [-3, 0]);
  await editor.paste("o!");
  await editor.counts(4, 9);
  assert.match(String((await editor.download("RLE")).bytes), /x = 8, y = 3/);
  assert.equal(await page.locator(".jp-Cell").count(), CELLS.length);

  await runCell(1);
  await page.getByText("got 4 9").waitFor();
  await editor.counts(0, 48);
});

test("two clicks on Pause during a busy cell pause it", async () => {
  const editor = await shownEditor();
  await editor.click("Play");
  await editor.shows("[data-do=play]", "Pause");
  await runCell(2);
  await page.getByText("busy", { exact: true }).waitFor();
  await editor.frame.locator("[data-do=play]").evaluate((button) => {
    button.click();
    button.click();
  });
  await writeFile(join(folder, "free"), "");
  await editor.click("Follow");
  await editor.shows("[data-do=follow][aria-pressed=true]", "Follow");
  assert.equal(await editor.frame.textContent("[data-do=play]"), "Play");
});

test("over plain HTTP it copies and pastes", async () => {
  await command("docmanager:save");
  await page.goto((await addressIn(folder)).replace("127.0.0.1", PLAIN_HOST));
  await hasKernel();
  const editor = await shownEditor();
  assert.equal(await editor.frame.evaluate(() => isSecureContext), false);
  await editor.click("Reset");
  await editor.counts(0, 48);
  await editor.canvas.press("Control+a");
  await editor.shows("#selection output", "13 × 13");
  await editor.canvas.press("Control+x");
  await editor.counts(0, 0);
  await editor.canvas.press("Control+v");
  await editor.counts(0, 48);
  await editor.click("Patterns");
  await editor.click("Paste");
  await editor.shows("#notice", /Press Ctrl\+V/);
});

test("it takes JupyterLab's theme", async () => {
  await command("apputils:change-theme", { theme: "JupyterLab Dark" });
  const editor = await shownEditor();
  await editor.frame.locator("html[data-theme=dark]").waitFor();
});

test("after a reload, clearing its output pauses it", async () => {
  const editor = await shownEditor();
  await editor.click("Play");
  await editor.shows("[data-do=play]", "Pause");
  await command("notebook:clear-all-cell-outputs");
  await eventually(async () => {
    await runCell(3);
    await page.getByText("ran on by 0").waitFor({ timeout: 3000 });
  });
});

test("after a restart of the kernel it says what to do", async () => {
  await runCell(0);
  const editor = await shownEditor();
  await editor.counts(0, 5);
  await page.evaluate(() => window.jupyterapp.shell.currentWidget.sessionContext.restartKernel());
  await editor.shows("#gone p", /Run its cell again/);
});
