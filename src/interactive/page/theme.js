import { find } from "./dom.js";

const KEY = "lifelab-theme";

/**
 * Storage is denied in some notebooks, where the choice then lasts only as long as the page.
 * @param {(storage: Storage) => string | null | void} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/**
 * Keeps the page's `data-theme` set to the name of a palette.
 * @param {() => void} onChange
 */
export function setUpTheme(onChange) {
  const choice = find("#theme", HTMLSelectElement);
  const system = matchMedia("(prefers-color-scheme: dark)");
  const notebook = window.frameElement?.ownerDocument.body; // JupyterLab names its theme there
  const apply = () => {
    const isLight = notebook?.dataset.jpThemeLight ?? String(!system.matches);
    const automatic = isLight === "true" ? "light" : "dark";
    document.documentElement.dataset.theme = choice.selectedIndex > 0 ? choice.value : automatic;
    onChange();
  };
  choice.value = withStorage((storage) => storage.getItem(KEY)) ?? "auto";
  choice.onchange = () => {
    withStorage((storage) => storage.setItem(KEY, choice.value));
    apply();
  };
  system.onchange = apply;
  if (notebook)
    new MutationObserver(apply).observe(notebook, { attributeFilter: ["data-jp-theme-light"] });
  apply();
}
