import { t } from '../i18n/index.js';
import { renderButton, renderField } from './controls.js';
import { h, updateChildren } from './dom.js';

const COPIED_LABEL_MS = 1500;
const REVOKE_DELAY_MS = 60_000;

/**
 * @param {string} name
 * @param {Blob} content
 */
export function downloadFile(name, content) {
  const href = URL.createObjectURL(content);
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_DELAY_MS);
}

/**
 * Converts an SVG document to PNG.
 * @param {Blob} svgBlob
 * @param {number} width in pixels
 * @returns {Promise<Blob>}
 */
export async function rasteriseSvg(svgBlob, width) {
  const image = h('img', { src: URL.createObjectURL(svgBlob) });
  await image.decode();
  const canvas = new OffscreenCanvas(width, Math.round((width * image.naturalHeight) / image.naturalWidth));
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/** A button that copies the text of the input just before it. If the browser denies that, the text is left selected. */
export function renderCopyButton() {
  /** @param {boolean} isCopied */
  const render = (isCopied) =>
    renderButton(t(isCopied ? 'copied' : 'copy'), copyText, {
      icon: isCopied ? 'check' : 'copy',
      variant: 'bare',
      key: 'copy',
    });
  /** @param {Event} event */
  async function copyText({ currentTarget }) {
    const container = /** @type {Element} */ (/** @type {Element} */ (currentTarget).parentElement);
    const input = /** @type {HTMLInputElement} */ (container.previousElementSibling);
    try {
      await navigator.clipboard.writeText(input.value);
    } catch {
      input.focus();
      input.select();
      // Outside a secure context `navigator.clipboard` is undefined, but the selection can still be copied.
      if (!document.execCommand('copy')) return;
    }
    updateChildren(container, render(true));
    setTimeout(() => updateChildren(container, render(false)), COPIED_LABEL_MS);
  }
  return h('span', { 'aria-live': 'polite' }, render(false));
}

/**
 * Read-only text with a button that copies it.
 * @param {string} label
 * @param {string} text
 * @param {number} [rows]
 */
export function renderCopyField(label, text, rows = 1) {
  /** @type {import('./dom.js').Attributes} */
  const attributes = { readonly: true, 'data-key': `text:${label}`, onfocus: ({ target }) => target.select() };
  const input =
    rows > 1 ? h('textarea.code', { ...attributes, rows }, text) : h('input.code', { ...attributes, value: text });

  return renderField(label, input, renderCopyButton());
}
