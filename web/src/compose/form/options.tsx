import { Adder, Check, Select } from "../../ui/controls";
import { lists } from "../../ui/rules/lists";
import { showsVariations } from "../solution/state";
import { Field } from "./field";
import type { Fields } from "./fields";
import { attempt, fill } from "./fill";
import { RareParts } from "./stipulation";

const setOption = (name: string, to: string | null) => void fill({ options: { [name]: to } });
const typeOption = (name: string, to: string | null) => attempt({ options: { [name]: to } }, name);
const has = (fields: Fields, name: string) => fields.options[name] !== undefined;
const hasTries = (fields: Fields) => has(fields, "Try") || has(fields, "Defence");
const othersOf = (fields: Fields) => lists.value.options.filter(({ value }) => has(fields, value));

/** Says in a line what differs from the usual. */
export function summaryOfOptions(fields: Fields): string {
  const { FirstToMove, MaxSolutions } = fields.options;
  return [
    has(fields, "Try") && "Tries",
    has(fields, "SetPlay") && "Set play",
    has(fields, "NoThreat") && "No threats",
    has(fields, "Duplex") && "Duplex",
    FirstToMove && `${FirstToMove} moves first`,
    MaxSolutions && `Stop at solution ${MaxSolutions}`,
    ...fields.castlings.map(({ side, wing, allowed }) => !allowed && `${side} may not castle ${wing}`),
    fields.lastStep && "En passant",
    ...othersOf(fields).map(({ value, label }) => value !== "NoCastling" && label),
  ]
    .filter(Boolean)
    .join(" · ");
}

const starters = [
  { value: "", label: "as usual" },
  { value: "White", label: "White" },
  { value: "Black", label: "Black" },
];

export function Options({ fields }: { fields: Fields }) {
  const toggle = (label: string, name: string) => (
    <Check label={label} on={has(fields, name)} onChange={(on) => setOption(name, on ? "" : null)} />
  );
  const showTries = (on: boolean) => void fill({ options: on ? { Try: "" } : { Try: null, Defence: null } });
  const setVariations = (on: boolean) => {
    if (!on) showsVariations.value = false;
    setOption("Variations", on ? "" : null);
  };
  return (
    <>
      <div class="form-checks">
        <Check label="Variations" on={showsVariations.value || has(fields, "Variations")} onChange={setVariations} />
        <Check label="Threats" on={!has(fields, "NoThreat")} onChange={(on) => setOption("NoThreat", on ? null : "")} />
        <Check label="Tries" on={hasTries(fields)} onChange={showTries} />
        {toggle("Set play", "SetPlay")}
        {toggle("Duplex", "Duplex")}
      </div>
      <Rights fields={fields} />
      <label class="form-option">
        <span>First to move</span>
        <Select
          label="First to move"
          items={starters}
          value={fields.options.FirstToMove ?? ""}
          onChange={(side) => setOption("FirstToMove", side || null)}
        />
      </label>
      <label class="form-option">
        <span>Stop after so many solutions</span>
        <Field
          label="Stop after so many solutions"
          value={fields.options.MaxSolutions ?? ""}
          attributes={{ type: "number", min: 1 }}
          onType={(count) => typeOption("MaxSolutions", count || null)}
        />
      </label>
      <RareParts parts={fields.stipulation} onChange={(stipulation, group) => attempt({ stipulation }, group)} />
      <OtherOptions fields={fields} />
    </>
  );
}

/** Offers only the castlings and double steps that the diagram suggests. */
function Rights({ fields }: { fields: Fields }) {
  const steps = fields.doubleSteps.map((value) => ({ value, label: `after ${value.slice(0, 2)}–${value.slice(-2)}` }));
  return (
    <>
      <div class="form-checks form-rights">
        {fields.castlings.map(({ side, wing, rook, allowed }) => (
          <Check
            label={`${side} may castle ${wing}`}
            on={allowed}
            onChange={(on) => void fill({ castlings: { [rook]: on } })}
          />
        ))}
      </div>
      {(steps.length > 0 || fields.lastStep !== "") && (
        <label class="form-option">
          <span>En passant</span>
          <Select
            label="En passant"
            items={[{ value: "", label: "not allowed" }, ...steps]}
            value={fields.lastStep}
            onChange={(lastStep) => void fill({ lastStep })}
          />
        </label>
      )}
    </>
  );
}

function OtherOptions({ fields }: { fields: Fields }) {
  const offered = lists.value.options.filter(({ value }) => !has(fields, value));
  const add = (name: string) => setOption(name, offered.find(({ value }) => value === name)?.example ?? "");
  return (
    <>
      {othersOf(fields).map(({ value: name, label, example }) => (
        <div class="form-option" key={name}>
          <span>{label}</span>
          {example && (
            <Field label={label} value={fields.options[name]!} needsValue onType={(to) => typeOption(name, to)} />
          )}
          <button aria-label={`Remove: ${label}`} onClick={() => setOption(name, null)}>
            ×
          </button>
        </div>
      ))}
      <Adder key="add" label="Another option" prompt="Another option…" verb="Add" items={offered} onAdd={add} />
    </>
  );
}
