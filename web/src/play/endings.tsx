// What kelpie's tables say of the position on the board, and of an ending that the user puts together.

import { computed, signal } from "@preact/signals";
import { query } from "../query";
import { Adder, Check } from "../ui/controls";
import { Drawing } from "../ui/drawing";
import { capital, numeral } from "../wording";
import { newGame } from "../work/session";
import type { GameMan, Side, TableAnswer } from "./routes";
import { makeMove, match, rules, usersTurn } from "./state";

const showsValues = signal(false);
const values = query("table", () => (showsValues.value && usersTurn.value ? match.value : undefined));

/** The rules of the open game, without its position. */
const bareRules = computed(() => match.value && { ...match.value, fen: "", moves: [] });
/** The letters of each side's men, once the user has changed them. */
const chosen = signal<Record<Side, string[]> | undefined>(undefined);
const explored = signal("");
const ending = query("table", () =>
  explored.value && bareRules.value ? { ...bareRules.value, material: explored.value } : undefined,
);

const material = computed(() => {
  const letters = rules.answer.value?.men.map((man) => man.letter) ?? [];
  const known = (wanted: string[]) => wanted.filter((letter) => letters.includes(letter));
  return chosen.value ?? { white: known(["K", "R"]), black: known(["K"]) };
});

let rulesOfMaterial = "";
bareRules.subscribe((now) => {
  if (!now || JSON.stringify(now) === rulesOfMaterial) return;
  rulesOfMaterial = JSON.stringify(now);
  explored.value = "";
  chosen.value = undefined;
});

function Caveats({ answer }: { answer: TableAnswer }) {
  return <p class="partial">{answer.caveats?.join(" ")}</p>;
}

function Values() {
  const now = usersTurn.value;
  if (!showsValues.value) return null;
  if (!now) return <p class="quiet">The values are shown when it is your move.</p>;
  if (values.error.value) return <p class="fault">There are no values: {values.error.value}.</p>;
  if (!values.answer.value) return <p role="status">Working out the table…</p>;
  return (
    <>
      <Caveats answer={values.answer.value} />
      <div class="move-values">
        {values.answer.value.values?.map(({ spelling, value }) => (
          <button class={value.split(" ")[0]} onClick={() => makeMove(spelling)}>
            {now.legal.find((move) => move.spelling === spelling)?.text ?? spelling} <small>{value}</small>
          </button>
        ))}
      </div>
    </>
  );
}

function Force({ side, men }: { side: Side; men: GameMan[] }) {
  const letters = material.value[side];
  const set = (now: string[]) => {
    chosen.value = { ...material.value, [side]: now };
    explored.value = "";
  };
  return (
    <div class="bar">
      <span class="side">{capital(side)}</span>
      {letters.map((letter, i) => {
        const man = men.find((man) => man.letter === letter)!;
        const label = `Remove the ${side} ${man.name}`;
        return (
          <button class="man" title={label} aria-label={label} onClick={() => set(letters.toSpliced(i, 1))}>
            <Drawing svg={man[side]} />
          </button>
        );
      })}
      <Adder
        label={`The ${side} man to add`}
        prompt="Choose…"
        verb={`Add ${side} man`}
        items={men.map((man) => ({ value: man.letter, label: capital(man.name) }))}
        onAdd={(letter) => set([...letters, letter])}
      />
    </div>
  );
}

function Report({ answer }: { answer: TableAnswer }) {
  const playOut = (fen: string) => {
    showsValues.value = true;
    newGame({ ...bareRules.value!, fen, opponent: "none" });
  };
  return (
    <>
      <table class="tallies">
        <thead>
          <tr>
            {["To move", "Won", "Drawn", "Lost", "Longest win"].map((heading) => (
              <th>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {answer.tallies?.map(({ toMove, wins, draws, losses, longest }) => (
            <tr>
              <th scope="row">{toMove}</th>
              {[wins, draws, losses].map((positions) => (
                <td>{numeral(positions)}</td>
              ))}
              <td>{longest || "None"}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Caveats answer={answer} />
      <div class="bar">
        {answer.tallies?.map(
          ({ toMove, longest, fen }) =>
            fen && (
              <button onClick={() => playOut(fen)}>
                Play {toMove}'s win in {longest}
              </button>
            ),
        )}
      </div>
      <details>
        <summary>The whole report, with mutual zugzwangs</summary>
        <p class="lines small">{answer.report}</p>
      </details>
    </>
  );
}

function Exploration() {
  if (!explored.value) return null;
  if (ending.error.value) return <p class="fault">There is no table: {ending.error.value}.</p>;
  if (ending.answer.value) return <Report answer={ending.answer.value} />;
  return (
    <div class="bar">
      <progress class="wide" aria-label="Working out the table" />
      <button onClick={() => (explored.value = "")}>Stop</button>
    </div>
  );
}

export function Endings() {
  const men = rules.answer.value?.men;
  const { white, black } = material.value;
  return (
    <>
      <p class="quiet">With few men on the board, kelpie works out every position and knows the best play.</p>
      <Check label="Show the value of each move" on={showsValues.value} onChange={(on) => (showsValues.value = on)} />
      <Values />
      <h3>Explore an ending</h3>
      {men && <Force side="white" men={men} />}
      {men && <Force side="black" men={men} />}
      <div class="bar">
        <button
          class="primary"
          disabled={white.length === 0 || black.length === 0}
          onClick={() => (explored.value = `${white.join("")}v${black.join("")}`)}
        >
          Explore
        </button>
      </div>
      <Exploration />
    </>
  );
}
