// The four searches, and what the user has chosen for them.

import { computed, effect, signal, untracked } from "@preact/signals";
import { ask } from "../../api";
import { Job } from "../../job";
import type { Choice } from "../../ui/rules/lists";
import { setting } from "../../work/setting";
import { intendedProblem } from "../report/inquiry";
import type { Meaning } from "../report/themes";
import { reading } from "../state";

export type Goal = "repairs" | "settings" | "twins" | "conditions";

export interface Choices {
  pairs: boolean;
  /** 0 stands for the number that the problem gives. */
  solutions: number;
  themes: string[];
  without: string[];
  add: number;
  box: string[];
  free: string[];
  shift: boolean;
  turn: boolean;
  lighter: boolean;
  among: Choice[];
}

export interface UnitChoice {
  value: string;
  side: string;
  name: string;
  figure: string;
}

/** What there is to choose from, in the open problem. */
export interface Offer {
  box: UnitChoice[];
  units: UnitChoice[];
  themes: Meaning[];
  mostAdded: number;
  solution: string;
}

export interface Find {
  changes: string;
  count: string;
  solution: string;
  version: string;
  place: number;
  evidence?: string;
  oldMoves?: number;
}

export interface End {
  summary: string;
  notes?: string[];
  lists?: { title: string; entries: string[] }[];
}

declare module "../../api" {
  interface Routes {
    search: [Typed & Omit<Choices, "among"> & { for: Goal; among: string[] }, Ticket];
    searchChoices: [Typed, Offer];
    drawVersion: [Typed & { version: string; lastTwin: boolean }, { board: string }];
    takeVersion: [Typed & { version: string }, Typed];
  }
}

const firstChoices: Choices = {
  pairs: false,
  solutions: 0,
  themes: [],
  without: [],
  add: 1,
  box: [],
  free: [],
  shift: false,
  turn: false,
  lighter: false,
  among: [],
};

/** One of the searches. A change to the problem stops it and withdraws its finds, and Undo brings those back. */
export class Quest {
  readonly choices = signal(firstChoices);
  readonly job = new Job<{ find?: Find; end?: End }>();
  /** The problem to which the job belongs. */
  private readonly asked = signal<string | undefined>(undefined);
  readonly isCurrent = computed(() => this.asked.value !== undefined && this.asked.value === intendedProblem.value);
  readonly end = computed(() => this.job.items.value.at(-1)?.end);
  /** The best comes first. */
  readonly finds = computed(() => {
    const ranked: Find[] = [];
    for (const { find } of this.job.items.value) if (find) ranked.splice(find.place, 0, find);
    return ranked;
  });

  constructor(readonly goal: Goal) {
    effect(() => {
      if (!this.isCurrent.value) untracked(() => this.job.stop());
    });
  }

  choose(changes: Partial<Choices>): void {
    this.choices.value = { ...this.choices.peek(), ...changes };
  }

  /** Units that were chosen in an earlier diagram count only if they are still on offer. */
  start(offer: Offer): void {
    const choices = this.choices.peek();
    const box = offered(choices.box, offer.box);
    const free = offered(choices.free, offer.units);
    const request = { ...choices, box, free, text: reading.peek()!.text, for: this.goal };
    void this.job.start(async () => ask("search", { ...request, among: await wordsOf(choices.among) }));
    this.asked.value = intendedProblem.peek();
  }
}

/** Each condition is tried alone, so each is written alone. */
export function wordsOf(conditions: Choice[]): Promise<string[]> {
  return Promise.all(conditions.map(async (one) => (await ask("conditions", { chosen: [one] })).words));
}

export function offered(chosen: string[], units: UnitChoice[]): string[] {
  return chosen.filter((value) => units.some((unit) => unit.value === value));
}

export const quests: Record<Goal, Quest> = {
  repairs: new Quest("repairs"),
  settings: new Quest("settings"),
  twins: new Quest("twins"),
  conditions: new Quest("conditions"),
};

export const goal = setting("search", "repairs", sessionStorage);
