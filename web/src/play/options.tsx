// The controls for the options of a game, and for its fairy pieces.

import { about } from "../about";
import { Adder, Check, Select } from "../ui/controls";
import { capital } from "../wording";
import { draft, revise } from "./draft";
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
      <Check label={option.about} on={(given ?? option.usual) === "yes"} onChange={(on) => set(on ? "yes" : "no")} />
    );
  return (
    <label>
      {option.about}
      {option.control === "choice" ? (
        <Select
          label={option.about}
          items={option.values.map((value) => ({ value, label: capital(value) }))}
          value={given ?? option.usual}
          onChange={set}
        />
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

const starts = [
  { value: "", label: "By promotion or as set up" },
  ...["queen", "rook", "bishop", "knight"].map((value) => ({ value, label: `In place of the ${value}s` })),
];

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
          <Select
            label={`Where the ${nameOf(piece)} starts`}
            items={starts}
            value={replaces}
            onChange={(replaces) => set(fairies.with(i, { piece, replaces }))}
          />
          <button aria-label={`Remove the ${nameOf(piece)}`} onClick={() => set(fairies.toSpliced(i, 1))}>
            Remove
          </button>
        </div>
      ))}
      <Adder
        label="The fairy piece to add"
        prompt="Choose…"
        verb="Add fairy piece"
        items={pieces
          .filter((rule) => !fairies.some(({ piece }) => piece === rule.spellings[0]))
          .map((rule) => ({ value: rule.spellings[0]!, label: capital(rule.name) }))}
        onAdd={(piece) => set([...fairies, { piece, replaces: "" }])}
      />
    </>
  );
}
