/**
 * Binds keys until `signal` aborts. Keys typed into form controls and dialogs are ignored.
 * @param {Record<string, () => unknown>} actions by `KeyboardEvent.key`
 * @param {AbortSignal} signal
 */
export function bindShortcuts(actions, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof Element && event.target.closest('input:not([type=checkbox]), textarea, select, dialog'))
      return;
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  };
  addEventListener('keydown', onKey, { signal });
}
