// There are two searches: the short one that kelpie tries by itself, and the one that the user has asked for.

import { computed, effect, signal, untracked } from "@preact/signals";
import { ask, connection } from "../../api";
import { confirm } from "../../ui/dialog";
import { notify } from "../../ui/notice";
import { setting } from "../../work/setting";
import { question, reading, text } from "../state";
import { Search, type Task } from "./search";

export const triesByItself = setting("automatic", true);
export const showsVariations = setting("solution.variations", true);

export const trySeconds = 2;
export const tried = new Search();
export const asked = new Search();

/** The search that was asked for, as a reload finds it again. */
const stored = setting<{ task: Task; job: string; isRunning: boolean } | null>("solution.asked", null, sessionStorage);

const isOfThisProblem = (search: Search) =>
  question.value !== undefined && search.task.value?.question === question.value;

/** The search whose result belongs to the open problem. */
export const current = computed(() => [asked, tried].find(isOfThisProblem));

const hasOutlivedItsProblem = signal(false);

/** True if the user has changed the problem under a running search, which then goes on for the earlier one. */
export const isAskedElsewhere = computed(
  () => hasOutlivedItsProblem.value && asked.task.value !== undefined && !isOfThisProblem(asked),
);

effect(() => {
  if (question.value === undefined) return;
  if (isOfThisProblem(asked)) hasOutlivedItsProblem.value = false;
  else if (asked.isSearching) hasOutlivedItsProblem.value = true;
});

/** Tries the open problem, unless that has been done. It is run as an effect while the panel is open. */
export function tryProblem(): void {
  const [read, variations] = [reading.value, showsVariations.value];
  const isAsked = isOfThisProblem(asked);
  const isTried = isOfThisProblem(tried) && tried.task.value?.variations === variations;
  const isWanted = triesByItself.value;
  untracked(() => {
    if (!read || isTried || isAsked) return;
    if (isWanted && !read.fault) void tried.start({ text: read.text, question: read.question, variations }, trySeconds);
    else if (tried.task.value) tried.drop();
  });
}

/** Searches without a limit. */
export async function solve(): Promise<void> {
  // The reading may lag behind the text.
  const read = await ask("read", { text: text.value });
  if (read.fault) return;
  if (asked.isSearching) {
    if (asked.task.value?.question === read.question) return;
    if (!(await confirm("The search of an earlier position is still running.", "Stop it and solve this one"))) return;
  }
  const search = asked.start({ text: read.text, question: read.question, variations: showsVariations.value }, 0);
  tried.drop();
  await search;
}

async function resume(): Promise<void> {
  const before = stored.peek();
  if (!before) return;
  await asked.resume(before.task, before.job);
  if (asked.task.peek() !== before.task || !asked.job.error.peek()) return;
  asked.drop();
  if (before.isRunning) notify("Your search has ended unfinished, because kelpie was stopped. Solve starts it again.");
}

// A kelpie that answers again may have forgotten all results.
effect(() => {
  void connection.value;
  untracked(() => {
    tried.drop();
    void resume();
  });
});

effect(() => {
  const [task, job] = [asked.task.value, asked.job.id.value];
  if (!task) stored.value = null;
  else if (job && !asked.job.error.value) stored.value = { task, job, isRunning: !asked.job.news.value?.over };
});
