// The record of what a tab has open. Each tab has its own, and a new tab takes that of the last one in use.

import type { Kind } from "./content";
import { recall, remember } from "./setting";

export interface Place {
  /** The first of these that is stored is the document. */
  keys: string[];
  /** The content of an untouched sample, which is not stored as a document. */
  sample?: object;
  /** With this key of an entry, the document of the problem is a collection. */
  entry?: string;
}

export type Opened = Partial<Record<Kind, Place>>;

export function recallOpened(storage: Storage): Opened | undefined {
  return recall<Opened>(storage, "kelpie.2.opened");
}

export function rememberOpened(storage: Storage, opened: Opened): void {
  remember(storage, "kelpie.2.opened", opened);
}
