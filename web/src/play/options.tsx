// The controls for the options of a game, and for its fairy pieces.

import { about } from "../about";
import { Adder } from "./adder";
import { draft, revise } from "./draft";
import { capital } from "./position";
import type { GameDraft, GameOption } from "./routes";

export function OptionControl({ option }: { option: GameOption }) {
  const prefix = `${option.name}=`;
  const given = draft.value.options.find((word) => word.startsWith(prefix))?.slice(prefix.length);
  const set = (value: string) => {
    const others = draft.value.options.filter((word) => !word.startsWith(prefix));
    revise({ options: value === "" ? others : [...others, prefix + value] });
  };
  if (option.control === "switch")
    return (
      <label class="switch">
        <input
          type="checkbox"
          checked={(given ?? option.usual) === "yes"}
          onChange={(event) => set(event.currentTarget.checked ? "yes" : "no")}
        />
        {option.about}
      </label>
    );
  return (
    <label>
      {option.about}
      {option.control === "choice" ? (
        <select value={given ?? option.usual} onChange={(event) => set(event.currentTarget.value)}>
          {option.values.map((value) => (
            <option value={value}>{capital(value)}</option>
          ))}
        </select>
      ) : (
        <input
          inputMode={option.control === "number" ? "numeric" : "text"}
          value={given ?? ""}
          placeholder={option.usual}
          onInput={(event) => set(event.currentTarget.value.replaceAll(" ", ""))}
        />
      )}
    </label>
  );
}

const officers = ["queen", "rook", "bishop", "knight"];

export function FairyPieces() {
  const { fairies } = draft.value;
  const pieces = about.value.rules.filter((rule) => rule.kind === "piece");
  const nameOf = (letters: string) => pieces.find((rule) => rule.spellings[0] === letters)?.name ?? letters;
  const set = (fairies: GameDraft["fairies"]) => revise({ fairies });
  return (
    <>
      {fairies.map(({ piece, replaces }, i) => (
        <div key={piece} class="bar fairy-piece">
          <span>{capital(nameOf(piece))}</span>
          <select
            aria-label={`Where the ${nameOf(piece)} starts`}
            value={replaces}
            onChange={(event) => set(fairies.with(i, { piece, replaces: event.currentTarget.value }))}
          >
            <option value="">By promotion or as set up</option>
            {officers.map((officer) => (
              <option value={officer}>In place of the {officer}s</option>
            ))}
          </select>
          <button aria-label={`Remove the ${nameOf(piece)}`} onClick={() => set(fairies.toSpliced(i, 1))}>
            Remove
          </button>
        </div>
      ))}
      <Adder
        noun="fairy piece"
        choices={pieces
          .filter((rule) => !fairies.some(({ piece }) => piece === rule.spellings[0]))
          .map((rule) => ({ value: rule.spellings[0]!, text: capital(rule.name) }))}
        onAdd={(piece) => set([...fairies, { piece, replaces: "" }])}
      />
    </>
  );
}
