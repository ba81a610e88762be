// The text is the problem: the board and the forms show it, and each change there rewrites it.

import { computed, effect, signal } from "@preact/signals";
import { ask } from "../api";
import type { BoardHandlers } from "../ui/board";
import { messageOf, notify } from "../ui/notice";
import { problem } from "../work/session";

export interface Reading {
  text: string;
  credits: string;
  question: string;
  intention: string;
  board: string;
  count: string;
  game: string;
  caption: string[];
  notes: string[];
  more: boolean;
  fault?: { line: number; word: string; cause: string };
}

declare module "../api" {
  interface Routes {
    read: [Typed, Reading];
  }
}

export const text = computed(() => problem.value.text.value);
export const turned = signal(false);
/** What kelpie has last made of the text. It lags behind while the user types. */
export const reading = signal<Reading | undefined>(undefined);

/** What the tools work on. It stays the same while only spaces, credits and remarks change. */
export const question = computed(() => reading.value?.question);

/** A position that the board shows in place of the diagram, as while the user steps through a solution. */
export interface Shown {
  board: string;
  count: string;
  caption: string;
  /** With these the board takes moves, and does not edit the diagram. */
  handlers?: BoardHandlers;
  held?: string;
  targets?: string[];
}

export const shown = signal<Shown | undefined>(undefined);

effect(() => {
  const superseded = new AbortController();
  ask("read", { text: text.value, turned: turned.value }, superseded.signal).then(
    (answer) => (reading.value = answer),
    (error: unknown) => superseded.signal.aborted || notify(messageOf(error)),
  );
  return () => superseded.abort();
});

let rewrites = Promise.resolve();

/** Lets kelpie rewrite the text. Rewrites wait for one another, and one that typing overtakes is made again. */
export function rewrite(request: (text: string) => Promise<{ text: string }>, group?: string): Promise<void> {
  const open = problem.peek();
  const apply = async (): Promise<void> => {
    const before = open.text.peek();
    const answer = await request(before);
    if (open.text.peek() !== before) return apply();
    open.setText(answer.text, group);
  };
  rewrites = rewrites.then(apply).catch((error: unknown) => notify(messageOf(error)));
  return rewrites;
}
