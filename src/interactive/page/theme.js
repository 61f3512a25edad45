import { find, withStorage } from "./dom.js";

const KEY = "lifelab-theme";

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
  choice.value = withStorage(() => localStorage.getItem(KEY)) ?? "auto";
  choice.onchange = () => {
    withStorage(() => localStorage.setItem(KEY, choice.value));
    apply();
  };
  system.onchange = apply;
  if (notebook)
    new MutationObserver(apply).observe(notebook, { attributeFilter: ["data-jp-theme-light"] });
  apply();
}
