// What the browser's tabs know of one another. They tell it by Web Locks, which end with the tab that holds them.

import { signal } from "@preact/signals";
import { recall, remember } from "./setting";

/** Unlike crypto.randomUUID, this also works on a host without HTTPS. */
export function newId(): string {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
}

export type Release = () => void;

/** Takes a lock unless another tab holds it. Without locks, as on a host without HTTPS, it always succeeds. */
export function tryLock(name: string): Promise<Release | undefined> {
  return new Promise<Release | undefined>((resolve, reject) => {
    const hold = (lock: Lock | null) => (lock ? new Promise<void>(resolve) : resolve(undefined));
    navigator.locks.request(`kelpie ${name}`, { ifAvailable: true }, hold).catch(reject);
  }).catch(() => () => {});
}

/** A tab keeps its id through a reload. A duplicated tab finds that id taken. */
async function identify(): Promise<string> {
  let id = recall<string>(sessionStorage, "kelpie.2.tab") ?? newId();
  while (!(await tryLock(`tab ${id}`))) id = newId();
  remember(sessionStorage, "kelpie.2.tab", id);
  return id;
}

export const thisTab = await identify();

const heldLocks = signal<ReadonlySet<string | undefined>>(new Set());

/** Lets other tabs see that this one has a document open. */
export function announce(key: string): Promise<Release | undefined> {
  return tryLock(`open ${key} ${thisTab}`);
}

export async function lookAtOtherTabs(): Promise<void> {
  const locks = await navigator.locks?.query().catch(() => undefined);
  heldLocks.value = new Set(locks?.held?.map((lock) => lock.name));
}

export function isOpenInOtherTab(key: string, tab: string): boolean {
  return tab !== thisTab && heldLocks.value.has(`kelpie open ${key} ${tab}`);
}

export async function isOpenInAnyOtherTab(key: string): Promise<boolean> {
  await lookAtOtherTabs();
  const start = `kelpie open ${key} `;
  return [...heldLocks.peek()].some((name) => name?.startsWith(start) && name !== start + thisTab);
}
