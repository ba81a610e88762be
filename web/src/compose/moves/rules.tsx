import { signal } from "@preact/signals";
import { ask } from "../../api";
import { messageOf, notify } from "../../ui/notice";
import { ConditionPicker } from "../../ui/rules";
import { game, setGame } from "./game";

const arrays = signal<string[]>([]);
const usualArray = "RNBQKBNR";

function loadArrays(): void {
  if (arrays.value.length > 0) return;
  ask("arrays", {}).then(
    (answer) => (arrays.value = answer.arrays.sort()),
    (error: unknown) => notify(messageOf(error)),
  );
}

export function GameRules() {
  const now = game.value;
  const summary = [now.array ? `Chess960 ${now.array}` : "the usual array", now.condition].filter(Boolean).join(", ");
  const chooseAny = () =>
    setGame({ ...now, array: arrays.value[Math.floor(Math.random() * arrays.value.length)] ?? now.array });
  return (
    <details onToggle={loadArrays}>
      <summary>Rules: {summary}</summary>
      <div class="stack game-rules">
        <div class="bar">
          <label>
            <input
              type="checkbox"
              checked={now.array !== ""}
              onChange={(event) => setGame({ ...now, array: event.currentTarget.checked ? usualArray : "" })}
            />{" "}
            Chess960
          </label>
          {now.array && (
            <>
              <select
                aria-label="Array"
                value={now.array}
                onChange={(event) => setGame({ ...now, array: event.currentTarget.value })}
              >
                {arrays.value.map((array) => (
                  <option>{array}</option>
                ))}
              </select>
              <button onClick={chooseAny}>Any array</button>
              <label>
                <input
                  type="checkbox"
                  checked={!now.namesArray}
                  onChange={(event) => setGame({ ...now, namesArray: !event.currentTarget.checked })}
                />{" "}
                The solver must find the array
              </label>
            </>
          )}
        </div>
        <ConditionPicker value={now.condition} onChange={(condition) => setGame({ ...now, condition })} />
      </div>
    </details>
  );
}
