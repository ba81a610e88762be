import { useSignal } from "@preact/signals";
import { EntryCard } from "./card";
import { useCards } from "./cards";
import { Details } from "./details";
import { all, found, isSearching, narrow, onPage, page, pageCount, pageSize, shownDoc, turnTo } from "./listing";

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
      <Pager />
      {doc && details && <Details doc={doc} listed={details} onClose={() => (detailed.value = "")} />}
    </>
  );
}

function Pager() {
  if (pageCount.value === 1) return null;
  const from = page.value * pageSize;
  const turn = (number: number) => {
    turnTo(number);
    scrollTo(0, 0);
  };
  return (
    <div class="bar pager entries-pager">
      <button disabled={page.value === 0} onClick={() => turn(page.value - 1)}>
        Previous
      </button>
      <span role="status">
        {from + 1}–{from + onPage.value.length} of {found.value.length.toLocaleString("en")}
      </span>
      <button disabled={page.value === pageCount.value - 1} onClick={() => turn(page.value + 1)}>
        Next
      </button>
    </div>
  );
}
