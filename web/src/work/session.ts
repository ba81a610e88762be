// What this tab has open. Opening a document never destroys another.

import { batch, effect, signal, untracked } from "@preact/signals";
import { dropResults } from "../collection/results";
import { notify } from "../ui/notice";
import type { Collection, Contents, Game, Kind, Played } from "./content";
import type { Doc } from "./document";
import { emptyBoard, welcome } from "./examples";
import { create, discard, keeperOf, list, load, setOpen } from "./library";
import { recallOpened, rememberOpened, type Opened, type Place } from "./opened";
import { entryProblem, ownProblem, type OpenProblem } from "./problem";
import { setting } from "./setting";

export type { OpenProblem };
export type View = "Compose" | "Collection" | "Play";

const before = recallOpened(sessionStorage) ?? recallOpened(localStorage) ?? {};

export const view = setting<View>("shownView", "Compose", sessionStorage);
export const collection = signal(await reopen("collection", before.collection));
export const game = signal(await reopen("game", before.game));
export const problem = signal(await reopenProblem(before.problem));

/** Opens a text as a new one of the user's problems. */
export function newProblem(text: string, played?: Played): void {
  compose(ownProblem(create("problem", played ? { text, played } : { text }, "new")));
}

/** Opens a text that can be had again, such as an example. It becomes one of the user's problems once it is changed. */
export function openSample(text: string): void {
  compose(sampleProblem(text));
}

export function openEntry(doc: Doc<Collection>, key: string): void {
  compose(entryProblem(doc, key));
}

export function newCollection(content: Collection): Doc<Collection> {
  collection.value = create("collection", content, "new");
  return collection.value;
}

export function newGame(content: Game): Doc<Game> {
  game.value = create("game", content, content.moves.length > 0 ? "new" : "sample");
  return game.value;
}

export async function openDocument(kind: Kind, key: string): Promise<void> {
  const found = async <K extends Kind>(kind: K) => (await load(kind, key)) ?? gone(kind);
  if (kind === "problem") compose(ownProblem(await found(kind)));
  else if (kind === "collection") collection.value = await found(kind);
  else game.value = await found(kind);
}

function gone(kind: Kind): never {
  throw new Error(`That ${kind} has been deleted in another tab.`);
}

export async function deleteDocument(key: string): Promise<void> {
  const open = problem.peek();
  batch(() => {
    if (open.doc.key.peek() === key && open.entry) keepOnBoard(open);
    else if (open.doc.key.peek() === key) problem.value = sampleProblem(emptyBoard);
    for (const held of [collection, game]) if (held.peek()?.key.peek() === key) held.value = undefined;
  });
  await discard(key);
  await dropResults(key);
}

function compose(open: OpenProblem): void {
  batch(() => {
    problem.value = open;
    view.value = "Compose";
  });
}

function sampleProblem(text: string): OpenProblem {
  return ownProblem(create("problem", { text }, "sample"));
}

/** Opens the document of a place, or else the last changed of its kind. */
async function reopen<K extends Kind>(kind: K, place: Place | undefined): Promise<Doc<Contents[K]> | undefined> {
  for (const key of place?.keys ?? []) {
    const doc = await load(kind, key);
    if (doc) return doc;
  }
  if (place?.sample) return create(kind, place.sample as Contents[K], "sample");
  const [latest] = await list(kind);
  return latest && load(kind, latest.key);
}

async function reopenProblem(place: Place | undefined): Promise<OpenProblem> {
  const key = place?.entry;
  const holder = key === undefined ? undefined : await reopen("collection", place);
  if (holder?.content.peek().entries.some((entry) => entry.key === key)) return entryProblem(holder, key!);
  const doc = await reopen("problem", holder ? undefined : place);
  return doc ? ownProblem(doc) : sampleProblem(welcome);
}

function placeOf(doc: OpenProblem["doc"] | Doc<Game> | undefined): Place | undefined {
  const keeper = doc && keeperOf(doc);
  if (!keeper) return undefined;
  const content = doc.content.value;
  return { keys: [keeper.spareKey.value, doc.key.value], sample: keeper.isUntouchedSample ? content : undefined };
}

effect(() => {
  const { doc, entry } = problem.value;
  const opened: Opened = {
    problem: { keys: [], ...placeOf(doc), entry: entry?.key },
    collection: placeOf(collection.value),
    game: placeOf(game.value),
  };
  rememberOpened(sessionStorage, opened);
  rememberOpened(localStorage, opened);
  setOpen([doc, collection.value, game.value]);
});

const continuations = new WeakMap<OpenProblem, OpenProblem>();

/** The problem that takes the late changes to one that was open. It is another if that was an entry and is removed. */
export function continuationOf(open: OpenProblem): OpenProblem {
  return continuations.get(open) ?? open;
}

/** An entry that leaves its collection stays on the board. It is stored unless the user has seen it go. */
function keepOnBoard(open: OpenProblem): void {
  const [text, played] = [open.text.peek(), open.played.peek()];
  const isSeen = view.peek() === "Collection";
  problem.value = ownProblem(create("problem", played ? { text, played } : { text }, isSeen ? "sample" : "new"));
  continuations.set(open, problem.peek());
  if (!isSeen) notify("Another tab has removed the entry that you were editing. It is now one of My problems.");
}

effect(() => {
  const open = problem.value;
  void open.text.value; // so that the problem knows the entry as it last was
  if (open.entry?.place.value === -1) untracked(() => keepOnBoard(open));
});

/** Takes the problem from a link. The address then drops it, so that a reload does not open it again. */
function followLink(): void {
  const text = new URLSearchParams(location.hash.slice(1)).get("problem");
  if (text === null) return;
  history.replaceState(null, "", location.pathname + location.search);
  openSample(text);
}

export function linkTo(text: string): string {
  return `${location.origin}${location.pathname}#problem=${encodeURIComponent(text)}`;
}

addEventListener("hashchange", followLink);
followLink();
