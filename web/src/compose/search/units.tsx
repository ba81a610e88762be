import { Drawing } from "../../ui/drawing";
import type { UnitChoice } from "./state";

interface Props {
  units: UnitChoice[];
  chosen: string[];
  onChange(chosen: string[]): void;
  showsSquares?: boolean;
}

/** Figures that are switched on and off, in a row for each side. */
export function Units({ units, chosen, onChange, showsSquares }: Props) {
  const sides = [...new Set(units.map(({ side }) => side))];
  const button = ({ value, name, figure }: UnitChoice) => {
    const isChosen = chosen.includes(value);
    const label = showsSquares ? `${name} ${value}` : name;
    const toggle = () => onChange(isChosen ? chosen.filter((other) => other !== value) : [...chosen, value]);
    return (
      <button class="search-unit" title={label} aria-label={label} aria-pressed={isChosen} onClick={toggle}>
        <Drawing svg={figure} />
        {showsSquares && value}
      </button>
    );
  };
  return sides.map((side) => <div class="search-units">{units.filter((unit) => unit.side === side).map(button)}</div>);
}
