// The game that the dialog New game describes. Nothing of it touches the open game.

import { signal } from "@preact/signals";
import { query } from "../query";
import type { GameDraft } from "./routes";

export const plainDraft = (game: string): GameDraft => ({ game, fen: "", options: [], condition: "", fairies: [] });

export const isDrafting = signal(false);
export const draft = signal(plainDraft("chess"));
/** It grows each time that the dialog opens, so that a lot is drawn anew. */
export const openings = signal(0);

export const proposal = query("newgame", () =>
  isDrafting.value ? { ...draft.value, opening: openings.value } : undefined,
);

export function revise(changes: Partial<GameDraft>): void {
  draft.value = { ...draft.value, ...changes };
}
