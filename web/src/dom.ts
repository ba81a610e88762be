// Text only ever becomes text nodes. The one markup that is parsed is the server's SVG, in which it is escaped.

export function find<E extends HTMLElement = HTMLElement>(id: string): E {
  return document.getElementById(id) as E;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(label: Node | string, onclick: () => unknown, className = ""): HTMLButtonElement {
  return make("button", { type: "button", className, onclick }, label);
}

export function svg(source: string): SVGSVGElement {
  return document.importNode(new DOMParser().parseFromString(source, "image/svg+xml").documentElement, true) as Element as SVGSVGElement;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function notify(text: string): void {
  find("notice-text").textContent = text;
  find("notice").hidden = text === "";
}

/** Fills a bar that turns the pages of a long list. */
export function pager(bar: HTMLElement, from: number, size: number, total: number, go: (from: number) => unknown): void {
  const last = Math.floor((total - 1) / size) * size;
  const turn = (label: string, to: number) => Object.assign(button(label, () => go(to)), { disabled: to === from || to < 0 || to > last });
  const range = `${(from + 1).toLocaleString("en")}–${Math.min(from + size, total).toLocaleString("en")} of ${total.toLocaleString("en")}`;
  bar.hidden = total <= size;
  bar.replaceChildren(turn("First", 0), turn("Previous", from - size), make("span", {}, range), turn("Next", from + size), turn("Last", last));
}

export function download(name: string, content: BlobPart): void {
  const link = make("a", { download: name, href: URL.createObjectURL(new Blob([content])) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));
}

export function base64Of(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
