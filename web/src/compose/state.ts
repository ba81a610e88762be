// The text is the problem: the board and the forms show it, and each change there rewrites it.

import { computed, effect, signal } from "@preact/signals";
import { ask, connection, isReconnecting, type Typed } from "../api";
import { askInEffect } from "../query";
import type { BoardHandlers } from "../ui/board";
import { notifyError } from "../ui/notice";
import { continuationOf, problem } from "../work/session";
import { inTurn } from "../work/waiting";
import { takeUnanswered, unanswered, type Rewriting } from "./unanswered";

export interface Picture {
  board: string;
  count: string;
}

export interface Fault {
  line: number;
  word: string;
  cause: string;
  /** The board has no men yet, which is no mistake of the user. */
  empty?: boolean;
}

export interface Reading extends Picture {
  text: string;
  credits: string;
  question: string;
  intention: string;
  /** The start of a game from A to B. */
  positionA?: Picture;
  /** The letters of the fairy pieces that the problem has or defines. */
  fairies: string[];
  /** The fields of a collection that remarks hold. */
  fields: { name: string; value: string; firstLine: number; lastLine: number }[];
  game: string;
  /** The stipulation, and the other lines under the diagram. */
  printed: string[];
  notes: string[];
  more: boolean;
  fault?: Fault;
}

declare module "../api" {
  interface Routes {
    read: [Typed, Reading];
  }
}

export const text = computed(() => problem.value.text.value);
export const turned = signal(false);

/** What kelpie has made of a text of some document. */
interface Answer {
  id: string;
  text: string;
  turned: boolean;
  reading: Reading;
}

const latest = signal<Answer | undefined>(undefined);
const hasFailed = signal(false);

/** The last reading of any document. It only keeps the page from flickering, and no tool may work on it. */
export const lastReading = computed(() => latest.value?.reading);

/** The reading of exactly the text as it stands. */
export const exactReading = computed(() => (latest.value?.text === text.value ? reading.value : undefined));

/** What kelpie has made of the open problem. It lags behind typing only for as long as an answer is on its way. */
export const reading = computed(() => {
  const answer = latest.value;
  if (answer?.id !== problem.value.id) return undefined;
  const isStuck = answer.text !== text.value && (hasFailed.value || isReconnecting.value);
  return isStuck ? undefined : answer.reading;
});

export const isEmpty = computed(() => Boolean(reading.value?.fault?.empty));

/** What the tools work on. It stays the same while only spaces, credits and remarks change. */
export const question = computed(() => reading.value?.question);

/** A position that the board shows in place of the diagram, as while the user steps through a solution. */
export interface Shown extends Picture {
  caption: string;
  /** With these the board takes moves, and does not edit the diagram. */
  handlers?: BoardHandlers;
  held?: string;
  targets?: string[];
}

export const shown = signal<Shown | undefined>(undefined);

/** The reading that came with the last edit, so that its text need not be sent again. */
let foreseen: Omit<Answer, "id"> | undefined;

effect(() => {
  const asked = { id: problem.value.id, text: text.value, turned: turned.value };
  void connection.value;
  hasFailed.value = false;
  const known = [foreseen, latest.peek()].find((one) => one?.text === asked.text && one.turned === asked.turned);
  if (known) {
    latest.value = { ...asked, reading: known.reading };
    return;
  }
  return askInEffect(
    "read",
    { text: asked.text, turned: asked.turned },
    (reading) => (latest.value = { ...asked, reading }),
    (error) => {
      hasFailed.value = true;
      notifyError(error);
    },
  );
});

/**
 * Lets kelpie rewrite the text. Rewrites wait for one another, and one that typing overtakes is made again.
 * So is one that a reload cuts short, if it has said how.
 */
export async function rewrite(
  request: (text: string) => Promise<{ text: string }>,
  group?: string,
  again?: Rewriting,
): Promise<void> {
  const asker = problem.peek();
  const apply = async (): Promise<void> => {
    const before = continuationOf(asker).text.peek();
    const answer = await request(before);
    const open = continuationOf(asker);
    if (open.text.peek() !== before) return apply();
    open.setText(answer.text, group);
  };
  if (again) unanswered.set(again, asker);
  await inTurn(asker.doc, apply).catch(notifyError);
  if (again) unanswered.delete(again);
}

/** Is rewrite for a route that answers with the reading of the new text. */
export function rewriteAndRead(
  request: (typed: Required<Typed>) => Promise<Reading>,
  again?: Rewriting,
): Promise<void> {
  const read = async (text: string) => {
    const typed = { text, turned: turned.peek() };
    const reading = await request(typed);
    foreseen = { text: reading.text, turned: typed.turned, reading };
    return reading;
  };
  return rewrite(read, undefined, again);
}

for (const again of takeUnanswered())
  void rewrite((text) => ask(again.route, { ...again.fields, text }), again.group, again);
