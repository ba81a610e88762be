import { numeral } from "../wording";

interface Props {
  /** What is counted, as "Lines". */
  noun: string;
  /** The place of the first item on the page, from 0. */
  from: number;
  size: number;
  total: number;
  onTurn(from: number): void;
}

/** It is absent while all fits on one page. */
export function Pager({ noun, from, size, total, onTurn }: Props) {
  if (total <= size && from === 0) return null;
  const last = Math.floor((total - 1) / size) * size;
  const button = (name: string, to: number) => (
    <button disabled={to === from || to < 0 || to > last} onClick={() => onTurn(to)}>
      {name}
    </button>
  );
  return (
    <div class="bar pager" role="group" aria-label="Pages">
      {button("First", 0)}
      {button("Previous", from - size)}
      <span class="quiet" role="status">
        {noun} {numeral(from + 1)}–{numeral(Math.min(from + size, total))} of {numeral(total)}
      </span>
      {button("Next", from + size)}
      {button("Last", last)}
    </div>
  );
}
