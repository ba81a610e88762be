// Moving a card by dragging it onto another, or by Alt with the arrow up or down.

import { signal } from "@preact/signals";
import type { Collection } from "../work/content";
import type { Doc } from "../work/document";
import { move } from "./entries";
import { found, reveal, type Listed } from "./listing";

let dragged: Listed | undefined;
const target = signal<{ key: string; side: "before" | "after" } | undefined>(undefined);

/** The attributes of a card that can be moved. */
export function reordering(doc: Doc<Collection>, listed: Listed) {
  const key = listed.entry.key;
  const takePlace = (moved: Listed, other: Listed) => {
    move(doc, new Set([moved.entry.key]), other.number);
    reveal(moved.entry.key);
  };
  const end = () => {
    dragged = undefined;
    target.value = undefined;
  };
  return {
    draggable: true,
    "data-drop": target.value?.key === key ? target.value.side : undefined,
    onDragStart(event: DragEvent) {
      dragged = listed;
      event.dataTransfer!.effectAllowed = "move";
      event.dataTransfer!.setData("application/x-kelpie-entry", key); // Firefox drags nothing without data
    },
    onDragOver(event: DragEvent) {
      if (!dragged) return;
      event.preventDefault();
      if (target.peek()?.key !== key) target.value = { key, side: dragged.number < listed.number ? "after" : "before" };
    },
    onDrop(event: DragEvent) {
      if (!dragged) return;
      event.preventDefault();
      takePlace(dragged, listed);
      end();
    },
    onDragEnd: end,
    onKeyDown(event: KeyboardEvent) {
      const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!event.altKey || by === undefined) return;
      event.preventDefault();
      const neighbour = found.peek()[found.peek().findIndex(({ entry }) => entry.key === key) + by];
      if (neighbour) takePlace(listed, neighbour);
    },
  };
}
