import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Board, type BoardHandlers } from "../../ui/board";
import { lastReading, reading, shown } from "../state";
import "./diagram.css";
import { diagram, edit, inA, showDiagram, wantsA } from "./edit";
import { chosen, manOfKey, put } from "./men";
import { Palette } from "./palette";
import { usePasteAnywhere } from "./paste";
import { Tools } from "./tools";

/** The square of the man that a click or Enter has lifted. */
const lifted = signal<string | undefined>(undefined);

for (const source of [diagram, shown, chosen]) source.subscribe(() => (lifted.value = undefined));

const editing: BoardHandlers = {
  onDrag: (from, to) => edit({ from, to }),
  onPick(square, hasUnit) {
    const from = lifted.value;
    lifted.value = undefined;
    if (chosen.value) void put(chosen.value, square);
    else if (from && from !== square) void edit({ from, to: square });
    else if (!from && hasUnit) lifted.value = square;
  },
  onKey(square, event) {
    const man = manOfKey(event);
    if (man) void put(man, square);
    else if (event.key === "Delete" || event.key === "Backspace") void edit({ from: square });
    else return false;
    return true;
  },
};

/** Escape lets go of a man, and goes back to the diagram. */
function escape(event: KeyboardEvent): void {
  if (event.key !== "Escape" || event.defaultPrevented || document.querySelector("dialog:modal")) return;
  showDiagram();
  lifted.value = undefined;
  chosen.value = undefined;
}

function Heading() {
  const later = shown.value;
  if (later)
    return (
      <div class="heading banner">
        <span role="status">{later.handlers ? "You are playing moves" : "This position is from the play"}</span>
        <button title="Escape" onClick={showDiagram}>
          Back to the diagram
        </button>
      </div>
    );
  if (!lastReading.value?.positionA) return <div class="heading credits">{lastReading.value?.credits}</div>;
  return (
    <div class="heading joined" role="group" aria-label="The position that is edited">
      <button aria-pressed={inA.value} onClick={() => (wantsA.value = true)}>
        A: the start
      </button>
      <button aria-pressed={!inA.value} onClick={() => (wantsA.value = false)}>
        B: the target
      </button>
    </div>
  );
}

export function Diagram() {
  usePasteAnywhere();
  useEffect(() => {
    addEventListener("keydown", escape);
    return () => removeEventListener("keydown", escape);
  }, []);
  const later = shown.value;
  const picture = later ?? diagram.value;
  const [stipulation, ...details] = lastReading.value?.printed ?? [];
  return (
    <section class={later ? "diagram later" : "diagram"} aria-label="Diagram" aria-busy={!reading.value}>
      <div class="plate">
        <Heading />
        <Board
          svg={picture?.board ?? ""}
          held={later?.handlers ? later.held : lifted.value}
          targets={later?.targets}
          {...(later?.handlers ?? editing)}
        />
        <div class="caption">
          <span aria-live="polite">{later?.caption ?? stipulation}</span>
          <span class="count">{picture?.count}</span>
        </div>
      </div>
      <p class="details">{details.join(" · ")}</p>
      <Palette />
      <Tools />
    </section>
  );
}
