import type { Meaning } from "../report/themes";

interface Props {
  all: Meaning[];
  chosen: string[];
  onChange(names: string[]): void;
}

/** A list for each chosen theme, and an empty one for the next. */
export function ThemeChoice({ all, chosen, onChange }: Props) {
  const sorted = [...all].sort((a, b) => a.title.localeCompare(b.title));
  const choose = (place: number, name: string) => {
    const names = [...chosen];
    names[place] = name;
    onChange(names.filter(Boolean));
  };
  return [...chosen, ""].map((value, place) => (
    <select aria-label="Theme" value={value} onChange={(event) => choose(place, event.currentTarget.value)}>
      <option value="">{value ? "No theme" : "Add a theme…"}</option>
      {sorted.map(({ name, title, meaning }) => (
        <option value={name} title={meaning}>
          {title}
        </option>
      ))}
    </select>
  ));
}
