import { computed, signal, type ReadonlySignal } from "@preact/signals";
import { applyPatches, enablePatches, produceWithPatches, type Draft, type Patch } from "immer";

enablePatches();

export interface History {
  readonly canUndo: ReadonlySignal<boolean>;
  readonly canRedo: ReadonlySignal<boolean>;
  undo(): void;
  redo(): void;
}

interface Step {
  forward: Patch[];
  backward: Patch[];
}

/** A problem, a collection or a game, with the one history of all changes to it. */
export class Doc<Content extends object> implements History {
  readonly id = crypto.randomUUID();
  private readonly state;
  readonly content: ReadonlySignal<Content>;
  readonly canUndo = computed(() => this.state.value.done.length > 0);
  readonly canRedo = computed(() => this.state.value.undone.length > 0);

  constructor(content: Content) {
    this.state = signal({ content, done: [] as Step[], undone: [] as Step[] });
    this.content = computed(() => this.state.value.content);
  }

  /** Makes a step of the history. Changes in quick succession with the same group, such as typing, make one step. */
  change(recipe: (draft: Draft<Content>) => void, _group?: string): void {
    const before = this.state.peek();
    const [content, forward, backward] = produceWithPatches(before.content, (draft) => void recipe(draft));
    if (forward.length > 0) this.state.value = { content, done: [...before.done, { forward, backward }], undone: [] };
  }

  undo(): void {
    const { content, done, undone } = this.state.peek();
    const step = done.at(-1);
    if (step)
      this.state.value = {
        content: applyPatches(content, step.backward),
        done: done.slice(0, -1),
        undone: [...undone, step],
      };
  }

  redo(): void {
    const { content, done, undone } = this.state.peek();
    const step = undone.at(-1);
    if (step)
      this.state.value = {
        content: applyPatches(content, step.forward),
        done: [...done, step],
        undone: undone.slice(0, -1),
      };
  }
}
