import { t } from './i18n/index.js';
import { notify } from './ui/notices.js';

/** Caches the static site for offline use, and offers each new release once it is fully downloaded. */
export async function registerServiceWorker() {
  // `serviceWorker` is undefined outside secure contexts, and in some private windows.
  const { serviceWorker } = navigator;
  if (!serviceWorker) return;
  let isControlled = serviceWorker.controller !== null;
  // Reload, so that no tab mixes one release's pages with another's workers. Games are saved after each change.
  serviceWorker.addEventListener('controllerchange', () => (isControlled ? location.reload() : (isControlled = true)));
  const registration = await serviceWorker.register('service-worker.js').catch(console.warn);
  if (!registration) return;

  const offerUpdate = () => {
    if (!registration.waiting || !registration.active) return;
    const run = () => registration.waiting?.postMessage('update');
    notify(t('site.update-ready'), { action: { label: t('site.update'), run }, persistent: true });
  };
  const watchInstallation = () => registration.installing?.addEventListener('statechange', offerUpdate);
  registration.addEventListener('updatefound', watchInstallation);
  watchInstallation();
  offerUpdate();

  // An installed app may stay open for weeks. A check that fails offline is repeated on the next event.
  addEventListener('visibilitychange', () => document.hidden || registration.update().catch(() => {}));
}
