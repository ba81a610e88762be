// A page that is closed or reloaded cannot wait for IndexedDB. It leaves what is not yet stored in localStorage,
// which is written at once, and the next page stores that.

import { copyResults } from "../collection/results";
import { store, storedStart, storedSteps, type Head } from "./database";
import type { Step } from "./document";
import { recall, remember } from "./setting";
import { thisTab } from "./tabs";

export interface Unstored {
  head: Head;
  /** It is left out if it is too large. */
  start?: object;
  steps: Step[];
  /** The stored revisions that it may replace. */
  expected: string[];
  /** The key for a copy, if the stored document has another revision. */
  spareKey: string;
}

const prefix = "kelpie.2.unstored.";
const nameOf = (spareKey: string) => `${prefix}${thisTab}.${spareKey}`;

/** Says whether the change is safe. */
export function leave(unstored: Unstored, isStartStored: boolean): boolean {
  const name = nameOf(unstored.spareKey);
  if (remember(localStorage, name, unstored)) return true;
  return isStartStored && remember(localStorage, name, { ...unstored, start: undefined });
}

/** The page has stayed after all, and has stored the change itself. */
export function takeBack(spareKey: string): void {
  localStorage.removeItem(nameOf(spareKey));
}

/** Stores what earlier pages have left, and says whether any of it has become a copy. */
export async function rescue(): Promise<boolean> {
  let hasCopied = false;
  for (const name of Object.keys(localStorage).filter((name) => name.startsWith(prefix))) {
    const unstored = recall<Unstored>(localStorage, name);
    if (unstored && (await storeOrCopy(unstored)) === "copied") hasCopied = true;
    localStorage.removeItem(name);
  }
  return hasCopied;
}

async function storeOrCopy({ head, start, steps, expected, spareKey }: Unstored): Promise<"copied" | undefined> {
  start ??= await storedStart(head.key);
  if (!start) return; // the user has deleted the document since
  const log = { start, steps, done: head.done };
  if (await store(head, log, expected)) return;
  const stored = await storedSteps(head.key);
  const last = steps.length - 1;
  if (stored?.steps[last]?.id === steps[last]?.id) return; // another tab has gone on from these very steps
  await store({ ...head, key: spareKey, isCopy: true }, log, []);
  if (head.kind === "collection") await copyResults(head.key, spareKey);
  return "copied";
}
