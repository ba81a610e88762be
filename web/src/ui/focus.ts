// A control that is removed or disabled would leave the keyboard nowhere.

/** Gives the focus of such a control to what is left around it, and back if the control can take it again. */
export function keepFocus(): () => void {
  /** The control that the keyboard last reached, and the elements that hold it, from the inside out. */
  let path: HTMLElement[] = [];
  let substitute: HTMLElement | undefined;
  const done = new AbortController();

  const remember = (event: Event) => {
    const target = event.target as HTMLElement;
    if (target === substitute) return;
    const isByKeyboard = event.type === "focusin" && target.matches(":focus-visible");
    path = isByKeyboard ? event.composedPath().filter((node) => node instanceof HTMLElement) : [];
  };
  const canHoldFocus = (element: HTMLElement) =>
    element.checkVisibility() && !element.matches(":disabled, [inert], [inert] *");
  const restore = () => {
    const [control] = path;
    const active = document.activeElement;
    if (!control || ![document.body, control, substitute].includes(active as HTMLElement)) return;
    const heir = path.find(canHoldFocus);
    if (!heir || heir === active || (heir === control && active !== substitute)) return;
    substitute = heir === control ? undefined : heir;
    if (substitute && !substitute.hasAttribute("tabindex") && substitute.tabIndex < 0) lendFocus(substitute);
    heir.focus({ preventScroll: true });
  };

  for (const type of ["focusin", "pointerdown"]) addEventListener(type, remember, { signal: done.signal });
  const observer = new MutationObserver(restore);
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled", "inert", "hidden"] });
  return () => {
    done.abort();
    observer.disconnect();
  };
}

/** Lets an element that is no control take the focus, once. */
function lendFocus(element: HTMLElement): void {
  element.tabIndex = -1;
  element.addEventListener("blur", () => element.removeAttribute("tabindex"), { once: true });
}
