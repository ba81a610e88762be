import { useSignal, type Signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { messageOf } from "../../ui/notice";

interface Props {
  /** What has been typed and not yet taken. */
  draft: Signal<string>;
  example: string;
  verb: string;
  /** Returns what the user must be told. The draft is then kept. */
  take(moves: string): Promise<string>;
}

export function Typing({ draft, example, verb, take }: Props) {
  const complaint = useSignal("");
  const [wasOpen] = useState(draft.peek() !== "");
  const submit = async (event: Event) => {
    event.preventDefault();
    const moves = draft.value;
    complaint.value = await take(moves).catch(messageOf);
    if (!complaint.value && draft.value === moves) draft.value = "";
  };
  return (
    <details open={wasOpen}>
      <summary>Type or paste moves</summary>
      <form class="bar typed-moves" onSubmit={submit}>
        <textarea
          class="wide"
          rows={2}
          aria-label="Typed moves"
          placeholder={example}
          spellcheck={false}
          value={draft.value}
          onInput={(event) => (draft.value = event.currentTarget.value)}
        />
        <button disabled={!draft.value.trim()}>{verb}</button>
      </form>
      <p class="fault lines" role="alert">
        {complaint.value}
      </p>
    </details>
  );
}
