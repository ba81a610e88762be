import { sentence } from "../../wording";
import { followed, type Finding } from "./state";

/** There may be hundreds of moves, so they are one stop for Tab, and the arrow keys go through them. */
function step(event: KeyboardEvent): void {
  const { previousElementSibling: before, nextElementSibling: after } = event.target as Element;
  const other = { ArrowLeft: before, ArrowUp: before, ArrowRight: after, ArrowDown: after }[event.key];
  if (!(other instanceof HTMLButtonElement)) return;
  event.preventDefault();
  event.stopPropagation();
  other.focus();
  if (other.ariaPressed !== "true") other.click();
}

/** The last moves of one side. Each can be taken back on the board. */
export function LastMoves({ finding: { toMove, answer, reason, lastMoves = [] } }: { finding: Finding }) {
  if (!toMove) return <p class="quiet">{sentence(`${answer}: ${reason}`)}</p>;
  const mover = toMove === "White" ? "Black" : "White";
  const isComplete = answer === "complete";
  if (lastMoves.length === 0)
    return (
      <p>
        {isComplete ? `${mover} has no last move.` : `No last move of ${mover} was found.`}{" "}
        <span class="quiet">{reason && sentence(`with ${toMove} to move, ${reason}`)}</span>
      </p>
    );
  const shownPlace = lastMoves.findIndex((line) => line === followed.value?.line);
  const openCount = lastMoves.filter(({ open }) => open).length;
  const counts = [`${lastMoves.length - openCount} proved possible`];
  if (openCount > 0) counts.push(`${openCount} open: neither proved nor disproved`);
  return (
    <div class="stack">
      <p>
        If {mover} has moved last <span class="quiet">({counts.join(", ")})</span>{" "}
        {!isComplete && <span class="partial">There may be more. {sentence(reason)}</span>}
      </p>
      <div class="last-moves well" role="group" aria-label={`Last moves of ${mover}`} onKeyDown={step}>
        {lastMoves.map((line, place) => {
          const isShown = place === shownPlace;
          return (
            <button
              class={line.open ? "open-move" : undefined}
              tabIndex={place === Math.max(0, shownPlace) ? 0 : -1}
              aria-pressed={isShown}
              onClick={() => (followed.value = isShown ? undefined : { line, played: 1 })}
            >
              {line.moves[0]!.text}
              {line.open && <small> open</small>}
            </button>
          );
        })}
      </div>
    </div>
  );
}
