import "./view.css";
import { useComputed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { AddToCollection } from "../collection/add";
import { Tabs } from "../ui/tabs";
import { setting } from "../work/setting";
import { EntryLine, ProblemToolbar } from "../work/toolbar";
import { Diagram } from "./diagram/diagram";
import { needingMen } from "./empty";
import { Form } from "./form/form";
import { Moves } from "./moves/moves";
import { Report } from "./report/report";
import { Themes } from "./report/themes";
import { Retro } from "./retro/retro";
import { Search } from "./search/search";
import { Solution } from "./solution/solution";
import { shown } from "./state";
import { Text } from "./text/text";

const tools = {
  Solution,
  Moves,
  Themes: needingMen(Themes),
  Report: needingMen(Report),
  Retro: needingMen(Retro),
  Search: needingMen(Search),
};

const editor = setting("editor", "Form");
const tool = setting("tool", "Solution", sessionStorage);

export function ComposeView() {
  const isLater = useComputed(() => shown.value !== undefined).value;
  // In a narrow window the board now sticks to the top, where it may cover the control that was used.
  useEffect(() => {
    if (isLater) document.querySelector(".desk-tools :focus")?.scrollIntoView({ block: "nearest" });
  }, [isLater]);
  return (
    <div class="stack">
      <Skip to=".desk-problem">Skip to the problem</Skip>
      <Skip to=".desk-tools">Skip to the tools</Skip>
      <div class="bar toolbar">
        <ProblemToolbar />
        <AddToCollection />
        <EntryLine />
      </div>
      <div class="desk">
        <div class="desk-diagram">
          <Diagram />
        </div>
        <div class="desk-problem" data-edits>
          <Tabs label="The problem" panels={{ Form, Text }} chosen={editor} />
        </div>
        <div class="desk-tools">
          <Tabs label="Tools" panels={tools} chosen={tool} />
        </div>
      </div>
    </div>
  );
}

/** Takes the keyboard past the board and its many buttons. */
function Skip({ to, children }: { to: string; children: string }) {
  const skip = () => document.querySelector<HTMLElement>(`${to} [aria-selected="true"]`)!.focus();
  return (
    <button class="skip" onClick={skip}>
      {children}
    </button>
  );
}
