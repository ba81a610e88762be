import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { ask } from "../api";
import { downloadFile, fileName } from "../files";
import { Job } from "../job";
import { Check, Select } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import { Progress } from "../ui/progress";
import { counted } from "../wording";
import { setting } from "../work/setting";
import { Choice } from "./choice";
import { all, found, isNarrowed, selected } from "./listing";
import { Losses } from "./losses";
import { packTexts, type Saved } from "./routes";

const solutions = setting("columnSolutions", "");
const paper = setting("columnPaper", "a4");
const colour = setting("columnColour", false);

const sources: [string, string][] = [
  ["", "As written, or else as kelpie solves them"],
  ["written", "Only those that are written"],
  ["solved", "As kelpie solves them"],
  ["none", "None"],
];

const papers = [
  { value: "a4", label: "A4" },
  { value: "a3", label: "A3" },
  { value: "letter", label: "Letter" },
];

export function ColumnDialog({ name, onClose }: { name: string; onClose(): void }) {
  const job = useMemo(() => new Job<Saved>(), []);
  useEffect(() => () => job.drop(), []);
  const scopes = [
    { scope: "selected", label: "Those selected", listed: selected.value },
    { scope: "found", label: "Those found", listed: isNarrowed.value ? found.value : [] },
    { scope: "all", label: "All", listed: all.value },
  ].filter(({ listed }) => listed.length > 0);
  const chosen = useSignal(scopes[0]?.scope ?? "all");
  const first = useSignal(1);
  const listed = scopes.find(({ scope }) => scope === chosen.value)?.listed ?? [];
  const sound = listed.filter(({ verdict }) => verdict === "sound").length;

  const print = async (event: SubmitEvent) => {
    event.preventDefault();
    const layout = { first: first.value, solutions: solutions.value, paper: paper.value, colour: colour.value };
    const tests = listed.map(({ tests }) =>
      tests.map(({ verdict, found, intended }) => ({ verdict, found, intended })),
    );
    const entries = listed.map(({ entry }) => entry);
    await job.start(async () => ask("column", { packed: await packTexts(entries), tests, ...layout }));
    const [file] = job.items.peek();
    if (file) downloadFile({ ...file, name: fileName(name, file.name) });
    if (file?.lost.length === 0) onClose();
  };

  return (
    <Dialog title="Export a column as PDF" onClose={onClose}>
      <form class="stack" onSubmit={print}>
        <Choice
          legend="Problems"
          options={scopes.map(({ scope, label, listed }) => [scope, label, counted(listed.length, "problem")])}
          chosen={chosen}
        />
        <Choice legend="Solutions, at the end" options={sources} chosen={solutions} />
        <div class="bar spread">
          <label class="bar">
            First number
            <input
              type="number"
              min={1}
              max={999999}
              required
              defaultValue="1"
              onInput={(event) => (first.value = event.currentTarget.valueAsNumber)}
            />
          </label>
          <label class="bar">
            Paper
            <Select label="Paper" items={papers} value={paper.value} onChange={(size) => (paper.value = size)} />
          </label>
          <Check label="In colour" on={colour.value} onChange={(on) => (colour.value = on)} />
        </div>
        <p class="quiet">
          C+ is printed only where a test has proved each twin sound: under {sound} of{" "}
          {counted(listed.length, "problem")}.
        </p>
        <Progress job={job} />
        <Losses title="The PDF is saved, with these limits" lost={job.items.value[0]?.lost ?? []} />
        <div class="bar answers">
          <button class="primary" disabled={job.isRunning.value || listed.length === 0}>
            Export
          </button>
        </div>
      </form>
    </Dialog>
  );
}
