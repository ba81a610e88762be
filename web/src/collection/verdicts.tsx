import { Badge, meanings } from "../ui/badge";
import type { Test } from "./results";

const verdicts = [...meanings.keys()];

/** An entry has the worst verdict of its twins. */
export function verdictOf(tests: Test[]): string {
  return verdicts.find((verdict) => tests.some((test) => test.verdict === verdict)) ?? "untested";
}

export function isFinished(tests: Test[]): boolean {
  return tests.length > 0 && tests.every(({ verdict }) => verdict !== "not finished");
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
          <Badge word="untested" />
        </li>
      )}
      {tests.map(({ twin, verdict, detail, notes, record }) => (
        <li>
          <Badge word={verdict} lead={twin && `${twin})`} />{" "}
          {(inFull || verdict !== "sound") && isNew(detail) && detail}
          {inFull && [...(notes ?? []).filter(isNew), record].map((note) => <p class="quiet small">{note}</p>)}
        </li>
      ))}
    </ul>
  );
}
