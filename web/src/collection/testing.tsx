import { computed, effect, signal } from "@preact/signals";
import { ask } from "../api";
import { Job } from "../job";
import { Select } from "../ui/controls";
import { Progress } from "../ui/progress";
import { numeral } from "../wording";
import type { Collection } from "../work/content";
import type { Doc } from "../work/document";
import { setting } from "../work/setting";
import { all, type Listed } from "./listing";
import { dropped, keepResults, resultsOf, testsOf, type Test } from "./results";
import { packTexts } from "./routes";
import { isFinished } from "./verdicts";

const times = [
  { value: "1", label: "1 second" },
  { value: "10", label: "10 seconds" },
  { value: "60", label: "1 minute" },
  { value: "600", label: "10 minutes" },
  { value: "3600", label: "1 hour" },
  { value: "28800", label: "8 hours" },
];
const seconds = setting("secondsForEach", 10);

const job = new Job<Test[]>();
export const isTesting = job.isRunning;
/** The last test that was begun. */
const run = signal<{ doc: Doc<Collection>; count: number } | undefined>(undefined);

// The test of a deleted collection would go on storing results.
effect(() => {
  if (!run.value || !dropped.value.has(run.value.doc.key.value)) return;
  run.value = undefined;
  job.drop();
});

export async function test(doc: Doc<Collection>, listed: Listed[]): Promise<void> {
  const entries = listed.map(({ entry }) => entry);
  const done = job.start(async () =>
    ask("check", { packed: await packTexts(entries), seconds: seconds.peek(), single: true, reworded: true }),
  );
  run.value = { doc, count: entries.length };
  let heard = 0;
  const leave = job.items.subscribe((items) => {
    const news = items.slice(heard).map((tests, i) => ({ text: entries[heard + i]!.text, tests }));
    heard = items.length;
    // A test that is cut short says less than an earlier one of the same text that came to an end.
    const before = resultsOf(doc.key.peek()).peek();
    void keepResults(
      doc.key.peek(),
      news.filter((result) => isFinished(result.tests) || !isFinished(testsOf(result, before))),
    );
  });
  await done;
  leave();
}

/** The untested come first, so that a test which is stopped again and again still gets on. */
const left = computed(() => [
  ...all.value.filter(({ tests }) => tests.length === 0),
  ...all.value.filter(({ tests }) => tests.length > 0 && !isFinished(tests)),
]);

export function TestControls({ doc }: { doc: Doc<Collection> }) {
  const hasBegun = all.value.some(({ verdict }) => verdict !== "untested" && verdict !== "refused");
  const mayGoOn = hasBegun && left.value.length > 0;
  return (
    <div class="bar">
      <button class={mayGoOn ? undefined : "primary"} disabled={isTesting.value} onClick={() => test(doc, all.value)}>
        Test all
      </button>
      {mayGoOn && (
        <button
          class="primary"
          title="Tests what is untested or not finished"
          disabled={isTesting.value}
          onClick={() => test(doc, left.value)}
        >
          Go on with {numeral(left.value.length)} left
        </button>
      )}
      <label class="bar">
        Time for each
        <Select
          label="Time for each"
          items={times}
          value={String(seconds.value)}
          onChange={(time) => (seconds.value = Number(time))}
        />
      </label>
    </div>
  );
}

export function TestProgress({ doc }: { doc: Doc<Collection> | undefined }) {
  if (!run.value) return null;
  const { doc: tested, count } = run.value;
  const heard = job.items.value.length;
  if (!isTesting.value && (tested !== doc || (heard === count && !job.error.value))) return null;
  const place = tested === doc ? "" : ` in ${tested.content.value.name}`;
  return (
    <div class="bar test-progress">
      <p role="status">
        {isTesting.value
          ? `Testing${place}: ${heard} of ${count} done`
          : `The test stopped after ${heard} of ${count}.`}
      </p>
      <Progress job={job} />
    </div>
  );
}
