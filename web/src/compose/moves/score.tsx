import { notifyError } from "../../ui/notice";
import { Progress } from "../../ui/progress";
import { goTo, takeTyped } from "./game";
import type { Answer, Bench, Rival, Tested } from "./routes";
import { survey, testLonger, testsOf } from "./survey";

const marks: Record<Answer, { sign: string; words: string; tone: string }> = {
  yes: { sign: "✓", words: "unique", tone: "sound" },
  no: { sign: "✗", words: "not unique", tone: "cooked" },
  "not settled": { sign: "?", words: "not settled", tone: "doubtful" },
};
const untested = { sign: "…", words: "not yet tested", tone: "quiet" };

const differences: Record<Rival["differs"], string> = {
  order: "The same moves in another order",
  route: "Other routes to the same squares",
  idea: "A game in which some unit has another fate",
  array: "A game from another array",
  length: "A shorter game",
};

/** The half-moves of the game, each with the result of its test. */
export function Score({ view }: { view: Bench }) {
  const tests = testsOf(view);
  return (
    <>
      <ol class="score notation well" aria-label="The game">
        {view.halfMoves.map((move, i) => {
          const mark = tests[i] ? marks[tests[i].sound] : untested;
          return (
            <li>
              <button
                aria-label={`${move} ${mark.words}`}
                title={mark.words}
                aria-current={view.at === i + 1 ? "step" : undefined}
                onClick={() => goTo(i + 1)}
              >
                {move} <span class={mark.tone}>{mark.sign}</span>
              </button>
            </li>
          );
        })}
      </ol>
      {view.at > 0 && <Finding view={view} tests={tests} />}
      <Progress job={survey} />
    </>
  );
}

function headlineOf(tested: Tested | undefined): string {
  if (!tested) return "is not yet tested";
  if (tested.sound === "yes") return tested.determinesArray ? "is unique, and determines its array" : "is unique";
  if (tested.unique === "no") return "is not unique";
  if (tested.sound === "no") return "does not determine its array";
  return "may be unique or not: that is not settled";
}

const lengths: Record<Answer, string> = {
  yes: "No shorter game from this array reaches the position.",
  no: "A shorter game exists, so the problem must demand the exact length.",
  "not settled": "Whether a shorter game exists is not settled.",
};

function Finding({ view, tests }: { view: Bench; tests: (Tested | undefined)[] }) {
  const tested = tests[view.at - 1];
  const isLast = view.at === tests.length;
  const take = (rival: Rival) => takeTyped(rival.game).catch(notifyError);
  return (
    <div class="stack finding">
      <p role="status">
        <strong class={tested && marks[tested.sound].tone}>
          After {view.halfMoves[view.at - 1]} the game {headlineOf(tested)}.
        </strong>{" "}
        <span class="quiet">{tested && lengths[tested.shortest]}</span>
      </p>
      <ul class="games" aria-label="Rival games">
        {tested?.rivals?.map((rival) => (
          <li>
            <p>
              <span class="quiet small">{differences[rival.differs]}</span>
              <span class="game">{rival.game}</span>
            </p>
            {!rival.game.endsWith("no moves") && <button onClick={() => take(rival)}>Take over</button>}
          </li>
        ))}
      </ul>
      {isLast && tested?.sound === "not settled" && !survey.isRunning.value && (
        <div class="bar">
          <button onClick={() => testLonger(view)}>Test for longer</button>
        </div>
      )}
    </div>
  );
}
