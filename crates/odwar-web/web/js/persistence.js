/** @type {Promise<boolean> | undefined} */
let request;

/**
 * Asks the browser not to evict the app's storage. Some browsers prompt the user, so call this only when there is data
 * to lose. The request is made once per page load, unless `force` is set.
 */
export function requestPersistentStorage({ force = false } = {}) {
  // `navigator.storage` is undefined outside secure contexts.
  if (force || !request) request = navigator.storage?.persist().catch(() => false) ?? Promise.resolve(false);
  return request;
}

export async function isStoragePersistent() {
  return (await navigator.storage?.persisted().catch(() => false)) ?? false;
}
