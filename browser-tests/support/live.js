// Helpers for the tests of live games.

import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { auditPage } from './audit.js';

export const openLink = (app, link) => app.navigateBy(() => app.page.goto(link));

export const waitForTitle = (app, title) =>
  app.page.waitForFunction((expected) => document.title === `${expected} · Odwar`, title);

export const getEnabledButton = (app, name) => app.getButton(name).and(app.page.locator(':not([aria-disabled])'));

export const waitForPresence = (app, seat, state) =>
  app.page.locator(`.player[data-side=${seat}][data-presence=${state}]`).waitFor();

export const assertFitsPhone = async (app) => assert.deepEqual(await auditPage(app.page, { viewports: ['320'] }), []);

/** Waits for the turn first, since a waiting player's pieces can be picked up for a premove. */
export async function playLiveMove(app, text) {
  await app.page.locator('.status.due').waitFor();
  await app.playMoves(text);
}

/** Submits the form with the entries of `query`, and returns the invitation's link. */
export async function createInvitation(app, query) {
  await app.visit('live/new', query);
  await app.navigateBy(() => app.page.locator('.new-game .primary').click());
  return app.page.locator('.live-link input').inputValue();
}

export async function joinGame(app, name) {
  await app.page.locator('.waiting-room form input').fill(name);
  await app.page.keyboard.press('Enter');
}

/** Sends protocol requests from a page, bypassing its screens. Returns each result, or the kind of its error. */
export function callHost(app, ...requests) {
  return app.page.evaluate(async (all) => {
    const { Connection } = await import('./js/live/connection.js');
    const controller = new AbortController();
    const connection = new Connection(controller.signal);
    const results = [];
    for (const request of all) results.push(await connection.call(...request).catch((error) => error.problem.kind));
    controller.abort();
    return results;
  }, requests);
}

/**
 * Starts a game of shatranj between Tara (`south`) and Gahan (`north`), plays `moves`, and returns the game's id.
 * `clock` is the protocol's, so it can be shorter than the form allows.
 */
export async function startLiveGame(south, north, { clock = null, moves = [] } = {}) {
  const token = randomBytes(16).toString('hex');
  await south.visit('live');
  const [{ game }] = await callHost(south, [
    'create',
    { token, rules: 'shatranj', seat: 'south', clock, name: 'Tara' },
  ]);
  await south.visit(`live/${game}`, { token });
  await openLink(north, await south.page.locator('.live-link input').inputValue());
  await joinGame(north, 'Gahan');
  for (const [index, move] of moves.entries()) await playLiveMove(index % 2 ? north : south, move);
  await (moves.length % 2 ? north : south).page.locator('.status.due').waitFor();
  return game;
}
