import { ask } from "../../api";
import { Badge, meanings } from "../../ui/badge";
import { MarkedSolution, type Passage } from "../../ui/marked";
import { capital, sentence } from "../../wording";
import { Inquiry, intendedProblem, quickSeconds, useInquiry } from "./inquiry";
import { Fact, Section, Status } from "./parts";
import { Sources, studyResult, type Source } from "./study";
import { labelOf, type TestedTwin } from "./twin";

interface Test {
  twins: TestedTwin[];
  marked?: Passage[];
  sources?: Source[];
  cutShort: boolean;
}

declare module "../../api" {
  interface Routes {
    report: [Typed & { seconds: number }, Ticket];
  }
}

const inquiry = new Inquiry<Test>(intendedProblem, (text, isLong) =>
  ask("report", { text, seconds: isLong ? 0 : quickSeconds }),
);

export function Report() {
  useInquiry(inquiry);
  const test = inquiry.job.items.value.at(-1);
  const twins = test?.twins ?? [];
  return (
    <>
      <Status inquiry={inquiry} lack={lackOf(test)} longer="Test to the end" />
      {twins.map((twin) => (
        <Verdict twin={twin} />
      ))}
      {test?.marked && (
        <Section title="The written solution">
          <MarkedSolution passages={test.marked} />
        </Section>
      )}
      {test?.sources && <Sources sources={test.sources} />}
      {twins.some((twin) => twin.judge) && <Judge twins={twins} />}
    </>
  );
}

function lackOf(test: Test | undefined): string {
  if (!test?.twins.length) return "The test was stopped before it had a verdict.";
  if (!test.cutShort) return "";
  if (inquiry.isLong.value) return "The test was stopped before its end.";
  return `The test was stopped before its end. Unless you ask for more, it gets ${quickSeconds} seconds.`;
}

function Verdict({ twin }: { twin: TestedTwin }) {
  const isRefused = twin.verdict === "refused";
  return (
    <section class="verdict-of-twin">
      <h2 class="bar">
        <span>{labelOf(twin) + twin.stipulation}</span>
        <Badge word={twin.verdict} />
        <span class="meaning">{meanings.get(twin.verdict)}</span>
      </h2>
      {twin.aim && <p class="status">{studyResult(twin)}</p>}
      <p class="detail well">{twin.detail}</p>
      <ul class="notes bullets">
        {twin.notes?.map((note) => (
          <li>{sentence(note)}</li>
        ))}
      </ul>
      {!isRefused && (
        <p class="quiet small">
          Solutions: {twin.found} found{!twin.complete && " (there may be more)"}, {twin.intended} intended. Record of
          the test: {twin.record}
        </p>
      )}
    </section>
  );
}

function Judge({ twins }: { twins: TestedTwin[] }) {
  // Whether a unit is needed is asked of all twins together.
  const isCommon = (topic: string) => topic === "unit" || topic === "units";
  return (
    <Section title="The judge's report">
      <ul class="facts">
        {twins.flatMap((twin) =>
          (twin.judge ?? []).map(({ topic, subject, answer, detail }) => (
            <Fact subject={(isCommon(topic) ? "" : labelOf(twin)) + capital(subject ?? topic)} answer={answer}>
              <p>{sentence(detail)}</p>
            </Fact>
          )),
        )}
      </ul>
    </Section>
  );
}
