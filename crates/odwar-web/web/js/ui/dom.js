/** @typedef {Node | string | number | null | undefined | false | Children} Child */
/** @typedef {{ [index: number]: Child, length: number, flat: unknown }} Children an array; JSDoc has no recursive alias */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';

/** @type {WeakMap<Element, [type: string, listener: EventListener][]>} the listeners given to `h` and `svg` */
const listeners = new WeakMap();
/** @type {WeakSet<Element>} the targets of `updateChildren`, which an update of an ancestor never patches */
const containers = new WeakSet();

/**
 * @param {Child[]} children
 * @returns {Node[]}
 */
function toNodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return toNodes(child);
    if (child === null || child === undefined || child === false) return [];
    return [child instanceof Node ? child : new Text(String(child))];
  });
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {string[]} classNames
 * @param {(Attributes | Child)[]} content
 */
function initialiseElement(element, classNames, content) {
  const attributes = content[0]?.constructor === Object ? /** @type {Attributes} */ (content.shift()) : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') addListener(element, name.replace(/^on/, ''), value);
    else if (typeof value === 'boolean' && !name.startsWith('aria-')) element.toggleAttribute(name, value);
    else if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  element.classList.add(...classNames);
  for (const child of toNodes(/** @type {Child[]} */ (content))) element.append(child);
  return element;
}

/** @type {(element: Element, type: string, listener: EventListener) => void} */
function addListener(element, type, listener) {
  element.addEventListener(type, listener);
  listeners.set(element, [...(listeners.get(element) ?? []), [type, listener]]);
}

/**
 * Creates an HTML element. Strings become text nodes, never markup.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T | `${T}.${string}`} selector the tag and any classes, as in `p.muted.small`
 * @param {[(Attributes | Child)?, ...Child[]]} content optional attributes, in which functions named `onEVENT` become
 *   listeners, and then the children
 */
export function h(selector, ...content) {
  const [tag, ...classNames] = selector.split('.');
  return initialiseElement(document.createElement(/** @type {T} */ (tag)), classNames, content);
}

/**
 * Like `h`, for an SVG element.
 * @template {keyof SVGElementTagNameMap} T
 * @param {T | `${T}.${string}`} selector
 * @param {[(Attributes | Child)?, ...Child[]]} content
 */
export function svg(selector, ...content) {
  const [tag, ...classNames] = selector.split('.');
  return initialiseElement(document.createElementNS(SVG_NAMESPACE, /** @type {T} */ (tag)), classNames, content);
}

/**
 * Sets the children of `parent`. A control whose `data-key` is already under `parent` is patched in place, with its
 * content and its ancestors, so the focus, the caret and a pending click survive. Its listeners must therefore use
 * `event.currentTarget`, not the element that `h` returned. All other nodes are inserted as they are.
 * @param {Element} parent
 * @param {...Child} children
 */
export function updateChildren(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const focusedKey = focused?.getAttribute('data-key');
  containers.add(parent);
  reconcileChildren(parent, toNodes(children), false);
  // A control that was reordered, or moved to another ancestor, has lost the focus.
  if (focusedKey && focused !== document.activeElement) focusByKey(parent, focusedKey);
}

/**
 * The `data-key` values in a subtree, except those inside `containers`.
 * @param {Node} node
 * @returns {string[]}
 */
function collectKeys(node) {
  if (!(node instanceof Element) || containers.has(node)) return [];
  const key = node.getAttribute('data-key');
  return key === null ? [...node.children].flatMap(collectKeys) : [key];
}

/**
 * @param {Element} parent
 * @param {Node[]} newNodes
 * @param {boolean} isInControl whether nodes are matched by index, rather than by key
 */
function reconcileChildren(parent, newNodes, isInControl) {
  const oldNodes = [...parent.childNodes];
  const unmatched = new Set(oldNodes.filter((node) => !newNodes.includes(node)));
  const keyed = [...unmatched].flatMap((node) => collectKeys(node).map((key) => ({ key, node })));
  const nodesByKey = Map.groupBy(keyed, ({ key }) => key);
  const nodes = newNodes.map((source, index) => {
    if (source.parentNode === parent) return source;
    const candidates = isInControl
      ? oldNodes.slice(index, index + 1)
      : collectKeys(source).flatMap((key) => nodesByKey.get(key)?.map(({ node }) => node) ?? []);
    const target = candidates.find((node) => unmatched.has(node) && node.nodeName === source.nodeName);
    if (!target) return source;
    unmatched.delete(target);
    if (target instanceof Element) patchElement(target, /** @type {Element} */ (source), isInControl);
    else if (target.nodeValue !== source.nodeValue) target.nodeValue = source.nodeValue;
    return target;
  });
  for (const node of unmatched) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * Copies the attributes, listeners, content and form state of `source` to `target`.
 * @param {Element} target
 * @param {Element} source
 * @param {boolean} isInControl
 */
function patchElement(target, source, isInControl) {
  const [control, { value, checked }] = /** @type {HTMLInputElement[]} */ ([target, source]);
  for (const name of target.getAttributeNames()) if (!source.hasAttribute(name)) target.removeAttribute(name);
  for (const { name, value: text } of source.attributes) {
    // The content security policy forbids setting the `style` attribute.
    if (name === 'style') control.style.cssText = text;
    else if (target.getAttribute(name) !== text) target.setAttribute(name, text);
  }
  for (const [type, listener] of listeners.get(target) ?? []) target.removeEventListener(type, listener);
  listeners.delete(target);
  for (const [type, listener] of listeners.get(source) ?? []) addListener(target, type, listener);
  reconcileChildren(target, [...source.childNodes], isInControl || source.matches('[data-key], label'));
  if (!target.matches('input, textarea, select')) return;
  if (checked !== undefined) control.checked = checked;
  if (control.value !== value && !target.matches(':read-write:focus')) control.value = value;
}

/**
 * @param {Element} parent
 * @param {string} key
 */
export function focusByKey(parent, key) {
  const element = parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}

/** @param {...(string | false | null | undefined)} names */
export function joinClasses(...names) {
  return names.filter(Boolean).join(' ');
}
