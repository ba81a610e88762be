// What the forms offer. It all comes from kelpie's own tables.

import { effect, signal } from "@preact/signals";
import { askInEffect } from "../../query";
import { itemsOf, type Item } from "../controls";

/** A condition or a variant. Variants of one group exclude each other. */
export interface Word {
  name: string;
  printed: string;
  takes?: "squares" | "pieces" | "numbers" | "unit" | "array" | "words";
  required?: boolean;
  group?: string;
}

export interface Offer extends Word {
  spellings: string[];
  summary: string;
  paragraphs: string[];
  variants: Word[];
  /** The forms for White alone and for Black alone. */
  oneSided?: Word[];
}

/** A condition or variant as a problem has it. */
export interface Choice {
  name: string;
  arguments?: string;
  variants?: Choice[];
}

export interface KindOfPlay extends Item {
  hasAim: boolean;
  hasMoves: boolean;
  halves: boolean;
  hasIntro: boolean;
  hasBack: boolean;
}

export interface Lists {
  plays: KindOfPlay[];
  aims: (Item & { hasSquare: boolean })[];
  options: (Item & { example?: string })[];
  conditions: Offer[];
  pieces: Item[];
}

declare module "../../api" {
  interface Routes {
    lists: [object, Lists];
    conditions: [{ words: string } | { chosen: Choice[] }, { words: string; chosen: Choice[] }];
  }
}

let forget: (() => void) | undefined;

/** They are asked for when a form first shows them. */
export const lists = signal<Lists>(
  { plays: [], aims: [], options: [], conditions: [], pieces: [] },
  { watched: () => void (forget = effect(load)), unwatched: () => forget?.() },
);

function load(): (() => void) | undefined {
  if (lists.peek().plays.length > 0) return undefined;
  return askInEffect("lists", {}, (answer) => (lists.value = answer));
}

export const sides = itemsOf(["White", "Black", "Neutral"]);

export const formsOf = (offer: Offer): Word[] => [offer, ...(offer.oneSided ?? [])];

/** Finds a condition by its name, or by that of a one-sided form. */
export const offerOf = (name: string): Offer | undefined =>
  lists.value.conditions.find((offer) => formsOf(offer).some((form) => form.name === name));

export function captionOf(choice: Choice): string {
  const offer = offerOf(choice.name);
  const known = offer ? [...formsOf(offer), ...offer.variants] : [];
  return [choice, ...(choice.variants ?? [])]
    .flatMap((part) => [known.find(({ name }) => name === part.name)?.printed ?? part.name, part.arguments])
    .filter(Boolean)
    .join(" ");
}
