import type { Sheet, Verdict } from "./routes";

/** Several solutions may be meant or be cooks, so that they get no colour. */
function toneOf({ status, solutions }: Verdict): string {
  if (status !== "complete") return status;
  return ["unsolvable", "complete"][solutions] ?? "";
}

export function Verdicts({ sheet }: { sheet: Sheet }) {
  const { verdict } = sheet;
  const parts = sheet.verdicts ?? [];
  const tones = new Set(parts.map(toneOf));
  const commonTone = tones.size === 1 ? [...tones][0] : tones.has("unsolvable") ? "unsolvable" : "";
  return (
    <div class="solved">
      <p role="status">
        <strong class={verdict.status === "complete" ? commonTone : verdict.status}>{verdict.count}.</strong>{" "}
        <span class="quiet">{verdict.search}</span>
      </p>
      {parts.length > 1 && (
        <ul aria-label="Verdict of each part">
          {parts.map((part) => (
            <li>
              <span>{part.label}</span> <span class={toneOf(part)}>{part.count}</span>{" "}
              <span class="quiet small">{part.search}</span>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
