import type { Game } from "../work/content";
import { seconds } from "./opponent";

type Opponent = Game["opponent"];

const times = [0.1, 0.3, 1, 3, 10, 30, 60];

/** Who plays which side, and how long kelpie thinks. */
export function Players({ opponent, onChange }: { opponent: Opponent; onChange(opponent: Opponent): void }) {
  return (
    <div class="bar players">
      <label>
        Players
        <select value={opponent} onChange={(event) => onChange(event.currentTarget.value as Opponent)}>
          <option value="black">You have White, kelpie Black</option>
          <option value="white">You have Black, kelpie White</option>
          <option value="none">Two people</option>
        </select>
      </label>
      <label>
        kelpie's time for a move
        <select value={seconds.value} onChange={(event) => (seconds.value = Number(event.currentTarget.value))}>
          {times.map((time) => (
            <option value={time}>{time === 1 ? "1 second" : `${time} seconds`}</option>
          ))}
        </select>
      </label>
    </div>
  );
}
