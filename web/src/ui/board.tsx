// A board is kelpie's drawing. This component adds the pointer and the keyboard.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { parseSVG } from "./drawing";
import { carry, neighbour, squareAt } from "./pointer";

export interface BoardHandlers {
  /** A square was clicked, or Enter pressed on it. */
  onPick(square: string, hasUnit: boolean): void;
  /** A unit was dragged to a square, or off the board. It stays there while a promise that is returned is pending. */
  onDrag(from: string, to: string | undefined): unknown;
  /** Another key was pressed on a square. True says that it has been used. */
  onKey?(square: string, event: KeyboardEvent): boolean;
}

interface Props extends BoardHandlers {
  svg: string;
  /** The square of the unit that is lifted. */
  held?: string;
  /** The squares that may be chosen next. */
  targets?: string[];
}

const directions: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function Board({ svg, held, targets = [], onPick, onDrag, onKey }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState("a1");
  const cells = () => [...frame.current!.querySelectorAll<SVGElement>("[data-square]")];
  const unitOn = (square: string) => frame.current!.querySelector<SVGElement>(`[data-unit="${square}"]`);

  useLayoutEffect(() => frame.current!.replaceChildren(...(svg ? [parseSVG(svg)] : [])), [svg]);
  useLayoutEffect(() => {
    // A smaller board may lack the square of the cursor.
    const squares = cells().map((cell) => cell.dataset.square!);
    if (squares[0] && !squares.includes(cursor)) setCursor(squares.includes("a1") ? "a1" : squares[0]);
    for (const cell of cells()) {
      const square = cell.dataset.square!;
      cell.classList.toggle("cursor", square === cursor);
      cell.classList.toggle("held", square === held);
      cell.classList.toggle("target", targets.includes(square));
    }
  });

  const press = (start: PointerEvent) => {
    const from = squareAt(start);
    if (!from || start.button !== 0) return;
    setCursor(from);
    const unit = unitOn(from);
    unit?.parentNode?.append(unit); // in SVG the last is drawn on top
    carry(start, unit, (event, moved) => {
      const to = squareAt(event);
      if (to === from) return onPick(from, unit !== null);
      return moved && unit ? onDrag(from, to) : undefined;
    });
  };

  // A finger on a unit drags it. Elsewhere it scrolls the page.
  const touch = (event: TouchEvent) => {
    const square = (event.target as Element).closest<SVGElement>("[data-square]")?.dataset.square;
    if (square && unitOn(square) && event.cancelable) event.preventDefault();
  };

  const type = (event: KeyboardEvent) => {
    const direction = directions[event.key];
    if (event.ctrlKey || event.metaKey) return;
    if (direction) setCursor(neighbour(cells(), cursor, direction));
    else if (event.key === "Enter" || event.key === " ") onPick(cursor, unitOn(cursor) !== null);
    else if (!onKey?.(cursor, event)) return;
    event.preventDefault();
    event.stopPropagation();
  };

  return (
    <div
      ref={frame}
      class="board"
      tabIndex={0}
      role="application"
      aria-label={`Board, at ${cursor}`}
      onPointerDown={press}
      onTouchStart={touch}
      onKeyDown={type}
    />
  );
}
