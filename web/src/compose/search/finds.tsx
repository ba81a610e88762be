import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { ask } from "../../api";
import { askInEffect } from "../../query";
import { Drawing } from "../../ui/drawing";
import { notifyError } from "../../ui/notice";
import { sentence } from "../../wording";
import { newProblem } from "../../work/session";
import { reading, rewrite, text, turned } from "../state";
import type { End, Find, Quest } from "./state";

/** Only the finds that are on show are drawn. */
const findsAtOnce = 12;

export function Finds({ quest }: { quest: Quest }) {
  const most = useSignal(findsAtOnce);
  const finds = quest.finds.value;
  const end = quest.end.value;
  return (
    <>
      <p class="status" role="status">
        {end ? end.summary : quest.job.isRunning.value && `${finds.length} found so far`}
      </p>
      {end?.notes?.map((note) => (
        <p class="partial">{sentence(note)}</p>
      ))}
      <ul class="cards search-finds">
        {finds.slice(0, most.value).map((find) => (
          <Card key={find.version} find={find} lastTwin={quest.goal === "twins"} />
        ))}
      </ul>
      {finds.length > most.value && (
        <button onClick={() => (most.value += 2 * findsAtOnce)}>Show more ({finds.length - most.value} left)</button>
      )}
      {end && <Lists end={end} />}
    </>
  );
}

function Lists({ end }: { end: End }) {
  return end.lists?.map(({ title, entries }) => (
    <details class="search-list">
      <summary>
        {title} ({entries.length})
      </summary>
      <ul class="small">
        {entries.map((entry) => (
          <li>{entry}</li>
        ))}
      </ul>
    </details>
  ));
}

function useBoard(version: string, lastTwin: boolean): string {
  const board = useSignal("");
  const isTurned = turned.value;
  useEffect(() => {
    const request = { text: reading.peek()!.text, version, lastTwin, turned: isTurned };
    return askInEffect("drawVersion", request, (drawn) => (board.value = drawn.board));
  }, [version, lastTwin, isTurned]);
  return board.value;
}

async function openAsNew(version: string): Promise<void> {
  const taken = await ask("takeVersion", { text: text.peek(), version });
  newProblem(taken.text);
}

function Card({ find, lastTwin }: { find: Find; lastTwin: boolean }) {
  const { changes, count, solution, version, evidence, oldMoves } = find;
  const board = useBoard(version, lastTwin);
  return (
    <li class="card">
      <div class="search-board">{board && <Drawing svg={board} label={`The diagram with ${changes}`} />}</div>
      <p class="search-changes">
        {/* A long name of a condition may be broken between its words. */}
        <strong>{changes.split(/(?<=[a-z]{2})(?=[A-Z])/).map((part) => [part, <wbr />])}</strong>{" "}
        <span class="quiet">{count}</span>
      </p>
      <p class="lines wide search-solution">{solution}</p>
      {oldMoves && <p class="quiet">Repeats {oldMoves === 1 ? "one move" : `${oldMoves} moves`} of the play.</p>}
      {evidence && <p class="partial">Only likely sound, by {evidence}.</p>}
      <div class="bar">
        {/* A version would take the place of all the problems in the text. */}
        {!reading.value?.more && (
          <button onClick={() => void rewrite((text) => ask("takeVersion", { text, version }))}>Use this</button>
        )}
        <button class="plain" onClick={() => openAsNew(version).catch(notifyError)}>
          Open as new
        </button>
      </div>
    </li>
  );
}
