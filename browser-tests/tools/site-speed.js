// Measures the static site's first load, its search speed against the native program's, and its stop latency.
//
// ODWAR=target/release/odwar ODWAR_SITE=target/site node browser-tests/tools/site-speed.js

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { App } from '../support/app.js';
import { DESKTOP, launchBrowser } from '../support/browser.js';
import { PROGRAM, SITE, startServer } from '../support/server.js';

const ROUNDS = 5;
const STOPS = 30;

const getMedian = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function measureFirstLoad(app) {
  await app.startGame({ rules: 'jetan', mode: 'engine' });
  const files = [...app.server.requestedPaths].map((path) => readFileSync(join(SITE, path)));
  const sumKilobytes = (all) => Math.round(all.reduce((sum, bytes) => sum + bytes.length, 0) / 1000);
  const compressed = files.map((bytes) => gzipSync(bytes));
  console.log(`first load: ${files.length} files, ${sumKilobytes(files)} kB, ${sumKilobytes(compressed)} kB with gzip`);
}

async function measureSearch({ page }) {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const { depth, rows } = JSON.parse(execFileSync(PROGRAM, ['bench', '--json']));
    const runBench = async (params) => (await import('./js/core/index.js')).core.call('bench', params);
    rounds.push({ native: rows, site: await page.evaluate(runBench, { depth }) });
  }
  for (const [index, { rules, nodes }] of rounds[0].native.entries()) {
    const native = getMedian(rounds.map((round) => round.native[index].nodes_per_second));
    const site = getMedian(rounds.map((round) => round.site[index].nodesPerSecond));
    const share = Math.round((100 * site) / native);
    console.log(
      `${rules}: ${rounds[0].site[index].nodes} and ${nodes} nodes, ${site} and ${native} a second: ${share}%`,
    );
  }
}

/** Runs in the page. Each time runs from the sending of `stop` to the search's last reply. */
async function collectStopTimes(count) {
  const { createWorkerTransport } = await import('./js/core/workers.js');
  const { promise: opened, resolve: onOpen } = Promise.withResolvers();
  let onEnd;
  const onMessage = (text) => 'update' in JSON.parse(text) || onEnd('result' in JSON.parse(text));
  const send = createWorkerTransport('odwar.wasm')({ onOpen, onMessage });
  await opened;
  const times = [];
  for (let id = 0; id < count; id++) {
    send(JSON.stringify({ id, type: 'analyse', params: { line: { rules: 'jetan', fen: null, moves: [] }, lines: 1 } }));
    await new Promise((resolve) => setTimeout(resolve, 200 + 7 * id));
    const start = performance.now();
    send(JSON.stringify({ id, type: 'stop' }));
    const answered = await new Promise((resolve) => (onEnd = resolve));
    times.push({ answered, ms: performance.now() - start });
  }
  return times;
}

async function measureStopLatency({ page }) {
  const stops = await page.evaluate(collectStopTimes, STOPS);
  const times = stops.map(({ ms }) => ms);
  const answered = stops.filter((stop) => stop.answered).length;
  console.log(
    `stopping: median ${getMedian(times).toFixed(0)} ms, worst ${Math.max(...times).toFixed(0)} ms;`,
    `${answered} of ${STOPS} searches ended by themselves`,
  );
}

if (!SITE) throw new Error('set ODWAR_SITE to the directory that `cargo site` built');
const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
try {
  const app = new App(await browser.newPage({ ...DESKTOP, locale: 'en-GB', serviceWorkers: 'block' }), server);
  for (const measure of [measureFirstLoad, measureSearch, measureStopLatency]) await measure(app);
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
