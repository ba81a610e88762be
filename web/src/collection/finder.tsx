import { computed } from "@preact/signals";
import { Badge, meanings } from "../ui/badge";
import { numeral } from "../wording";
import { all, found, isNarrowed, isSearching, narrow, onlyVerdict, query, reveal } from "./listing";
import { NumberForm } from "./number";

export function Finder() {
  return (
    <div class="bar finder">
      <input
        class="wide"
        type="search"
        aria-label="Search"
        placeholder="Search author, source, stipulation, condition, keyword"
        value={query.value}
        onInput={(event) => narrow(event.currentTarget.value, onlyVerdict.value)}
      />
      <NumberForm
        label="Go to no."
        verb="Go"
        most={all.value.length}
        onNumber={(number) => reveal(all.value[number - 1]!.entry.key)}
      />
    </div>
  );
}

const totals = computed(() => {
  const counts = new Map([...meanings.keys()].reverse().map((verdict) => [verdict, 0]));
  for (const { verdict } of all.value) counts.set(verdict, counts.get(verdict)! + 1);
  return [...counts].filter(([verdict, count]) => count > 0 || verdict === onlyVerdict.value);
});

/** A total is also the button that shows only those entries. */
export function Totals() {
  const only = onlyVerdict.value;
  return (
    <div class="bar totals" role="group" aria-label="Show only">
      {totals.value.map(([verdict, count]) => (
        <button
          key={verdict}
          aria-pressed={verdict === only}
          onClick={() => narrow(query.value, verdict === only ? "" : verdict)}
        >
          <Badge word={verdict} lead={numeral(count)} />
        </button>
      ))}
    </div>
  );
}

export function FoundCount() {
  const count = isSearching.value ? "Searching…" : `${numeral(found.value.length)} found`;
  return (
    <span class="quiet" role="status">
      {isNarrowed.value && count}
    </span>
  );
}
