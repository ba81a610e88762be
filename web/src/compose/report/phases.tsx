interface Phase {
  kind: "set" | "try" | "solution";
  move?: string;
  threats?: string[];
  zugzwang?: boolean;
}

export interface PhasesTable {
  twin?: string;
  phases: Phase[];
  /** Each has the defences that fare alike, and for each phase their mates, or "!" for a refutation. */
  rows: { defences: string[]; mates: string[] }[];
}

const kinds = { set: "Set play", try: "Try", solution: "Key" };

function threatOf({ threats, zugzwang }: Phase): string {
  return zugzwang ? "zugzwang" : (threats?.join(", ") ?? "");
}

/** The phases of a two-mover, side by side. */
export function Phases({ table: { phases, rows } }: { table: PhasesTable }) {
  return (
    <div class="phases" role="group" aria-label="Table of phases" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <td />
            {phases.map(({ kind, move }) => (
              <th scope="col" class={`phase-${kind}`}>
                <small>{kinds[kind]}</small>
                {move && `1.${move}${kind === "try" ? "?" : "!"}`}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {phases.some(threatOf) && (
            <tr>
              <th scope="row">Threat</th>
              {phases.map((phase) => (
                <td class={`phase-${phase.kind}`}>{threatOf(phase)}</td>
              ))}
            </tr>
          )}
          {rows
            .filter(({ mates }) => mates.some(Boolean))
            .map(({ defences, mates }) => (
              <tr>
                <th scope="row">1...{defences.join(", ")}</th>
                {mates.map((mate, i) => (
                  <td class={`phase-${phases[i]!.kind}`}>
                    {mate === "!" ? <span class="fault">refutes</span> : mate.replaceAll("/", ", ")}
                  </td>
                ))}
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}
