// Stepping through moves, by buttons and by keys.

import { useLayoutEffect, useRef } from "preact/hooks";

export interface Steps {
  back(): void;
  forward(): void;
  start?(): void;
  end?(): void;
  changeRow?(by: -1 | 1): void;
  leave?(): void;
}

/** Returns a handler by which the arrow keys step, except in fields that use them. */
export function stepByKeys(steps: Steps): (event: KeyboardEvent) => void {
  const actions: Record<string, (() => void) | undefined> = {
    ArrowLeft: steps.back,
    ArrowRight: steps.forward,
    Home: steps.start,
    End: steps.end,
    ArrowUp: steps.changeRow?.bind(steps, -1),
    ArrowDown: steps.changeRow?.bind(steps, 1),
    Escape: steps.leave,
  };
  return (event) => {
    const action = actions[event.key];
    const isInField = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    if (!action || isInField || event.altKey) return;
    event.preventDefault();
    action();
  };
}

/** The buttons are never disabled, as they would lose the focus at the end of a line. */
export function Stepper({ steps }: { steps: Steps }) {
  return (
    <span class="joined">
      <button aria-label="Previous move" title="Previous move (←)" onClick={steps.back}>
        ←
      </button>
      <button aria-label="Next move" title="Next move (→)" onClick={steps.forward}>
        →
      </button>
    </span>
  );
}

interface GameProps {
  label: string;
  class: string;
  moves: string[];
  /** The number of moves that the board shows. */
  played: number;
  onStep(played: number): void;
  takesFocus?: boolean;
}

/** The moves of a game without variations. They are one stop for Tab, and the arrow keys go through them. */
export function GameScore({ label, class: kind, moves, played, onStep, takesFocus }: GameProps) {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (takesFocus) frame.current!.focus({ preventScroll: true });
  }, []);
  useLayoutEffect(() => {
    const current = frame.current!.querySelector<HTMLElement>("[aria-current]");
    frame.current!.scrollTop = (current?.offsetTop ?? 0) - frame.current!.clientHeight / 2;
  }, [played]);
  return (
    <div ref={frame} class={`${kind} notation well`} role="group" aria-label={label} tabIndex={0}>
      {moves.map((move, i) => (
        <button tabIndex={-1} aria-current={i + 1 === played ? "step" : undefined} onClick={() => onStep(i + 1)}>
          {move}
        </button>
      ))}
    </div>
  );
}

/** The steps through such a game. */
export function stepsOfGame(played: number, length: number, onStep: (played: number) => void): Steps {
  return {
    start: () => onStep(0),
    back: () => onStep(Math.max(0, played - 1)),
    forward: () => onStep(Math.min(length, played + 1)),
    end: () => onStep(length),
  };
}

export function GameStepper({ steps }: { steps: Steps }) {
  return (
    <span class="joined">
      <button onClick={steps.start}>Start</button>
      <button onClick={steps.back}>Back</button>
      <button onClick={steps.forward}>Forward</button>
      <button onClick={steps.end}>End</button>
    </span>
  );
}
