import { signal } from "@preact/signals";
import { ask } from "../../api";
import { Check, itemsOf, Select } from "../../ui/controls";
import { notifyError } from "../../ui/notice";
import { ConditionPicker } from "../../ui/rules/picker";
import { game, setGame } from "./game";

const arrays = signal<string[]>([]);
const usualArray = "RNBQKBNR";

function loadArrays(): void {
  if (arrays.value.length > 0) return;
  ask("arrays", {}).then((answer) => (arrays.value = answer.arrays.sort()), notifyError);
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
          <Check
            label="Chess960"
            on={now.array !== ""}
            onChange={(on) => setGame({ ...now, array: on ? usualArray : "" })}
          />
          {now.array && (
            <>
              <Select
                label="Array"
                items={itemsOf(arrays.value)}
                value={now.array}
                onChange={(array) => setGame({ ...now, array })}
              />
              <button onClick={chooseAny}>Any array</button>
              <Check
                label="The solver must find the array"
                on={!now.namesArray}
                onChange={(on) => setGame({ ...now, namesArray: !on })}
              />
            </>
          )}
        </div>
        <ConditionPicker value={now.condition} onChange={(condition) => setGame({ ...now, condition })} />
      </div>
    </details>
  );
}
