// What the panels with reports have in common.

import type { ComponentChildren } from "preact";
import { Badge } from "../../ui/badge";
import { Progress } from "../../ui/progress";
import { sentence } from "../../wording";
import type { Inquiry } from "./inquiry";
import "./report.css";

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="report-section">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

interface FactProps {
  subject: string;
  answer: string;
  /** A button that stands before the answer. */
  action?: ComponentChildren;
  /** The fact holds only if the one above does. */
  isDependent?: boolean;
  children?: ComponentChildren;
}

/** One line of a list with the class facts: what was asked, the answer, and the reason. */
export function Fact({ subject, answer, action, isDependent, children }: FactProps) {
  return (
    <li class={isDependent ? "dependent" : undefined}>
      <span class="subject">{subject}</span>
      {action}
      <Badge word={answer} />
      <div class="reason">{children}</div>
    </li>
  );
}

interface StatusProps<Item> {
  inquiry: Inquiry<Item>;
  /** What the answer lacks, if anything. */
  lack: string;
  /** The label of the button for the long form. */
  longer: string;
}

/** The progress of an inquiry. Once it has ended, what it lacks and how to get that. */
export function Status<Item>(props: StatusProps<Item>) {
  const { job } = props.inquiry;
  const isAnswered = job.id.value && !job.isRunning.value && !job.error.value && !props.lack;
  return (
    <>
      <Pending {...props} />
      <span class="spoken" aria-live="polite">
        {isAnswered ? "The answers follow." : ""}
      </span>
    </>
  );
}

function Pending<Item>({ inquiry, lack, longer }: StatusProps<Item>) {
  const { job } = inquiry;
  if (job.isRunning.value) return <Progress job={job} />;
  if (job.error.value)
    return (
      <div class="bar callout lack">
        <p class="wide fault" role="status">
          {sentence(job.error.value)}
        </p>
        <button onClick={() => inquiry.start(inquiry.isLong.value)}>Try again</button>
      </div>
    );
  if (!lack) return null;
  return (
    <div class="bar callout lack">
      <p class="wide" role="status">
        {lack}
      </p>
      <button class="primary" onClick={() => inquiry.start(true)}>
        {longer}
      </button>
    </div>
  );
}
