// Keeps one document stored, and in step with other tabs.
//
// All tabs work on a collection together, and each sees the others' changes at once. A problem or a game belongs to
// the first tab that has opened it, and another tab that changes it goes on in a copy. So does a tab whose change
// comes too late for the stored revision. Thus no tab ever overwrites the work of another.

import { batch, signal } from "@preact/signals";
import { copyResults } from "../collection/results";
import { notify } from "../ui/notice";
import type { Contents, Kind } from "./content";
import { erase, headOf, store, storedHead, storedSteps, type Head } from "./database";
import { replay, revisionOf, type Doc, type State } from "./document";
import { leave, takeBack } from "./rescue";
import { announce, lookAtOtherTabs, newId, tryLock, type Release } from "./tabs";

/** Carries the key of each collection that has changed, and of each document that has been deleted. */
export const changes = new BroadcastChannel("kelpie.2.changes");

let persistence: Promise<unknown> | undefined;

export class Keeper<K extends Kind = Kind> {
  /** The key for a copy. It is chosen beforehand, so that a reloaded tab finds a copy that was made meanwhile. */
  readonly spareKey = signal(newId());
  /** The browser has refused the last try to store the document. */
  readonly isRefused = signal(false);
  private stored?: State<Contents[K]>;
  private storing?: State<Contents[K]>;
  private isCopy: boolean;
  private changed: number;
  private isOpen = false;
  private isErased = false;
  /** Another tab has deleted the document. The next change here stores it again. */
  private isGone = false;
  private ownership?: Release;
  private presence?: Release;
  private queue = Promise.resolve();

  /** A document that is a sample, such as an example or an empty board, is stored only once it is changed. */
  constructor(
    readonly kind: K,
    readonly doc: Doc<Contents[K]>,
    private readonly origin: Head | "new" | "sample",
  ) {
    const head = typeof origin === "object" ? origin : undefined;
    this.stored = head && doc.state.peek();
    this.isCopy = head?.isCopy ?? false;
    this.changed = head?.changed ?? Date.now();
    doc.state.subscribe(() => {
      if (!this.isUnstored) return;
      this.changed = Date.now();
      void this.enqueue(() => this.save());
    });
  }

  get isUntouchedSample(): boolean {
    return this.origin === "sample" && !this.stored && this.doc.state.peek().steps.length === 0;
  }

  get isUnstored(): boolean {
    return !this.isErased && !this.isUntouchedSample && this.doc.state.peek() !== this.stored;
  }

  get head(): Head {
    return { ...headOf(this.doc.key.peek(), this.kind, this.doc.state.peek(), this.isCopy), changed: this.changed };
  }

  setOpen(isOpen: boolean): void {
    if (isOpen === this.isOpen) return;
    this.isOpen = isOpen;
    void this.enqueue(() => (this.isOpen ? this.lock() : this.unlock()));
  }

  /** Stores what the browser has refused before, and takes over what other tabs have stored. */
  catchUp(): Promise<void> {
    return this.enqueue(async () => {
      await this.save();
      const known = this.stored;
      const newer = known && (await storedSteps(this.doc.key.peek(), revisionOf(known)));
      await lookAtOtherTabs();
      if (known && !newer) await this.noticeDeletion();
      if (!this.isUnstored) this.isRefused.value = false;
      if (!newer || this.isUnstored) return;
      this.stored = replay({ start: known.start, steps: newer.steps, done: newer.head.done });
      this.doc.state.value = this.stored;
    });
  }

  private async noticeDeletion(): Promise<void> {
    const wasGone = this.isGone;
    this.isGone = !(await storedHead(this.doc.key.peek()));
    if (!this.isGone || wasGone || !this.isOpen) return;
    notify(`Another tab has deleted the ${this.kind} that is open here. It is kept only if you change it.`);
  }

  async erase(): Promise<void> {
    this.isErased = true;
    await this.enqueue(() => erase(this.doc.key.peek()));
  }

  /** Leaves a change that is not yet stored for the next page, and says whether that is safe. */
  leave(): boolean {
    if (!this.isUnstored) return true;
    const { start, steps } = this.doc.state.peek();
    const expected = this.mayWrite ? [this.stored, this.storing].flatMap((s) => (s ? [revisionOf(s)] : [])) : [];
    const unstored = { head: this.head, start, steps, expected, spareKey: this.spareKey.peek() };
    return leave(unstored, Boolean(this.stored) && !this.isGone) && !this.isRefused.peek();
  }

  private get mayWrite(): boolean {
    return this.kind === "collection" || this.ownership !== undefined;
  }

  private enqueue(work: () => Promise<void> | void): Promise<void> {
    this.queue = this.queue.then(work).catch(() => void (this.isRefused.value = true));
    return this.queue;
  }

  private async lock(): Promise<void> {
    const key = this.doc.key.peek();
    if (!this.mayWrite) this.ownership = await tryLock(`owns ${key}`);
    this.presence ??= await announce(key);
  }

  private unlock(): void {
    this.ownership?.();
    this.presence?.();
    this.ownership = this.presence = undefined;
  }

  private async save(): Promise<void> {
    if (!this.isUnstored) return;
    await this.lock();
    while (!(this.mayWrite && (await this.write()))) await this.becomeCopy();
    if (!this.isOpen) this.unlock();
    if (!this.isUnstored) takeBack(this.spareKey.peek());
    if (this.kind === "collection") changes.postMessage(this.doc.key.peek());
    this.isGone = false;
    this.isRefused.value = false;
    persistence ??= navigator.storage?.persist();
  }

  private async write(): Promise<boolean> {
    const [state, stored] = [this.doc.state.peek(), this.stored];
    const firstNew = state.steps.findIndex((step, i) => step !== stored?.steps[i]);
    this.storing = state;
    const expected = stored ? [revisionOf(stored)] : [];
    const isStored = await store(this.head, state, expected, firstNew < 0 ? state.steps.length : firstNew);
    if (isStored) this.stored = state;
    return isStored;
  }

  private async becomeCopy(): Promise<void> {
    this.unlock();
    takeBack(this.spareKey.peek());
    this.stored = this.storing = undefined;
    this.isCopy = true;
    if (this.kind === "collection") void copyResults(this.doc.key.peek(), this.spareKey.peek());
    batch(() => {
      this.doc.key.value = this.spareKey.peek();
      this.spareKey.value = newId();
    });
    notify(`Another tab is working on this ${this.kind}, so your change has made a copy of it. Both are kept.`);
    await this.lock();
  }
}
