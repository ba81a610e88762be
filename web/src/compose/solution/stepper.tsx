export interface Steps {
  back(): void;
  forward(): void;
  changeRow?(by: -1 | 1): void;
  leave?(): void;
}

/** Returns a handler by which the arrow keys step, except in fields that use them. */
export function stepByKeys(steps: Steps): (event: KeyboardEvent) => void {
  const actions: Record<string, (() => void) | undefined> = {
    ArrowLeft: steps.back,
    ArrowRight: steps.forward,
    ArrowUp: steps.changeRow?.bind(steps, -1),
    ArrowDown: steps.changeRow?.bind(steps, 1),
    Escape: steps.leave,
  };
  return (event) => {
    const action = actions[event.key];
    const isInField = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    if (!action || isInField || event.altKey) return;
    event.preventDefault();
    action();
  };
}

/** The buttons are never disabled, as they would lose the focus at the end of a line. */
export function Stepper({ steps }: { steps: Steps }) {
  return (
    <span class="joined">
      <button aria-label="Previous move" title="Previous move (←)" onClick={steps.back}>
        ←
      </button>
      <button aria-label="Next move" title="Next move (→)" onClick={steps.forward}>
        →
      </button>
    </span>
  );
}
