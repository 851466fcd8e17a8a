import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { deflateSync, inflateSync } from 'node:zlib';
import { PHONE } from './support/browser.js';
import { browserTest } from './support/suite.js';

const RECORD = { rules: 'jetan', fen: null, south: '', north: '', tags: [], comment: '', moves: [], ending: null };

const createLinkToken = (content) => `1.${deflateSync(JSON.stringify(content)).toString('base64url')}`;
const openLink = (app, link) => app.navigateBy(() => app.page.goto(link));
const readLinkToSend = (app) => app.page.getByLabel('Send this link to your friend').inputValue();

browserTest('two people play a full game by exchanging links', async (black, { openProfile }) => {
  const orange = await openProfile();
  await black.startGame({ rules: 'jetan-modern,thoat=knight', mode: 'link' }, () =>
    black.page.getByLabel('Name for Black').fill('<b>Tara</b>'),
  );
  const links = [];
  for (const [index, move] of ['d1c4', 'b9b8', 'c4f7', 'b8b7', 'f7e10'].entries()) {
    const [mover, recipient] = index % 2 ? [orange, black] : [black, orange];
    if (index === 2) await mover.getButton('Offer draw').click();
    await mover.playMoves(move);
    links.push(await readLinkToSend(mover));
    await openLink(recipient, links.at(-1));
    await recipient.waitForMoves(index + 1);
    if (index === 2) await recipient.waitForText('Your friend offers a draw.');
  }
  await orange.waitForText('Black has captured the Princess.');
  await orange.waitForText('<b>Tara</b>', '.seat.top');
  assert.match((await orange.readShareDialog()).pgn, /\[Rules "jetan-modern,thoat=knight"\]/);

  await openLink(orange, links[0]);
  await orange.waitForMoves(5);
  await orange.visit('library');
  assert.equal(await orange.page.locator('.game-card').count(), 1);
});

