import type { Test } from "./results";

/** The verdicts of a test with their meanings. An entry has the first that one of its twins has. */
export const meanings = new Map([
  ["refused", "kelpie cannot read the problem, or cannot do what it asks"],
  ["illegal", "The position is proved to be illegal"],
  ["unsolvable", "An intended solution is illegal, refuted or missing"],
  ["short solution", "The problem can be solved in fewer moves"],
  ["cooked", "A solution begins with a move that is not intended"],
  ["dual", "The intended play can continue in another way"],
  ["doubtful", "An engine's scores show a fault, but there is no proof"],
  ["not finished", "The test was stopped before it found a fault or proved that there is none"],
  ["unread", "Some of the written solution could not be understood"],
  ["misprint", "The problem is sound, but something in its written solution is wrong"],
  ["likely sound", "No fault was found, but that is no proof"],
  ["sound", "A complete search found the written solution true, and no other"],
  ["untested", "The problem has not been tested as it now stands"],
]);

const verdicts = [...meanings.keys()];

export function verdictOf(tests: Test[]): string {
  return verdicts.find((verdict) => tests.some((test) => test.verdict === verdict)) ?? "untested";
}

export function isFinished(tests: Test[]): boolean {
  return tests.length > 0 && tests.every(({ verdict }) => verdict !== "not finished");
}

export function Badge({ verdict, lead }: { verdict: string; lead?: string }) {
  return (
    <span class={`badge ${verdict.replace(" ", "-")}`} title={meanings.get(verdict)}>
      {lead ? `${lead} ${verdict}` : verdict}
    </span>
  );
}

/** Each twin's verdict. In full it has the notes and the record of the test. */
export function Verdicts({ tests, inFull }: { tests: Test[]; inFull?: boolean }) {
  // In full the marked solution stands below, and gives these causes.
  const causes = (inFull && tests[0]?.marked?.flatMap(({ cause }) => cause?.split("\n") ?? [])) || [];
  const isNew = (text = "") => !causes.some((cause) => text.startsWith(cause));
  return (
    <ul class="entry-verdicts">
      {tests.length === 0 && (
        <li>
          <Badge verdict="untested" />
        </li>
      )}
      {tests.map(({ twin, verdict, detail, notes, record }) => (
        <li>
          <Badge verdict={verdict} lead={twin && `${twin})`} />{" "}
          {(inFull || verdict !== "sound") && isNew(detail) && detail}
          {inFull && [...(notes ?? []).filter(isNew), record].map((note) => <p class="quiet small">{note}</p>)}
        </li>
      ))}
    </ul>
  );
}
