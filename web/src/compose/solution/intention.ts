import { confirm } from "../../ui/dialog";
import { notify } from "../../ui/notice";
import { problem } from "../../work/session";
import { fill, form } from "../form/fill";

/** Makes a text the intended solution of the open problem. */
export async function writeSolution(solution: string): Promise<void> {
  const open = problem.value;
  const written = form.value?.credits.solution.trim();
  const question = "The problem already has an intended solution. Replace it? Undo brings it back.";
  if (written && written !== solution && !(await confirm(question, "Replace"))) return;
  if (open !== problem.value) return;
  const before = open.text.value;
  await fill({ credits: { solution } });
  if (open.text.value !== before) notify("This is now the intended solution.");
}
