// What kelpie makes of the entries that are in sight.

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { connection } from "../api";
import { askInEffect } from "../query";
import type { Entry } from "../work/content";
import { fingerprintOf } from "./fingerprint";
import type { Card } from "./routes";

const mostKept = 240;
const cards = signal<ReadonlyMap<string, Card>>(new Map());

export function cardOf(entry: Entry): Card | undefined {
  return cards.value.get(fingerprintOf(entry));
}

/** Asks for the cards that are missing. */
export function useCards(entries: Entry[]): void {
  const missing = entries.filter((entry) => !cardOf(entry));
  useEffect(() => {
    if (missing.length === 0) return;
    return askInEffect("cards", { texts: missing.map(({ text }) => text) }, ({ items }) => keep(missing, items));
  }, [missing.map(fingerprintOf).join(), connection.value]);
}

function keep(entries: Entry[], items: Card[]): void {
  const answers = entries.map((entry, i) => [fingerprintOf(entry), items[i]!] as const);
  cards.value = new Map([...cards.peek(), ...answers].slice(-mostKept));
}
