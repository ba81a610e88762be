// Completes words from kelpie's vocabulary.

import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { ask } from "../../api";

interface Suggestion {
  word: string;
  kind: string;
  name?: string;
  about?: string;
}

declare module "../../api" {
  interface Routes {
    suggest: [Typed & { before: string }, Suggestion[]];
  }
}

function optionOf({ word, kind, name, about }: Suggestion, isOfFirstKind: boolean): Completion {
  const boost = isOfFirstKind ? 1 : 0;
  // A piece is sought by its name, and written with its letters.
  if (kind === "piece") return { label: name!, detail: word, apply: word, boost };
  return { label: word, detail: name ?? kind, info: about, boost };
}

async function suggest(context: CompletionContext): Promise<CompletionResult | null> {
  const word = context.matchBefore(/[^\s,;]*/)!;
  // Enter after a finished word such as #2, Ka1 or PG must begin a new line, and not take a suggestion.
  const isWorthAsking = /^\p{L}{3,}$/u.test(word.text);
  if (!context.explicit && !isWorthAsking) return null;
  const text = context.state.doc.toString();
  const all = await ask("suggest", { text, before: text.slice(0, word.from) }).catch(() => []);
  const options = all.map((suggestion) => optionOf(suggestion, suggestion.kind === all[0]!.kind));
  const isFinished = (typed: string) => all.some(({ word }) => word.toLowerCase() === typed.toLowerCase());
  if (!context.explicit && isFinished(word.text)) return null;
  return { from: word.from, options, validFor: (typed) => /^\p{L}+$/u.test(typed) && !isFinished(typed) };
}

export const completion = autocompletion({ override: [suggest], icons: false, filterStrict: true });
