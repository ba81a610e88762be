// The changes to a collection. Each is one step of its history.

import type { Collection, Entry } from "../work/content";
import type { Doc } from "../work/document";
import { newId } from "../work/tabs";

type Keys = ReadonlySet<string>;

function newEntry(text: string): Entry {
  return { key: newId(), text };
}

/** It works on the plain list, as a draft of thousands of entries is slow. */
function rearrange(doc: Doc<Collection>, change: (entries: Entry[]) => Entry[]): void {
  const entries = change(doc.content.peek().entries);
  doc.change((draft) => (draft.entries = entries));
}

export function append(doc: Doc<Collection>, texts: string[]): void {
  rearrange(doc, (entries) => [...entries, ...texts.map(newEntry)]);
}

export function remove(doc: Doc<Collection>, keys: Keys): void {
  rearrange(doc, (entries) => entries.filter(({ key }) => !keys.has(key)));
}

export function duplicate(doc: Doc<Collection>, keys: Keys): void {
  rearrange(doc, (entries) =>
    entries.flatMap((entry) => (keys.has(entry.key) ? [entry, { ...entry, key: newId() }] : [entry])),
  );
}

/** The first of the entries gets the number, or the nearest that there is, and the others follow it. */
export function move(doc: Doc<Collection>, keys: Keys, number: number): void {
  rearrange(doc, (entries) => {
    const others = entries.filter(({ key }) => !keys.has(key));
    const place = Math.max(0, number - 1);
    return [...others.slice(0, place), ...entries.filter(({ key }) => keys.has(key)), ...others.slice(place)];
  });
}

/** Puts one text or several in the place of an entry, unless that has been edited meanwhile. */
export function replace(doc: Doc<Collection>, old: Entry, [text, ...more]: string[]): void {
  const isOld = (entry: Entry) => entry.key === old.key && entry.text === old.text;
  rearrange(doc, (entries) =>
    entries.flatMap((entry) => (isOld(entry) ? [{ key: entry.key, text: text! }, ...more.map(newEntry)] : [entry])),
  );
}

export function untitled(): Collection {
  return { name: "My collection", entries: [] };
}
