// The moves that have been made, and what can be done with the game.

import { useLayoutEffect, useRef } from "preact/hooks";
import { download } from "../files";
import { copyText } from "../ui/clipboard";
import { game } from "../work/session";
import { askKelpie, task } from "./opponent";
import { Players } from "./players";
import type { Standing } from "./routes";
import { beforeUsersMove, lookAt, lookingBack, makeMove, match, opponent, shown, standing } from "./state";
import { takeBack, turnBoard, usersTurn } from "./state";

function Score({ now }: { now: Standing }) {
  const frame = useRef<HTMLDivElement>(null);
  // Secret choices come before the first move, and are not in the score.
  const start = now.moves.length - now.score.length;
  const seen = lookingBack.value ?? now.moves.length;
  useLayoutEffect(() => {
    const move = frame.current?.querySelector<HTMLElement>("[aria-current]");
    frame.current?.scrollTo(0, (move?.offsetTop ?? 0) - frame.current.clientHeight / 2);
  }, [seen]);
  if (now.score.length === 0) return <p class="game-score well quiet">No move has been made yet.</p>;
  const look = (moves: number) => lookAt(Math.max(start, moves));
  const step = (event: KeyboardEvent) => {
    const to = { ArrowLeft: seen - 1, ArrowRight: seen + 1, Home: start, End: Infinity }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    look(to);
  };
  return (
    <div class="stack" onKeyDown={step}>
      <div ref={frame} class="game-score notation well" role="group" aria-label="Score" tabIndex={0}>
        {now.score.map((text, i) => (
          <button tabIndex={-1} aria-current={start + i + 1 === seen || undefined} onClick={() => look(start + i + 1)}>
            {text}
          </button>
        ))}
      </div>
      <div class="joined">
        <button onClick={() => look(start)}>Start</button>
        <button onClick={() => look(seen - 1)}>Back</button>
        <button onClick={() => look(seen + 1)}>Forward</button>
        <button onClick={() => look(Infinity)}>End</button>
      </div>
    </div>
  );
}

function Export({ now }: { now: Standing }) {
  const pgn = standing.answer.value?.pgn;
  return (
    <>
      <div class="bar plain small">
        <button disabled={!pgn} onClick={() => copyText(pgn!, "The score is copied.")}>
          Copy PGN
        </button>
        <button disabled={!pgn} onClick={() => download(`${match.value!.game}.pgn`, pgn!)}>
          Download PGN
        </button>
        <button onClick={() => copyText(shown.value!.fen, "The position is copied.")}>Copy FEN</button>
      </div>
      {!now.pgn && <p class="quiet small">A PGN would show the secrets, so there is none until the game is over.</p>}
    </>
  );
}

export function Moves() {
  const now = standing.latest.value;
  if (!now || standing.error.value) return null;
  const mayAsk = usersTurn.value && !task.value;
  return (
    <>
      <Score now={now} />
      <div class="bar">
        <button disabled={beforeUsersMove.value < 0} onClick={takeBack}>
          Take back
        </button>
        <button disabled={!mayAsk} onClick={() => askKelpie("hint")}>
          Hint
        </button>
        <button disabled={!mayAsk} onClick={() => askKelpie("move")}>
          Let kelpie move
        </button>
        <button onClick={turnBoard}>Turn the board</button>
      </div>
      <Players opponent={opponent.value} onChange={(side) => game.value!.change((draft) => (draft.opponent = side))} />
      <details>
        <summary>Legal moves</summary>
        <div class="bar legal-moves">
          {usersTurn.value?.legal.map((move) => (
            <button onClick={() => makeMove(move.spelling)}>{move.text}</button>
          ))}
        </div>
        {!usersTurn.value && <p class="quiet">They are listed when it is your move.</p>}
      </details>
      <Export now={now} />
    </>
  );
}
