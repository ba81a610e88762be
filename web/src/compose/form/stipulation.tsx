import { Check, Select } from "../../ui/controls";
import { notify } from "../../ui/notice";
import { lists } from "../../ui/rules/lists";
import { Field } from "./field";
import type { Stipulation } from "./fields";

interface Props {
  parts: Stipulation;
  /** Answers why the change is refused, or with nothing. Typing in one field has one group. */
  onChange(changes: Partial<Stipulation>, group?: string): Promise<string>;
}

const kindOf = (parts: Stipulation) => lists.value.plays.find(({ value }) => value === parts.play);

function chooser({ onChange }: Props) {
  return (changes: Partial<Stipulation>) => void onChange(changes).then((refusal) => refusal && notify(refusal));
}

function Count({ parts, onChange, label, part, step = 1 }: Props & CountProps) {
  return (
    <Field
      label={label}
      value={String(parts[part])}
      needsValue
      attributes={{ type: "number", min: part === "intro" ? 0 : step, step }}
      onType={(text) => onChange({ [part]: part === "moves" ? Number(text) : Math.round(Number(text)) }, part)}
    />
  );
}

interface CountProps {
  label: string;
  part: "moves" | "intro" | "back";
  step?: number;
}

/** The stipulation in words, and beside them its sign, which can also say the rare ones. */
export function StipulationControls(props: Props) {
  const { parts, onChange } = props;
  const { plays, aims } = lists.value;
  const kind = kindOf(parts);
  const choose = chooser(props);
  const prompt = parts.sign ? "As the sign says" : "Choose the kind of play…";
  return (
    <>
      <Select
        label="Kind of play"
        items={plays}
        value={parts.play}
        prompt={prompt}
        onChange={(play) => choose({ play })}
      />
      {kind?.hasBack && (
        <>
          <Count {...props} label="Moves taken back" part="back" />
          <span>back{kind.hasAim && ", then"}</span>
        </>
      )}
      {kind?.hasAim && <Select label="Aim" items={aims} value={parts.aim} onChange={(aim) => choose({ aim })} />}
      {kind?.hasAim && aims.find(({ value }) => value === parts.aim)?.hasSquare && (
        <Field
          label="Square of the aim"
          value={parts.square}
          needsValue
          attributes={{ class: "form-square" }}
          onType={(square) => onChange({ square }, "square")}
        />
      )}
      {kind?.hasMoves && (
        <>
          <span>in</span>
          <Count {...props} label="Moves" part="moves" step={kind.halves ? 0.5 : 1} />
        </>
      )}
      <Field
        key="sign"
        label="Sign of the stipulation"
        value={parts.sign}
        needsValue
        attributes={{ class: "form-sign", placeholder: "#2" }}
        onType={(sign) => onChange({ sign }, "sign")}
      />
    </>
  );
}

/** The parts of a stipulation that few problems need. */
export function RareParts(props: Props) {
  const kind = kindOf(props.parts);
  const choose = chooser(props);
  return (
    <>
      {kind?.hasMoves && (
        <Check
          label="Only solutions of exactly the stated length"
          on={props.parts.exact}
          onChange={(exact) => choose({ exact })}
        />
      )}
      {kind?.hasIntro && (
        <label class="form-option">
          <span>Introductory moves</span>
          <Count {...props} label="Introductory moves" part="intro" />
        </label>
      )}
    </>
  );
}
