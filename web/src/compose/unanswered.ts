// Requests for changes that kelpie has not answered yet, as while it is stopped. They outlast a reload.

import { problem, type OpenProblem } from "../work/session";
import { recall, remember } from "../work/setting";

/** A request without its text. Of neighbours in the same group, the last says all. */
export interface Rewriting {
  route: "edit" | "fill";
  fields: object;
  group?: string;
}

interface Left {
  text: string;
  requests: Rewriting[];
}

const name = "kelpie.2.unanswered";

export const unanswered = new Map<Rewriting, OpenProblem>();

addEventListener("pagehide", () => {
  const open = problem.peek();
  const all = [...unanswered.keys()].filter((request) => unanswered.get(request) === open);
  const requests = all.filter(({ group }, i) => group === undefined || group !== all[i + 1]?.group);
  remember(sessionStorage, name, { text: open.text.peek(), requests } satisfies Left);
});

/** Takes what the page before a reload has left for the open problem. */
export function takeUnanswered(): Rewriting[] {
  const left = recall<Left>(sessionStorage, name);
  sessionStorage.removeItem(name);
  return left?.text === problem.peek().text.peek() ? left.requests : [];
}
