import { type RefObject, useEffect } from "react";

/**
 * When the focused control goes away, as Apply does once pressed, the focus would fall to the top of the page.
 * This hands it to the nearest `data-focus-scope` that is left: to its `data-landing`, or else to the scope itself.
 */
export function useFocusRescue(root: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const panel = root.current;
    if (!panel) return;
    let held: { readonly element: Element; readonly scopes: readonly HTMLElement[] } | undefined;

    function remember(event: FocusEvent): void {
      const scopes = event.composedPath().filter(isScope);
      held = event.target instanceof Element ? { element: event.target, scopes } : undefined;
    }

    // A control that is being removed loses the focus too, and is still in the page at that moment.
    function release({ target }: FocusEvent): void {
      queueMicrotask(() => {
        if (held?.element === target && held.element.isConnected && document.activeElement !== target) held = undefined;
      });
    }

    const observer = new MutationObserver(() => {
      if (!held || held.element.isConnected || document.activeElement !== document.body) return;
      const scope = held.scopes.find(({ isConnected }) => isConnected);
      held = undefined;
      if (scope) landingOf(scope).focus({ preventScroll: true });
    });
    observer.observe(panel, { childList: true, subtree: true });
    panel.addEventListener("focusin", remember);
    panel.addEventListener("focusout", release);
    return () => {
      observer.disconnect();
      panel.removeEventListener("focusin", remember);
      panel.removeEventListener("focusout", release);
    };
  }, [root]);
}

function isScope(target: EventTarget): target is HTMLElement {
  return target instanceof HTMLElement && target.hasAttribute("data-focus-scope");
}

function landingOf(scope: HTMLElement): HTMLElement {
  const landings = [...scope.querySelectorAll<HTMLElement>("[data-landing]:not([hidden] *)")];
  return landings.find((landing) => landing.closest("[data-focus-scope]") === scope) ?? scope;
}
