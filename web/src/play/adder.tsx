import { useState } from "preact/hooks";

interface Props {
  /** What is added, as "fairy piece". */
  noun: string;
  choices: { value: string; text: string }[];
  onAdd(value: string): void;
}

/** A list with a button. The list alone would add at each arrow key. */
export function Adder({ noun, choices, onAdd }: Props) {
  const [chosen, setChosen] = useState("");
  const isOffered = choices.some(({ value }) => value === chosen);
  return (
    <span class="bar adder">
      <select
        aria-label={`The ${noun} to add`}
        value={isOffered ? chosen : ""}
        onChange={(event) => setChosen(event.currentTarget.value)}
      >
        <option value="">Choose…</option>
        {choices.map(({ value, text }) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
      <button disabled={!isOffered} onClick={() => onAdd(chosen)}>
        Add {noun}
      </button>
    </span>
  );
}
