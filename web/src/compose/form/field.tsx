import type { InputHTMLAttributes } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { overwritten } from "./fill";

interface Props {
  label: string;
  value: string;
  /** Answers why the text is refused, or with nothing. */
  onType(text: string): Promise<string>;
  /** An empty field that needs a value changes nothing, since the user is about to type another. */
  needsValue?: boolean;
  /** With rows it takes several lines. */
  rows?: number;
  attributes?: Pick<InputHTMLAttributes, "class" | "placeholder" | "type" | "min" | "step">;
}

/** A field that shows what is being typed, whatever kelpie makes of it meanwhile. */
export function Field({ label, value, onType, needsValue, rows, attributes }: Props) {
  const id = useId();
  const [typed, setTyped] = useState<string>();
  const [fault, setFault] = useState("");
  const state = useRef({ unanswered: 0, hasFocus: false }).current;
  const showValue = () => {
    if (state.unanswered > 0) return;
    setTyped(undefined);
    setFault("");
  };
  useLayoutEffect(showValue, [overwritten.value]);
  useLayoutEffect(() => void (state.hasFocus || showValue()), [value]);

  const type = async (text: string) => {
    setTyped(text);
    if (needsValue && !text.trim()) return setFault("");
    state.unanswered++;
    const refusal = await onType(text);
    state.unanswered--;
    if (state.unanswered === 0) setFault(refusal);
    if (!refusal && !state.hasFocus) showValue();
  };
  const shared = {
    "aria-label": label,
    "aria-invalid": !!fault,
    "aria-describedby": fault ? id : undefined,
    autocomplete: "off",
    spellcheck: false,
    value: typed ?? value,
    onInput: (event: { currentTarget: { value: string } }) => void type(event.currentTarget.value),
    onFocus: () => (state.hasFocus = true),
    onBlur: () => {
      state.hasFocus = false;
      if (!fault) showValue();
    },
  };
  return (
    <>
      {rows ? (
        <textarea {...shared} rows={rows} placeholder={attributes?.placeholder} />
      ) : (
        <input {...shared} {...(attributes as object)} />
      )}
      {fault && (
        <span id={id} class="form-refusal fault small" role="status">
          Not taken over: {fault}
        </span>
      )}
    </>
  );
}
