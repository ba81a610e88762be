import { Select } from "../ui/controls";
import { counted } from "../wording";
import type { Game } from "../work/content";
import { seconds } from "./opponent";

type Opponent = Game["opponent"];

const pairings = [
  { value: "black", label: "You have White, kelpie Black" },
  { value: "white", label: "You have Black, kelpie White" },
  { value: "none", label: "Two people" },
];
const times = [0.1, 0.3, 1, 3, 10, 30, 60].map((time) => ({ value: String(time), label: counted(time, "second") }));

/** Who plays which side, and how long kelpie thinks. */
export function Players({ opponent, onChange }: { opponent: Opponent; onChange(opponent: Opponent): void }) {
  return (
    <div class="bar players">
      <label>
        Players
        <Select label="Players" items={pairings} value={opponent} onChange={(side) => onChange(side as Opponent)} />
      </label>
      <label>
        kelpie's time for a move
        <Select
          label="kelpie's time for a move"
          items={times}
          value={String(seconds.value)}
          onChange={(time) => (seconds.value = Number(time))}
        />
      </label>
    </div>
  );
}
