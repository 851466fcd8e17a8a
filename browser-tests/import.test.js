import assert from 'node:assert/strict';
import { browserTest } from './support/suite.js';

const listTitles = (app) => app.page.locator('.game-card-title').allTextContents();

browserTest('a file that is not UTF-8 is previewed in each encoding, and a choice can be changed', async (app) => {
  const shiftJis = Buffer.from('8e52936391e589ef', 'hex');
  const buffer = Buffer.concat([Buffer.from('[Rules "shatranj"][Event "'), shiftJis, Buffer.from('"] 1. e3 *')]);
  await app.visit('library');
  await app.getButton('Import').click();
  assert.equal(await app.page.locator('input[type=file]').getAttribute('accept'), null);
  await app.page.locator('input[type=file]').setInputFiles({ name: 'games.pgn', mimeType: 'text/plain', buffer });
  await app.waitForText('Choose the encoding', 'dialog');
  assert.equal(await app.countGames(), 0);
  await app.page.getByRole('button', { name: 'windows-1252' }).click();
  await app.getButton('Choose another encoding').click();
  await app.page.getByRole('button', { name: '山田大会 Shift_JIS' }).click();
  await app.waitForText('The file was read as Shift_JIS.');
  await app.visit('library');
  assert.deepEqual(await listTitles(app), ['山田大会']);
});

browserTest('a game with an illegal move is imported under other rules only on request', async (app) => {
  await app.visit('library');
  await app.importText('[Variant "jetan"] 1. e2-e3 *\n\n[Variant "jetan"] 1. e2-e3 e9-e8 2. Ce1-e2 *');
  await app.waitForText(/Ce1-e2.*legal under the rules jetan-free/, 'dialog');
  assert.equal(await app.countGames(), 1);
  await app.navigateBy(() => app.getButton('Import 1 game under jetan-free').click());
  assert.equal(await app.countGames(), 2);
});

browserTest('Import opens links to any screen, whichever site they name', async (app) => {
  const site = 'https://odwar.example/play/';
  for (const [link, expectedHash] of [
    [`${site}#/workshop/1?rules=jetan%2Cthoat%3Dwild&name=My+game`, /^#\/workshop\/1.*thoat%3Dwild.*name=My\+game/],
    [`<${site}#/workshop/1?rules=shat\nranj>`, /^#\/workshop\/1\?rules=shatranj/],
    [`${site}#/analysis?rules=shatranj`, /^#\/analysis/],
    [`${site}#/puzzles`, /^#\/puzzles/],
  ]) {
    await app.visit('library');
    await app.navigateBy(() => app.importText(link));
    assert.match(new URL(app.page.url()).hash, expectedHash);
  }
  await app.visit('library');
  await app.importText(`${site}#/live/abc`);
  const hostLink = app.page.getByRole('link', { name: 'Open it on odwar.example' });
  assert.equal(await hostLink.getAttribute('href'), `${site}#/live/abc`);
});
