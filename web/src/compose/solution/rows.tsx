import { useLayoutEffect, useRef } from "preact/hooks";
import type { Row } from "./routes";
import "./rows.css";

interface Props {
  label: string;
  rows: Row[];
  isCurrent(node: number, row: Row): boolean;
  onPick(node: number, row: Row): void;
  onFold?(row: Row): void;
}

/** A line breaks only at a space or a stroke, so that commas and brackets stay with their moves. */
function withGaps(text: string) {
  return text.split(/([ /])/).map((part, i) =>
    i % 2 === 0 ? (
      part
    ) : (
      <span class="gap">
        {part}
        <wbr />
      </span>
    ),
  );
}

/** Play as it is printed, with a button for each move. */
export function Rows({ label, rows, isCurrent, onPick, onFold }: Props) {
  const list = useRef<HTMLUListElement>(null);
  const marked = useRef<Element | null>(null);

  // Only the list scrolls, so that the board stays in sight.
  useLayoutEffect(() => {
    const move = list.current!.querySelector<HTMLElement>("[aria-current]");
    if (move === marked.current) return;
    marked.current = move;
    if (!move) return;
    const [frame, box] = [list.current!.getBoundingClientRect(), move.getBoundingClientRect()];
    list.current!.scrollTop += Math.min(0, box.top - frame.top) + Math.max(0, box.bottom - frame.bottom);
    if (list.current!.contains(document.activeElement)) move.focus({ preventScroll: true });
  });

  // Long set play would push the key out of sight.
  const firstKey = rows.find((row) => row.kind === "key")?.index;
  useLayoutEffect(() => {
    const frame = list.current!;
    const key = frame.querySelector<HTMLElement>('[data-kind="key"]');
    const isHidden = key && key.offsetTop + 2 * key.offsetHeight > frame.clientHeight;
    if (isHidden && !marked.current) frame.scrollTop = key.offsetTop - frame.clientHeight / 3;
  }, [firstKey]);

  // The list is one stop of the Tab key, and the arrow keys reach the other moves.
  const moves = rows.flatMap((row) => row.words.flatMap((word) => (word.node === undefined ? [] : { word, row })));
  const stop = (moves.find(({ word, row }) => isCurrent(word.node!, row)) ?? moves[0])?.word;

  return (
    <ul class="printed notation" aria-label={label} ref={list}>
      {rows.map((row) => (
        <li key={row.index} data-kind={row.kind} style={{ "--depth": row.depth }}>
          {row.fold && (
            <button
              class="fold"
              aria-label="Variations"
              aria-expanded={row.fold === "open"}
              onClick={() => onFold?.(row)}
            />
          )}
          {row.words.map((word) =>
            word.node === undefined ? (
              withGaps(word.text)
            ) : (
              <button
                class="move"
                tabIndex={word === stop ? 0 : -1}
                aria-current={isCurrent(word.node, row) ? "step" : undefined}
                onClick={() => onPick(word.node!, row)}
              >
                {word.text}
              </button>
            ),
          )}
        </li>
      ))}
    </ul>
  );
}
