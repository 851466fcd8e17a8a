import { h } from './dom.js';

/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();

/**
 * Loads a style sheet that `index.html` does not link.
 * @param {string} name a file stem in `css/`
 */
export function loadStyles(name) {
  const loaded =
    loading.get(name) ??
    new Promise((resolve, reject) => {
      const link = h('link', { rel: 'stylesheet', href: `css/${name}.css` });
      link.onload = resolve;
      link.onerror = () => {
        link.remove();
        loading.delete(name);
        reject(new Error(`css/${name}.css failed to load`));
      };
      document.head.append(link);
    });
  loading.set(name, loaded);
  return loaded;
}
