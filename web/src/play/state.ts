// The open game, and the position of it that the board shows.

import { computed, effect, signal } from "@preact/signals";
import { query } from "../query";
import type { Game } from "../work/content";
import { game, newGame, view } from "../work/session";
import type { Match, Standing } from "./routes";

const chess: Game = { game: "chess", fen: "", options: [], condition: "", pieces: [], moves: [], opponent: "black" };

/** It is undefined while another view is open, so that kelpie then neither thinks nor is asked. */
export const match = computed<Match | undefined>(() => {
  if (view.value !== "Play" || !game.value) return undefined;
  const { game: name, fen, options, condition, pieces, moves } = game.value.content.value;
  return { game: name, fen, options, condition, pieces, moves };
});

export const opponent = computed(() => game.value?.content.value.opponent ?? "none");

/** It changes with every move, and with the document. */
export const moment = computed(() => JSON.stringify([game.value?.id, match.value, opponent.value]));

export const games = query("games", () => (view.value === "Play" ? {} : undefined));
export const rules = query("gamerules", () => match.value && { ...match.value, moves: [] });

const flipped = signal<string | undefined>(undefined);
export const turned = computed(() => (opponent.value === "white") !== (flipped.value === game.value?.id));

export function turnBoard(): void {
  flipped.value = flipped.value === game.value?.id ? undefined : game.value?.id;
}

/** The number of moves that the board shows, while the user looks back. */
export const lookingBack = signal<number | undefined>(undefined);

export function lookAt(moves: number): void {
  lookingBack.value = moves < (match.value?.moves.length ?? 0) ? Math.max(0, moves) : undefined;
}

export const shownMatch = computed(
  () => match.value && { ...match.value, moves: match.value.moves.slice(0, lookingBack.value) },
);

const seenBy = (match: Match | undefined) => match && { ...match, turned: turned.value, opponent: opponent.value };

/** The game after its last move. */
export const standing = query("play", () => seenBy(match.value));
const earlier = query("play", () => (lookingBack.value === undefined ? undefined : seenBy(shownMatch.value)));

/** The position on the board. It stays while kelpie is asked for the next. */
export const shown = signal<Standing | undefined>(undefined);

effect(() => {
  const { answer } = lookingBack.value === undefined ? standing : earlier;
  if (answer.value) shown.value = answer.value;
});

/** The position in which the user may move now, if there is one. */
export const usersTurn = computed(() => {
  const now = standing.answer.value;
  return now && !now.over && now.toMove !== opponent.value && lookingBack.value === undefined ? now : undefined;
});

export function makeMove(spelling: string): void {
  if (usersTurn.value) game.value!.change((draft) => draft.moves.push(spelling));
}

/** The number of moves before the user's last one, or -1 if the user has made none. */
export const beforeUsersMove = computed(
  () => standing.latest.value?.movers.findLastIndex((side) => side !== opponent.value) ?? -1,
);

export function takeBack(): void {
  const kept = beforeUsersMove.value;
  if (standing.answer.value && kept >= 0) game.value!.change((draft) => draft.moves.splice(kept));
}

effect(() => {
  if (view.value === "Play" && !game.value) newGame(chess);
});

moment.subscribe(() => (lookingBack.value = undefined));
