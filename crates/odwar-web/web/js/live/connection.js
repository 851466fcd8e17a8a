/** @import { Problem } from '../core/messages.js' */
/** @import { HostEvent, LiveCalls } from './protocol.js' */
import { CoreClient, ProblemError } from '../core/client.js';
import { createSocketTransport, reconnectSockets } from '../core/socket.js';

/** The socket is reconnected if it receives nothing between two pings. */
const PING_INTERVAL_MS = 5000;
/** A shorter timeout for a page that has been suspended or offline. */
const RESUME_PING_TIMEOUT_MS = 2500;

/**
 * One screen's connection to the host. It subscribes to at most one game.
 * @extends {CoreClient<LiveCalls>}
 */
export class Connection extends CoreClient {
  /** The host's public URL. */
  baseUrl = new URL('.', document.baseURI).href;
  /** @type {Problem | null} why the host closed the connection; null once it reconnects */
  closeReason = null;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    super(createSocketTransport('live/v1', signal));
    this.signal = signal;
    this.on('welcome', ({ url }) => {
      this.baseUrl = url ?? this.baseUrl;
      this.closeReason = null;
    });
    this.on('closing', ({ error }) => (this.closeReason = error));
    const pingTimer = setInterval(() => this.#ping(PING_INTERVAL_MS), PING_INTERVAL_MS);
    signal.addEventListener('abort', () => clearInterval(pingTimer));
    for (const type of ['visibilitychange', 'online'])
      addEventListener(type, () => document.hidden || this.#ping(RESUME_PING_TIMEOUT_MS), { signal });
  }

  /**
   * @template {HostEvent['event']} E
   * @param {E} name
   * @param {(event: Extract<HostEvent, { event: E }>) => unknown} listener
   */
  on(name, listener) {
    this.addEventListener('message', (event) => {
      if (event instanceof MessageEvent && event.data.event === name) listener(event.data);
    });
  }

  /**
   * Resolves like `promise`, but rejects if the host closes the connection for any reason except a shutdown.
   * @template T
   * @param {Promise<T>} promise
   * @returns {Promise<T>}
   */
  rejectOnClose(promise) {
    return new Promise((resolve, reject) => {
      this.on('closing', ({ error }) => error.kind === 'live.shutting-down' || reject(new ProblemError(error)));
      promise.then(resolve, reject);
    });
  }

  /** @param {number} timeoutMs */
  #ping(timeoutMs) {
    if (!this.online) return;
    const timeout = setTimeout(() => this.signal.aborted || reconnectSockets(), timeoutMs);
    const clearPingTimeout = () => clearTimeout(timeout);
    const listeners = new AbortController();
    for (const type of ['message', 'connection'])
      this.addEventListener(type, clearPingTimeout, { signal: listeners.signal });
    this.call('ping', {})
      .catch(() => {})
      .then(() => [clearPingTimeout(), listeners.abort()]);
  }
}
