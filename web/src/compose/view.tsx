import { AddToCollection } from "../collection/add";
import { Tabs } from "../ui/tabs";
import { setting } from "../work/setting";
import { ProblemToolbar } from "../work/toolbar";
import { Diagram } from "./diagram/diagram";
import { Form } from "./form/form";
import { Moves } from "./moves/moves";
import { Report } from "./report/report";
import { Retro } from "./report/retro";
import { Themes } from "./report/themes";
import { Search } from "./search/search";
import { Solution } from "./solution/solution";
import { Text } from "./text/text";

const editor = setting("editor", "Form");
const tool = setting("tool", "Solution", sessionStorage);

export function ComposeView() {
  return (
    <div class="columns">
      <Diagram />
      <div class="stack">
        <div class="bar">
          <ProblemToolbar />
          <AddToCollection />
        </div>
        <Tabs label="The problem" panels={{ Form, Text }} chosen={editor} />
        <Tabs label="Tools" panels={{ Solution, Moves, Themes, Report, Retro, Search }} chosen={tool} />
      </div>
    </div>
  );
}
