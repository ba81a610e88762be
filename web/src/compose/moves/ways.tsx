import { signal, type Signal } from "@preact/signals";
import { ask } from "../../api";
import { Job } from "../../job";
import { Check, Select } from "../../ui/controls";
import { Progress } from "../../ui/progress";
import { setting } from "../../work/setting";
import { setGame } from "./game";
import type { Bench, Find } from "./routes";

const search = new Job<Find>();
/** Says what was asked. The finds stay on offer when one is taken over, so that the user can compare them. */
const heading = signal("");

const depth = setting("moves.depth", 2);
const changes = setting("moves.changes", 2);
const most = setting("moves.most", 3);
const theme = signal("");
const needed = signal(false);

const endings = {
  enough: "There may be more.",
  exhausted: "No other such game is unique after each new half-move, and sound.",
  stopped: "The search was stopped, and there may be more.",
};

function find({ game }: Bench, depth: number): void {
  const rules = [game.array && `Chess960 ${game.array}`, game.condition].filter(Boolean).join(", ");
  const from = `${game.moves || "the array"}${rules && ` (${rules})`}`;
  heading.value = depth > 0 ? `Sound continuations from ${from}` : `Sound versions of ${from}`;
  const demands = { depth, changes: changes.value, most: most.value, theme: theme.value };
  void search.start(() => ask("soundgames", { game, ...demands, needed: needed.value && game.condition !== "" }));
}

function Count({ label, least, value }: { label: string; least: number; value: Signal<number> }) {
  const take = ({ currentTarget: field }: { currentTarget: HTMLInputElement }) => {
    value.value = Math.max(least, Math.round(field.valueAsNumber) || 0);
    field.valueAsNumber = value.value;
  };
  return (
    <label>
      <input type="number" min={least} value={value.value} onChange={take} /> {label}
    </label>
  );
}

/** The search for sound games that go on from the user's, or that vary it. */
export function WaysOn({ view }: { view: Bench }) {
  const themes = view.themes.map(({ name, title }) => ({ value: name, label: `that show: ${title}` }));
  return (
    <section class="stack ways" aria-label="Ways on">
      <h2>Ways on</h2>
      <div class="bar">
        <button onClick={() => find(view, depth.value)}>Find continuations</button>
        of <Count label="more half-moves" least={1} value={depth} />
      </div>
      <div class="bar">
        <button disabled={view.halfMoves.length === 0} onClick={() => find(view, 0)}>
          Find versions
        </button>
        with at most <Count label="new moves" least={0} value={changes} />
      </div>
      <div class="bar">
        Stop at <Count label="games" least={1} value={most} />
        <Select
          label="Theme to show"
          items={[{ value: "", label: "with or without a theme" }, ...themes]}
          value={theme.value}
          onChange={(name) => (theme.value = name)}
        />
        {view.game.condition && (
          <Check label="and need each condition" on={needed.value} onChange={(on) => (needed.value = on)} />
        )}
      </div>
      {heading.value && <Finds />}
    </section>
  );
}

function Finds() {
  const finds = search.items.value.filter((find) => find.game);
  const ending = search.items.value.at(-1)?.ending;
  return (
    <>
      <h3 class="small">{heading.value}</h3>
      <ul class="games" aria-label="Sound games">
        {finds.map((find) => (
          <li>
            <p>
              <span class="game">{find.text}</span>
              <span class="quiet small">{find.themes?.join(", ")}</span>
            </p>
            <button onClick={() => setGame(find.game!)}>Take over</button>
          </li>
        ))}
      </ul>
      <Progress job={search} />
      <p class="quiet" role="status">
        {ending && `${finds.length || "None"} found. ${endings[ending]}`}
      </p>
    </>
  );
}
