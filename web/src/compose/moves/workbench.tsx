import { useSignalEffect } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { notify } from "../../ui/notice";
import { stepByKeys, Stepper } from "../../ui/stepper";
import { newProblem } from "../../work/session";
import { setting } from "../../work/setting";
import { MovesOnBoard } from "./board";
import { bench, cut, game, isChanging, play, setGame, steps, takeTyped, writtenGame } from "./game";
import type { Bench } from "./routes";
import { GameRules } from "./rules";
import { Score } from "./score";
import { testNewMoves, testsOf } from "./survey";
import { Typing } from "./typing";
import { WaysOn } from "./ways";

const draft = setting("moves.typedGame", "", sessionStorage);

function clear(): void {
  setGame({ ...game.value, moves: "" });
}

const soundness = { yes: "It is sound.", no: "It is cooked.", "not settled": "Whether it is sound is not settled." };

function makeProblem(view: Bench): void {
  const sound = testsOf(view).at(-1)?.sound ?? "not settled";
  newProblem(view.problem, { game: view.game });
  notify(`The game has become a new problem, ${view.stipulation}. ${soundness[sound]}`);
}

/** A game from the array, which is tested after each move as a proof game. */
export function Workbench() {
  useLayoutEffect(bench.follow, []);
  useSignalEffect(testNewMoves);
  const view = bench.latest.value;
  const isReady = bench.answer.value !== undefined && !isChanging.value;
  return (
    <div class="stack" aria-busy={!isReady && !bench.error.value} onKeyDown={stepByKeys(steps)}>
      <GameRules />
      {bench.error.value && <Misfit error={bench.error.value} />}
      {view && <MovesOnBoard position={view} isReady={isReady} onMove={(move) => play(view.at, move.spelling)} />}
      {view?.halfMoves.length === 0 && <Invitation />}
      {view && view.halfMoves.length > 0 && (
        <>
          <Score view={view} />
          <div class="bar">
            <Stepper steps={steps} />
            <button disabled={view.at === 0} onClick={() => isReady && cut(view.at - 1)}>
              Take back
            </button>
            <button class="plain" onClick={clear}>
              Clear moves
            </button>
            <button class="primary last" disabled={!isReady} onClick={() => makeProblem(view)}>
              Make it the problem
            </button>
          </div>
        </>
      )}
      <Typing draft={draft} example="1.e4 e5 2.Sf3 Sc6" verb="Use this game" take={takeTyped} />
      {view && <WaysOn view={view} />}
    </div>
  );
}

function Invitation() {
  useLayoutEffect(writtenGame.follow, []);
  const written = writtenGame.answer.value;
  return (
    <div class="bar">
      <p class="wide quiet">
        Play a game on the board. After each move kelpie says whether it is still the only one to its position.
      </p>
      {written && <button onClick={() => setGame(written)}>Start from this problem’s game</button>}
    </div>
  );
}

function Misfit({ error }: { error: string }) {
  const { moves } = game.value;
  return (
    <div class="bar">
      <p class="wide fault">
        {moves ? `The game ${moves} cannot be played under these rules` : "No game can be played under these rules"}:{" "}
        {error}
      </p>
      {moves && <button onClick={clear}>Clear moves</button>}
    </div>
  );
}
