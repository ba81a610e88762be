import { useRef } from "preact/hooks";

interface Props {
  /** What is added, as "fairy piece". */
  noun: string;
  choices: { value: string; text: string }[];
  onAdd(value: string): void;
}

/** A list with a button. The list alone would add at each arrow key. */
export function Adder({ noun, choices, onAdd }: Props) {
  const list = useRef<HTMLSelectElement>(null);
  return (
    <span class="bar adder">
      <select ref={list} aria-label={`The ${noun} to add`}>
        {choices.map(({ value, text }) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
      <button onClick={() => onAdd(list.current!.value)}>Add {noun}</button>
    </span>
  );
}
