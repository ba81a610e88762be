import { ask } from "../../api";
import { copyText } from "../../ui/clipboard";
import { notifyError } from "../../ui/notice";
import { Pager } from "../../ui/pager";
import { stepByKeys, Stepper } from "../../ui/stepper";
import { text } from "../state";
import { writeSolution } from "./intention";
import type { Row, Sheet } from "./routes";
import { Rows } from "./rows";
import type { Search } from "./search";
import { current } from "./state";
import { Verdicts } from "./verdicts";
import * as stepping from "./stepping";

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
      <Pager
        noun="Lines"
        from={search.from.value}
        size={rowsAtOnce}
        total={sheet.total}
        onTurn={(from) => (search.from.value = from)}
      />
      {hasPlay && (
        <div class="bar">
          <Stepper steps={stepping} />
          <Uses search={search} sheet={sheet} />
        </div>
      )}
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
    <button disabled={sheet.verdict.status === "searching" || !isPossible} onClick={() => act().catch(notifyError)}>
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
