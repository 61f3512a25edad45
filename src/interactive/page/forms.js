import { find, findAll } from "./dom.js";
import { messageOf } from "./notice.js";
import { closeIfCovering } from "./panels.js";
/** @import { Editor } from "./editor.js" */
/** @import { Frame } from "./types.js" */

const USUAL_SIZE = [128n, 96n];
const PATTERN_EXTENSIONS = /(\.(rle|mc|mcl|cells|lif|life|l|txt|csv|tsv|json|gz|png|jpe?g))+$/i;

/**
 * The width and height in a grid's name, such as `box:32x20`, `K32*,20`, `T32+1,20` or `S32`.
 * @param {string} grid
 */
function sizeIn(grid) {
  const [, width, height = width] = /(\d+)(?:[^x,]*[x,]\s*(\d+))?/i.exec(grid) ?? [];
  return width ? [BigInt(width), BigInt(height)] : undefined;
}

/**
 * The requested grid size, enlarged if it would be rejected. A side of 0 is infinite.
 * @param {bigint[]} wanted
 * @param {Frame["world"] | undefined} world
 * @param {string} rule A range rule needs twice its range.
 */
function sizeThatFits(wanted, world, rule) {
  const least = 2n * BigInt(/^\s*R(\d+)/i.exec(rule)?.[1] ?? 0);
  return [world?.width, world?.height].map((length = "0", axis) => {
    const needed = BigInt(length) > least ? BigInt(length) : least;
    // Doubling leaves room for a world that is still growing.
    return String(wanted[axis] === 0n || wanted[axis] >= needed ? wanted[axis] : 2n * needed);
  });
}

/**
 * @param {string} name of the pattern, which may be that of the file it came from
 * @param {string} generation
 */
function fileStem(name, generation) {
  const stem = name
    .replace(PATTERN_EXTENSIONS, "")
    .replace(/[^\p{L}\p{N}._]+/gu, "-")
    .slice(0, 60)
    .replace(/^[-.]+|[-.]+$/g, "");
  const suffix = generation === "0" || generation.length > 40 ? "" : `-${generation}`;
  return (stem || "pattern") + suffix;
}

/**
 * A failure is shown in the form, beside what caused it.
 * @param {HTMLFormElement} form
 * @param {(fields: Record<string, string>) => Promise<unknown>} submit
 */
export function onSubmit(form, submit) {
  const fault = find(`#${form.id} .fault`);
  form.addEventListener("show", () => (fault.textContent = ""));
  form.onsubmit = (event) => {
    event.preventDefault();
    const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
    submit(Object.fromEntries(fields)).then(closeIfCovering, (error) => {
      fault.textContent = messageOf(error);
      fault.scrollIntoView({ block: "nearest" });
    });
  };
}

/**
 * @param {Editor} editor
 * @returns {() => void} for each frame: a field follows when the world changes under an open form
 */
export function setUpRuleForm({ connection, screen }) {
  const form = find("#rule", HTMLFormElement);
  /** @type {(name?: string) => HTMLInputElement} */
  const field = (name) => find(`#rule [name=${name}]`, HTMLInputElement);
  const shown = new Map();
  const follow = () => {
    for (const name of /** @type {const} */ (["rule", "grid"])) {
      const value = screen.frame?.world[name] ?? "";
      if (shown.get(name) !== value) field(name).value = value;
      shown.set(name, value);
    }
  };
  form.addEventListener("show", () => {
    shown.clear();
    follow();
  });
  for (const chips of findAll(".chips")) {
    chips.onclick = ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      const wanted = sizeIn(field("grid").value) ?? sizeIn(shown.get("grid")) ?? USUAL_SIZE;
      const [width, height] = sizeThatFits(wanted, screen.frame?.world, field("rule").value);
      field(chips.dataset.for).value = target.value.replace("{w}", width).replace("{h}", height);
    };
  }
  onSubmit(form, (fields) => connection.ask("rule", fields));
  return follow;
}

/**
 * While a file is being made, the same button cancels it.
 * @param {Editor} editor
 * @returns {() => void} for each frame: "Only the selection" ends with the selection or its world
 */
export function setUpDownloadForm({ connection, screen }) {
  const button = find("#save");
  const label = button.textContent;
  /** @type {AbortController | undefined} */
  let running;
  const form = find("#download", HTMLFormElement);
  const scope = find("#scope input", HTMLInputElement);
  let opening = 0;
  form.addEventListener("show", () => (scope.checked = false));
  onSubmit(form, async (fields) => {
    if (running) return running.abort();
    running = new AbortController();
    button.textContent = "Stop";
    const name = screen.frame?.world.name ?? "";
    try {
      const theme = document.documentElement.dataset.theme ?? "light";
      const { payload, generation } = await connection.ask(
        "download",
        { ...fields, theme },
        { signal: running.signal },
      );
      const link = document.createElement("a");
      link.download = `${fileStem(name, generation)}.${fields.format}`;
      link.href = URL.createObjectURL(new Blob([payload], { type: "application/octet-stream" }));
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    } finally {
      running = undefined;
      button.textContent = label;
    }
  });
  return () => {
    const { selection, origin } = /** @type {Frame} */ (screen.frame);
    find("#scope").hidden = !selection;
    if (!selection || origin.opening !== opening) scope.checked = false;
    opening = origin.opening;
  };
}
