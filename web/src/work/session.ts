// What this tab has open. Opening a document never destroys another.

import { computed, signal, type ReadonlySignal } from "@preact/signals";
import type { Collection, Game } from "./content";
import { Doc, type History } from "./document";

export type View = "Compose" | "Collection" | "Play";

/** The problem in the view Compose: a document of its own, or an entry of a collection, which is edited in place. */
export interface OpenProblem {
  id: string;
  text: ReadonlySignal<string>;
  setText(text: string, group?: string): void;
  history: History;
}

const welcome =
  "Author Paul Morphy\nOrigin New York Clipper 1856\nPieces White Kc8 Ra1 Pb6\n       Black Ka8 Bb8 Pa7b7\nStipulation #2\nOption Variation Try\n";

function problemOf(text: string): OpenProblem {
  const doc = new Doc({ text });
  return {
    id: doc.id,
    text: computed(() => doc.content.value.text),
    setText: (text, group) => doc.change((draft) => (draft.text = text), group),
    history: doc,
  };
}

export const view = signal<View>("Compose");
export const problem = signal(problemOf(welcome));
export const collection = signal<Doc<Collection> | undefined>(undefined);
export const game = signal<Doc<Game> | undefined>(undefined);

export function newProblem(text: string): void {
  problem.value = problemOf(text);
  view.value = "Compose";
}

export function openEntry(doc: Doc<Collection>, key: string): void {
  const entryIn = (content: Collection) => content.entries.find((entry) => entry.key === key);
  problem.value = {
    id: key,
    text: computed(() => entryIn(doc.content.value)?.text ?? ""),
    setText: (text, group) => doc.change((draft) => (entryIn(draft)!.text = text), group),
    history: doc,
  };
  view.value = "Compose";
}

export function newCollection(content: Collection): Doc<Collection> {
  collection.value = new Doc(content);
  return collection.value;
}

export function newGame(content: Game): Doc<Game> {
  game.value = new Doc(content);
  return game.value;
}

/** Takes the problem from a link. The address then drops it, so that a reload does not open it again. */
function followLink(): void {
  const text = new URLSearchParams(location.hash.slice(1)).get("problem");
  if (text === null) return;
  history.replaceState(null, "", location.pathname);
  newProblem(text);
}

addEventListener("hashchange", followLink);
followLink();
