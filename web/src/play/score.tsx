// The moves that have been made, and what can be done with the game.

import { download } from "../files";
import { copyText } from "../ui/clipboard";
import { GameScore, GameStepper, stepByKeys, stepsOfGame } from "../ui/stepper";
import { game } from "../work/session";
import { askKelpie, task } from "./opponent";
import { Players } from "./players";
import type { Standing } from "./routes";
import {
  beforeUsersMove,
  lookAt,
  lookingBack,
  makeMove,
  match,
  opponent,
  shown,
  standing,
  takeBack,
  turnBoard,
  usersTurn,
} from "./state";

function Score({ now }: { now: Standing }) {
  if (now.score.length === 0) return <p class="game-score well quiet">No move has been made yet.</p>;
  // Secret choices come before the first move, and are not in the score.
  const secrets = now.moves.length - now.score.length;
  const played = (lookingBack.value ?? now.moves.length) - secrets;
  const goTo = (played: number) => lookAt(played < now.score.length ? secrets + played : Infinity);
  const steps = stepsOfGame(played, now.score.length, goTo);
  return (
    <div class="stack" onKeyDown={stepByKeys(steps)}>
      <GameScore class="game-score" label="Score" moves={now.score} played={played} onStep={goTo} />
      <GameStepper steps={steps} />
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
