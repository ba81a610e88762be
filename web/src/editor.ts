// The text of the problem. A copy behind it underlines the word that is at fault.

import type { Fault } from "./api";
import { find, make } from "./dom";

const area = find<HTMLTextAreaElement>("text");
const behind = find("text-marks");

area.onscroll = () => behind.scrollTo(area.scrollLeft, area.scrollTop);

export function markFault(fault: Fault | undefined): void {
  const message = find("fault");
  message.textContent = fault ? `Line ${fault.line}: ${fault.cause}` : "";
  area.ariaInvalid = String(fault !== undefined);
  if (!fault) return behind.replaceChildren();
  const lines = area.value.split("\n");
  const line = lines[fault.line - 1] ?? "";
  const whole = [...line.matchAll(/[^\s,;]+/g)].find((word) => word[0] === fault.word);
  const start = lines.slice(0, fault.line - 1).reduce((sum, text) => sum + text.length + 1, 0) + (whole?.index ?? 0);
  const end = start + (whole?.[0] ?? "").length;
  behind.replaceChildren(area.value.slice(0, start), make("mark", {}, area.value.slice(start, end)), area.value.slice(end) + "\n");
  behind.scrollTo(area.scrollLeft, area.scrollTop);
  message.onclick = () => {
    area.focus();
    area.setSelectionRange(start, end);
  };
}
