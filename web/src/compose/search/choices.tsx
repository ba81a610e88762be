// The controls of each search.

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { Check, Select } from "../../ui/controls";
import { messageOf } from "../../ui/notice";
import { ChosenConditions, type Edit } from "../../ui/rules/picker";
import { offered, wordsOf, type Offer, type Quest } from "./state";
import { ThemeChoice } from "./themes";
import { Units } from "./units";

interface Props {
  quest: Quest;
  offer: Offer;
}

export function ChoicesOf({ quest, offer }: Props) {
  const { goal } = quest;
  return (
    <div class="search-choices">
      {(goal === "repairs" || goal === "settings") && <Intended quest={quest} offer={offer} />}
      {goal === "settings" && <Freedom quest={quest} offer={offer} />}
      {goal === "conditions" && <Among quest={quest} />}
      {goal !== "repairs" && <Demands quest={quest} offer={offer} />}
      {goal !== "settings" && (
        <Row label="Pairs">
          <Tick quest={quest} choice="pairs">
            {goal === "repairs" ? "Try two changes even if one is enough" : "Also try two at once, which takes long"}
          </Tick>
        </Row>
      )}
    </div>
  );
}

function Row({ label, children }: { label: string; children: ComponentChildren }) {
  const id = useId();
  return (
    <>
      <span id={id} class="quiet">
        {label}
      </span>
      <div class="bar" role="group" aria-labelledby={id}>
        {children}
      </div>
    </>
  );
}

function Intended({ quest, offer }: Props) {
  const advice = "Enter it under Intention in the form, or play it on the board under Moves.";
  const without =
    quest.goal === "repairs" ? "A repair needs the intended solution." : "None is given, so any play will do.";
  return (
    <Row label="Intended play">
      {offer.solution ? <p class="search-intended">{offer.solution}</p> : <p>{`${without} ${advice}`}</p>}
    </Row>
  );
}

interface TickProps {
  quest: Quest;
  choice: "pairs" | "shift" | "turn" | "lighter";
  children: string;
}

function Tick({ quest, choice, children }: TickProps) {
  return <Check label={children} on={quest.choices.value[choice]} onChange={(on) => quest.choose({ [choice]: on })} />;
}

function Freedom({ quest, offer }: Props) {
  const { add, box, free } = quest.choices.value;
  const counts = Array.from({ length: offer.mostAdded + 1 }, (_, count) => ({
    value: String(count),
    label: count === 0 ? "None" : `Up to ${count}`,
  }));
  return (
    <>
      <Row label="Units to add">
        <Select
          label="Most units to add"
          items={counts}
          value={String(add)}
          onChange={(count) => quest.choose({ add: Number(count) })}
        />
        {add + offered(free, offer.units).length > 3 && (
          <span class="partial small">More than three added or moved units take long.</span>
        )}
      </Row>
      <Row label="Of these kinds">
        <Units units={offer.box} chosen={box} onChange={(box) => quest.choose({ box })} />
        {offered(box, offer.box).length === 0 && <span class="quiet small">Any, unless you choose</span>}
      </Row>
      <Row label="Free to move">
        <Units units={offer.units} chosen={free} onChange={(free) => quest.choose({ free })} showsSquares />
        {offered(free, offer.units).length > 0 && (
          <span class="quiet small">These may be moved, replaced or left out.</span>
        )}
      </Row>
      <Row label="The position">
        <Tick quest={quest} choice="shift">
          May be shifted
        </Tick>
        <Tick quest={quest} choice="turn">
          May be turned or mirrored
        </Tick>
        <Tick quest={quest} choice="lighter">
          Must become lighter
        </Tick>
      </Row>
    </>
  );
}

function Demands({ quest, offer }: Props) {
  const { solutions, themes, without } = quest.choices.value;
  return (
    <>
      <Row label="Solutions">
        <input
          type="number"
          min={1}
          aria-label="Number of solutions"
          value={solutions || ""}
          onInput={(event) => quest.choose({ solutions: Math.trunc(Number(event.currentTarget.value)) })}
        />
        {solutions < 1 && <span class="quiet small">As many as the problem is meant to have</span>}
      </Row>
      <Row label="Must show">
        <ThemeChoice all={offer.themes} chosen={themes} onChange={(themes) => quest.choose({ themes })} />
      </Row>
      <Row label="Must not show">
        <ThemeChoice all={offer.themes} chosen={without} onChange={(without) => quest.choose({ without })} />
      </Row>
    </>
  );
}

function Among({ quest }: { quest: Quest }) {
  const { among } = quest.choices.value;
  const onEdit = async (edit: Edit) => {
    const edited = edit(quest.choices.peek().among);
    try {
      await wordsOf(edited);
    } catch (error) {
      return messageOf(error);
    }
    quest.choose({ among: edit(quest.choices.peek().among) });
    return "";
  };
  return (
    <Row label="Among">
      <ChosenConditions chosen={among} onEdit={onEdit} />
      {among.length === 0 && <span class="quiet small">All conditions and variants, unless you choose</span>}
    </Row>
  );
}
