// The results of tests. Each belongs to a text in a collection, so an edited entry is untested, and Undo brings the
// result back with the text.

import { signal, type Signal } from "@preact/signals";
import { openDB, type DBSchema } from "idb";
import type { Passage } from "../ui/marked";
import type { Problem } from "../work/content";
import { fingerprintOf } from "./fingerprint";

/** The result of one twin. */
export interface Test {
  twin?: string;
  verdict: string;
  detail?: string;
  notes?: string[];
  record: string;
  found: number;
  intended: number;
  /** The written solution, if a place in it is wrong. The first twin has it for all. */
  marked?: Passage[];
}

/** The tests of each twin, by the fingerprint of the text. */
export type Results = ReadonlyMap<string, Test[]>;

interface Stored {
  collection: string;
  fingerprint: string;
  tests: Test[];
}

interface Schema extends DBSchema {
  results: { key: [string, string]; value: Stored };
}

async function open() {
  return openDB<Schema>("kelpie.1.results", 1, {
    upgrade: (db) => db.createObjectStore("results", { keyPath: ["collection", "fingerprint"] }),
  });
}

/** If the browser refuses storage, results last as long as the page. */
const database = open().catch(() => undefined);
const otherTabs = new BroadcastChannel("kelpie.1.results");
const loaded = new Map<string, Signal<Results>>();

function show(collection: string, stored: Stored[]): void {
  const results = loaded.get(collection);
  if (results) results.value = new Map([...results.peek(), ...stored.map((s) => [s.fingerprint, s.tests] as const)]);
}

otherTabs.onmessage = ({ data }: MessageEvent<Stored[]>) => show(data[0]!.collection, data);

function rangeOf(collection: string): IDBKeyRange {
  return IDBKeyRange.bound([collection], [collection, []]);
}

async function storedFor(collection: string): Promise<Stored[]> {
  return (await (await database)?.getAll("results", rangeOf(collection))) ?? [];
}

export async function copyResults(from: string, collection: string): Promise<void> {
  await keep((await storedFor(from)).map((stored) => ({ ...stored, collection })));
}

/** The keys of the collections that this tab has deleted. */
export const dropped = signal<ReadonlySet<string>>(new Set());

export async function dropResults(collection: string): Promise<void> {
  dropped.value = new Set(dropped.peek()).add(collection);
  await (await database)?.delete("results", rangeOf(collection));
}

export function resultsOf(collection: string): Signal<Results> {
  if (!loaded.has(collection)) {
    loaded.set(collection, signal(new Map()));
    void storedFor(collection).then((stored) => show(collection, stored));
  }
  return loaded.get(collection)!;
}

/** Stores results under the key of a collection. They are shown once they are safe. */
export function keepResults(collection: string, results: { text: string; tests: Test[] }[]): Promise<void> {
  return keep(results.map((result) => ({ collection, fingerprint: fingerprintOf(result), tests: result.tests })));
}

async function keep(stored: Stored[]): Promise<void> {
  if (stored.length === 0) return;
  const transaction = (await database)?.transaction("results", "readwrite");
  if (transaction) await Promise.all([...stored.map((one) => transaction.store.put(one)), transaction.done]);
  show(stored[0]!.collection, stored);
  otherTabs.postMessage(stored);
}

export function testsOf(entry: Problem, results: Results): Test[] {
  return (results.size > 0 && results.get(fingerprintOf(entry))) || [];
}
