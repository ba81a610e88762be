import { ask } from "../../api";
import { Badge } from "../../ui/badge";
import { sentence } from "../../wording";
import { Inquiry, intendedProblem, quickSeconds, useInquiry } from "./inquiry";
import { Section, Status } from "./parts";
import { Phases, type PhasesTable } from "./phases";
import { labelOf, type TestedTwin } from "./twin";

export interface Meaning {
  name: string;
  title: string;
  meaning: string;
}

interface Theme extends Meaning {
  moves: string[];
}

interface ThemeReport {
  themes: Theme[];
  tables: PhasesTable[];
  twins: TestedTwin[];
  allSought: boolean;
}

declare module "../../api" {
  interface Routes {
    themes: [Typed & { seconds: number }, Ticket];
  }
}

const inquiry = new Inquiry<ThemeReport>(intendedProblem, (text, isLong) =>
  ask("themes", { text, seconds: isLong ? 0 : quickSeconds }),
);

export function Themes() {
  useInquiry(inquiry);
  const report = inquiry.job.items.value[0];
  const lack = report?.allSought ? "" : "Not all themes were looked for, as the search was stopped before its end.";
  return (
    <>
      <Status inquiry={inquiry} lack={lack} longer="Look for all themes" />
      {report && <Faults twins={report.twins} />}
      {report && <ThemeList report={report} />}
      {report?.tables.map((table) => (
        <Section title={table.twin ? `The phases of ${table.twin})` : "The phases"}>
          <Phases table={table} />
        </Section>
      ))}
    </>
  );
}

/** The themes of a problem that is not sound must not look like those of a finished one. */
function Faults({ twins }: { twins: TestedTwin[] }) {
  const faulty = twins.filter(({ verdict }) => verdict !== "sound");
  return (
    <ul class="stack">
      {faulty.map((twin) => (
        <li>
          {labelOf(twin)}
          <Badge word={twin.verdict} /> {twin.detail}
          {twin.notes?.map((note) => (
            <p class="quiet small">{sentence(note)}</p>
          ))}
        </li>
      ))}
    </ul>
  );
}

/** So many lines of moves are shown before the rest are folded away. */
const firstMoves = 4;

function ThemeList({ report }: { report: ThemeReport }) {
  if (report.themes.length === 0) {
    const wasSought = report.allSought && report.twins.some(({ verdict }) => verdict !== "refused");
    return <p class="quiet">{wasSought && "kelpie finds none of the themes that it knows."}</p>;
  }
  const list = (moves: string[]) => (
    <ul class="theme-moves">
      {moves.map((line) => (
        <li>{line}</li>
      ))}
    </ul>
  );
  return (
    <Section title="Themes">
      <ul class="themes">
        {report.themes.map(({ title, meaning, moves }) => (
          <li>
            <div>
              <h3>{title}</h3>
              <p class="quiet small">{meaning}</p>
            </div>
            <div>
              {list(moves.slice(0, firstMoves))}
              {moves.length > firstMoves && (
                <details>
                  <summary>{moves.length - firstMoves} more</summary>
                  {list(moves.slice(firstMoves))}
                </details>
              )}
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}