browserTest('a link to an analysis holds its variations and comments', async (app, { openProfile }) => {
  await app.visit('analysis');
  await app.navigateBy(() => app.importText('[Variant "shatranj"]\n\n1. e3 {東 <u>} (1. d3 d6) 1... e6 *'));
  const { link, pgn } = await app.readShareDialog();
  const other = await openProfile();
  await other.visit('library');
  await other.navigateBy(() => other.importText(link.replace(/:\d+\//, ':1/')));
  await other.waitForText('東 <u>');
  assert.equal((await other.readShareDialog()).pgn, pgn);
});

browserTest('version 1 of the link opens', async (app) => {
  await openLink(app, app.server.url + readFileSync(new URL('samples/link-1.txt', import.meta.url), 'utf8').trim());
  assert.deepEqual(await app.waitForMoves(3), ['Fg10-d7', 'd2-d3', 'Fd7-g4?']);
  await app.waitForText('The opening at Manator');
  await app.waitForText('Your move');
});

browserTest('version 2 of the link opens', async (app) => {
  await openLink(app, app.server.url + readFileSync(new URL('samples/link-2.txt', import.meta.url), 'utf8').trim());
  assert.deepEqual(await app.waitForMoves(3), ['Fd1-g4', 'e9-e8', 'e2-e3']);
  await app.waitForText('Tara', '.seat.top');
  await app.waitForText('Your friend offers a draw.');
});

browserTest('an invalid link shows an error, and does not change the open game', async (app) => {
  await app.startGame({ rules: 'jetan' });
  await app.playMoves('e2e3');
  await app.waitForMoves(1);
  const game = app.page.url();
  const damaged = 'That link is damaged or cut short.';
  const broken = [
    [createLinkToken({ record: RECORD }).slice(0, -6), damaged],
    ['1.%%%', damaged],
    ['', damaged],
    [createLinkToken(null), damaged],
    [createLinkToken({ record: { ...RECORD, moves: [{ parent: 7, code: 'e2e3' }] } }), damaged],
    [createLinkToken({ record: { ...RECORD, south: { toString: 1 } } }), damaged],
    [createLinkToken({ record: { ...RECORD, comment: 'x'.repeat(2_000_000) } }), damaged],
    [createLinkToken({ record: RECORD, invitation: { id: '../x', side: 'south' } }), damaged],
    [createLinkToken({ record: { ...RECORD, moves: ['c1c4'] } }), 'The Dwar is blocked on c2.'],
    [createLinkToken({ record: { ...RECORD, rules: 'chess' } }), '“chess” is not a preset.'],
    ['4.abc', 'That link is in format 4'],
  ];
  for (const [text, message] of broken) {
    await app.page.goto(`${app.server.url}#/link/${text}`);
    await app.waitForText(message, '.notice');
    await app.page.waitForURL(game);
    await app.getButton('Close').click();
  }
  await app.playMoves('e9e8');
  await app.waitForMoves(2);
  await app.visit('library');
  assert.equal(await app.page.locator('.game-card').count(), 1);
});

browserTest('an invalid URL on a first visit redirects to the home page with an error', async (app) => {
  await app.visit('analysis', { rules: 'jetan', fen: 'nonsense' });
  await app.waitForText('The FEN “nonsense” cannot be used.');
  await app.getButton('Play Jetan').waitFor();
});

/** Black has sent a first move, which Orange has opened. */
async function startGameByLink(black, openProfile, query = {}) {
  const orange = await openProfile();
  await black.startGame({ rules: 'jetan', mode: 'link', ...query });
  await black.playMoves('e2e3');
  await openLink(orange, await readLinkToSend(black));
  await orange.waitForText('Your move');
  return orange;
}

/** Does something that changes the link to send, and returns the new link. */
async function waitForNewLink(app, action) {
  const before = await app.page.evaluate(() => document.querySelector('.post input')?.value);
  await action();
  await app.page.waitForFunction((old) => (document.querySelector('.post input')?.value ?? old) !== old, before);
  return readLinkToSend(app);
}

browserTest('an offer or a resignation that crosses the friend’s move still counts', async (black, { openProfile }) => {
  const orange = await startGameByLink(black, openProfile);
  const offer = await waitForNewLink(black, () => black.getButton('Offer draw').click());
  const resignation = await waitForNewLink(black, () => black.confirmAction('Resign'));
  const reply = await waitForNewLink(orange, () => orange.playMoves('e9e8'));
  await openLink(orange, offer);
  await orange.waitForText('Your friend made this offer before seeing your last move.');
  await orange.getButton('Accept the draw').waitFor();
  await openLink(orange, resignation);
  await orange.waitForText('Black has resigned.');
  await openLink(black, reply);
  await black.waitForText('Black has resigned.');
  assert.deepEqual([await black.countGames(), await orange.countGames()], [1, 1]);
});

browserTest('a link with a changed move shows a warning, and both games are saved', async (black, { openProfile }) => {
  const orange = await startGameByLink(black, openProfile);
  await black.getButton('Take back').click();
  await black.waitForMoves(0);
  await black.playMoves('d2d3');
  await black.page.locator('[data-square=d3].last').waitFor();
  await black.waitForText('Your friend’s move');
  await openLink(orange, (await black.readShareDialog()).link);
  await orange.waitForText('This link changes a move: it has 1. d2-d3, where your game has 1. e2-e3.');
  assert.equal(await orange.countGames(), 2);
});

browserTest(
  'a link preserves a custom start position, and the final link fits a phone’s viewport',
  async (black, { openProfile }) => {
    const fen = '4q5/10/10/10/10/10/1f8/10/4P5/4Q5 w - - 3 17';
    const orange = await startGameByLink(black, openProfile, {
      rules: 'jetan,panthan-promotion=flier,flier-steps=free',
      fen,
    });
    assert.ok((await orange.readShareDialog()).pgn.includes(`[FEN "${fen}"]`));
    const last = await waitForNewLink(orange, () => orange.playMoves('b4e1'));
    await orange.waitForText('You won');
    for (const part of ['.status.over p', '.post .field']) await orange.waitUntilInViewport(part);
    await openLink(black, last);
    await black.waitForText('You lost');
  },
  { ...PHONE, viewport: { width: 375, height: 553 } },
);

browserTest('Chaturaji is played by link, with the computer in two seats', async (south, { openProfile }) => {
  const north = await openProfile();
  await south.startFourPlayerGame({ rules: 'chaturaji-diceless' }, ['person', '1', 'remote', '1']);
  await openLink(north, await waitForNewLink(south, () => south.playMoves('a2a3')));
  await north.waitForText('Your move');
  await openLink(south, await waitForNewLink(north, () => north.playMoves('h7h6')));
  await south.waitForText('Your move');
  assert.deepEqual(await south.waitForMoves(4), await north.waitForMoves(4));
  assert.equal(await south.countGames(), 1);
});

const readLinkContent = (link) => JSON.parse(inflateSync(Buffer.from(link.split('.').at(-1), 'base64url')));

for (const version of [2, 3])
  browserTest(
    `a Chaturaji link of version ${version} fixes the next roll, and the reply has no seed`,
    async (app, { openProfile }) => {
      const path = readFileSync(new URL(`samples/link-chaturaji-${version}.txt`, import.meta.url), 'utf8').trim();
      const seeds = new Set();
      for (const profile of [app, await openProfile()]) {
        await openLink(profile, app.server.url + path);
        await profile.page.getByRole('button', { name: 'West throws 1, 1.' }).waitFor();
        const reply = await waitForNewLink(profile, () => profile.playMoves('b5c5 b6c6'));
        const { record, invitation } = readLinkContent(reply);
        assert.deepEqual([record.seed, record.moves.length], [null, 6]);
        assert.match(invitation.nextThrow, /^[1-6]{2}$/);
        await openLink(profile, app.server.url + path);
        await profile.waitForText('That link is older than the game here');
        assert.equal(await readLinkToSend(profile), reply);
        seeds.add(/\[Seed "(\d+)"\]/.exec((await profile.readShareDialog()).pgn)[1]);
      }
      assert.equal(seeds.add('1').size, 3);
    },
  );
