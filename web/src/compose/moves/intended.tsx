import { useLayoutEffect } from "preact/hooks";
import { Check, Select } from "../../ui/controls";
import { messageOf, notify } from "../../ui/notice";
import { stepByKeys, Stepper } from "../../ui/stepper";
import { setting } from "../../work/setting";
import { form } from "../form/fill";
import { writeSolution } from "../solution/intention";
import { Rows } from "../solution/rows";
import { reading } from "../state";
import { MovesOnBoard } from "./board";
import { addWritten, entered, isTry, keepOnly, lines, markTry, play, setLines, steps, takeBack, wanted } from "./lines";
import type { Entered } from "./routes";
import { Typing } from "./typing";

const draft = setting("moves.typedSolution", "", sessionStorage);

async function add(moves: string, start: string): Promise<string> {
  const left = await addWritten(moves, start);
  return left.length > 0 ? `Not taken: ${left.join("; ")}` : "";
}

/** The intended solution, entered on the board. */
export function Intended() {
  useLayoutEffect(entered.follow, []);
  const fault = reading.value?.fault?.cause ?? entered.error.value;
  const view = entered.latest.value;
  if (fault) return <p class="quiet">No moves can be played: {fault}.</p>;
  if (!view) return null;
  const isReady = entered.answer.value === view;
  return (
    <div class="stack" aria-busy={!isReady} onKeyDown={stepByKeys(steps)}>
      {view.starts.length > 1 && <Starts view={view} />}
      <MovesOnBoard position={view} isReady={isReady} onMove={(move) => play(view.at, move)} />
      {view.rows.length === 0 && <Invitation />}
      <Rows
        label="Played moves"
        rows={view.rows}
        isCurrent={(node) => node === view.current}
        onPick={(node) => (wanted.value = view.places![node]!)}
      />
      {view.faults.length > 0 && (
        <div class="bar">
          <p class="wide fault">{view.faults.join(" ")}</p>
          <button onClick={() => isReady && keepOnly(view.lines)}>Remove these moves</button>
        </div>
      )}
      {lines.value.length > 0 && <Actions view={view} isReady={isReady} />}
      <Typing
        draft={draft}
        example="1.Qh5! (2.Qf7#) 1...g6 2.Qe5#"
        verb="Add"
        take={(moves) => add(moves, view.at.start)}
      />
    </div>
  );
}

function Starts({ view }: { view: Entered }) {
  return (
    <label>
      Play in{" "}
      <Select
        label="Play in"
        items={view.starts.map(({ key, label }) => ({ value: key, label }))}
        value={view.at.start}
        onChange={(start) => (wanted.value = { start, moves: [] })}
      />
    </label>
  );
}

function Invitation() {
  const written = form.value?.credits.solution;
  const takeWritten = async () => notify(await add(written!, "").catch(messageOf));
  return (
    <div class="bar">
      <p class="wide quiet">
        Play your solution on the board. For another variation or line, step back and play another move.
      </p>
      {written && <button onClick={takeWritten}>Start from the written solution</button>}
    </div>
  );
}

function Actions({ view, isReady }: { view: Entered; isReady: boolean }) {
  return (
    <div class="bar">
      <Stepper steps={steps} />
      <button disabled={view.at.moves.length === 0} onClick={() => isReady && takeBack(view.at)}>
        Take back
      </button>
      <button class="plain" onClick={() => setLines([])}>
        Clear moves
      </button>
      {view.hasTries && <Check label="This is a try" on={isTry(view.at)} onChange={(on) => markTry(view.at, on)} />}
      <button
        class="primary last"
        disabled={!isReady || view.faults.length > 0}
        onClick={() => writeSolution(view.solution)}
      >
        Write to the problem
      </button>
    </div>
  );
}
