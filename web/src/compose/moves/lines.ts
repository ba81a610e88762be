// The lines of a solution that is played on the board. They are kept in the open problem.

import { computed, effect, signal } from "@preact/signals";
import { ask } from "../../api";
import { Query } from "../../query";
import type { PlayedLine } from "../../work/content";
import { problem } from "../../work/session";
import { guarded } from "../../work/waiting";
import { reading, text, turned } from "../state";
import type { Move } from "./routes";

const pass = "";
const noLines: PlayedLine[] = [];

export const lines = computed(() => problem.value.played.value?.lines ?? noLines);

/** Where the user wants to stand. */
export const wanted = signal<PlayedLine>({ start: "", moves: [] });

effect(() => {
  void problem.value;
  wanted.value = { start: "", moves: [] };
});

const leadsTo = (beginning: PlayedLine, line: PlayedLine) =>
  beginning.start === line.start && beginning.moves.every((move, i) => move === line.moves[i]);

function withoutLastMove({ start, moves }: PlayedLine): PlayedLine {
  return { start, moves: moves.slice(0, moves.at(-2) === pass ? -2 : -1) };
}

/** Undo may have taken away the moves that lead to the wanted place. */
function nearest(place: PlayedLine): PlayedLine {
  const exists = place.moves.length === 0 || lines.value.some((line) => leadsTo(place, line));
  return exists ? place : nearest(withoutLastMove(place));
}

export const entered = new Query("moves", () => {
  if (!reading.value || reading.value.fault) return undefined;
  return { text: reading.value.text, turned: turned.value, lines: lines.value, at: nearest(wanted.value) };
});

export function setLines(lines: PlayedLine[]): void {
  problem.value.setPlayed({ ...problem.value.played.value, lines });
}

/** Adds a line, which takes the place of one that it goes on from. */
function withLine(all: PlayedLine[], added: PlayedLine): PlayedLine[] {
  if (added.moves.length === 0 || all.some((line) => leadsTo(added, line))) return all;
  const shorter = all.findIndex((line) => leadsTo(line, added));
  return shorter < 0 ? [...all, added] : all.map((line, i) => (i === shorter ? added : line));
}

const firstMoveOf = ({ start, moves }: PlayedLine) => ({ start, moves: moves.slice(0, 1) });

export function isTry(place: PlayedLine): boolean {
  return place.moves.length > 0 && lines.value.some((line) => line.isTry && leadsTo(firstMoveOf(place), line));
}

export function markTry(place: PlayedLine, isTry: boolean): void {
  setLines(lines.value.map((line) => (leadsTo(firstMoveOf(place), line) ? { ...line, isTry } : line)));
}

export function play(at: PlayedLine, move: Move): void {
  const place = { start: at.start, moves: [...at.moves, ...(move.afterPass ? [pass] : []), move.spelling] };
  const longer = withLine(lines.value, { ...place, isTry: isTry(place) });
  wanted.value = place;
  if (longer !== lines.value) setLines(longer);
}

/** Removes a move with all that follows it. */
export function takeBack(at: PlayedLine): void {
  const before = withoutLastMove(at);
  const others = lines.value.filter((line) => !leadsTo(at, line));
  setLines(withLine(others, { ...before, isTry: isTry(before) }));
}

/** Keeps only what kelpie could play. */
export function keepOnly(playable: PlayedLine[]): void {
  setLines(playable.reduce(withLine, []));
}

/** Adds a written solution, and returns what could not be taken from it. */
export async function addWritten(moves: string, start: string): Promise<string[]> {
  const open = problem.value;
  const answer = await guarded(ask("typedmoves", { text: text.value, moves, start }));
  if (open !== problem.value) return [moves];
  const all = answer.lines.reduce(withLine, lines.value);
  if (all !== lines.value) setLines(all);
  return answer.lines.length + answer.left.length === 0 ? [moves] : answer.left;
}

function here(): PlayedLine {
  return entered.answer.value?.at ?? nearest(wanted.value);
}

export const steps = {
  back: () => (wanted.value = withoutLastMove(here())),
  forward() {
    const at = here();
    const line = lines.value.find((line) => leadsTo(at, line));
    const length = at.moves.length + (line?.moves[at.moves.length] === pass ? 2 : 1);
    if (line) wanted.value = { start: line.start, moves: line.moves.slice(0, length) };
  },
  changeRow(by: -1 | 1) {
    const answer = entered.answer.value;
    const rows =
      answer?.rows.map((row) => row.words.flatMap((word) => word.node ?? [])).filter((row) => row.length) ?? [];
    const node = rows[rows.findIndex((row) => row.includes(answer!.current)) + by]?.[0];
    if (node !== undefined) wanted.value = answer!.places![node]!;
  },
};
