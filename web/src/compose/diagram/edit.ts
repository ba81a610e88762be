// Changes to the position. kelpie makes each in the text, where it is one step of the history.

import { computed, signal } from "@preact/signals";
import { ask, type Typed } from "../../api";
import { parseSVG } from "../../ui/drawing";
import { notify } from "../../ui/notice";
import { lastReading, reading, rewriteAndRead, shown, turned, type Picture, type Reading } from "../state";

/** A man without letters is none, and clears a square. */
export interface Man {
  side: string;
  letters: string;
  attributes?: string[];
}

interface Change {
  from?: string;
  to?: string;
  man?: Man;
  clearAll?: boolean;
  array?: boolean;
  transform?: string;
}

export interface Edited extends Typed {
  inA: boolean;
}

declare module "../../api" {
  interface Routes {
    edit: [Edited & Change, Reading];
    paste: [Edited & { pasted: string; line: string }, Reading & { isPosition: boolean }];
  }
}

/** In a game from A to B, the user has chosen to edit the start. */
export const wantsA = signal(false);
export const inA = computed(() => wantsA.value && lastReading.value?.positionA !== undefined);
/** The position that the board edits. */
export const diagram = computed<Picture | undefined>(() =>
  inA.value ? lastReading.value?.positionA : lastReading.value,
);

export function showDiagram(): void {
  shown.value = undefined;
}

/** Finds a square on which a later position differs from the diagram, so that a change there has no clear meaning. */
function unlikeDiagram(later: Picture, squares: (string | undefined)[]): string | undefined {
  const [one, other] = [later.board, diagram.peek()!.board].map(parseSVG) as [Element, Element];
  const unitOn = (board: Element, square: string) => board.querySelector(`[data-unit="${square}"]`)?.outerHTML;
  return squares.find((square) => square && unitOn(one, square) !== unitOn(other, square));
}

/** Changes the diagram, even while the board shows a later position. */
export async function edit(change: Change): Promise<void> {
  if (!reading.peek() && (change.from || change.to)) return notify("kelpie has not read this problem yet.");
  const later = shown.peek();
  const square = later && unlikeDiagram(later, [change.from, change.to]);
  showDiagram();
  if (square)
    return notify(`Nothing has been changed, because ${square} is different in the diagram. Make your change now.`);
  const fields = { ...change, inA: inA.peek(), turned: turned.peek() };
  await rewriteAndRead((typed) => ask("edit", { ...typed, ...fields }), { route: "edit", fields });
}

/**
 * Takes a FEN or Forsyth notation for the position, and keeps the rest of the problem.
 * The line is what stands before the cursor in the text. The answer is undefined if kelpie has told of a fault.
 */
export async function pastePosition(pasted: string, line = ""): Promise<boolean | undefined> {
  let isPosition: boolean | undefined;
  await rewriteAndRead(async (typed) => {
    const answer = await ask("paste", { ...typed, inA: inA.peek(), pasted, line });
    isPosition = answer.isPosition;
    return isPosition ? answer : { ...answer, text: typed.text };
  });
  if (isPosition) showDiagram();
  return isPosition;
}
