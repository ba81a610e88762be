import { computed, signal, type ReadonlySignal, type Signal } from "@preact/signals";
import { produce, type Draft } from "immer";
import { patchBetween, patched, type Patch } from "./patch";
import { isOpenInOtherTab, newId, thisTab } from "./tabs";

export interface History {
  readonly canUndo: ReadonlySignal<boolean>;
  readonly canRedo: ReadonlySignal<boolean>;
  undo(): void;
  redo(): void;
}

/** Says that a step of a collection was made in Compose, to the text of one entry. */
export interface EntryMark {
  key: string;
  by: "edit" | "undo" | "redo";
}

export interface Step {
  /** It is new whenever the step changes, and so also stands for all steps before it. */
  id: string;
  tab: string;
  forward: Patch;
  backward: Patch;
  entry?: EntryMark;
}

/** A document with its history. The first `done` steps lead from the start to the content, and the rest are undone. */
export interface Log<Content> {
  start: Content;
  steps: Step[];
  done: number;
}

export interface State<Content> extends Log<Content> {
  content: Content;
}

export function replay<Content extends object>(log: Log<Content>): State<Content> {
  const content = log.steps.slice(0, log.done).reduce((content, step) => patched(content, step.forward), log.start);
  return { ...log, content };
}

/** Two states of a document are the same if their revisions are. */
export function revisionOf({ steps, done }: Pick<Log<unknown>, "steps" | "done">): string {
  return `${steps.at(-1)?.id ?? ""}:${done}`;
}

/** A longer pause in typing, in milliseconds, begins a new step. */
const longestPause = 1500;

/** A problem, a collection or a game, with the one history of all changes to it. */
export class Doc<Content extends object> implements History {
  /** Where it is stored. That is its id, until a conflict with another tab makes it a copy. */
  readonly key: Signal<string>;
  readonly state: Signal<State<Content>>;
  readonly content = computed(() => this.state.value.content);
  readonly lastStep = computed(() => this.state.value.steps[this.state.value.done - 1]);
  readonly nextStep = computed(() => this.state.value.steps[this.state.value.done]);
  readonly canUndo = computed(() => this.isOwn(this.lastStep.value));
  readonly canRedo = computed(() => this.isOwn(this.nextStep.value));
  private typing?: { group?: string; step: Step; time: number };

  constructor(
    log: Log<Content>,
    readonly id = newId(),
  ) {
    this.key = signal(id);
    this.state = signal(replay(log));
  }

  static of<Content extends object>(start: Content, id?: string): Doc<Content> {
    return new Doc({ start, steps: [], done: 0 }, id);
  }

  /** A step belongs to the tab that made it for as long as that has the document open. */
  isOwn(step: Step | undefined): boolean {
    return step !== undefined && !isOpenInOtherTab(this.key.value, step.tab);
  }

  /** Makes a step of the history. Changes in quick succession with the same group, such as typing, make one step. */
  change(recipe: (draft: Draft<Content>) => void, group?: string, entry?: EntryMark): void {
    this.record(recipe, this.continuedBy(group), group, entry);
  }

  /** Adds to the last step, however long ago that was made, so that one Undo takes back both. */
  amend(recipe: (draft: Draft<Content>) => void): void {
    this.record(recipe, this.canUndo.peek() ? this.lastStep.peek() : undefined);
  }

  private record(recipe: (draft: Draft<Content>) => void, continued?: Step, group?: string, entry?: EntryMark): void {
    const state = this.state.peek();
    const content = produce(state.content, (draft) => void recipe(draft));
    if (isEmpty(patchBetween(state.content, content))) return;
    const before = continued ? patched(state.content, continued.backward) : state.content;
    const [forward, backward] = [patchBetween(before, content), patchBetween(content, before)];
    const step: Step = { id: newId(), tab: thisTab, forward, backward, entry };
    const steps = state.steps.slice(0, continued ? state.done - 1 : state.done);
    if (!isEmpty(forward)) steps.push(step);
    this.typing = { group, step, time: performance.now() };
    this.state.value = { ...state, steps, done: steps.length, content };
  }

  undo(): void {
    if (this.canUndo.peek()) this.move(this.lastStep.peek()!.backward, -1);
  }

  redo(): void {
    if (this.canRedo.peek()) this.move(this.nextStep.peek()!.forward, 1);
  }

  private continuedBy(group: string | undefined): Step | undefined {
    const typing = this.typing;
    if (group === undefined || typing?.group !== group || typing.step !== this.lastStep.peek()) return undefined;
    return performance.now() - typing.time < longestPause ? typing.step : undefined;
  }

  private move(patch: Patch, by: number): void {
    const state = this.state.peek();
    this.typing = undefined;
    this.state.value = { ...state, done: state.done + by, content: patched(state.content, patch) };
  }
}

function isEmpty(patch: Patch): boolean {
  return Object.keys(patch).length === 0;
}
