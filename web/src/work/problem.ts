import { computed, type ReadonlySignal } from "@preact/signals";
import type { Collection, Entry, Played, Problem } from "./content";
import type { Doc, EntryMark, History, Step } from "./document";
import type { Patch } from "./patch";
import { newId } from "./tabs";

/** The problem in the view Compose: a document of its own, or an entry of a collection, which is edited in place. */
export interface OpenProblem {
  id: string;
  text: ReadonlySignal<string>;
  setText(text: string, group?: string): void;
  played: ReadonlySignal<Played | undefined>;
  setPlayed(played: Played): void;
  history: History;
  /** The document that holds the text. */
  doc: Doc<Problem> | Doc<Collection>;
  /** The place counts from 0, and is -1 once the entry has been removed. */
  entry?: { collection: Doc<Collection>; key: string; place: ReadonlySignal<number> };
}

export function ownProblem(doc: Doc<Problem>): OpenProblem {
  return {
    id: newId(),
    text: computed(() => doc.content.value.text),
    setText: (text, group) => doc.change((draft) => (draft.text = text), group),
    played: computed(() => doc.content.value.played),
    setPlayed: (played) => doc.change((draft) => (draft.played = played)),
    history: doc,
    doc,
  };
}

/**
 * An entry has a history of its own, so that Undo in Compose changes only what is in sight.
 * To the collection such an Undo is one more step, which leaves all later changes to other entries alone.
 */
export function entryProblem(doc: Doc<Collection>, key: string): OpenProblem {
  const place = computed(() => doc.content.value.entries.findIndex((entry) => entry.key === key));
  let last: Problem = { text: "" };
  const entry = computed(() => {
    last = doc.content.value.entries[place.value] ?? last;
    return last;
  });
  const text = computed(() => entry.value.text);
  const edits = computed(() => editsOf(doc.state.value.steps.slice(0, doc.state.value.done), key));
  const write = (change: Partial<Problem>, by: EntryMark["by"], group?: string) => {
    if (place.peek() >= 0)
      doc.change((draft) => Object.assign(draft.entries[place.peek()]!, change), group, { key, by });
  };
  // An edit is not taken back if something else has changed the text since.
  const mayRevert = (step: Step | undefined) => doc.isOwn(step) && entryIn(step!.forward)?.text === text.value;
  const revert = (step: Step | undefined, by: EntryMark["by"]) => {
    if (!mayRevert(step)) return;
    const { text, played } = entryIn(step!.backward)!;
    write({ text, played }, by);
  };
  return {
    id: key,
    text,
    setText: (text, group) => write({ text }, "edit", group && `${group} ${key}`),
    played: computed(() => entry.value.played),
    setPlayed: (played) => write({ played }, "edit"),
    history: {
      canUndo: computed(() => mayRevert(edits.value.done.at(-1))),
      canRedo: computed(() => mayRevert(edits.value.undone.at(-1))),
      undo: () => revert(edits.peek().done.at(-1), "undo"),
      redo: () => revert(edits.peek().undone.at(-1), "redo"),
    },
    doc,
    entry: { collection: doc, key, place },
  };
}

/** The steps that Undo would revert in an entry, and those that Redo would. */
function editsOf(steps: Step[], key: string): { done: Step[]; undone: Step[] } {
  const done: Step[] = [];
  const undone: Step[] = [];
  for (const step of steps.filter((step) => step.entry?.key === key)) {
    const by = step.entry!.by;
    if (by === "edit") undone.length = 0;
    else (by === "undo" ? done : undone).pop();
    (by === "undo" ? undone : done).push(step);
  }
  return { done, undone };
}

/** The one entry that a patch changes, as it leaves it. */
function entryIn(patch: Patch): Entry | undefined {
  const piece = patch.entries?.pieces?.find((piece) => "item" in piece);
  return piece?.item as Entry | undefined;
}
