import { useRef } from "preact/hooks";
import { capital } from "../../wording";
import { Field } from "./field";
import type { Credit, Fields } from "./fields";
import { attempt } from "./fill";

interface Labelled {
  name: Credit;
  label: string;
  placeholder?: string;
  isList?: boolean;
  /** How many of the six columns it takes. */
  width: 2 | 3 | 6;
}

const credits: Labelled[] = [
  { name: "authors", label: "Authors", placeholder: "One on each line", isList: true, width: 6 },
  { name: "source", label: "Source", width: 6 },
  { name: "date", label: "Date", placeholder: "1999-12-31", width: 2 },
  { name: "issue", label: "Issue", width: 2 },
  { name: "number", label: "Number", width: 2 },
  { name: "award", label: "Award", width: 3 },
  { name: "tourney", label: "Tourney", width: 3 },
  { name: "judges", label: "Judges", isList: true, width: 3 },
  { name: "title", label: "Title or dedication", isList: true, width: 3 },
  { name: "keywords", label: "Keywords", placeholder: "One on each line", isList: true, width: 6 },
  { name: "comments", label: "Comments", isList: true, width: 6 },
];

const typeCredit = (name: Credit) => (text: string) => attempt({ credits: { [name]: text } }, name);

export const summaryOfCredits = ({ credits }: Fields): string =>
  [credits.authors.replaceAll("\n", ", "), credits.source, credits.date, credits.award].filter(Boolean).join(" · ");

/** A file may have brought fields of its own. */
function otherField(name: Credit): Labelled {
  const words = name.slice("other:".length).replaceAll(" / ", ": ").replaceAll(/[-_]/g, " ");
  return { name, label: capital(words), isList: true, width: 3 };
}

export function Credits({ fields }: { fields: Fields }) {
  // A field that has been emptied stays, so that the user can go on typing in it.
  const others = useRef(new Set<Credit>()).current;
  for (const name of Object.keys(fields.credits)) if (name.startsWith("other:")) others.add(name as Credit);
  return (
    <div class="form-credits">
      {[...credits, ...[...others].map(otherField)].map(({ name, label, placeholder, isList, width }) => {
        const value = fields.credits[name] ?? "";
        const lines = value.split("\n").length;
        return (
          <label key={name} data-width={width}>
            <span class="quiet small">{label}</span>
            <Field
              label={label}
              value={value}
              rows={isList || lines > 1 ? Math.min(lines, 6) : undefined}
              attributes={{ placeholder }}
              onType={typeCredit(name)}
            />
          </label>
        );
      })}
    </div>
  );
}

export function IntendedSolution({ fields }: { fields: Fields }) {
  return (
    <>
      <Field
        label="Intended solution"
        value={fields.credits.solution}
        rows={4}
        attributes={{ placeholder: "As you would print it. A test compares it with what kelpie finds." }}
        onType={typeCredit("solution")}
      />
      <label class="bar">
        Number of solutions
        <Field
          label="Number of solutions"
          value={fields.credits.solutions}
          attributes={{ placeholder: "1, or 2.1.1.1", class: "form-count" }}
          onType={typeCredit("solutions")}
        />
      </label>
    </>
  );
}
