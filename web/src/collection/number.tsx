interface Props {
  label: string;
  verb: string;
  most: number;
  onNumber(number: number): void;
}

/** Asks for the number of an entry. */
export function NumberForm({ label, verb, most, onNumber }: Props) {
  const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    onNumber(event.currentTarget.querySelector("input")!.valueAsNumber);
  };
  return (
    <form class="bar number-form" onSubmit={submit}>
      <label class="bar">
        {label}
        <input type="number" min={1} max={most} required />
      </label>
      <button>{verb}</button>
    </form>
  );
}
