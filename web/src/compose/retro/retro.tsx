import { Select } from "../../ui/controls";
import { sentence } from "../../wording";
import { useInquiry } from "../report/inquiry";
import { Fact, Section, Status } from "../report/parts";
import { LastMoves } from "./last-moves";
import { ProofButton, Score } from "./line";
import { chooseTwin, followed, inquiry, twin, twinLabels, type Finding } from "./state";
import "./retro.css";

export function Retro() {
  useInquiry(inquiry);
  const findings = inquiry.job.items.value;
  const on = (topic: Finding["topic"]) => findings.filter((finding) => finding.topic === topic);
  return (
    <>
      {twinLabels.value.length > 1 && <TwinChoice />}
      <Status inquiry={inquiry} lack={lackOf(findings)} longer="Search longer" />
      <Topic title="Legality" findings={on("legality")} />
      <Topic title="Who is to move, castling and en passant" findings={on("rights")} />
      <Topic title="Dead position" findings={on("dead")} />
      {on("last moves").length > 0 && (
        <Section title="The last move">
          {on("last moves").map((finding) => (
            <LastMoves finding={finding} />
          ))}
        </Section>
      )}
    </>
  );
}

function lackOf(findings: Finding[]): string {
  const last = findings.at(-1);
  const isOver = last?.topic === "last moves" && last.toMove !== "White";
  if (!isOver) return "The analysis was stopped before its end.";
  if (inquiry.isLong.value) return "";
  if (findings.some(({ answer }) => answer === "unknown" || answer === "open"))
    return "A short search has left some questions open.";
  const hasOpenMoves = findings.some(({ lastMoves }) => lastMoves?.some(({ open }) => open));
  return hasOpenMoves ? "A short search has left some last moves open." : "";
}

function TwinChoice() {
  return (
    <label class="bar">
      Twin
      <Select
        label="Twin"
        items={twinLabels.value.map((label, i) => ({ value: String(i), label: `${label})` }))}
        value={String(twin.value)}
        onChange={(place) => chooseTwin(Number(place))}
      />
    </label>
  );
}

function Topic({ title, findings }: { title: string; findings: Finding[] }) {
  if (findings.length === 0) return null;
  return (
    <Section title={title}>
      <ul class="facts">
        {findings.map((finding) => (
          <RetroFact finding={finding} />
        ))}
      </ul>
    </Section>
  );
}

function subjectOf({ topic, toMove, claim }: Finding): string {
  if (!toMove) return "Either side to move";
  if (claim) return `and ${claim}`;
  return topic === "rights" ? `${toMove} is to move` : `With ${toMove} to move`;
}

function RetroFact({ finding }: { finding: Finding }) {
  const { topic, claim, answer, reason, proof } = finding;
  const label = topic === "dead" ? "Show the helpmate" : "Show a game";
  const action = proof?.moves[0] && <ProofButton line={proof} label={label} />;
  return (
    <Fact subject={subjectOf(finding)} answer={answer} action={action} isDependent={Boolean(claim)}>
      {proof?.moves.length === 0 && <p>It is the start of the game.</p>}
      <p>{sentence(reason)}</p>
      {proof && followed.value?.line === proof && <Score line={proof} played={followed.value.played} />}
    </Fact>
  );
}
