// Needs `jupyter-lab` on the PATH, in an environment that has lifelab with its widget extra.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { launchChromium } from "./browser.js";
import { EditorPage, eventually } from "./editor_page.js";

const CELLS = [
  "import lifelab\neditor = lifelab.explore(lifelab.builtin('glider'), height=480)\neditor",
  "print('got', editor.world.generation, len(editor.world))\neditor.world = lifelab.builtin('pulsar')",
];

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

test("the widget edits a world in JupyterLab, and gives it back to Python", async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "lifelab-"));
  const lab = await startLab(folder);
  const ended = once(lab, "exit");
  const browser = await launchChromium();
  t.after(async () => {
    await browser.close();
    lab.kill();
    await ended;
    await rm(folder, { recursive: true });
  });
  const page = await browser.newPage({
    viewport: { width: 1300, height: 1000 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await eventually(async () => page.goto(await addressIn(folder)));
  await page.waitForFunction(
    () => window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === "idle",
    undefined,
    { timeout: 120_000 },
  );
  const runCell = (index) => page.locator(".jp-Cell .cm-content").nth(index).press("Control+Enter");

  await runCell(0);
  const frame = await (await page.getByTitle("lifelab editor").elementHandle()).contentFrame();
  const editor = new EditorPage(page, frame);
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

  await page.evaluate(() => window.jupyterapp.shell.currentWidget.sessionContext.restartKernel());
  await editor.shows("#gone h1", "lifelab has stopped");
});
