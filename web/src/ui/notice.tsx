import { signal } from "@preact/signals";

const notice = signal("");

export function notify(text: string): void {
  notice.value = text;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function Notice() {
  if (!notice.value) return null;
  return (
    <div id="notice" role="alert">
      <span class="lines">{notice.value}</span>
      <button onClick={() => notify("")}>Close</button>
    </div>
  );
}
