// The controls for what follows the name of a condition or variant.

import { useState } from "preact/hooks";
import { Adder, Select } from "../controls";
import { lists, sides, type Word } from "./lists";

interface Props {
  word: Word;
  value: string;
  onChange(value: string): void;
}

const hints = {
  squares: "Squares, such as d4 e5",
  numbers: "A number",
  array: "Any array, or one such as RNBQKBNR or 518",
  words: "As the rule says",
};

export function Arguments(props: Props) {
  const { word, value, onChange } = props;
  if (!word.takes) return null;
  if (word.takes === "pieces") return <Pieces {...props} />;
  if (word.takes === "unit") return <Unit {...props} />;
  return (
    <input
      class="wide"
      aria-label={`${word.printed}: ${word.takes}`}
      placeholder={hints[word.takes]}
      value={value}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}

function Pieces({ word, value, onChange }: Props) {
  const { pieces } = lists.value;
  const chosen = value.split(" ").filter(Boolean);
  return (
    <>
      {chosen.map((letters, place) => {
        const name = pieces.find((piece) => piece.value === letters)?.label ?? letters;
        const remove = () => onChange(chosen.filter((_, other) => other !== place).join(" "));
        return (
          <span class="rules-chip">
            <span>{name}</span>
            <button type="button" aria-label={`Remove ${name}`} onClick={remove}>
              ×
            </button>
          </span>
        );
      })}
      <Adder
        key="add"
        label={`${word.printed}: add a piece`}
        prompt="Choose a piece…"
        verb="Add piece"
        items={pieces}
        onAdd={(letters) => onChange([...chosen, letters].join(" "))}
      />
    </>
  );
}

/** Replaces a unit as a whole, which is shown as it stands until the user has named another. */
function Unit({ word, value, onChange }: Props) {
  const [unit, setUnit] = useState({ side: "White", piece: "P", square: "" });
  const revise = (parts: Partial<typeof unit>) => {
    const next = { ...unit, ...parts };
    setUnit(next);
    if (next.square) onChange(`${next.side} ${next.piece}${next.square}`);
  };
  return (
    <>
      <Select label="Colour" items={sides} value={unit.side} onChange={(side) => revise({ side })} />
      <Select label="Piece" items={lists.value.pieces} value={unit.piece} onChange={(piece) => revise({ piece })} />
      <input
        aria-label={`${word.printed}: square`}
        placeholder="Square"
        size={6}
        value={unit.square}
        onInput={(event) => revise({ square: event.currentTarget.value })}
      />
      <output class="quiet">{value}</output>
    </>
  );
}
