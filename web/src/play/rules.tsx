import { Drawing } from "../ui/drawing";
import { capital } from "../wording";
import { rules } from "./state";

export function Rules() {
  const now = rules.answer.value;
  if (!now) return <p class="fault">{rules.error.value}</p>;
  return (
    <>
      <p>{now.about}</p>
      {now.changes.map((change) => (
        <p>{change}</p>
      ))}
      {now.conditions.map(({ printed, summary, paragraphs }) => (
        <>
          <h3>{printed}</h3>
          <p>{summary}</p>
          <details>
            <summary>The whole rule</summary>
            <div class="stack">
              {paragraphs.map((paragraph) => (
                <p>{paragraph}</p>
              ))}
            </div>
          </details>
        </>
      ))}
      <h3>The men</h3>
      {now.men.some((man) => man.diagram) && (
        <p class="quiet small">
          A dot marks a move that may capture, a ring one that may not, and a cross one that must. The diagrams show
          each man's own move, which the rules above may change.
        </p>
      )}
      <ul class="game-men">
        {now.men.map((man) => (
          <li class="card">
            <div class="bar">
              <span class="man">
                <Drawing svg={man.white} />
              </span>
              <span class="man">
                <Drawing svg={man.black} />
              </span>
              <h4>{capital(man.name)}</h4>
              <span class="quiet">{man.letter}</span>
            </div>
            {man.diagram && <Drawing svg={man.diagram} label={`The moves of the ${man.name}`} />}
            <p>{man.move}</p>
          </li>
        ))}
      </ul>
      {now.defaults.length > 0 && <h3>Where the sources leave it open</h3>}
      <ul class="bullets">
        {now.defaults.map((rule) => (
          <li>{rule}</li>
        ))}
      </ul>
    </>
  );
}
