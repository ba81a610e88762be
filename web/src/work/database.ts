// The stored form of documents, in IndexedDB. A document is its start and its steps, so a change writes one step.
// The number in the database's name is the version of this form, of which test/testdata has a sample.

import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from "idb";
import type { Collection, Contents, Game, Kind, Problem } from "./content";
import { revisionOf, type Log, type State, type Step } from "./document";

/** What a list shows of a document. */
export interface Head {
  key: string;
  kind: Kind;
  revision: string;
  done: number;
  /** The time of the last change, in milliseconds since 1970. */
  changed: number;
  /** It was made when two tabs changed one document. */
  isCopy: boolean;
  /** The text of a problem, or the name of a collection or game. */
  title: string;
  /** The number of entries or moves. */
  size: number;
}

interface Schema extends DBSchema {
  heads: { key: string; value: Head };
  starts: { key: string; value: object };
  steps: { key: [string, number]; value: Step };
  /** The names of the migrations that have been made. */
  migrations: { key: string; value: true };
}

const stores = ["heads", "starts", "steps", "migrations"] as const;
type Writing = IDBPTransaction<Schema, typeof stores, "readwrite">;

let opened: IDBPDatabase<Schema> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= await openDB<Schema>("kelpie.2.work", 1, {
    upgrade: (db) => stores.forEach((store) => db.createObjectStore(store)),
    terminated: () => (opened = undefined),
  });
  return opened;
}

/** Does all of the work or none, and ends when that is stored. */
async function transact<T>(work: (writing: Writing) => Promise<T>): Promise<T> {
  const writing = (await database()).transaction(stores, "readwrite");
  const working = work(writing).catch((error: unknown) => {
    if (!writing.error) writing.abort();
    throw error;
  });
  const [result] = await Promise.all([working, writing.done]);
  return result;
}

const stepsFrom = (key: string, first: number) => IDBKeyRange.bound([key, first], [key, Infinity]);

const summaries = {
  problem: ({ text }: Problem) => ({ title: text, size: 0 }),
  collection: ({ name, entries }: Collection) => ({ title: name, size: entries.length }),
  game: ({ name, game, moves }: Game) => ({ title: name ?? game, size: moves.length }),
};

export function headOf<K extends Kind>(key: string, kind: K, state: State<Contents[K]>, isCopy = false): Head {
  const summary = summaries[kind](state.content as Problem & Collection & Game);
  return { key, kind, revision: revisionOf(state), done: state.done, changed: Date.now(), isCopy, ...summary };
}

export async function storedHeads(): Promise<Head[]> {
  return (await database()).getAll("heads");
}

export async function storedHead(key: string): Promise<Head | undefined> {
  return (await database()).get("heads", key);
}

export async function storedStart(key: string): Promise<object | undefined> {
  return (await database()).get("starts", key);
}

/** Reads the history of a document, unless it has the revision that the caller knows. */
export async function storedSteps(key: string, known?: string): Promise<{ head: Head; steps: Step[] } | undefined> {
  const reading = (await database()).transaction(["heads", "steps"]);
  const head = await reading.objectStore("heads").get(key);
  if (!head || head.revision === known) return undefined;
  return { head, steps: await reading.objectStore("steps").getAll(stepsFrom(key, 0)) };
}

/**
 * Stores a document if the stored one has one of the expected revisions, and says whether it has.
 * The steps before firstNew are taken to be stored already.
 */
export function store(head: Head, log: Log<object>, expected: string[], firstNew = 0): Promise<boolean> {
  return transact(async (writing) => {
    const stored = await writing.objectStore("heads").get(head.key);
    if (stored?.revision === head.revision) return true;
    if (stored && !expected.includes(stored.revision)) return false;
    await put(writing, head, log, stored && firstNew);
    return true;
  });
}

/** Without firstNew it writes the whole document. */
async function put(writing: Writing, head: Head, log: Log<object>, firstNew?: number): Promise<void> {
  const steps = writing.objectStore("steps");
  const from = firstNew ?? 0;
  await Promise.all([
    firstNew === undefined && writing.objectStore("starts").put(log.start, head.key),
    steps.delete(stepsFrom(head.key, from)),
    ...log.steps.slice(from).map((step, i) => steps.put(step, [head.key, from + i])),
    writing.objectStore("heads").put(head, head.key),
  ]);
}

export async function erase(key: string): Promise<void> {
  await transact((writing) =>
    Promise.all([
      writing.objectStore("heads").delete(key),
      writing.objectStore("starts").delete(key),
      writing.objectStore("steps").delete(stepsFrom(key, 0)),
    ]),
  );
}

export async function isMigrated(name: string): Promise<boolean> {
  return (await (await database()).get("migrations", name)) ?? false;
}

/** Stores what a migration has found, unless another tab has been quicker. */
export function storeMigrated(name: string, documents: { head: Head; log: Log<object> }[]): Promise<void> {
  return transact(async (writing) => {
    if (await writing.objectStore("migrations").get(name)) return;
    for (const { head, log } of documents) await put(writing, head, log);
    await writing.objectStore("migrations").put(true, name);
  });
}
