import { batch, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { about } from "../../about";
import { askInEffect } from "../../query";
import { Dialog } from "../../ui/dialog";
import { Drawing } from "../../ui/drawing";
import { matching } from "../../ui/matching";
import { text } from "../state";
import type { Man } from "./edit";
import { Hunter } from "./hunter";
import { chosen, fairy, type Figure } from "./men";

interface Piece extends Figure {
  about: string;
}

function described(figure: Figure): Piece {
  const rule = about.peek().rules.find((rule) => rule.kind === "piece" && rule.spellings[0] === figure.letters);
  return { ...figure, about: rule?.about.replace(/ Letters: .*/, "") ?? "" };
}

/** The best come first: by the whole name or letters, by the beginning of the name, by a part, and by the rule. */
function piecesFor(pieces: Piece[], search: string): Piece[] {
  const sought = search.trim().toLowerCase();
  return matching(pieces, [
    ({ name, letters }) => [name, letters].some((word) => word.toLowerCase() === sought),
    ({ name }) => name.toLowerCase().startsWith(sought),
    ({ name }) => name.toLowerCase().includes(sought),
    ({ about }) => about.toLowerCase().includes(sought),
  ]);
}

export function FairyPicker({ onClose }: { onClose(): void }) {
  const pieces = useSignal<Piece[] | undefined>(undefined);
  const search = useSignal("");
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    input.current!.focus();
    return askInEffect("fairies", { text: text.peek() }, (figures) => (pieces.value = figures.map(described)));
  }, []);
  const found = piecesFor(pieces.value ?? [], search.value);
  const pick = ({ side, letters }: Man) =>
    batch(() => {
      fairy.value = letters;
      chosen.value = { side, letters };
      onClose();
    });
  const pickFirst = (event: Event) => {
    event.preventDefault();
    if (found[0]) pick(found[0]);
  };
  return (
    <Dialog title="Fairy pieces" wide onClose={onClose}>
      <form class="stack" onSubmit={pickFirst}>
        <input
          ref={input}
          type="search"
          aria-label="Find a fairy piece"
          placeholder="Find a piece by its name, letters or move"
          onInput={(event) => (search.value = event.currentTarget.value)}
        />
      </form>
      <Hunter onPick={pick} />
      {pieces.value && found.length === 0 && <p class="quiet">No piece has those words.</p>}
      <ul class="fairies">
        {found.map((piece) => (
          <li key={piece.letters}>
            <button onClick={() => pick(piece)}>
              <Drawing svg={piece.figure} />
              <span>
                <strong>{piece.name}</strong> ({piece.letters})<span class="quiet small">{piece.about}</span>
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
