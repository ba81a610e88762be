/** One point of the judge's report. */
export interface Remark {
  topic: string;
  subject?: string;
  answer: string;
  detail?: string;
}

/** The test of one twin. */
export interface TestedTwin {
  twin?: string;
  stipulation: string;
  verdict: string;
  detail?: string;
  notes?: string[];
  found: number;
  intended: number;
  complete: boolean;
  /** The engine on whose scores the verdict rests. */
  evidence?: string;
  record: string;
  judge?: Remark[];
  /** It is set in a study. */
  aim?: "win" | "draw";
}

/** What stands before anything that is said of one twin. */
export function labelOf({ twin }: { twin?: string }): string {
  return twin ? `${twin}) ` : "";
}
