import { useLayoutEffect, useRef } from "preact/hooks";
import { followed, type Line } from "./retrostate";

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
  const last = line.moves.length;
  const score = useRef<HTMLDivElement>(null);
  const goTo = (place: number) => (followed.value = { line, played: Math.max(0, Math.min(last, place)) });
  const step = (event: KeyboardEvent) => {
    const place = { ArrowLeft: played - 1, ArrowRight: played + 1, Home: 0, End: last }[event.key];
    if (place === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    goTo(place);
  };
  useLayoutEffect(() => score.current!.focus({ preventScroll: true }), []);
  useLayoutEffect(() => {
    const current = score.current!.querySelector<HTMLElement>("[aria-current]");
    score.current!.scrollTop = (current?.offsetTop ?? 0) - score.current!.clientHeight / 2;
  }, [played]);
  return (
    <div class="retro-line stack" onKeyDown={step}>
      <div class="bar">
        <span class="joined">
          <button onClick={() => goTo(0)}>Start</button>
          <button onClick={() => goTo(played - 1)}>Back</button>
          <button onClick={() => goTo(played + 1)}>Forward</button>
          <button onClick={() => goTo(last)}>End</button>
        </span>
        <span class="quiet small" role="status">
          {played} of {last} single moves{line.array && `, from ${line.array}`}
        </span>
      </div>
      <div
        ref={score}
        class="retro-score notation well"
        role="group"
        aria-label="The moves. Step with the arrow keys"
        tabIndex={0}
      >
        {line.moves.map(({ number, text }, i) => (
          <button tabIndex={-1} aria-current={i + 1 === played ? "step" : undefined} onClick={() => goTo(i + 1)}>
            {(i === 0 || !number.endsWith("...")) && number}
            {text}
          </button>
        ))}
      </div>
    </div>
  );
}
