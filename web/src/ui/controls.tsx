// The lists and checkboxes of all forms.

import { useState } from "preact/hooks";

export interface Item {
  value: string;
  label: string;
  group?: string;
}

/** Makes items of values that are shown as they are. */
export function itemsOf(values: string[]): Item[] {
  return values.map((value) => ({ value, label: value }));
}

interface SelectProps {
  label: string;
  items: Item[];
  value: string;
  /** What is shown while no item is chosen. */
  prompt?: string;
  onChange(value: string): void;
}

/** A list to choose from, under the headings of its groups. A value that it lacks is shown all the same. */
export function Select({ label, items, value, prompt, onChange }: SelectProps) {
  const groups = [...new Set(items.map((item) => item.group))];
  const optionsOf = (group?: string) =>
    items.filter((item) => item.group === group).map((item) => <option value={item.value}>{item.label}</option>);
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {!items.some((item) => item.value === value) && (
        <option key="none" value={value} disabled>
          {value || prompt}
        </option>
      )}
      {groups.map((group) => (group ? <optgroup label={group}>{optionsOf(group)}</optgroup> : optionsOf(group)))}
    </select>
  );
}

export function Check({ label, on, onChange }: { label: string; on: boolean; onChange(on: boolean): void }) {
  return (
    <label>
      <input type="checkbox" checked={on} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

interface AdderProps {
  label: string;
  items: Item[];
  prompt: string;
  /** The label of the button. */
  verb: string;
  onAdd(value: string): void;
}

/** A list with a button. The list alone would add an item at each arrow key. */
export function Adder({ label, items, prompt, verb, onAdd }: AdderProps) {
  const [chosen, setChosen] = useState("");
  const value = items.some((item) => item.value === chosen) ? chosen : "";
  return (
    <span class="bar adder">
      <Select label={label} items={items} value={value} prompt={prompt} onChange={setChosen} />
      <button type="button" disabled={!value} onClick={() => onAdd(value)}>
        {verb}
      </button>
    </span>
  );
}
