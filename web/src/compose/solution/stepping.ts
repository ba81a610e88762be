// Shows the positions of a solution on the board.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { ask } from "../../api";
import { notifyError } from "../../ui/notice";
import { shown, turned, type Shown } from "../state";
import type { Row, Step } from "./routes";
import { current } from "./state";

interface Place {
  node: number;
  step: Step;
  /** Lines of help play share their first positions, and this tells which one is being followed. */
  row?: Row;
  shown: Shown;
}

const last = signal<Place | undefined>(undefined);

/** The position on the board, unless something else has been put there since. */
export const place = computed(() => (last.value && last.value.shown === shown.value ? last.value : undefined));

const job = computed(() => current.value?.job.id.value);
const rows = () => current.value?.sheet.value?.rows ?? [];
const nodesOf = (row: Row | undefined) => row?.words.flatMap((word) => word.node ?? []) ?? [];
const isPlay = (row: Row) => !["twin", "phase", "note"].includes(row.kind);

let steps = Promise.resolve();
let departures = 0;

/** Steps wait for one another, so that quick presses each count. */
function inTurn(step: () => Promise<void>): void {
  const since = departures;
  steps = steps.then(() => (since === departures ? step() : undefined)).catch(notifyError);
}

async function show(node: number | undefined, through?: Row): Promise<void> {
  const since = departures;
  if (!job.value || node === undefined || node < 0) return;
  const step = await ask("step", { job: job.value, node, turned: turned.value });
  if (since !== departures) return;
  const hasIt = (row: Row | undefined) => nodesOf(row).includes(step.printed);
  const row = step.parent < 0 || hasIt(through) ? through : rows().find(hasIt);
  const position = { board: step.board, count: step.count, caption: step.text || "The start" };
  batch(() => {
    last.value = { node, step, row, shown: position };
    shown.value = position;
  });
}

export function goTo(node: number, row: Row): void {
  inTurn(() => show(node, row));
}

export function back(): void {
  inTurn(() => show(place.value?.step.parent, place.value?.row));
}

export function forward(): void {
  inTurn(async () => {
    const at = place.value;
    const row = at?.row ?? rows().find((row) => row.kind === "key") ?? rows().find(isPlay);
    if (!at) return show(nodesOf(row)[0], row);
    // Only a move that stands in the row for itself is followed by the next one there.
    const nodes = nodesOf(at.row && isPlay(at.row) ? at.row : undefined);
    const next = at.step.parent < 0 || nodes.includes(at.node) ? nodes[nodes.indexOf(at.node) + 1] : undefined;
    if (next === undefined || !job.value) return show(at.step.child, row);
    const { parent } = await ask("step", { job: job.value, node: next, turned: false });
    return show(parent === at.node ? next : at.step.child, row);
  });
}

/** Goes to the first move of the row above or below. */
export function changeRow(by: -1 | 1): void {
  inTurn(() => {
    const playable = rows().filter(isPlay);
    const row = playable[playable.findIndex((row) => row.index === place.value?.row?.index) + by];
    return show(nodesOf(row)[0], row);
  });
}

/** Shows the diagram again. */
export function leave(): void {
  departures++;
  if (place.peek()) shown.value = undefined;
}

effect(() => {
  void job.value;
  leave();
});

effect(() => {
  void turned.value;
  untracked(() => inTurn(() => show(place.value?.node, place.value?.row)));
});
