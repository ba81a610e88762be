import { useSignal } from "@preact/signals";
import { ask } from "../../api";
import { Select } from "../../ui/controls";
import { messageOf } from "../../ui/notice";
import { lists } from "../../ui/rules/lists";
import { text } from "../state";
import type { Man } from "./edit";

/** Makes a hunter of any two pieces. */
export function Hunter({ onPick }: { onPick(man: Man): void }) {
  const away = useSignal("R");
  const home = useSignal("B");
  const fault = useSignal("");
  const pick = async () => {
    const letters = `${away.value}/${home.value}`;
    const [white] = await ask("men", { text: text.value, fairy: letters, attributes: [] });
    const hunter = white?.find((man) => man.letters === letters);
    if (hunter) onPick(hunter);
    else fault.value = "kelpie cannot make a hunter of these two pieces in this problem.";
  };
  const items = lists.value.pieces;
  return (
    <details>
      <summary>A hunter made of two pieces</summary>
      <div class="bar">
        Forwards as
        <Select label="Forwards as" items={items} value={away.value} onChange={(piece) => (away.value = piece)} />
        and backwards as
        <Select label="Backwards as" items={items} value={home.value} onChange={(piece) => (home.value = piece)} />
        <button onClick={() => pick().catch((error) => (fault.value = messageOf(error)))}>Choose this hunter</button>
      </div>
      <p class="fault" role="status">
        {fault}
      </p>
    </details>
  );
}
