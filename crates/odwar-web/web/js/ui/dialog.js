/** @import { Child } from './dom.js' */
import { t } from '../i18n/index.js';
import { guardAction } from './actions.js';
import { createUniqueId, renderButton, renderField } from './controls.js';
import { h, joinClasses } from './dom.js';

/**
 * Shows a modal dialog. Resolves with the value passed to `close`, or null if it was dismissed.
 * @template T
 * @param {string} title
 * @param {(close: (result: T | null) => void) => Child} content
 * @param {{ variant?: string, signal?: AbortSignal }} [options]
 * @returns {Promise<T | null>}
 */
export function showDialog(title, content, { variant, signal } = {}) {
  return new Promise((resolve) => {
    const id = createUniqueId();
    /** @param {T | null} result */
    const close = (result) => {
      dialog.close();
      dialog.remove();
      resolve(result);
    };
    const dialog = h(
      'dialog',
      {
        class: joinClasses('dialog', variant),
        'aria-labelledby': id,
        onclose: () => close(null),
        onmousedown: (/** @type {MouseEvent} */ event) => event.target === dialog && event.detail < 2 && close(null),
      },
      h(
        'div.dialog-head',
        h('h2', { id }, title),
        renderButton(t('close'), () => close(null), { icon: 'close', variant: 'bare quiet' }),
      ),
      h('div.dialog-body', content(close)),
    );
    signal?.addEventListener('abort', () => close(null));
    document.body.append(dialog);
    dialog.showModal();
  });
}

/**
 * @param {{ no: string, yes: string }} labels
 * @param {(isConfirmed: boolean) => void} onClose
 */
function renderDialogButtons({ no, yes }, onClose) {
  const cancelButton = renderButton(no, () => onClose(false));
  return h(
    'div.row.end',
    cancelButton,
    renderButton(yes, () => onClose(true), { variant: 'primary' }),
  );
}

/** @param {{ title: string, text: string, yes: string, no?: string, signal?: AbortSignal }} options */
export async function showConfirmDialog({ title, text, yes, no = t('cancel'), signal }) {
  /** @param {(result: boolean) => void} close */
  const content = (close) => [h('p', text), renderDialogButtons({ no, yes }, close)];
  return (await showDialog(title, content, { signal })) === true;
}

/**
 * Asks for a line of text. Resolves with null if the dialog is dismissed.
 * @param {string} title
 * @param {string} label
 * @param {string} value
 * @returns {Promise<string | null>}
 */
export function showPromptDialog(title, label, value) {
  const input = h('input', { value, autofocus: true, maxlength: 200, onfocus: () => input.select() });
  return showDialog(title, (close) => {
    const labels = { no: t('cancel'), yes: t('done') };
    const buttons = renderDialogButtons(labels, (isConfirmed) => close(isConfirmed ? input.value : null));
    return h('form.stack', { onsubmit: guardAction(() => close(input.value)) }, renderField(label, input), buttons);
  });
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
}
