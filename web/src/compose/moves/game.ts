// The game that is to become a proof game. It is kept in the open problem.

import { computed, signal } from "@preact/signals";
import { ask, type Routes } from "../../api";
import { Query } from "../../query";
import { notify, notifyError } from "../../ui/notice";
import type { PlayedGame } from "../../work/content";
import { problem } from "../../work/session";
import { guarded } from "../../work/waiting";
import { form } from "../form/fill";
import { turned } from "../state";

const noGame: PlayedGame = { condition: "", array: "", namesArray: false, moves: "" };

export const game = computed(() => problem.value.played.value?.game ?? noGame);

/** The half-move that the user has stepped to. In any other game the board shows the last. */
const cursor = signal<{ game: PlayedGame; at: number } | undefined>(undefined);
const wantedAt = computed(() => (cursor.value?.game === game.value ? cursor.value.at : undefined));

export const bench = new Query("workbench", () => ({ game: game.value, turned: turned.value, at: wantedAt.value }));

/** The intended solution of the open problem, if that is a proof game. */
export const writtenGame = new Query("writtengame", () => {
  const fields = form.value;
  return fields?.credits.solution ? { text: fields.text, solution: fields.credits.solution } : undefined;
});

/** True from a move on the board until it is in the game. */
export const isChanging = signal(false);

export function setGame(game: PlayedGame): void {
  problem.value.setPlayed({ ...problem.value.played.value, game });
}

/** Keeps the game that kelpie makes of a request, and returns its remarks on the moves. */
async function change(request: Partial<Routes["workbench"][0]>): Promise<string[]> {
  const [open, before] = [problem.value, game.value];
  isChanging.value = true;
  try {
    const answer = await guarded(ask("workbench", { game: before, ...request }));
    if (open === problem.value && before === game.value) setGame(answer.game);
    return answer.slips;
  } finally {
    isChanging.value = false;
  }
}

export function play(at: number, spelling: string): void {
  change({ at, play: spelling }).catch(notifyError);
}

/** Ends the game after so many half-moves. */
export function cut(at: number): void {
  change({ at, cut: true }).catch(notifyError);
}

export async function takeTyped(moves: string): Promise<string> {
  const slips = await change({ game: { ...game.value, moves } });
  if (slips.length > 0) notify(`The game has been taken, with corrections:\n${slips.join("\n")}`);
  return "";
}

export function goTo(at: number): void {
  const last = bench.latest.value?.halfMoves.length ?? 0;
  cursor.value = { game: game.value, at: Math.max(0, Math.min(at, last)) };
}

const here = () => wantedAt.value ?? bench.latest.value?.halfMoves.length ?? 0;

export const steps = { back: () => goTo(here() - 1), forward: () => goTo(here() + 1) };
