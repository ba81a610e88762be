import { ask } from "../../api";
import { copyText } from "../../ui/clipboard";
import { messageOf, notify } from "../../ui/notice";
import { text } from "../state";
import { writeSolution } from "./intention";
import type { Row, Sheet } from "./routes";
import { Rows } from "./rows";
import type { Search } from "./search";
import { current } from "./state";
import { Stepper, stepByKeys } from "./stepper";
import * as stepping from "./stepping";
import { Verdicts } from "./verdicts";

const rowsAtOnce = 100;
/** Nobody intends a longer solution, and it would not fit into a problem. */
const mostIntendedRows = 1000;

function isCurrent(node: number, row: Row): boolean {
  const at = stepping.place.value;
  return at?.step.printed === node && at.row?.index === row.index;
}

export function Result({ search, sheet }: { search: Search; sheet: Sheet }) {
  const hasPlay = sheet.total > rowsAtOnce || sheet.rows.some((row) => !["twin", "note"].includes(row.kind));
  return (
    <div class="stack" onKeyDown={stepByKeys(stepping)}>
      <Verdicts sheet={sheet} />
      <Rows
        key={search.from.value}
        label="Solution"
        rows={sheet.rows}
        isCurrent={isCurrent}
        onPick={stepping.goTo}
        onFold={(row) => search.toggle(row.index)}
      />
      {(sheet.total > rowsAtOnce || search.from.value > 0) && <Pager search={search} total={sheet.total} />}
      {hasPlay && (
        <div class="bar">
          <Stepper steps={stepping} />
          <Uses search={search} sheet={sheet} />
        </div>
      )}
    </div>
  );
}

function Pager({ search, total }: { search: Search; total: number }) {
  const from = search.from.value;
  const last = Math.floor((total - 1) / rowsAtOnce) * rowsAtOnce;
  const turn = (name: string, to: number) => (
    <button disabled={to === from || to < 0 || to > last} onClick={() => (search.from.value = to)}>
      {name}
    </button>
  );
  const [first, end, all] = [from + 1, Math.min(from + rowsAtOnce, total), total].map((n) => n.toLocaleString("en"));
  return (
    <div class="bar pager" role="group" aria-label="Pages of the solution">
      {turn("First", 0)}
      {turn("Previous", from - rowsAtOnce)}
      <span class="quiet">
        Lines {first}–{end} of {all}
      </span>
      {turn("Next", from + rowsAtOnce)}
      {turn("Last", last)}
    </div>
  );
}

function Uses({ search, sheet }: { search: Search; sheet: Sheet }) {
  const print = async (form: "text" | "latex" | "intention") =>
    (await ask("print", { job: search.job.id.value, text: text.value, form })).text;
  const copy = async (latex: boolean) => {
    const success = latex ? "The diagram and its solution have been copied as LaTeX." : "The solution has been copied.";
    await copyText(await print(latex ? "latex" : "text"), success);
  };
  const use = async () => {
    const job = search.job.id.value;
    const solution = await print("intention");
    if (current.value?.job.id.value === job) await writeSolution(solution);
  };
  const action = (name: string, act: () => Promise<void>, isPossible = true) => (
    <button
      disabled={sheet.verdict.status === "searching" || !isPossible}
      onClick={() => act().catch((error) => notify(messageOf(error)))}
    >
      {name}
    </button>
  );
  return (
    <div class="bar plain small">
      {action("Copy as text", () => copy(false))}
      {action("Copy as LaTeX", () => copy(true))}
      {action("Use as intended solution", use, sheet.verdict.solutions > 0 && sheet.total <= mostIntendedRows)}
    </div>
  );
}
