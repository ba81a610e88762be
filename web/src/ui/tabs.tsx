import type { Signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useId } from "preact/hooks";

interface Props {
  label: string;
  /** The panels by their titles. Only the chosen one is mounted, so each keeps its state in its module. */
  panels: Record<string, ComponentType>;
  chosen: Signal<string>;
}

export function Tabs({ label, panels, chosen }: Props) {
  const id = useId();
  const titles = Object.keys(panels);
  const place = Math.max(0, titles.indexOf(chosen.value));
  const Panel = panels[titles[place]!]!;
  const step = (event: KeyboardEvent) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by === undefined) return;
    event.stopPropagation();
    const next = (place + by + titles.length) % titles.length;
    chosen.value = titles[next]!;
    document.getElementById(`${id}-${next}`)?.focus();
  };
  return (
    <section class="panel" aria-label={label}>
      <div class="tabs" role="tablist" aria-label={label} onKeyDown={step}>
        {titles.map((title, i) => (
          <button
            id={`${id}-${i}`}
            role="tab"
            aria-selected={i === place}
            tabIndex={i === place ? 0 : -1}
            onClick={() => (chosen.value = title)}
          >
            {title}
          </button>
        ))}
      </div>
      <div class="stack" role="tabpanel" aria-labelledby={`${id}-${place}`}>
        <Panel />
      </div>
    </section>
  );
}
