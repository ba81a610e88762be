import { useRef } from "preact/hooks";
import { GameScore, GameStepper, stepByKeys, stepsOfGame } from "../../ui/stepper";
import { followed, type Line } from "./state";

/** A button that opens a game, to step through it on the board. */
export function ProofButton({ line, label }: { line: Line; label: string }) {
  const isOpen = followed.value?.line === line;
  const toggle = () => (followed.value = isOpen ? undefined : { line, played: 0 });
  return (
    <button class="proof plain" aria-expanded={isOpen} onClick={toggle}>
      {label}
    </button>
  );
}

export function Score({ line, played }: { line: Line; played: number }) {
  const moves = line.moves.map(({ number, text }, i) => (i === 0 || !number.endsWith("...") ? number + text : text));
  const goTo = (played: number) => (followed.value = { line, played });
  const frame = useRef<HTMLDivElement>(null);
  const leave = () => {
    frame.current!.closest("li")!.querySelector<HTMLElement>(".proof")!.focus();
    followed.value = undefined;
  };
  const steps = { ...stepsOfGame(played, moves.length, goTo), leave };
  return (
    <div ref={frame} class="retro-line stack" onKeyDown={stepByKeys(steps)}>
      <div class="bar">
        <GameStepper steps={steps} />
        <span class="quiet small" role="status">
          {played} of {moves.length} single moves{line.array && `, from ${line.array}`}
        </span>
      </div>
      <GameScore
        class="retro-score"
        label="The moves. Step with the arrow keys"
        moves={moves}
        played={played}
        onStep={goTo}
        takesFocus
      />
    </div>
  );
}
