import { t } from '../i18n/index.js';
import { describeError } from '../i18n/problems.js';
import { renderButton, renderNote } from './controls.js';
import { h } from './dom.js';
import { isAbortError } from './tasks.js';

const NOTICE_MS = 6000;
const EXTRA_MS_PER_CHARACTER = 40;
/** A notice that is at most this old when a navigation starts belongs to the next screen. */
const CARRY_OVER_MS = 1000;
const MAX_NOTICES = 3;

const notices = h('div.notices', { popover: 'manual', 'aria-live': 'polite' });
const announcements = h('div.visually-hidden', { role: 'log', 'aria-live': 'polite' });
/** @type {WeakMap<Element, number>} the time after which a navigation removes each notice */
const staleAt = new WeakMap();

/** Adds the elements that notices and announcements appear in. */
export function mountNotices() {
  document.body.append(notices, announcements);
  notices.showPopover();
}

/**
 * Shows a notice. It expires after a timeout that grows with `text`, but not while it is hovered or focused.
 * @param {string} text
 * @param {{ tone?: 'info' | 'good' | 'danger', action?: { label: string, run: () => unknown }, persistent?: boolean }} [options]
 *   a `persistent` notice stays until it is dismissed
 */
export function notify(text, { tone = 'info', action, persistent = false } = {}) {
  /** @returns {void} */
  const dismiss = () => notice.remove();
  const expire = () => (notice.matches(':hover, :focus-within') ? setTimeout(expire, NOTICE_MS) : dismiss());
  const runAction = async () => {
    dismiss();
    await action?.run();
  };
  const notice = h(
    'div.notice',
    { role: tone === 'danger' ? 'alert' : null },
    renderNote(text, tone),
    action && renderButton(action.label, runAction, { variant: 'small' }),
    renderButton(t('close'), dismiss, { icon: 'close', variant: 'bare quiet small' }),
  );
  [...notices.children].find((other) => other.textContent === notice.textContent)?.remove();
  // Reopening the popover raises it above the dialog.
  if (document.querySelector('dialog[open]')) [false, true].forEach((isOpen) => notices.togglePopover(isOpen));
  notices.append(notice);
  if (notices.children.length > MAX_NOTICES) notices.firstElementChild?.remove();
  // An action belongs to the screen that offered it.
  staleAt.set(notice, persistent ? Infinity : performance.now() + (action ? 0 : CARRY_OVER_MS));
  if (!persistent)
    setTimeout(expire, (action || tone === 'danger' ? 2 : 1) * NOTICE_MS + text.length * EXTRA_MS_PER_CHARACTER);
}

/**
 * Removes the previous screen's notices.
 * @param {number} navigationStartTime from `performance.now()`
 */
export function clearNotices(navigationStartTime) {
  for (const notice of [...notices.children]) if ((staleAt.get(notice) ?? 0) <= navigationStartTime) notice.remove();
}

/** @param {unknown} error */
export function notifyError(error) {
  if (!isAbortError(error)) notify(describeError(error), { tone: 'danger' });
}

/**
 * Announces `text` to screen readers only.
 * @param {string} text
 */
export function announce(text) {
  announcements.append(h('p', text));
  if (announcements.children.length > MAX_NOTICES) announcements.firstElementChild?.remove();
}
