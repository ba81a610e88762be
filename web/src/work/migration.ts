// Takes over the work that the first released page has stored under names with "kelpie.1.", and leaves that in place.

import { openDB } from "idb";
import { keepResults, type Test } from "../collection/results";
import { capital } from "../wording";
import type { Collection, Contents, Game, Kind, Problem } from "./content";
import { headOf, isMigrated, storedHead, storeMigrated } from "./database";
import { Doc } from "./document";
import { recallOpened, rememberOpened, type Opened } from "./opened";
import { recall, remember } from "./setting";
import { newId } from "./tabs";

interface Shelf {
  name: string;
  entries: { text: string; tests?: Test[] }[];
}

const old = <T>(storage: Storage, name: string) => recall<T>(storage, `kelpie.1.${name}`);
const keys = { problem: "first-problem", collection: "first-collection", game: "first-game" };
const entryKey = (place: number) => `first-${place}`;

export async function migrate(): Promise<void> {
  if (!(await isMigrated("kelpie.1"))) await migrateShared();
  const text = old<string>(sessionStorage, "text");
  if (text !== undefined && !recallOpened(sessionStorage)) await migrateTab(text);
}

function documentOf<K extends Kind>(kind: K, doc: Doc<Contents[K]> | undefined) {
  return doc ? [{ head: headOf(doc.id, kind, doc.state.peek()), log: doc.state.peek() }] : [];
}

async function migrateShared(): Promise<void> {
  const documents = [
    ...documentOf("problem", oldProblem()),
    ...documentOf("collection", await oldCollection()),
    ...documentOf("game", oldGame()),
  ];
  if (documents.length > 0) await storeMigrated("kelpie.1", documents);
}

/** The history was a list of earlier texts. */
function oldProblem(): Doc<Problem> | undefined {
  const text = old<string>(localStorage, "text");
  if (text === undefined) return undefined;
  const texts = [...(old<string[]>(localStorage, "history") ?? []), text];
  const doc = Doc.of({ text: texts[0]! }, keys.problem);
  for (const text of texts) doc.change((draft) => (draft.text = text));
  return doc;
}

function oldGame(): Doc<Game> | undefined {
  const match = old<Pick<Game, "game" | "fen" | "options" | "moves">>(localStorage, "match");
  const opponent = old<Game["opponent"]>(localStorage, "kelpie") ?? "black";
  return match && Doc.of<Game>({ ...match, condition: "", pieces: [], opponent }, keys.game);
}

async function oldShelf(): Promise<Shelf | undefined> {
  const name = "kelpie.1.shelf";
  if (!(await indexedDB.databases()).some((database) => database.name === name)) return undefined;
  const database = await openDB(name);
  const shelf = (await database.get("shelf", "collection")) as Shelf | undefined;
  database.close();
  return shelf;
}

async function oldCollection(): Promise<Doc<Collection> | undefined> {
  const shelf = await oldShelf();
  if (!shelf?.entries.length) return undefined;
  const results = shelf.entries.flatMap(({ text, tests }) => (tests ? [{ text, tests }] : []));
  await keepResults(keys.collection, results);
  const entries = shelf.entries.map(({ text }, place) => ({ key: entryKey(place), text }));
  return Doc.of<Collection>({ name: shelf.name, entries }, keys.collection);
}

/** Each tab had a view and a text of its own. The text may have been taken from an entry, and changed since. */
async function migrateTab(text: string): Promise<void> {
  const place = old<number>(sessionStorage, "editing") ?? -1;
  const opened: Opened = { problem: { keys: [keys.problem] } };
  if (place >= 0 && (await oldShelf())?.entries[place]?.text === text) {
    opened.problem = { keys: [keys.collection], entry: entryKey(place) };
  } else if (text !== (await storedHead(keys.problem))?.title) {
    const doc = Doc.of({ text }, newId());
    await storeMigrated(`kelpie.1 ${text}`, documentOf("problem", doc));
    opened.problem = { keys: [doc.id], sample: { text } };
  }
  const view = old<string>(sessionStorage, "view") ?? "compose";
  remember(sessionStorage, "kelpie.1.shownView", capital(view));
  rememberOpened(sessionStorage, opened);
}
