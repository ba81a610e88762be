import { useEffect, useRef } from "preact/hooks";
import { Drawing } from "../ui/drawing";
import type { Collection, Entry } from "../work/content";
import type { Doc } from "../work/document";
import { openEntry } from "../work/session";
import { cardOf } from "./cards";
import { select, selection, sought, type Listed } from "./listing";
import { reordering } from "./reorder";
import type { Card } from "./routes";
import { isTesting, test } from "./testing";
import { Verdicts } from "./verdicts";

interface Props {
  /** There is none while the file is still being read. */
  doc?: Doc<Collection>;
  listed: Listed;
  onDetails(): void;
}

export function EntryCard({ doc, listed, onDetails }: Props) {
  const { entry, number, tests } = listed;
  const card = useCard(entry, doc === undefined);
  const frame = useRef<HTMLLIElement>(null);
  const isSought = sought.value === entry.key;
  useEffect(() => {
    if (!isSought) return;
    frame.current!.focus({ preventScroll: true });
    frame.current!.scrollIntoView({ block: "nearest" });
    // The card has its full height only once it is drawn.
    if (card) sought.value = "";
  }, [isSought, card]);
  const open = () => (card?.unread ? onDetails() : doc && openEntry(doc, entry.key));
  return (
    <li ref={frame} class="card entry" tabIndex={-1} aria-label={`No. ${number}`} {...(doc && reordering(doc, listed))}>
      <div class="credits">
        <input
          type="checkbox"
          aria-label={`Select no. ${number}`}
          disabled={!doc}
          checked={selection.value.has(entry.key)}
          onChange={(event) => select([entry.key], event.currentTarget.checked)}
        />
        <h3>
          {number}. {card?.authors?.join(" & ")}
        </h3>
        <p class="quiet small">{card?.heading?.join(" · ")}</p>
      </div>
      <div class="entry-diagram" onClick={open}>
        <Plate card={card} number={number} />
      </div>
      <div class="findings">
        <p class="small">{card?.caption?.join(" · ")}</p>
        {card && card.problems > 1 && <p class="fault">This entry holds {card.problems} problems.</p>}
        {doc && card?.fault && tests.length === 0 && <p class="fault">{card.fault}</p>}
        {doc && <Verdicts tests={tests} />}
      </div>
      <div class="bar plain">
        <button disabled={!doc || !card} onClick={open}>
          Open
        </button>
        <button disabled={!doc || isTesting.value} onClick={() => test(doc!, [listed])}>
          Test
        </button>
        <button disabled={!doc} onClick={onDetails}>
          Details
        </button>
      </div>
    </li>
  );
}

/** The card of an entry's preview stays until that of the whole entry has come. */
function useCard(entry: Entry, isPreview: boolean): Card | undefined {
  const card = cardOf(entry);
  const preview = useRef<Card | undefined>(undefined);
  if (card) preview.current = isPreview ? card : undefined;
  return card ?? preview.current;
}

/** The diagram, with the stipulation and the count under its corners. */
export function Plate({ card, number }: { card: Card | undefined; number: number }) {
  if (!card?.board)
    return <div class="blank quiet">{card && "kelpie cannot read this entry. It is kept as it was."}</div>;
  return (
    <>
      <Drawing svg={card.board} label={`Diagram of no. ${number}`} />
      <p class="corners">
        <b>{card.stipulation}</b> <span>{card.count}</span>
      </p>
    </>
  );
}
