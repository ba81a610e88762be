import type { Sheet, Verdict } from "./routes";

/** Solutions get no colour. Even a single one may be short, have duals or be unintended, which only the report tells. */
function toneOf({ status, solutions }: Verdict): string {
  if (status !== "complete") return status;
  return solutions === 0 ? "unsolvable" : "";
}

export function Verdicts({ sheet }: { sheet: Sheet }) {
  const { verdict } = sheet;
  const parts = sheet.verdicts ?? [];
  const worst = [verdict, ...parts].map(toneOf).find(Boolean);
  return (
    <div class="solved">
      <p role="status">
        <strong class={worst}>{verdict.count}.</strong> <span class="quiet">{verdict.search}</span>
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
