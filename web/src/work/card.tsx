import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Reading } from "../compose/state";
import { askInEffect } from "../query";
import { Drawing } from "../ui/drawing";

function useReading(text: string): Reading | undefined {
  const [reading, setReading] = useState<Reading>();
  useEffect(() => askInEffect("read", { text }, setReading), [text]);
  return reading;
}

interface Props {
  text: string;
  /** Without one, the credits are the title. */
  title?: string;
  onOpen(): void;
  children?: ComponentChildren;
}

/** A small diagram with its credits and stipulation, which opens the problem. */
export function ProblemCard({ text, title, onOpen, children }: Props) {
  const reading = useReading(text);
  return (
    <li class="card problem-card">
      <button class="opener" onClick={onOpen}>
        {reading ? <Drawing svg={reading.board} /> : <span class="drawing" />}
        <strong>{title ?? (reading ? reading.credits || "Untitled" : "…")}</strong>
        {title && <span>{reading?.credits}</span>}
        <span class="quiet">{reading && [reading.printed[0] ?? "Unfinished", reading.count].join(" · ")}</span>
      </button>
      {children}
    </li>
  );
}
