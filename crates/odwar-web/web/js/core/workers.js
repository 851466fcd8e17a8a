/** @import { Transport } from './client.js' */

/** @typedef {{ id: number, text: string, requestedAt: number, maySearch: boolean }} Job */
/** @typedef {{ module: WebAssembly.Module } | { stop: number } | Job} WorkerCommand */
/** @typedef {'answered' | 'is-search' | 'is-rare' | 'failed'} JobStatus */
/** @typedef {{ reply: string } | { id: number, status: JobStatus }} WorkerMessage */

const MAX_SEARCHES = 4;
/** A search that is still running this long after `stop` has its worker terminated. */
const STOP_TIMEOUT_MS = 50;
const RETRY_MS = 2000;

/** One worker and its jobs. */
class WorkerHandle {
  /** @type {Map<number, Job>} */
  jobs = new Map();
  /** @type {Worker | undefined} */
  #worker;

  /**
   * @param {WebAssembly.Module} module
   * @param {(text: string) => void} onReply
   * @param {(job: Job, status: JobStatus) => void} onEnd
   */
  constructor(module, onReply, onEnd) {
    this.module = module;
    this.onReply = onReply;
    this.onEnd = onEnd;
    this.#start();
  }

  /** @param {Job} job */
  submit(job) {
    this.jobs.set(job.id, job);
    (this.#worker ?? this.#start()).postMessage(job);
  }

  /** @param {number} id */
  stop(id) {
    this.#worker?.postMessage({ stop: id });
    setTimeout(() => this.jobs.has(id) && this.#terminate(), STOP_TIMEOUT_MS);
  }

  #start() {
    const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = (/** @type {MessageEvent<WorkerMessage>} */ { data }) =>
      'reply' in data ? this.onReply(data.reply) : this.#finishJob(data.id, data.status);
    worker.onerror = () => this.#terminate();
    worker.postMessage({ module: this.module });
    return (this.#worker = worker);
  }

  #terminate() {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const id of [...this.jobs.keys()]) this.#finishJob(id, 'failed');
  }

  /**
   * @param {number} id
   * @param {JobStatus} status
   */
  #finishJob(id, status) {
    const job = this.jobs.get(id);
    this.jobs.delete(id);
    if (job) this.onEnd(job, status);
  }
}

/** Quick requests have a dedicated worker, so that no search blocks them. Each search has its own. */
class WorkerPool {
  /**
   * @param {WebAssembly.Module} module
   * @param {(text: string) => void} onReply
   * @param {(job: Job) => void} [onRare] receives the requests that this module does not implement
   */
  constructor(module, onReply, onRare) {
    this.onReply = onReply;
    this.onRare = onRare;
    this.createWorker = () => new WorkerHandle(module, onReply, (job, status) => this.#onJobFinished(job, status));
    this.quickWorker = this.createWorker();
    this.searchWorkers = [this.createWorker()];
  }

  /** @param {Job} job */
  submit(job) {
    this.quickWorker.submit(job);
  }

  /** @param {number} id */
  stop(id) {
    // Deleting the job prevents its transfer to a search worker.
    if (!this.quickWorker.jobs.delete(id)) this.searchWorkers.find(({ jobs }) => jobs.has(id))?.stop(id);
  }

  /**
   * @param {Job} job
   * @param {JobStatus} status
   */
  #onJobFinished(job, status) {
    if (status === 'failed') this.onReply(formatErrorReply(job, 'failed'));
    if (status === 'is-rare') this.onRare?.(job);
    if (status !== 'is-search') return;
    const findIdleWorker = () => this.searchWorkers.find(({ jobs }) => jobs.size === 0);
    if (!findIdleWorker() && this.searchWorkers.length < MAX_SEARCHES) this.searchWorkers.push(this.createWorker());
    const searchWorker = findIdleWorker();
    if (searchWorker) searchWorker.submit({ ...job, maySearch: true });
    else this.onReply(formatErrorReply(job, 'busy'));
  }
}

/** The pool for the rarely used requests, whose module is fetched on first use. */
class LazyWorkerPool {
  /** @type {WorkerPool | undefined} */
  #pool;
  /** @type {Map<number, Job>} */
  #queuedJobs = new Map();
  #isLoading = false;

  /**
   * @param {string} url the module's URL
   * @param {(text: string) => void} onReply
   */
  constructor(url, onReply) {
    this.url = url;
    this.onReply = onReply;
  }

  /** @param {Job} job */
  async submit(job) {
    if (this.#pool) return this.#pool.submit(job);
    this.#queuedJobs.set(job.id, job);
    if (this.#isLoading) return;
    this.#isLoading = true;
    const module = await compileModule(this.url).catch(console.error);
    const pool = (this.#pool = module ? new WorkerPool(module, this.onReply) : undefined);
    this.#isLoading = false;
    for (const queuedJob of this.#queuedJobs.values()) {
      if (pool) pool.submit(queuedJob);
      else this.onReply(formatErrorReply(queuedJob, 'failed'));
    }
    this.#queuedJobs.clear();
  }

  /** @param {number} id */
  stop(id) {
    this.#queuedJobs.delete(id);
    this.#pool?.stop(id);
  }
}

/**
 * @param {Job} job
 * @param {'busy' | 'failed'} kind
 */
function formatErrorReply({ id }, kind) {
  return JSON.stringify({ id, error: { kind, details: {}, message: kind, causes: [] } });
}

/**
 * `compileStreaming` would require the host to send WebAssembly's media type.
 * @param {string} url
 */
async function compileModule(url) {
  return WebAssembly.compile(await (await fetch(url)).arrayBuffer());
}

/**
 * A transport to the core's WebAssembly module, which runs in web workers.
 * @param {string} url the module's URL
 * @returns {Transport}
 */
export function createWorkerTransport(url) {
  return ({ onOpen, onClose, onMessage }) => {
    /** @type {WorkerPool} */
    let pool;
    const lazyPool = new LazyWorkerPool(url.replace('.wasm', '-rare.wasm'), onMessage);
    const load = async () => {
      try {
        pool = new WorkerPool(await compileModule(url), onMessage, (job) => lazyPool.submit(job));
      } catch (error) {
        console.error(error);
        onClose();
        // Only a network error is likely to be transient.
        if (error instanceof TypeError) setTimeout(load, RETRY_MS);
        return;
      }
      onOpen();
    };
    load();
    return (text) => {
      const { id, type } = JSON.parse(text);
      if (type === 'stop') for (const workerPool of [pool, lazyPool]) workerPool.stop(id);
      else pool.submit({ id, text, requestedAt: Date.now(), maySearch: false });
    };
  };
}
