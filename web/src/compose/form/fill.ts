// Keeps the fields in step with the text, both ways.

import { computed, effect, signal } from "@preact/signals";
import { ask } from "../../api";
import { askInEffect } from "../../query";
import { messageOf, notify } from "../../ui/notice";
import { problem } from "../../work/session";
import { rewrite, text } from "../state";
import type { Changes, Fields } from "./fields";

const latest = signal<{ id: string; fields: Fields } | undefined>(undefined);

/** The fields of the open problem. They lag behind its text while an answer is on its way. */
export const form = computed(() => (latest.value?.id === problem.value.id ? latest.value.fields : undefined));

/** Counts the changes of the text that no field has made, such as an undo. */
export const overwritten = signal(0);

const unanswered = signal(0);
/** The answer to the last change, so that its text need not be sent again. */
let foreseen: Fields | undefined;
let seenText: string | undefined;

effect(() => {
  const now = text.value;
  if (now !== seenText && now !== foreseen?.text) {
    foreseen = undefined;
    overwritten.value = overwritten.peek() + 1;
  }
  seenText = now;
});

effect(() => {
  const { id } = problem.value;
  const asked = text.value;
  // An earlier answer would set back a control that the user has changed since.
  if (unanswered.value > 0) return;
  if (foreseen?.text === asked) {
    latest.value = { id, fields: { ...foreseen } };
    return;
  }
  return askInEffect("form", { text: asked }, (fields) => (latest.value = { id, fields }));
});

/** Changes may depend on the fields as they are when their turn comes. */
type Filling = Changes | ((fields: Fields) => Changes);

async function filled(text: string, filling: Filling): Promise<Fields> {
  const changes = typeof filling === "function" ? filling(await ask("form", { text })) : filling;
  foreseen = await ask("fill", { ...changes, text });
  return foreseen;
}

/** Rewrites fields of the open problem, and answers why that is refused, or with nothing. */
export async function attempt(filling: Filling, group?: string): Promise<string> {
  let refusal = "";
  const refuse = (error: unknown, text: string) => {
    refusal = messageOf(error);
    return { text };
  };
  unanswered.value++;
  const again = typeof filling === "function" ? undefined : { route: "fill" as const, fields: filling, group };
  await rewrite((text) => filled(text, filling).catch((error: unknown) => refuse(error, text)), group, again);
  unanswered.value--;
  return refusal;
}

/** Rewrites fields of the open problem, as in `fill({ credits: { solution } })`. A group makes one step of many. */
export async function fill(filling: Filling, group?: string): Promise<void> {
  const refusal = await attempt(filling, group);
  if (refusal) notify(refusal);
}
