import { acknowledge, notify } from "./notice";

/** A page that is not served securely has no clipboard. It shows the text, to be copied by hand. */
export async function copyText(text: string, success: string, caveat = ""): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    if (caveat) notify(`${success}\n${caveat}`);
    else acknowledge(success);
  } catch {
    notify(`The browser does not let kelpie copy. Copy it from here:\n${text}\n${caveat}`.trim());
  }
}
