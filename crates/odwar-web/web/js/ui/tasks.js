/** Holds one task at a time: starting another aborts the previous one, as does `parentSignal`. */
export class TaskSlot {
  #controller = new AbortController();

  /** @param {AbortSignal} parentSignal */
  constructor(parentSignal) {
    this.parentSignal = parentSignal;
  }

  /** Aborts the running task, and returns the signal for the next. */
  next() {
    this.cancel();
    this.#controller = new AbortController();
    return AbortSignal.any([this.parentSignal, this.#controller.signal]);
  }

  cancel() {
    this.#controller.abort();
  }
}

/**
 * @param {number} ms
 * @param {AbortSignal} [signal]
 */
export async function sleep(ms, signal) {
  await new Promise((resolve) => setTimeout(resolve, ms));
  signal?.throwIfAborted();
}

/**
 * Calls `callback` at most once per `ms`: at once with the first value, and afterwards with the latest.
 * @template T
 * @param {number} ms
 * @param {(value: T) => void} callback
 * @param {AbortSignal} signal
 */
export function throttle(ms, callback, signal) {
  /** @type {{ value: T } | null} */
  let pending = null;
  let isThrottled = false;
  const flush = () => {
    isThrottled = pending !== null && !signal.aborted;
    if (!pending || !isThrottled) return;
    callback(pending.value);
    pending = null;
    setTimeout(flush, ms);
  };
  return (/** @type {T} */ value) => {
    pending = { value };
    if (!isThrottled) flush();
  };
}

/** @param {unknown} error */
export function isAbortError(error) {
  return error instanceof DOMException && error.name === 'AbortError';
}
