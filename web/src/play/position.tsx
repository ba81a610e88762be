// The board, the men in hand, and what the player is asked to do.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Board } from "../ui/board";
import { Drawing } from "../ui/drawing";
import { carry, squareAt } from "../ui/pointer";
import { capital } from "../wording";
import { newGame } from "../work/session";
import { begun, cancel, choose, current, drag, midMove } from "./move";
import { askKelpie, failure, hint, isKelpiesTurn, task } from "./opponent";
import type { Click, Side, Standing } from "./routes";
import {
  lookAt,
  lookingBack,
  makeMove,
  match,
  opponent,
  shown,
  shownMatch,
  standing,
  turned,
  usersTurn,
} from "./state";

const squaresOf = (clicks: Click[] = []) => clicks.flatMap((click) => click.square ?? []);

function Hand({ side, now }: { side: Side; now: Standing }) {
  if (!now.hands) return null;
  const mayDrop = (man: string) => usersTurn.value?.clicks.next?.some((click) => click.hand === man);
  const mayEnter = (man: string) => current.value?.next?.some((click) => click.man === man);
  const lift = (start: PointerEvent, hand: string) => {
    if (start.button !== 0 || !mayDrop(hand)) return;
    const figure = (start.currentTarget as Element).querySelector("svg");
    carry(start, figure, (end, moved) => moved && drag({ hand }, squareAt(end)));
  };
  return (
    <div class="bar hand" role="group" aria-label={`${capital(side)}'s hand`}>
      <span class="quiet small">
        {capital(side)}'s hand{now.hands[side].length === 0 && " is empty"}
      </span>
      {now.hands[side].map(({ man, count }) => (
        <button
          key={man}
          class="man"
          title={capital(man)}
          aria-label={`${capital(man)} in hand: ${count}`}
          aria-pressed={begun.value[0]?.hand === man}
          disabled={!mayDrop(man) && !mayEnter(man)}
          onClick={() => choose(mayEnter(man) ? { man } : { hand: man })}
          onPointerDown={(event) => lift(event, man)}
        >
          <Drawing svg={now.figures[man]!} />
          <span class="count">{count}</span>
        </button>
      ))}
    </div>
  );
}

function usualAsk(position: Click): string {
  return placesOf(position).length > 0 ? "Click a marked square." : "Drag a man, or click it and then a square.";
}

/** Offers the clicks that are not on the board. They take the focus from it if it has none to offer. */
function Choices({ click, now }: { click: Click; now: Standing }) {
  const frame = useRef<HTMLDivElement>(null);
  const choices = click.next?.filter((next) => next.man ?? next.button) ?? [];
  useLayoutEffect(() => {
    if (begun.peek().length > 0 && choices.length === click.next?.length)
      frame.current!.querySelector("button")!.focus();
  }, [click]);
  const thenBoard = (act: () => void) => () => {
    frame.current!.closest(".position")!.querySelector<HTMLElement>(".board")!.focus({ preventScroll: true });
    act();
  };
  return (
    <div ref={frame} class="bar">
      <span class={click.ask ? "ask" : "quiet"} role="status">
        {click.ask ?? (choices.length === 0 && usualAsk(click))}
      </span>
      {choices.map((choice) => (
        <button
          class={choice.man && "offered"}
          aria-label={choice.man && capital(choice.man)}
          onClick={thenBoard(() => choose(choice))}
        >
          {choice.man && (
            <span class="man">
              <Drawing svg={now.figures[choice.man]!} />
            </span>
          )}
          {choice.button ?? capital(choice.man!.replace(/^\S+ /, ""))}
        </button>
      ))}
      {begun.value.length > 0 && <button onClick={thenBoard(cancel)}>Cancel</button>}
    </div>
  );
}

function Prompt() {
  const now = usersTurn.value;
  const hinted = now?.legal.find((move) => move.spelling === hint.value);
  if (lookingBack.value !== undefined)
    return (
      <div class="bar">
        <span class="ask">This is an earlier position.</span>
        <button onClick={() => lookAt(Infinity)}>Back to the game</button>
        <button class="plain" onClick={() => newGame({ ...shownMatch.value!, opponent: opponent.value })}>
          Play on from here in a copy
        </button>
      </div>
    );
  if (task.value) return <p role="status">kelpie is thinking…</p>;
  if (isKelpiesTurn.value)
    return (
      <div class="bar">
        <span>kelpie waits.</span>
        <button onClick={() => askKelpie("move")}>Go on</button>
      </div>
    );
  if (hinted && begun.value.length === 0)
    return (
      <div class="bar">
        <span role="status">kelpie would play {hinted.text}.</span>
        <button onClick={() => makeMove(hinted.spelling)}>Play it</button>
      </div>
    );
  return now && current.value ? <Choices click={current.value} now={now} /> : null;
}

export function Position() {
  const now = shown.value;
  if (standing.error.value)
    return (
      <p class="panel fault" role="alert">
        This game cannot be shown: {standing.error.value}.
      </p>
    );
  if (!now) return <div />;
  const cancelByKey = (event: KeyboardEvent) => event.key === "Escape" && cancel();
  return (
    <div
      class={now.hands ? "position with-hands" : "position"}
      aria-busy={!standing.answer.value}
      onKeyDownCapture={cancelByKey}
    >
      <div class="stack game-board">
        <Hand side={turned.value ? "white" : "black"} now={now} />
        <Board
          key={match.value?.game}
          svg={midMove.answer.value?.board ?? now.board}
          held={squaresOf(begun.value).at(-1)}
          targets={begun.value.length > 0 ? squaresOf(current.value?.next) : placesOf(current.value)}
          onPick={(square) => choose({ square })}
          onDrag={(square, to) => drag({ square }, to)}
        />
        <Hand side={turned.value ? "black" : "white"} now={now} />
      </div>
      <div class="panel turn">
        <div role="status">
          <p class="status">{capital(now.status)}</p>
          {now.facts.map((fact) => (
            <p class="quiet">{capital(fact)}</p>
          ))}
        </div>
        {failure.value && (
          <p class="fault" role="alert">
            kelpie could not move: {failure.value}.
          </p>
        )}
        <Prompt />
      </div>
    </div>
  );
}

/** The squares on which one click is a whole move. */
function placesOf(position: Click | undefined): string[] {
  return squaresOf(position?.next?.filter((click) => click.move));
}
