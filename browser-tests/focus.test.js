import assert from 'node:assert/strict';
import { browserTest } from './support/suite.js';

/** The share of pixels that may differ through anti-aliasing alone. */
const NOISE_SHARE = 0.02;

/** Runs in the page. The share of pixels that differ between two PNGs: in the whole image, and in its central 60%. */
async function comparePixels(base64Images) {
  const [before, after] = await Promise.all(
    base64Images.map((text) => createImageBitmap(new Blob([Uint8Array.fromBase64(text)]))),
  );
  const [full, centre] = [1, 0.6].map((scale) => {
    const size = Math.round(before.width * scale);
    const offset = Math.round((size - before.width) / 2);
    const [beforeBytes, afterBytes] = [before, after].map((image) => {
      const context = new OffscreenCanvas(size, size).getContext('2d');
      context.drawImage(image, offset, offset);
      return context.getImageData(0, 0, size, size).data;
    });
    const isChanged = (byte, index) => index % 4 === 0 && Math.abs(byte - afterBytes[index]) > 24;
    return beforeBytes.filter(isChanged).length / size ** 2;
  });
  return { full, centre };
}

/** Asserts that keyboard focus changes the pixels of a square, but not those in its centre. */
async function assertFocusKeepsPiece(app, square, name) {
  const { page } = app;
  const cell = app.getSquare(square).first();
  const captureSquare = async () => (await cell.screenshot()).toString('base64');
  await page.mouse.move(0, 0);
  await page.evaluate(() => document.activeElement.blur());
  const unfocused = await captureSquare();
  await page.keyboard.press('Shift');
  await cell.focus();
  const { full, centre } = await page.evaluate(comparePixels, [unfocused, await captureSquare()]);
  assert.ok(full > NOISE_SHARE, `${name}: no focus ring on ${square}`);
  assert.ok(centre < NOISE_SHARE, `${name}: the focus changes ${centre} of the centre of ${square}`);
}

browserTest('keyboard focus does not hide the piece under it, on any board', async (app) => {
  for (const [path, query, square] of [
    ['analysis', { rules: 'jetan' }, 'e1'],
    ['analysis', { rules: 'chaturanga', moves: 'e2e3' }, 'e3'],
    ['analysis', { rules: 'chaturaji' }, 'a1'],
    ['editor', { rules: 'shatranj' }, 'd1'],
    ['lesson/jetan-panthan', {}, 'e3'],
  ]) {
    await app.visit(path, query);
    await app.page.locator(`.occupied[data-square=${square}]`).waitFor();
    await assertFocusKeepsPiece(app, square, `${path} ${query.rules}`);
  }
  await app.visit('tour');
  await app.clickSquares('a1', 'b3');
  await app.page.locator('.occupied[data-square=b3]').waitFor();
  await assertFocusKeepsPiece(app, 'b3', 'the knight of a tour');
  await assertFocusKeepsPiece(app, 'a1', 'a number of a tour');
});
