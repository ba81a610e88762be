import { signal } from "@preact/signals";
import type { About } from "./api";

/** What kelpie says of itself. It has no rules until kelpie has answered. */
export const about = signal<About>({ program: "", rules: [], installed: true });
