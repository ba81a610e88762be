// The retro analysis of one twin, and the position of it that the board shows.

import { computed, effect, signal } from "@preact/signals";
import { ask } from "../../api";
import { askInEffect } from "../../query";
import { Inquiry } from "../report/inquiry";
import { question, reading, shown, turned, type Shown } from "../state";

/** A game, a helpmate or a retraction. Only kelpie reads its start, and the rest of each move. */
export interface Line {
  array?: string;
  start: unknown;
  moves: { number: string; text: string }[];
}

export interface Finding {
  topic: "legality" | "rights" | "dead" | "last moves";
  toMove?: "White" | "Black";
  claim?: string;
  answer: string;
  reason?: string;
  proof?: Line;
  lastMoves?: (Line & { open: boolean })[];
}

declare module "../../api" {
  interface Routes {
    retro: [Typed & { twin: number; longer: boolean }, Ticket & { twins: string[] }];
    retroStep: [Typed & Line & { twin: number }, { board: string; count: string }];
  }
}

/** The user's choice of a twin, which holds for one problem. */
const choice = signal({ question: question.peek(), twin: 0 });
export const twin = computed(() => (choice.value.question === question.value ? choice.value.twin : 0));

export function chooseTwin(twin: number): void {
  choice.value = { question: question.peek(), twin };
}

const labelled = signal({ question: question.peek(), labels: [] as string[] });
export const twinLabels = computed(() => (labelled.value.question === question.value ? labelled.value.labels : []));

const subject = computed(() => (question.value === undefined ? undefined : `${twin.value} ${question.value}`));

export const inquiry = new Inquiry<Finding>(subject, async (text, longer) => {
  const asked = question.peek();
  const ticket = await ask("retro", { text, twin: twin.peek(), longer });
  if (asked === question.peek()) labelled.value = { question: asked, labels: ticket.twins };
  return ticket;
});

/** The line that the board follows, and how many of its moves are played. */
export const followed = signal<{ line: Line; played: number } | undefined>(undefined);

function captionOf({ moves }: Line, played: number): string {
  const move = moves[played - 1];
  if (!move) return "Before the first move";
  return move.number ? `After ${move.number}${move.text}` : `Before ${move.text}`;
}

let drawn: Shown | undefined;

effect(() => {
  if (!followed.value) {
    if (drawn && shown.peek() === drawn) shown.value = undefined;
    drawn = undefined;
    return;
  }
  const { line, played } = followed.value;
  const request = { text: reading.peek()!.text, twin: twin.peek(), turned: turned.value };
  return askInEffect("retroStep", { ...request, start: line.start, moves: line.moves.slice(0, played) }, (position) => {
    drawn = { ...position, caption: captionOf(line, played) };
    shown.value = drawn;
  });
});

// The board leaves the line when the analysis is dropped, when the panel is closed, or when it shows something else.
effect(() => {
  const isReplaced = shown.value !== drawn && drawn !== undefined;
  if (isReplaced || !inquiry.isOpen.value || inquiry.job.items.value.length === 0) followed.value = undefined;
});
