// Runs the core's WebAssembly module (the crate odwar-wasm), one request at a time.

/** @import { JobStatus, Job, WorkerCommand, WorkerMessage } from './workers.js' */

/** How often a search yields to check for cancellation. */
const YIELD_INTERVAL_MS = 10;

/** @type {JobStatus[]} indexed by the return value of the module's `run` */
const STATUS_BY_CODE = ['answered', 'is-search', 'is-rare'];

/** A search can yield only with JSPI. Without it, the page terminates the worker to cancel a search. */
const { Suspending, promising } = /** @type {any} */ (WebAssembly);

/** @type {WebAssembly.Module} */
let module;
/** @type {WebAssembly.Exports | undefined} */
let core;
/** @type {WebAssembly.Memory} */
let memory;
/** @type {Map<string, Uint8Array>} by variant id, fetched on demand, since only searches need them */
const networks = new Map();
/** @type {string | null} the variant whose network the core requested before it was fetched */
let missingNetwork = null;
/** @type {Job} */
let job;
/** @type {Uint8Array} the message or file that the core reads next */
let bytes;
let stoppedId = -1;
let lastYieldTime = 0;
let queue = Promise.resolve();
const yieldChannel = new MessageChannel();

/** @param {WorkerMessage} message */
const postToPage = (message) => postMessage(message);

/**
 * @param {number} start
 * @param {number} length
 */
const viewMemory = (start, length) => new Uint8Array(memory.buffer, start >>> 0, length);

/** 1 if the page has cancelled the job. */
function isStopped() {
  if (performance.now() - lastYieldTime < YIELD_INTERVAL_MS) return Number(stoppedId === job.id);
  // Unlike a timer, a `MessageChannel` message is never throttled.
  return new Promise((resolve) => {
    yieldChannel.port1.onmessage = () => {
      lastYieldTime = performance.now();
      resolve(Number(stoppedId === job.id));
    };
    yieldChannel.port2.postMessage(null);
  });
}

const imports = {
  receive: (/** @type {number} */ start) => viewMemory(start, bytes.length).set(bytes),
  send: (/** @type {number} */ start, /** @type {number} */ length) =>
    postToPage({ reply: new TextDecoder().decode(viewMemory(start, length)) }),
  elapsed: () => Date.now() - job.requestedAt,
  is_stopped: Suspending ? new Suspending(isStopped) : () => 0,
  network(/** @type {number} */ idStart, /** @type {number} */ idLength) {
    const variantId = new TextDecoder().decode(viewMemory(idStart, idLength));
    const file = networks.get(variantId);
    if (file) return (bytes = file).length;
    missingNetwork = variantId;
    throw new Error('the network has not been fetched yet');
  },
};

/** @param {string} variantId */
async function fetchNetwork(variantId) {
  const startTime = Date.now();
  const file = await fetch(new URL(`../../networks/${variantId}.nn`, import.meta.url));
  if (!file.ok) throw new Error(`HTTP ${file.status} for the network of ${variantId}`);
  networks.set(variantId, new Uint8Array(await file.arrayBuffer()));
  // The download time does not count as search time.
  job.requestedAt += Date.now() - startTime;
}

/** @returns {Promise<JobStatus>} */
async function callCore() {
  core ??= (await WebAssembly.instantiate(module, { worker: imports })).exports;
  memory = /** @type {WebAssembly.Memory} */ (core.memory);
  bytes = new TextEncoder().encode(job.text);
  try {
    return STATUS_BY_CODE[await (promising ? promising(core.run) : core.run)(bytes.length, Number(job.maySearch))];
  } catch (error) {
    // After a trap, the instance's memory may be inconsistent.
    core = undefined;
    const variantId = missingNetwork;
    missingNetwork = null;
    if (!variantId) throw error;
    await fetchNetwork(variantId);
    return callCore();
  }
}

/** @param {Job} nextJob */
async function runJob(nextJob) {
  job = nextJob;
  try {
    postToPage({ id: job.id, status: await callCore() });
  } catch (error) {
    console.error(error);
    postToPage({ id: job.id, status: 'failed' });
  }
}

onmessage = (/** @type {MessageEvent<WorkerCommand>} */ { data }) => {
  if ('module' in data) module = data.module;
  else if ('stop' in data) stoppedId = data.stop;
  else queue = queue.then(() => runJob(data));
};
