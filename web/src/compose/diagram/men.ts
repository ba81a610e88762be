// The men that can be put on the board, and the one that is chosen.

import { batch, computed, effect, signal } from "@preact/signals";
import { askInEffect } from "../../query";
import { problem } from "../../work/session";
import { lastReading, text } from "../state";
import { edit, showDiagram, type Man } from "./edit";

export interface Figure extends Man {
  name: string;
  figure: string;
}

declare module "../../api" {
  interface Routes {
    men: [Typed & { fairy: string; attributes: string[] }, Figure[][]];
    fairies: [Typed, Figure[]];
  }
}

export const eraser: Man = { side: "white", letters: "" };
/** The man that a click puts on the board. */
export const chosen = signal<Man | undefined>(undefined);
/** The letters of the fairy piece that was picked last. */
export const fairy = signal("");
/** These are given to each man that is put on the board. */
export const attributes = signal<string[]>([]);
export const rows = signal<Figure[][]>([]);
export const game = computed(() => lastReading.value?.game);

const fairies = computed(() => [...new Set([...(lastReading.value?.fairies ?? []), fairy.value])].sort().join(" "));
const documentId = computed(() => problem.value.id);

effect(() => {
  if (game.value === undefined) return;
  const request = { text: lastReading.peek()?.text ?? text.peek(), fairy: fairies.value, attributes: attributes.value };
  return askInEffect("men", request, offer);
});

// What was chosen for one problem would be a surprise in the next.
documentId.subscribe(() =>
  batch(() => {
    chosen.value = undefined;
    if (attributes.peek().length > 0) attributes.value = [];
  }),
);

function offer(men: Figure[][]): void {
  rows.value = men;
  const man = chosen.peek();
  if (man && man !== eraser && !find(man.side, man.letters)) chosen.value = undefined;
}

function find(side: string, letters: string | undefined): Figure | undefined {
  return rows
    .peek()
    .flat()
    .find((man) => man.side === side && man.letters.toUpperCase() === letters?.toUpperCase());
}

export function put({ side, letters }: Man, to: string): Promise<void> {
  return edit({ to, man: { side, letters, attributes: game.peek() ? [] : attributes.peek() } });
}

export function isChosen(man: Man): boolean {
  return chosen.value?.side === man.side && chosen.value.letters === man.letters;
}

/** Whoever chooses a man means to edit, and not to play moves. */
export function toggle(man: Man): void {
  showDiagram();
  chosen.value = isChosen(man) ? undefined : man;
}

/** A capital is White's and a small letter Black's, and with Alt it is neutral. F is the fairy piece. */
export function manOfKey(event: KeyboardEvent): Man | undefined {
  const letter = (event.altKey ? event.code.replace("Key", "") : event.key).toUpperCase();
  const side = event.altKey ? "neutral" : event.key === letter ? "white" : "black";
  // In chess N is the knight, even beside a nightrider.
  const meant = game.peek() ? letter : ({ N: "S", F: fairy.peek() }[letter] ?? letter);
  return find(side, meant) ?? (letter === "S" ? find(side, "N") : undefined);
}
