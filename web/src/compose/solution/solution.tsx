import { useSignalEffect } from "@preact/signals";
import type { ComponentChild } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Check } from "../../ui/controls";
import { Progress } from "../../ui/progress";
import { newProblem, view } from "../../work/session";
import { EmptyBoard } from "../empty";
import { reading } from "../state";
import { Result } from "./result";
import type { Search } from "./search";
import {
  asked,
  current,
  isAskedElsewhere,
  showsVariations,
  solve,
  tried,
  triesByItself,
  tryProblem,
  trySeconds,
} from "./state";
import { leave } from "./stepping";
import "./solution.css";

addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && view.value === "Compose") void solve();
});

export function Solution() {
  useSignalEffect(tryProblem);
  useEffect(() => leave, []);
  const search = current.value;
  const read = reading.value;
  return (
    <>
      <div class="bar solve">
        <button
          class="primary"
          title="Search without a time limit (Ctrl+Enter)"
          disabled={!read || Boolean(read.fault) || (search === asked && asked.isSearching)}
          onClick={solve}
        >
          Solve
        </button>
        <div class="settings small">
          <Check label="Try after each change" on={triesByItself.value} onChange={(on) => (triesByItself.value = on)} />
          <Check
            label="Always show variations"
            on={showsVariations.value}
            onChange={(on) => (showsVariations.value = on)}
          />
        </div>
      </div>
      {isAskedElsewhere.value && <EarlierSearch />}
      <Content />
    </>
  );
}

function Content() {
  const fault = reading.value?.fault;
  if (fault?.empty) return <EmptyBoard />;
  if (fault) return <p class="quiet">The problem cannot be solved yet: {fault.cause}.</p>;
  if (current.value || triesByItself.value) return <Outcome search={current.value} />;
  return <p class="quiet">Press Solve to search for the solution.</p>;
}

/** For the moment until the new result comes, the one before fades in its place, so that the panel does not jump. */
function Outcome({ search }: { search: Search | undefined }) {
  const before = useRef<ComponentChild>(null);
  const sheet = search?.sheet.value;
  if (search?.job.error.value) return <Progress job={search.job} />;
  if (search && sheet) before.current = <Result search={search} sheet={sheet} />;
  else if (search?.job.id.value) before.current = null;
  const isUnderWay = search?.isSearching && search.job.id.value;
  const stage = search?.job.news.value?.stage;
  return (
    <>
      {isUnderWay && <Progress job={search.job} />}
      {isUnderWay && <p class="quiet small">Searching{stage && `: ${stage}`}</p>}
      <div class="outcome" inert={!sheet} aria-busy={!sheet}>
        {before.current}
      </div>
      {search && search.task.value?.variations !== showsVariations.value && (
        <p class="quiet small">The new setting for variations applies when you next press Solve.</p>
      )}
      {search === tried && sheet?.verdict.isInterrupted && (
        <p class="quiet small">After a change kelpie tries for only {trySeconds} seconds. Solve has no such limit.</p>
      )}
    </>
  );
}

function EarlierSearch() {
  const verdict = asked.sheet.value?.verdict;
  return (
    <div class="bar callout earlier" role="group" aria-label="Search of an earlier position">
      <p class="wide">
        Your search of an earlier position {asked.isSearching ? "goes on" : "has ended"}.{" "}
        {verdict && `${verdict.count}. ${verdict.search}`}
      </p>
      <button onClick={() => newProblem(asked.task.value!.text)}>Open that position</button>
      <button onClick={() => asked.drop()}>{asked.isSearching ? "Stop and discard" : "Discard"}</button>
    </div>
  );
}
