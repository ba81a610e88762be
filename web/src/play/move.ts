// A move while it is being clicked. kelpie has said which clicks may follow one another.

import { computed, signal } from "@preact/signals";
import { query } from "../query";
import type { Click, Target } from "./routes";
import { lookingBack, makeMove, match, moment, turned, usersTurn } from "./state";

export const begun = signal<Click[]>([]);

/** The last click, or the position itself. */
export const current = computed(() => usersTurn.value && (begun.value.at(-1) ?? usersTurn.value.clicks));

const targetOf = ({ square, hand, man, button }: Target): Target => ({ square, hand, man, button });

/** The board with the man as far as it has gone. */
export const midMove = query("midmove", () => {
  if (!match.value || begun.value.length < 2) return undefined;
  return { ...match.value, turned: turned.value, clicks: begun.value.map(targetOf) };
});

export function cancel(): void {
  begun.value = [];
}

function after(click: Click | undefined, target: Target): Click | undefined {
  return click?.next?.find((next) => JSON.stringify(targetOf(next)) === JSON.stringify(targetOf(target)));
}

function goOn(before: Click[], click: Click): void {
  begun.value = click.move ? [] : [...before, click];
  if (click.move) makeMove(click.move);
}

/** A click that does not go on with the move takes up another man, or else cancels. */
export function choose(target: Target): void {
  const next = after(current.value, target);
  const other = after(usersTurn.value?.clicks, target);
  if (next) goOn(begun.value, next);
  else if (other?.next && other !== begun.value[0]) goOn([], other);
  else cancel();
}

/** A drag is two clicks, or just one if the man is already on its way. */
export function drag(from: Target, square: string | undefined): void {
  if (!square) return cancel();
  if (begun.value.length > 1 && begun.value.at(-1)!.square === from.square) return choose({ square });
  const first = after(usersTurn.value?.clicks, from);
  const second = after(first, { square });
  if (first && second) goOn([first], second);
  else cancel();
}

moment.subscribe(cancel);
lookingBack.subscribe(cancel);
