// The shelf's interface: the list of worlds under Patterns, and a warning if storing fails.
import { find, make } from "../dom.js";
import { thumbnail } from "../gallery.js";
import { setIcon } from "../icons.js";
import { messageOf, showError } from "../notice.js";
import { brief } from "../numbers.js";
import { closeIfCovering, shownPanel } from "../panels.js";
/** @import { Keeper } from "./keeper.js" */
/** @import { Navigation } from "./navigation.js" */
/** @import { Label, Shelf } from "./shelf.js" */

/** @param {unknown} failure */
function causeOf(failure) {
  if (!(failure instanceof DOMException)) return messageOf(failure);
  if (failure.name !== "QuotaExceededError")
    return "the browser does not let this page use its storage";
  return "the browser's storage is full. Delete worlds under Patterns to make room";
}

/**
 * A dismissed warning reappears only if the cause changes.
 * @param {unknown} failure or nothing
 */
export function showOutcome(failure, isOfEarlierWorld = false) {
  const world = isOfEarlierWorld ? "An earlier world, which Undo brings back," : "This world";
  const text = failure
    ? `${world} is not being saved: ${causeOf(failure)}. Download it before you leave.`
    : "";
  if (find("#unkept p").textContent !== text) find("#unkept").hidden = !text;
  find("#unkept p").textContent = text;
}

/** @param {Label} label */
function nameOf({ name, isEdited, generation = "0" }) {
  const since = generation === "0" ? "" : `, generation ${brief(generation)}`;
  return (name || (isEdited ? "Drawing" : "Pattern")) + since;
}

/** @param {Label} label */
function descriptionOf({ isEdited, population, time }) {
  const when = new Date(time).toLocaleString(undefined, {
    dateStyle: "short",
    timeStyle: "short",
  });
  const cells = `${brief(population)} ${population === "1" ? "cell" : "cells"}`;
  return `${isEdited ? "Edited" : "Opened"} ${when}, ${cells}`;
}

/**
 * @param {{keeper: Keeper, navigation: Navigation, shelf: Shelf}} parts
 * @returns {() => void} brings the list up to date
 */
export function setUpKeptList({ keeper, navigation, shelf }) {
  /** @param {Label} label */
  const rowFor = (label) => {
    const name = nameOf(label);
    const words = make("span", make("b", name), make("small", descriptionOf(label)));
    for (const line of words.children) line.className = "clipped";
    const open = make("button", thumbnail(label.picture ?? []), words);
    open.onclick = () => {
      navigation.choose(label);
      closeIfCovering();
    };
    const remove = Object.assign(make("button"), { title: `Delete ${name}` });
    setIcon(remove, "clear");
    remove.onclick = () => {
      if (label.isEdited && !confirm(`Delete ${name}? This cannot be undone.`)) return;
      shelf
        .remove([label])
        .then(() => keeper.retry())
        .then(refresh, showError);
    };
    return make("li", open, remove);
  };
  const refresh = async () => {
    if (shownPanel() !== "gallery") return;
    const labels = await shelf.labels().catch(() => []);
    const others = labels.filter(
      ({ revision, isEdited, population }) =>
        revision !== keeper.key?.revision && (isEdited || population !== "0"),
    );
    find("#kept").hidden = others.length === 0;
    find("#kept ul").replaceChildren(...others.map(rowFor));
  };
  find("#gallery").addEventListener("show", refresh);
  find("#unkept button").onclick = () => (find("#unkept").hidden = true);
  return refresh;
}
