// Every player has a browser profile of their own. The host is behind a proxy, on plain http and under a sub-path.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { translations } from '../crates/odwar-web/web/js/i18n/en/index.js';
import { PHONE } from './support/browser.js';
import {
  assertFitsPhone,
  callHost,
  createInvitation,
  getEnabledButton,
  joinGame,
  openLink,
  playLiveMove,
  waitForPresence,
  waitForTitle,
} from './support/live.js';
import { browserTest } from './support/suite.js';

async function readLink(app, kind) {
  await app.getButton('Links').click();
  if (kind === 'seat') await app.getRadio('For your other device').check();
  const link = await app.page.getByLabel(kind === 'seat' ? 'Link to your seat' : 'Link to watch').inputValue();
  await app.page.keyboard.press('Escape');
  return link;
}

test('every error of the live protocol has a translation', () => {
  const kinds = readFileSync(new URL('../docs/live-protocol.md', import.meta.url), 'utf8').match(/(?<=`)live\.[\w-]+/g);
  assert.deepEqual(
    kinds.filter((kind) => !translations[`problem.${kind}`]),
    [],
  );
});

browserTest('without a host, live play says how to start one', async (app) => {
  await app.visit('new', { rules: 'shatranj' });
  await app.navigateBy(() => app.page.locator('.new-game').getByRole('link', { name: 'Play a friend live' }).click());
  assert.match(await app.page.getByLabel('Run this in a terminal').inputValue(), /^odwar host --listen /);
  assert.match(await app.getLink('A friend, by link').getAttribute('href'), /mode=link&rules=shatranj/);
});

browserTest(
  'two friends play a full game through a disconnection and a host crash, and a spectator cannot move',
  async (tara, { openProfile }) => {
    const { server: proxy } = tara;
    const [gahan, spectator] = await Promise.all([openProfile({ userAgent: 'Gahan' }), openProfile()]);
    const name = '<b>Tara</b>';
    await gahan.visit('live');
    await gahan.waitForText('Nobody is waiting for a game.');
    const link = await createInvitation(tara, { rules: 'jetan', side: 'south', minutes: 30, name, public: 1 });
    assert.ok(link.startsWith(`${proxy.url}#/live/`), link);
    await tara.page.locator('.qr path').waitFor();

    // The page has no clipboard of its own here.
    assert.equal(await tara.page.evaluate(() => isSecureContext), false);
    await tara.getButton('Copy').click();
    await tara.getButton('Copied').waitFor();

    await gahan.waitForText('30 minutes each + 5 s');
    await gahan.navigateBy(() => gahan.getLink(name).click());
    await joinGame(gahan, 'Gahan');
    await Promise.all([waitForTitle(tara, 'Your move'), waitForTitle(gahan, 'Your friend’s move')]);
    await gahan.waitForText(name, '.player[data-side=south]');
    assert.equal(await gahan.page.locator('.square').first().getAttribute('data-square'), 'j1');
    assert.equal(await tara.page.locator('main :is([href*=analysis], [data-key=Hint])').count(), 0);

    // One premove is played at once, and one that has become impossible is dropped.
    await gahan.playMoves('b9b8');
    await gahan.getButton('Cancel b9–b8').waitFor();
    await playLiveMove(tara, 'd1c4');
    assert.deepEqual(await tara.waitForMoves(2), ['Fd1-c4', 'b9-b8']);
    await gahan.page.locator('.draggable[data-square="c10"]').click();
    await gahan.page.locator('.premovable[data-square="c7"]').click();
    await playLiveMove(tara, 'e2e3');
    await gahan.waitForText('Your premove c10–c7 is not possible now.');
    await getEnabledButton(tara, 'Take back').click();
    await gahan.getButton('Accept').click();
    await Promise.all([tara.waitForMoves(2), gahan.waitForMoves(2)]);

    // A stranger with the used invitation can only watch, whatever their page sends.
    await openLink(spectator, link);
    await spectator.waitForText('Every seat is taken');
    await tara.page.getByRole('img', { name: '1 watcher' }).waitFor();
    assert.deepEqual(await spectator.getMarkedSquares('draggable'), []);
    const [game, invitation] = link.split('/').slice(-2);
    const token = 'ab'.repeat(16);
    const attempts = await callHost(
      spectator,
      ['open', { game, token }],
      ['join', { game, invite: invitation, token }],
      ['open', { game }],
      ...[2, 3, 4].map((step) => ['move', { step, text: 'e2e3' }]),
      ['resign', {}],
    );
    const rejections = Array(4).fill('live.not-seated');
    assert.deepEqual(attempts, ['live.bad-token', 'live.seat-taken', { game, seat: null }, ...rejections]);

    // A move made with no network is sent when it returns.
    await playLiveMove(tara, 'c4f7');
    await waitForTitle(gahan, 'Your move');
    proxy.disconnect('Gahan');
    await Promise.all([gahan.waitForText('Reconnecting…'), tara.waitForText('Gahan is not connected.')]);
    await gahan.playMoves('b8b7');
    proxy.reconnect('Gahan');
    await Promise.all([tara.waitForMoves(4), waitForPresence(tara, 'north', 'connected')]);

    await proxy.host.stop('SIGKILL');
    await tara.waitForText('Reconnecting…');
    await tara.playMoves('e2e3');
    proxy.disconnect('Gahan');
    await proxy.host.start();
    await tara.waitForText('The clocks stand until the players are back.');
    proxy.reconnect('Gahan');
    await playLiveMove(gahan, 'h9h8');
    await spectator.waitForMoves(6);
    await tara.reload();
    await Promise.all([tara.waitForMoves(6), waitForTitle(tara, 'Your move')]);
    await gahan.visit('rules');

    await playLiveMove(tara, 'f7e10');
    for (const app of [tara, spectator]) await app.waitForText('Black has captured the Princess.');
    await Promise.all([tara.waitForText('You won', '.status'), spectator.waitForText('Black wins', '.status')]);
    assert.equal((await spectator.waitForMoves(7)).join(' '), 'Fd1-c4 b9-b8 Fc4-f7 b8-b7 e2-e3 h9-h8 Ff7xe10');
    const [download] = await Promise.all([tara.page.waitForEvent('download'), tara.getLink('PGN file').click()]);
    assert.match(readFileSync(await download.path(), 'utf8'), /\[White "<b>Tara<\/b>"\][^]*Ff7xe10[^]*1-0/);

    // The game reaches the library of the player who missed its end, too.
    await gahan.visit('library');
    await gahan.waitForText(`${name} – Gahan`);
    await gahan.waitForText('1–0 You lost');
    await tara.navigateBy(() => tara.getButton('Review the game').click());
    await tara.waitForMoves(7);
    assert.deepEqual([await tara.countGames(), await gahan.countGames()], [1, 1]);
  },
  { hosted: true },
);

browserTest(
  'a flag falls, offers cross, rematches swap the sides, and a seat is played from a second device',
  async (tara, { openProfile }) => {
    const { server: proxy } = tara;
    const [gahan, phone] = await Promise.all([
      openProfile({ userAgent: 'Gahan' }),
      openProfile({ userAgent: 'Phone' }),
    ]);
    // The form offers no clock as short as this.
    const token = 'cd'.repeat(16);
    const clock = { kind: 'real-time', initialMs: 1000, incrementMs: 0 };
    await Promise.all([tara.visit('live'), gahan.visit('live')]);
    const [{ game }] = await callHost(tara, [
      'create',
      { token, rules: 'shatranj', seat: 'south', clock, name: 'Tara' },
    ]);
    await tara.visit(`live/${game}`, { token });
    await openLink(gahan, await tara.page.locator('.live-link input').inputValue());
    await joinGame(gahan, 'Gahan');
    await playLiveMove(tara, 'e2e3');
    await playLiveMove(gahan, 'e7e6');
    for (const app of [tara, gahan]) await app.waitForText('White has run out of time.');
    assert.doesNotMatch(tara.page.url(), /token/);

    await tara.getButton('Rematch').click();
    await gahan.waitForText('Tara offers a rematch.');
    await gahan.getButton('Accept').click();
    await Promise.all([waitForTitle(gahan, 'Your move'), waitForTitle(tara, 'Your friend’s move')]);
    await tara.waitForText('Gahan', '.player[data-side=south]');
    await getEnabledButton(tara, 'Abort').click();
    await gahan.waitForText('The game was aborted');

    const link = await createInvitation(tara, { rules: 'shatranj', side: 'south', minutes: '3d' });
    await openLink(gahan, link);
    await joinGame(gahan, '');
    await playLiveMove(tara, 'e2e3');
    await gahan.waitForText(/^(3d 0h|2d 23h)$/, '.player[data-side=north]');
    await openLink(phone, await readLink(gahan, 'seat'));
    await playLiveMove(phone, 'e7e6');
    await gahan.waitForMoves(2);
    await phone.visit('live');
    await phone.waitForText('White to move', '.live-own');
    await phone.navigateBy(() => phone.page.locator('.live-own a').click());

    // The sockets stall without closing, as on a locked phone.
    await waitForPresence(phone, 'south', 'connected');
    proxy.stall('Phone');
    await playLiveMove(tara, 'd2d3');
    await phone.page.evaluate(() => dispatchEvent(new Event('online')));
    await waitForTitle(phone, 'Your move');

    await getEnabledButton(tara, 'Offer draw').click();
    await gahan.getButton('Decline').click();
    await tara.waitForText('The draw was declined.');
    await playLiveMove(gahan, 'd7d6');
    await tara.waitForMoves(4);

    // Gahan offers without having seen Tara's offer, which reaches the host first.
    await getEnabledButton(gahan, 'Offer draw').waitFor();
    await gahan.page.evaluate(() => {
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (text) {
        if (!text.includes('offer-draw')) return send.call(this, text);
        window.sendOffer = () => send.call(this, text);
      };
    });
    await getEnabledButton(gahan, 'Offer draw').click();
    await getEnabledButton(tara, 'Offer draw').click();
    await tara.waitForText('You have offered a draw.');
    await gahan.page.evaluate(() => window.sendOffer());
    for (const app of [tara, gahan, phone]) await app.waitForText('The players have agreed to a draw.');
  },
  { hosted: true },
);

browserTest(
  'four people play Chaturaji to its end, in three languages, and every screen fits a phone and passes axe',
  async (first, { openProfile }) => {
    const others = await Promise.all([
      openProfile({ ...PHONE, locale: 'ja-JP', colorScheme: 'dark' }),
      openProfile({ locale: 'zh-TW' }),
      openProfile(),
    ]);
    const [japanese] = others;
    // Every roll allows a move, and no pawn move or capture resets the quiet limit.
    const fen = 'wB3nKnEnHnB/wH7/wE7/wK7/7eK/7eE/7eH/sBsHsEsK3eB s';
    const query = { rules: 'chaturaji,dice=one,quiet-limit=2', fen, side: 'south', minutes: 30, public: 1 };
    const link = await createInvitation(first, query);
    await assertFitsPhone(first);
    await japanese.visit('live');
    await japanese.page.locator('.live-row').waitFor();
    await assertFitsPhone(japanese);
    await Promise.all(others.map((app) => openLink(app, link)));
    await assertFitsPhone(japanese);
    await japanese.page.locator('[data-seat=east] .button').click();
    await first.page.locator('[data-seat=east] strong').waitFor();
    await joinGame(others[1], '塔拉');
    await first.waitForText('塔拉');
    await joinGame(others[2], 'Turan');
    await japanese.page.locator('.table.four[data-bottom=east]').waitFor();
    await japanese.page.locator('.dice').waitFor();
    await assertFitsPhone(japanese);

    const playUntilOver = async ({ page }) => {
      const [ready, over] = [page.locator('.square.ready'), page.locator('.status.over')];
      for (let moves = 0; ; moves += 1) {
        // This lasts through the turns of three others.
        await ready.or(over).first().waitFor({ timeout: 120_000 });
        if (await over.isVisible()) return moves;
        await ready.first().click();
        const quiet = page.locator('.square.target');
        await ((await quiet.count()) ? quiet : page.locator('.square.capture')).first().click();
      }
    };
    const players = [first, ...others];
    const counts = await Promise.all(players.map(playUntilOver));
    const lists = await Promise.all(
      players.map(({ page }) => page.locator('.moves > .move:not(:has(.throw))').allTextContents()),
    );
    assert.ok(
      counts.every((count) => count > 0),
      String(counts),
    );
    assert.equal(
      lists[0].length,
      counts.reduce((sum, count) => sum + count),
    );
    for (const list of lists) assert.deepEqual(list, lists[0]);
    await first.getButton('Rematch').click();
    await japanese.page.locator('.live-offer .primary').waitFor();
    await assertFitsPhone(japanese);
  },
  { hosted: true },
);

browserTest(
  'the rest of the app works on a host, with no secure context and under a sub-path',
  async (app, { openTab }) => {
    await app.startGame({ rules: 'jetan', mode: 'engine' });
    assert.equal(
      await app.page.evaluate(() => 'locks' in navigator || 'clipboard' in navigator || 'randomUUID' in crypto),
      false,
    );
    // With no lock to choose between them, both tabs ask the engine, and one answer counts.
    const second = await openTab();
    await openLink(second, app.page.url());
    await app.playMoves('e2e3');
    assert.deepEqual(await second.waitForMoves(2), await app.waitForMoves(2));
    await second.page.close();

    const { link, pgn } = await app.readShareDialog();
    assert.ok(link.startsWith(`${app.server.url}#/link/`), link);
    await app.visit('library');
    await app.navigateBy(() => app.importText(pgn.replace('[Event "', '[Event "Another ')));
    await app.page.locator('.engine-lines button').first().waitFor();
    await app.visit('library');
    await app.importText('x');
    await app.page
      .locator('dialog input[type=file]')
      .setInputFiles({ name: 'large.pgn', mimeType: 'text/plain', buffer: Buffer.alloc(2e6) });
    await app.waitForText('A file may have up to 1.5 MB.');
    for (const screen of ['', 'workshop', 'lab', 'tour', 'editor']) await app.visit(screen);
    assert.equal(await app.page.locator('.notice[role=alert]').count(), 0);
  },
  { hosted: true },
);
