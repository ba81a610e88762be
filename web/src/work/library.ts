// All documents: those that are stored, and those that this tab has in memory.

import { computed, signal } from "@preact/signals";
import { notify } from "../ui/notice";
import type { Contents, Kind } from "./content";
import { erase, storedHeads, storedStart, storedSteps, type Head } from "./database";
import { Doc } from "./document";
import { changes, Keeper } from "./keeper";
import { migrate } from "./migration";
import { rescue } from "./rescue";
import { lookAtOtherTabs } from "./tabs";

const keepers = signal<Keeper[]>([]);
const isUnreadable = signal(false);

/** The browser has refused to store some of the work. */
export const isRefused = computed(() => isUnreadable.value || keepers.value.some((keeper) => keeper.isRefused.value));

export function keeperOf(doc: object): Keeper | undefined {
  return keepers.peek().find((keeper) => keeper.doc === doc);
}

function keeperAt(key: string): Keeper | undefined {
  return keepers.peek().find((keeper) => keeper.doc.key.peek() === key);
}

function keep<K extends Kind>(kind: K, doc: Doc<Contents[K]>, origin: Head | "new" | "sample"): Doc<Contents[K]> {
  keepers.value = [...keepers.peek(), new Keeper(kind, doc, origin) as unknown as Keeper];
  return doc;
}

export function create<K extends Kind>(kind: K, content: Contents[K], origin: "new" | "sample"): Doc<Contents[K]> {
  return keep(kind, Doc.of(content), origin);
}

/** The page goes on without storage, and says so. */
function refused(): undefined {
  isUnreadable.value = true;
}

export async function load<K extends Kind>(kind: K, key: string): Promise<Doc<Contents[K]> | undefined> {
  await keeperAt(key)?.catchUp();
  if (!keeperAt(key)) await read(kind, key).catch(refused);
  return keeperAt(key)?.doc as Doc<Contents[K]> | undefined;
}

async function read<K extends Kind>(kind: K, key: string): Promise<void> {
  const [start, stored] = await Promise.all([storedStart(key), storedSteps(key), lookAtOtherTabs()]);
  if (!start || stored?.head.kind !== kind || keeperAt(key)) return;
  keep(kind, new Doc({ start: start as Contents[K], steps: stored.steps, done: stored.head.done }, key), stored.head);
}

/** The documents of a kind, the last changed first. */
export async function list(kind: Kind): Promise<Head[]> {
  const unstored = keepers
    .peek()
    .filter((keeper) => keeper.isUnstored)
    .map((keeper) => keeper.head);
  const stored = (await storedHeads().catch(refused)) ?? [];
  const heads = new Map([...stored, ...unstored].map((head) => [head.key, head]));
  return [...heads.values()].filter((head) => head.kind === kind).sort((a, b) => b.changed - a.changed);
}

export async function discard(key: string): Promise<void> {
  const keeper = keeperAt(key);
  keeper?.setOpen(false);
  keepers.value = keepers.peek().filter((other) => other !== keeper);
  await (keeper ? keeper.erase() : erase(key));
  changes.postMessage(key);
}

/** Tells the keepers which documents this tab shows. */
export function setOpen(docs: (object | undefined)[]): void {
  for (const keeper of keepers.peek()) keeper.setOpen(docs.includes(keeper.doc));
}

/** Says whether all work is safe. */
function leaveAll(): boolean {
  return keepers
    .peek()
    .map((keeper) => keeper.leave())
    .every(Boolean);
}

changes.onmessage = ({ data: key }: MessageEvent<string>) => keeperAt(key)?.catchUp();
addEventListener("focus", () => keepers.peek().forEach((keeper) => void keeper.catchUp()));
addEventListener("beforeunload", (event) => leaveAll() || event.preventDefault());
addEventListener("pagehide", leaveAll);

await migrate().catch(refused);
if (await rescue().catch(refused))
  notify("Two tabs changed the same work at once. Both versions are kept, one as a copy.");
