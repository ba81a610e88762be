// Text only ever becomes text nodes. The one markup that is parsed is kelpie's SVG, in which text is escaped.

import { useLayoutEffect, useRef } from "preact/hooks";

export function parseSVG(source: string): Element {
  return document.importNode(new DOMParser().parseFromString(source, "image/svg+xml").documentElement, true);
}

/** Shows a diagram or a figure. Without a label it is decoration. */
export function Drawing({ svg, label }: { svg: string; label?: string }) {
  const frame = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => frame.current!.replaceChildren(parseSVG(svg)), [svg]);
  if (label === undefined) return <span ref={frame} class="drawing" aria-hidden="true" />;
  return <span ref={frame} class="drawing" role="img" aria-label={label} />;
}
