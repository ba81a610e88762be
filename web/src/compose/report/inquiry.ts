import { computed, effect, signal, untracked, type ReadonlySignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { connection, type Ticket } from "../../api";
import { Job } from "../../job";
import { reading } from "../state";

/** The problem together with what its author intends. A test belongs to both. */
export const intendedProblem = computed(() => reading.value && reading.value.question + reading.value.intention);

/** The time of a test that nobody has asked for by a button. */
export const quickSeconds = 5;

/** A question to kelpie. It is asked briefly when its panel is open, and its answer is dropped with its subject. */
export class Inquiry<Item> {
  readonly job = new Job<Item>();
  /** The user has asked for the long form. */
  readonly isLong = signal(false);
  readonly isOpen = signal(false);
  private asked: string | undefined;

  constructor(
    private readonly subject: ReadonlySignal<string | undefined>,
    private readonly begin: (text: string, isLong: boolean) => Promise<Ticket>,
  ) {
    effect(() => {
      void [subject.value, this.isOpen.value, connection.value];
      untracked(() => this.follow());
    });
  }

  start(isLong: boolean): void {
    this.asked = this.subject.peek();
    this.isLong.value = isLong;
    void this.job.start(() => this.begin(reading.peek()!.text, isLong));
  }

  private follow(): void {
    if (this.subject.value === this.asked && !this.job.error.value) return;
    this.job.drop();
    this.asked = undefined;
    if (this.isOpen.value && this.subject.value !== undefined) this.start(false);
  }
}

/** Keeps an inquiry up to date while a component is mounted. */
export function useInquiry<Item>(inquiry: Inquiry<Item>): void {
  useLayoutEffect(() => {
    inquiry.isOpen.value = true;
    return () => void (inquiry.isOpen.value = false);
  }, [inquiry]);
}
