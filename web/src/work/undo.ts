// Undo and Redo in the document of the view that is shown, by buttons and keys alike.

import { computed } from "@preact/signals";
import { shownDoc } from "../collection/listing";
import { acknowledge } from "../ui/notice";
import { collection, game, problem, view } from "./session";
import { inTurn, isWaiting } from "./waiting";

export const shownHistory = computed(() => {
  if (view.value === "Compose") return problem.value.history;
  return view.value === "Collection" ? shownDoc.value : game.value;
});

/** A change that kelpie has not answered yet is the last one, so it is made before anything is undone. */
export function travel(way: "undo" | "redo"): void {
  const history = shownHistory.peek();
  if (!history) return;
  const doc = view.peek() === "Compose" ? problem.peek().doc : history;
  const go = () => {
    if (!(way === "undo" ? history.canUndo : history.canRedo).peek()) return;
    if (history === collection.peek()) tellOfEntry(way);
    history[way]();
  };
  if (isWaiting(doc)) void inTurn(doc, go);
  else go();
}

/** An entry that was edited in Compose may be far out of sight. */
function tellOfEntry(way: "undo" | "redo"): void {
  const doc = collection.peek()!;
  const key = (way === "undo" ? doc.lastStep : doc.nextStep).peek()?.entry?.key;
  const place = doc.content.peek().entries.findIndex((entry) => entry.key === key);
  if (place >= 0) acknowledge(`A change to no. ${place + 1} has been ${way === "undo" ? "undone" : "made again"}.`);
}

const typedInto = "textarea, [contenteditable], input:not([type=checkbox], [type=radio], [type=range], [type=file])";
const searchBox = "[type=search], [role=combobox]:not([contenteditable])";

/** Dialogs keep the browser's undo, and so do fields, unless they are within an element with data-edits. */
function isBrowsers(event: Event): boolean {
  const path = event.composedPath().filter((target) => target instanceof Element);
  if (document.querySelector("dialog:modal")) return true;
  if (!path[0]?.matches(typedInto)) return false;
  return path[0].matches(searchBox) || !path.some((element) => element.hasAttribute("data-edits"));
}

function wayOf(event: KeyboardEvent): "undo" | "redo" | undefined {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return undefined;
  // A keyboard without Latin letters has these commands on the keys where QWERTY has them.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase();
  if (letter === "z") return event.shiftKey ? "redo" : "undo";
  return letter === "y" && event.ctrlKey ? "redo" : undefined;
}

function take(event: Event, way: "undo" | "redo" | undefined): void {
  if (!way || isBrowsers(event)) return;
  event.preventDefault();
  event.stopPropagation();
  travel(way);
}

const menuCommands: Record<string, "undo" | "redo"> = { historyUndo: "undo", historyRedo: "redo" };

addEventListener("keydown", (event) => take(event, wayOf(event)), { capture: true });
addEventListener(
  "beforeinput",
  (event) => {
    const way = menuCommands[event.inputType];
    // The browser's own undo wanders on from a search box to fields in which the user typed before.
    if (way && event.target !== document.activeElement) event.preventDefault();
    else take(event, way);
  },
  { capture: true },
);
