/** @import { Transport } from './client.js' */

const RETRY_MS = 1000;
const PROBE_TIMEOUT_MS = 5000;

const networkEvents = new EventTarget();

/** Closes and reopens every socket. After a network change, the browser may take minutes to detect a dead one. */
export function reconnectSockets() {
  networkEvents.dispatchEvent(new Event('lost'));
}

/**
 * A WebSocket transport that reconnects automatically.
 * @param {string} path relative to the page's URL
 * @param {AbortSignal} [signal] closes the socket permanently
 * @returns {Transport}
 */
export function createSocketTransport(path, signal) {
  const url = new URL(path, document.baseURI);
  url.protocol = url.protocol.replace('http', 'ws');
  return ({ onOpen, onClose, onMessage }) => {
    /** @type {WebSocket | null} */
    let socket = null;
    const connect = () => {
      if (signal?.aborted) return;
      socket = new WebSocket(url);
      socket.onopen = onOpen;
      socket.onmessage = (event) => onMessage(event.data);
      socket.onclose = disconnect;
    };
    const disconnect = () => {
      if (!socket) return;
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
      socket = null;
      if (signal?.aborted) return;
      onClose();
      waitForServer();
    };
    // Browsers back off failing WebSocket connections by up to a minute, so poll with HTTP instead.
    const waitForServer = () =>
      setTimeout(async () => {
        if (signal?.aborted) return;
        const probe = fetch(document.baseURI, {
          method: 'HEAD',
          cache: 'no-store',
          signal: AbortSignal.timeout(PROBE_TIMEOUT_MS),
        });
        const response = await probe.catch(() => null);
        // A proxy returns an error status while its upstream is down.
        if (response?.ok) connect();
        else waitForServer();
      }, RETRY_MS);
    networkEvents.addEventListener('lost', disconnect, { signal });
    signal?.addEventListener('abort', disconnect);
    connect();
    return (text) => socket?.send(text);
  };
}
