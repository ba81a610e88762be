// kelpie's moves and hints.

import { batch, computed, effect, signal } from "@preact/signals";
import { askInEffect } from "../query";
import { messageOf } from "../ui/notice";
import type { Game } from "../work/content";
import type { Doc } from "../work/document";
import { create, keeperOf } from "../work/library";
import { game } from "../work/session";
import { setting } from "../work/setting";
import { match, moment, opponent, standing } from "./state";

export const seconds = setting("play.seconds", 1);

/** What the user has asked of kelpie in the present position. */
const wish = signal<"hint" | "move" | undefined>(undefined);
export const hint = signal<string | undefined>(undefined);
export const failure = signal("");

export const isKelpiesTurn = computed(() => {
  const now = standing.answer.value;
  return now !== undefined && !now.over && now.toMove === opponent.value;
});

/** After an Undo kelpie waits to be asked, as its move would put an end to Redo. */
export const task = computed(() => {
  if (wish.value) return wish.value;
  return isKelpiesTurn.value && !game.value?.canRedo.value && !failure.value ? "reply" : undefined;
});

moment.subscribe(() =>
  batch(() => {
    wish.value = undefined;
    hint.value = undefined;
    failure.value = "";
  }),
);

export function askKelpie(what: "hint" | "move"): void {
  batch(() => {
    failure.value = "";
    wish.value = what;
  });
}

/** A reply joins the step that it answers, so that one Undo takes back both. It alone makes no game worth keeping. */
function reply(doc: Doc<Game>, move: string): void {
  const content = doc.content.peek();
  if (!keeperOf(doc)?.isUntouchedSample) doc.amend((draft) => draft.moves.push(move));
  else game.value = create("game", { ...content, moves: [...content.moves, move] }, "sample");
}

effect(() => {
  void moment.value;
  const purpose = task.value;
  const doc = game.peek();
  const position = match.peek();
  if (!purpose || !doc || !position) return;
  const use = (move: string) => {
    wish.value = undefined;
    if (purpose === "hint") hint.value = move;
    else if (purpose === "move") doc.change((draft) => draft.moves.push(move));
    else reply(doc, move);
  };
  const fail = (error: unknown) => {
    wish.value = undefined;
    failure.value = messageOf(error);
  };
  return askInEffect(
    "play",
    { ...position, seconds: seconds.peek() },
    ({ moves }) => batch(() => use(moves[position.moves.length]!)),
    (error) => batch(() => fail(error)),
  );
});
