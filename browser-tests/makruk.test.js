import { browserTest } from './support/suite.js';

browserTest('makruk is played against the computer, and survives a reload', async (app) => {
  await app.startGame({ rules: 'makruk', mode: 'engine' });
  await app.clickSquares('e3', 'e4');
  await app.waitForMoves(2);
  await app.reload();
  await app.page.getByRole('gridcell', { name: /e4.*White Bia/ }).waitFor();
});
