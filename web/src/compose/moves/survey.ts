// Tests each half-move of the game once. A result is filed under the rules and the moves that lead to it.

import { effect, signal, untracked } from "@preact/signals";
import { ask, connection } from "../../api";
import { Job } from "../../job";
import { bench } from "./game";
import type { Bench, Tested } from "./routes";

const usualSeconds = 10;
const longerSeconds = 600;

export const survey = new Job<Tested>();
const results = signal(new Map<string, Tested>());

/** The game that the job tests. */
let surveyed: Bench | undefined;

function keyOf({ game, halfMoves }: Bench, plies = halfMoves.length): string {
  return JSON.stringify([game.condition, game.array, game.namesArray, halfMoves.slice(0, plies)]);
}

/** Returns what is known of each half-move of a game. */
export function testsOf(view: Bench): (Tested | undefined)[] {
  return view.halfMoves.map((_, i) => results.value.get(keyOf(view, i + 1)));
}

function start(view: Bench, known: number, seconds: number): void {
  const rivals = testsOf(view)[known - 1]?.rivals?.map((rival) => rival.game) ?? [];
  survey.drop();
  surveyed = view;
  void survey.start(() => ask("survey", { game: view.game, known, rivals, seconds }));
}

/** Tests the whole game again, with more time. */
export function testLonger(view: Bench): void {
  start(view, view.halfMoves.length - 1, longerSeconds);
}

/** Tests what is new in the game. It is run as an effect while the panel is open. */
export function testNewMoves(): void {
  void connection.value;
  const view = bench.answer.value;
  untracked(() => {
    if (!view || (surveyed && keyOf(surveyed) === keyOf(view) && !survey.error.value)) return;
    const known = testsOf(view).indexOf(undefined);
    if (known >= 0) return start(view, known, usualSeconds);
    survey.drop();
    surveyed = undefined;
  });
}

effect(() => {
  const filed = survey.items.value.map((tested) => [keyOf(surveyed!, tested.ply), tested] as const);
  if (filed.length > 0) results.value = new Map([...results.peek(), ...filed]);
});
