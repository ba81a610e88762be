import type { Item } from "./rules-lists";

interface Props {
  label: string;
  items: Item[];
  value: string;
  /** What is shown while no item is chosen. */
  prompt?: string;
  onChange(value: string): void;
}

/** A list to choose from, under the headings of its groups. A value that it lacks is shown all the same. */
export function Select({ label, items, value, prompt, onChange }: Props) {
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

export const sides: Item[] = ["White", "Black", "Neutral"].map((side) => ({ value: side, label: side }));
