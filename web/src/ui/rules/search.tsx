// The search for a condition by its name, or by words of its rule.

import { useEffect, useId, useRef, useState } from "preact/hooks";
import { matching } from "../matching";
import { lists, type Offer } from "./lists";

const folded = (text: string) => text.toLowerCase().replaceAll(/[\s-]/g, "");

/** Whole names come first, then beginnings and parts of names, and last the rules that have the words. */
function found(offers: Offer[], query: string): Offer[] {
  const wanted = folded(query);
  const names = (offer: Offer) => [offer.printed, ...offer.spellings].map(folded);
  return matching(offers, [
    (offer) => names(offer).includes(wanted),
    (offer) => names(offer).some((name) => name.startsWith(wanted)),
    (offer) => names(offer).some((name) => name.includes(wanted)),
    (offer) => offer.variants.some(({ name }) => folded(name).startsWith(wanted)),
    (offer) => offer.paragraphs[0]!.toLowerCase().includes(query.trim().toLowerCase()),
  ]);
}

export function ConditionSearch({ onChoose, onExplain }: Record<"onChoose" | "onExplain", (offer: Offer) => void>) {
  const id = useId();
  const [query, setQuery] = useState("");
  const [isOpen, setOpen] = useState(false);
  const [place, setPlace] = useState(0);
  const list = useRef<HTMLUListElement>(null);
  const offered = lists.value.conditions;
  const offers = isOpen ? found(offered, query) : [];
  useEffect(() => list.current?.children[place]?.scrollIntoView({ block: "nearest" }), [place, query]);

  const search = (text: string, opens: boolean) => {
    setQuery(text);
    setPlace(0);
    setOpen(opens);
  };
  const take = (offer: Offer, explain: boolean) => {
    search("", false);
    (explain ? onExplain : onChoose)(offer);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const offer = offers[place];
    if (event.key === "ArrowDown" && !isOpen) setOpen(true);
    else if (event.key === "ArrowDown") setPlace(Math.min(place + 1, offers.length - 1));
    else if (event.key === "ArrowUp") setPlace(Math.max(place - 1, 0));
    else if (event.key === "Escape" && isOpen) search("", false);
    else if (event.key === "Enter" && offer) take(offer, event.shiftKey);
    else return;
    event.preventDefault();
  };
  return (
    <div class="rules-search">
      <input
        role="combobox"
        aria-label="Add a condition"
        aria-autocomplete="list"
        aria-expanded={offers.length > 0}
        aria-controls={id}
        aria-activedescendant={offers[place] && `${id}-${place}`}
        placeholder="Add a condition…"
        autocomplete="off"
        value={query}
        onInput={(event) => search(event.currentTarget.value, true)}
        onClick={() => setOpen(true)}
        onBlur={() => setOpen(false)}
        onKeyDown={onKeyDown}
      />
      {/* A click in the list must leave the focus in the field. */}
      <ul
        id={id}
        ref={list}
        role="listbox"
        aria-label="Conditions"
        tabIndex={-1}
        onMouseDown={(event) => event.preventDefault()}
      >
        {offers.map((offer, index) => (
          <li
            key={offer.name}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === place}
            onClick={(event) => take(offer, (event.target as Element).matches(".rules-explain"))}
          >
            <b>{offer.printed}</b>
            <span class="quiet small" title={offer.summary}>
              {offer.summary}
            </span>
            <span class="rules-explain" title="The whole rule and its variants (Shift+Enter)">
              Rule
            </span>
          </li>
        ))}
      </ul>
      <p class="quiet small" role="status">
        {isOpen && query && offers.length === 0 ? "No condition has that name." : null}
      </p>
    </div>
  );
}
