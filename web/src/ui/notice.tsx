import { signal } from "@preact/signals";

const notice = signal("");

let fading: number | undefined;

/** Shows a message until the user closes it. */
export function notify(text: string): void {
  clearTimeout(fading);
  notice.value = text;
}

/** Says for a few seconds that something has been done. */
export function acknowledge(text: string): void {
  notify(text);
  fading = setTimeout(() => notify(""), 8000);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function notifyError(error: unknown): void {
  notify(messageOf(error));
}

export function Notice() {
  if (!notice.value) return null;
  return (
    <div id="notice" role="alert">
      <span class="lines">{notice.value}</span>
      <button class="plain" onClick={() => notify("")}>
        Close
      </button>
    </div>
  );
}
