import { useSignal } from "@preact/signals";
import { Pager } from "../ui/pager";
import { EntryCard } from "./card";
import { useCards } from "./cards";
import { Details } from "./details";
import { all, found, isSearching, narrow, onPage, page, pageSize, shownDoc, turnTo } from "./listing";

/** The cards of one page. No others are drawn, however large the collection. */
export function Grid() {
  const doc = shownDoc.value;
  const detailed = useSignal("");
  const details = all.value.find(({ entry }) => entry.key === detailed.value);
  useCards(onPage.value.map(({ entry }) => entry));
  return (
    <>
      {doc && found.value.length === 0 && !isSearching.value && (
        <div class="empty collection-empty">
          <p>No problem fits the search.</p>
          <button onClick={() => narrow("", "")}>Show all</button>
        </div>
      )}
      <ul class="cards entries" aria-label="Problems">
        {onPage.value.map((listed) => (
          <EntryCard
            key={listed.entry.key}
            doc={doc}
            listed={listed}
            onDetails={() => (detailed.value = listed.entry.key)}
          />
        ))}
      </ul>
      <Pager noun="Problems" from={page.value * pageSize} size={pageSize} total={found.value.length} onTurn={turn} />
      {doc && details && <Details doc={doc} listed={details} onClose={() => (detailed.value = "")} />}
    </>
  );
}

function turn(from: number): void {
  turnTo(from / pageSize);
  scrollTo(0, 0);
}
