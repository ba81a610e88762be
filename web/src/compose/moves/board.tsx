// Lets the board take moves in place of changes to the diagram.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { BoardHandlers } from "../../ui/board";
import { Dialog } from "../../ui/dialog";
import { shown, type Shown } from "../state";
import type { Move, Position } from "./routes";

interface Props {
  position: Position;
  /** False while kelpie is still to answer the last move. */
  isReady: boolean;
  onMove(move: Move): void;
}

/** Puts a position on the board. It shows whose move it is, and a list for moves that the board cannot tell. */
export function MovesOnBoard({ position, isReady, onMove }: Props) {
  const held = useSignal<string | undefined>(undefined);
  const choices = useSignal<Move[]>([]);
  const legal = isReady ? position.legal : [];

  const offer = (moves: Move[]) => {
    held.value = undefined;
    choices.value = moves.length > 1 ? moves : [];
    if (moves.length === 1) onMove(moves[0]!);
  };
  const between = (from: string, to: string | undefined) =>
    legal.filter((move) => move.from === from && move.to === to);
  const handlers: BoardHandlers = {
    onDrag: (from, to) => offer(between(from, to)),
    onPick(square) {
      const moves = between(held.value ?? "", square);
      const canMove = square !== held.value && legal.some((move) => move.from === square);
      if (moves.length > 0) offer(moves);
      else held.value = canMove ? square : undefined;
    },
  };

  const mine = useMemo((): Shown => {
    const { board, count, caption } = position;
    const targets = legal.filter((move) => move.from === held.value).map((move) => move.to);
    return { board, count, caption, handlers, held: held.value, targets };
  }, [position, isReady, held.value]);

  useLayoutEffect(() => {
    held.value = undefined;
    choices.value = [];
  }, [position]);
  useLayoutEffect(() => {
    shown.value = mine;
    return () => {
      if (shown.peek() === mine) shown.value = undefined;
    };
  }, [mine]);

  return (
    <div class="bar">
      <p class="wide" role="status">
        {position.status}
      </p>
      {shown.value?.handlers === undefined && <button onClick={() => (shown.value = mine)}>Play on the board</button>}
      {position.legal.length > 0 && <button onClick={() => (choices.value = legal)}>All moves…</button>}
      {choices.value.length > 0 && (
        <Dialog title="Which move?" onClose={() => (choices.value = [])}>
          <Choices moves={choices.value.filter((move) => !move.afterPass)} onChoose={(move) => offer([move])} />
          {choices.value.some((move) => move.afterPass) && <p class="quiet">If the opponent leaves out his move:</p>}
          <Choices moves={choices.value.filter((move) => move.afterPass)} onChoose={(move) => offer([move])} />
        </Dialog>
      )}
    </div>
  );
}

function Choices({ moves, onChoose }: { moves: Move[]; onChoose(move: Move): void }) {
  return (
    <div class="bar">
      {moves.map((move, i) => (
        <button autofocus={i === 0} onClick={() => onChoose(move)}>
          {move.text}
        </button>
      ))}
    </div>
  );
}
