import { about } from "../../about";
import { Fact, Section } from "./parts";
import type { TestedTwin } from "./twin";

export interface Source {
  name: "tables" | "syzygy" | "engine";
  available: boolean;
  used: boolean;
}

/** Says what is known of the result of a study, and whether that is proof. */
export function studyResult({ aim, verdict, evidence, found }: TestedTwin): string {
  if (verdict === "refused" || verdict === "illegal") return "";
  if (!evidence) {
    if (verdict === "unsolvable") return "This fault is proved.";
    return found > 0 ? `The ${aim} is proved.` : `No ${aim} has been proved.`;
  }
  // A fault that only an engine sees is called doubtful.
  if (["unsolvable", "cooked", "dual"].includes(verdict))
    return `This fault is proved. The rest of the test relies on the opinion of ${evidence}.`;
  const claim = verdict === "likely sound" ? `The ${aim}` : "This test";
  return `${claim} rests on the opinion of ${evidence}, which is no proof.`;
}

const titles = { tables: "kelpie's own tables", syzygy: "Syzygy tables", engine: "Chess engine" };

function explain({ name, available }: Source): string {
  if (name === "tables") return "They give a proof. kelpie builds them for up to four men.";
  if (available) return name === "syzygy" ? "They give a proof." : "It gives an opinion, and no proof.";
  if (!about.value.installed)
    return name === "syzygy" ? "They need the installed program." : "An engine needs the installed program.";
  return name === "syzygy"
    ? "They prove endings of up to seven men. To use them, name their folder in the variable KELPIE_SYZYGY."
    : "Without one, kelpie says only what it can prove. It uses Stockfish if that is installed.";
}

export function Sources({ sources }: { sources: Source[] }) {
  return (
    <Section title="Tables and engine">
      <ul class="facts">
        {sources.map((source) => (
          <Fact subject={titles[source.name]} answer={source.used ? "used" : source.available ? "not used" : "missing"}>
            <p>{explain(source)}</p>
          </Fact>
        ))}
      </ul>
    </Section>
  );
}
