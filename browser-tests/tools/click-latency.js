// Measures the board's click latency: node click-latency.js [PLIES]
//
// The latency runs from the pointer event's timestamp to the end of the first frame that shows the response.

import { App } from '../support/app.js';
import { DESKTOP, launchBrowser } from '../support/browser.js';
import { startServer } from '../support/server.js';

const PLIES = Number(process.argv[2] ?? 30);
/** The ruleset with the most legal moves, and no early ending. */
const RULES = 'jetan-free-wild,chief-loss=retire,repetition=off';
const PAUSE_MS = 150;

/** Runs in the page. Resolves with the time from the next press until a frame holds `selector`. */
function watchFor(selector) {
  window.latency = new Promise((resolve) => {
    const afterFrame = (pressTime) => {
      if (!document.querySelector(selector)) return requestAnimationFrame(() => afterFrame(pressTime));
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - pressTime);
      port2.postMessage(null);
    };
    const onPress = ({ timeStamp }) => requestAnimationFrame(() => afterFrame(timeStamp));
    addEventListener('pointerdown', onPress, { capture: true, once: true });
  });
}

async function timeClick(app, square, selector) {
  const { x, y, width } = await app.getSquare(square).boundingBox();
  await app.page.mouse.move(x + width / 2, y + width / 2);
  await app.page.waitForTimeout(PAUSE_MS);
  await app.page.evaluate(watchFor, selector);
  await app.page.mouse.down();
  const time = await app.page.evaluate(() => window.latency);
  await app.page.mouse.up();
  return time;
}

/** The same quiet moves on every run. */
function chooseMoves(app) {
  return app.page.evaluate(
    async ([rules, plies]) => {
      const { core } = await import('./js/core/index.js');
      const chosen = [];
      while (chosen.length < plies) {
        const { moves } = await core.call('position', { rules, fen: null, moves: chosen.map(({ code }) => code) });
        const quiet = moves.filter((move) => !move.captured.length).sort((a, b) => a.code.localeCompare(b.code));
        chosen.push(quiet[(chosen.length * 37 + 11) % quiet.length]);
      }
      return chosen;
    },
    [RULES, PLIES],
  );
}

async function measureLatencies(app, moves, isThinking) {
  await app.visit('analysis', { rules: RULES });
  await app.page.getByRole('switch', { name: 'Engine' }).setChecked(isThinking);
  const times = { select: [], move: [] };
  for (const { from, to } of moves) {
    await app.page.locator(`.draggable[data-square="${from}"]`).waitFor();
    if (isThinking) await app.page.locator('.engine-lines button').first().waitFor();
    times.select.push(await timeClick(app, from, `.selected[data-square="${from}"]`));
    times.move.push(await timeClick(app, to, `.last.occupied[data-square="${to}"]`));
  }
  return Object.entries(times).map(([click, samples]) => {
    const getPercentile = (share) =>
      Math.round(samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1]);
    return {
      engine: isThinking ? 'thinking' : 'off',
      click,
      'median ms': getPercentile(0.5),
      '95% ms': getPercentile(0.95),
      'worst ms': getPercentile(1),
    };
  });
}

const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
try {
  const app = new App(await browser.newPage({ ...DESKTOP, locale: 'en-GB' }), server);
  await app.visit();
  const moves = await chooseMoves(app);
  console.table([...(await measureLatencies(app, moves, false)), ...(await measureLatencies(app, moves, true))]);
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
