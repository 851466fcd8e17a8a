/** @type {{ repeatTarget: EventTarget | null } | null} set if the last click ran an action */
let lastAction = null;

/**
 * Wraps `action` as a click or submit listener, which does nothing while the action's promise is pending.
 * @param {(event: Event) => unknown} action
 * @returns {(event: Event) => void}
 */
export function guardAction(action) {
  let isPending = false;
  return (event) => {
    event.preventDefault();
    if (isPending) return;
    const result = action(event);
    isPending = result instanceof Promise;
    lastAction = { repeatTarget: isPending ? null : event.currentTarget };
    if (result instanceof Promise) result.finally(() => (isPending = false));
  };
}

/** Discards the second click of a double click on an action, unless it repeats a synchronous action on one control. */
export function suppressDoubleClicks() {
  /** @param {MouseEvent} event */
  const filterClick = (event) => {
    if (event.detail < 2) lastAction = null;
    if (!lastAction || event.composedPath().some((target) => target === lastAction?.repeatTarget)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener('mousedown', filterClick, { capture: true });
  addEventListener('click', filterClick, { capture: true });
}
