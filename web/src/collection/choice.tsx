import type { Signal } from "@preact/signals";
import { useId } from "preact/hooks";

interface Props {
  legend: string;
  /** The value, the label and a hint of each option. */
  options: [value: string, label: string, hint?: string][];
  chosen: Signal<string>;
}

export function Choice({ legend, options, chosen }: Props) {
  const name = useId();
  return (
    <fieldset class="collection-choice">
      <legend>{legend}</legend>
      {options.map(([value, label, hint]) => (
        <label>
          <input type="radio" name={name} checked={chosen.value === value} onChange={() => (chosen.value = value)} />
          <span>
            {label} <span class="quiet small">{hint}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
