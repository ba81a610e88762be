// The problem as a form: the stipulation and the conditions, and below them the groups that fold.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { ChosenConditions } from "../../ui/rules/picker";
import { problem } from "../../work/session";
import { Credits, IntendedSolution, summaryOfCredits } from "./credits";
import { attempt, form } from "./fill";
import "./form.css";
import { Options, summaryOfOptions } from "./options";
import { StipulationControls } from "./stipulation";
import { Twins } from "./twins";

/** One group is open at a time, so that the solution stays in view. */
const openGroup = signal("");

function Group({ name, summary, children }: { name: string; summary: string; children: ComponentChildren }) {
  const isOpen = openGroup.value === name;
  const toggle = (event: Event) => {
    event.preventDefault();
    openGroup.value = isOpen ? "" : name;
  };
  return (
    <details class="form-group" open={isOpen}>
      <summary onClick={toggle}>
        <b>{name}</b> {!isOpen && summary}
      </summary>
      {isOpen && <div class="stack">{children}</div>}
    </details>
  );
}

export function Form() {
  const fields = form.value;
  if (!fields) return <div class="form" aria-busy="true" />;
  const { fault, locked, credits } = fields;
  if (locked) return <p class="quiet">{locked}</p>;
  const intention = [credits.solutions && `Solutions: ${credits.solutions}`, credits.solution].filter(Boolean);
  return (
    <div class="form" key={problem.value.id} data-edits>
      <div class="form-rows">
        <b id="form-stipulation">Stipulation</b>
        <div class="bar form-stipulation" role="group" aria-labelledby="form-stipulation">
          <StipulationControls
            parts={fields.stipulation}
            onChange={(stipulation, group) => attempt({ stipulation }, group)}
          />
        </div>
        <b>Conditions</b>
        <ChosenConditions
          chosen={fields.conditions}
          onEdit={(edit) => attempt(({ conditions }) => ({ conditions: edit(conditions) }))}
        />
      </div>
      <Group name="Options" summary={summaryOfOptions(fields)}>
        <Options fields={fields} />
      </Group>
      <Group name="Twins" summary={fields.twinCaptions.join(" · ")}>
        <Twins fields={fields} />
      </Group>
      <Group name="Credits" summary={summaryOfCredits(fields)}>
        <Credits fields={fields} />
      </Group>
      <Group name="Intention" summary={intention.join(" · ")}>
        <IntendedSolution fields={fields} />
      </Group>
      {fault && !fault.empty && (
        <p class="fault small form-fault" role="status">
          {fault.word ? `The text has a fault in line ${fault.line}: ` : "This cannot be solved yet: "}
          {fault.cause}
        </p>
      )}
    </div>
  );
}
