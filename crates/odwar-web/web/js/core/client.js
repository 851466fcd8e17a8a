/** @import { Calls, Problem } from './messages.js' */

/**
 * Opens a connection and returns its send function.
 * @typedef {(events: { onOpen(): void, onClose(): void, onMessage(text: string): void }) => (text: string) => void} Transport
 */

/**
 * @typedef {object} PendingRequest
 * @property {string} text
 * @property {(result: any) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {(update: any) => void} [onUpdate]
 */

/** The core's message size limit. */
export const MAX_MESSAGE_BYTES = 16 * 1024 * 1024;
const BUSY_RETRY_MS = 1000;

/** An error from the core or the page, with a structured `Problem` that can be translated. */
export class ProblemError extends Error {
  /**
   * @param {Problem} problem
   * @param {string} [ruleString] the rules of the failed request, which decide the piece names in the message
   */
  constructor(problem, ruleString) {
    super(problem.message);
    this.ruleString = ruleString;
    this.problem = problem;
  }

  /**
   * @param {string} kind
   * @param {Problem['details']} [details]
   */
  static fromKind(kind, details = {}) {
    return new ProblemError({ kind, details, message: kind, causes: [] });
  }
}

/**
 * The client of the message interface, or of the live protocol. Requests are idempotent, so pending requests are sent
 * again after a reconnection.
 *
 * Fires `connection` when `online` changes, `busy` when a search has to wait, and `message` for server events.
 * @template {{ [T in keyof C]: { params: unknown, result: unknown, update?: unknown } }} [C=Calls]
 */
export class CoreClient extends EventTarget {
  /** @type {boolean | null} null until the first attempt has ended */
  online = null;
  /**
   * Runs before each request. If it returns a promise, the request waits for it, and a rejection fails the request.
   * @type {((type: keyof C, params: unknown) => Promise<void> | undefined) | null}
   */
  checkRequest = null;
  /** @type {Map<number, PendingRequest>} */
  #pending = new Map();
  #lastId = 0;
  #send;
  #maxBytes;

  /**
   * @param {Transport} transport
   * @param {number} [maxBytes] the message size limit
   */
  constructor(transport, maxBytes = MAX_MESSAGE_BYTES) {
    super();
    this.#maxBytes = maxBytes;
    this.#send = transport({
      onOpen: () => this.#setOnline(true),
      onClose: () => this.#setOnline(false),
      onMessage: (text) => this.#receive(text),
    });
  }

  /**
   * Sends a request. Aborting `signal` cancels it in the core.
   * @template {keyof C} T
   * @param {T} type
   * @param {C[T]['params']} params
   * @param {{ signal?: AbortSignal, onUpdate?: (update: C[T]['update']) => void }} [options]
   * @returns {Promise<C[T]['result']>}
   */
  async call(type, params, { signal, onUpdate } = {}) {
    const check = this.checkRequest?.(type, params);
    if (check) await check;
    signal?.throwIfAborted();
    const id = ++this.#lastId;
    const text = JSON.stringify({ id, type, params }, (_, value) =>
      typeof value === 'string' ? value.toWellFormed() : value,
    );
    if (text.length * 3 > this.#maxBytes) this.checkSize(new Blob([text]).size);
    const abort = () => {
      this.#pending.get(id)?.reject(signal?.reason);
      if (this.online) this.#send(JSON.stringify({ id, type: 'stop' }));
    };
    signal?.addEventListener('abort', abort);
    try {
      return await new Promise((resolve, reject) => {
        this.#pending.set(id, { text, resolve, reject, onUpdate: (update) => signal?.aborted || onUpdate?.(update) });
        if (this.online) this.#send(text);
      });
    } finally {
      this.#pending.delete(id);
      signal?.removeEventListener('abort', abort);
    }
  }

  /** @param {number} bytes of a message that is to be sent */
  checkSize(bytes) {
    if (bytes <= this.#maxBytes) return;
    if (this.#maxBytes === MAX_MESSAGE_BYTES) throw ProblemError.fromKind('too-large');
    throw ProblemError.fromKind('too-large-for-host', { megabytes: Math.floor((this.#maxBytes * 0.75) / 1e5) / 10 });
  }

  /** @param {boolean} online */
  #setOnline(online) {
    if (online === this.online) return;
    this.online = online;
    const pendingRequests = online ? [...this.#pending.values()] : [];
    // Listeners send first, because a live game must be reopened before a move in it is resent.
    this.dispatchEvent(new Event('connection'));
    for (const { text } of pendingRequests) this.#send(text);
  }

  /** @param {string} text */
  #receive(text) {
    const reply = JSON.parse(text);
    if ('event' in reply) this.dispatchEvent(new MessageEvent('message', { data: reply }));
    const pending = this.#pending.get(reply.id);
    if (!pending) return;
    if ('update' in reply) pending.onUpdate?.(reply.update);
    else if ('result' in reply) pending.resolve(reply.result);
    else if (reply.error.kind === 'busy') this.#retry(reply.id);
    else {
      const { params } = JSON.parse(pending.text);
      pending.reject(new ProblemError(reply.error, (params?.line ?? params?.game?.record ?? params)?.rules));
    }
  }

  /** @param {number} id */
  #retry(id) {
    this.dispatchEvent(new Event('busy'));
    setTimeout(() => {
      const pending = this.#pending.get(id);
      if (pending && this.online) this.#send(pending.text);
    }, BUSY_RETRY_MS);
  }
}
