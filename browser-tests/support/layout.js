// Checks the layout of one loaded page in several viewports.

const DEFAULT_FONT_SIZE = 16;

/** `text` is the browser's default font size, as its settings change it. */
export const VIEWPORTS = {
  320: { width: 320, height: 568 },
  390: { width: 390, height: 664 },
  430: { width: 430, height: 740 },
  landscape: { width: 667, height: 330 },
  'phone-large-text': { width: 390, height: 664, text: 24 },
  'desktop-large-text': { width: 1280, height: 800, text: 32 },
};

/** Runs in the page. */
export function inspectLayout() {
  /** Elements that may scroll horizontally. Others opt in with `data-scrolls`. */
  const SCROLLABLE = 'input, textarea, select, .tour-stage, [data-scrolls]';
  const { clientWidth, clientHeight, scrollWidth } = document.documentElement;
  const dialog = [...document.querySelectorAll('dialog[open]')].at(-1);
  const root = dialog ?? document.body;
  const errors = new Set();
  const formatName = (element) => [element.localName, ...element.classList].join('.');
  const formatPath = (element) => `${formatName(element.parentElement)} > ${formatName(element)}`;
  const isHidden = (element) => {
    const { clipPath, display } = getComputedStyle(element);
    return (
      display === 'none' ||
      clipPath !== 'none' ||
      element.matches('svg, .board, .sprite, details:not([open]) > :not(summary)')
    );
  };
  const listVisible = (element) => (isHidden(element) ? [] : [element, ...[...element.children].flatMap(listVisible)]);
  const elements = listVisible(root);
  const overflowsViewport = (element) => element.getBoundingClientRect().right > clientWidth + 1;
  const countRows = (boxes) => new Set(boxes.map(({ top }) => Math.round(top))).size;
  const getLineRects = (node, from = 0, to = node.length) => {
    const range = new Range();
    range.setStart(node, from);
    range.setEnd(node, to);
    return [...range.getClientRects()].filter(({ width }) => width > 0);
  };

  if (!dialog && scrollWidth > clientWidth) {
    const overflowing = elements.find(overflowsViewport);
    errors.add(
      `the page scrolls sideways by ${scrollWidth - clientWidth} px${overflowing ? `: ${formatPath(overflowing)}` : ''}`,
    );
  }
  for (const element of elements) {
    const { overflowX, overflowY, textOverflow } = getComputedStyle(element);
    if (element.matches(SCROLLABLE)) continue;
    if (overflowX !== 'visible' && textOverflow !== 'ellipsis' && element.scrollWidth > element.clientWidth + 1)
      errors.add(`${formatName(element)} scrolls sideways or is cut off`);
    const scrollsDown = overflowY === 'auto' && element.scrollHeight > element.clientHeight + 1;
    if (dialog && scrollsDown && element.clientHeight < clientHeight / 3)
      errors.add(`${formatName(element)} is scrolled through a slit of ${element.clientHeight} px`);

    for (const node of element.childNodes) {
      if (node.nodeType !== Node.TEXT_NODE || !node.data.trim() || element.closest('select')) continue;
      const [text, lines] = [node.data.trim(), getLineRects(node)];
      const control = element.closest('button, .button, .face')?.getBoundingClientRect();
      const overflowsControl = ({ left, right }) => left < control.left - 1 || right > control.right + 1;
      if (control && overflowX === 'visible' && !element.closest(SCROLLABLE) && lines.some(overflowsControl))
        errors.add(`“${text}” spills out of ${formatPath(element)}`);
      const height = countRows(lines);
      if (height < 2) continue;
      const words = element.closest('code, .code') ? [] : [...node.data.matchAll(/(?<![\w-])[A-Za-z]{2,14}(?![\w-])/g)];
      const broken = words.find((word) => countRows(getLineRects(node, word.index, word.index + word[0].length)) > 1);
      if (broken) errors.add(`“${broken[0]}” is broken across lines in ${formatPath(element)}`);
      else if (height > 2 && text.length < 2 * height) errors.add(`“${text}” is squeezed in ${formatPath(element)}`);
    }
  }

  const board = !dialog && document.querySelector(':is(.table, .editor) .stage .board, .tour-stage');
  if (board && clientWidth > clientHeight) {
    const { top, bottom } = board.getBoundingClientRect();
    if (top < 0 || bottom > clientHeight + 1) errors.add('part of the board is off the screen');
  }
  const masthead = document.querySelector('.masthead')?.getBoundingClientRect();
  const notices = document.querySelector('.notices:has(.notice)')?.getBoundingClientRect();
  if (notices && notices.top < masthead.bottom) errors.add('a notice covers the navigation');
  return [...errors];
}

/**
 * Finds horizontal scrolling, squeezed text, and a board that does not fit. Calls `onViewport(name)` at each size.
 */
export async function findLayoutErrors(page, viewports = Object.keys(VIEWPORTS), onViewport = async () => {}) {
  const originalSize = page.viewportSize();
  const session = await page.context().newCDPSession(page);
  const resize = async ({ width, height, text = DEFAULT_FONT_SIZE }) => {
    await session.send('Page.setFontSizes', { fontSizes: { standard: text } });
    await page.setViewportSize({ width, height });
  };
  const viewportsByError = new Map();
  for (const name of viewports) {
    await resize(VIEWPORTS[name]);
    await page.evaluate(() => scrollTo(0, 0));
    for (const error of await page.evaluate(inspectLayout))
      viewportsByError.set(error, [...(viewportsByError.get(error) ?? []), name]);
    await onViewport(name);
  }
  await resize(originalSize);
  await session.detach();
  return [...viewportsByError].map(([error, names]) => `${error} (${names.join(', ')})`);
}
