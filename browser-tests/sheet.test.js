import assert from 'node:assert/strict';
import { browserTest } from './support/suite.js';

/** The ruleset with the longest description. */
const LONGEST_RULES =
  'jetan-modern,warrior=civil,warrior-steps=free,thoat=chained,thoat-steps=free,princess=frightened,princess-walk=civil,' +
  'escape=line,panthan-promotion=dwar,baring=reply,quiet-result=value,flier=odwar,chief-steps=free,countdown=same-pieces';

browserTest('the sheet draws each piece’s moves under its own rules', async (app) => {
  const countMarks = (kind, shape) => app.page.locator(`[data-piece=${kind}] .sheet-moves ${shape}`).count();
  await app.visit('rules', { rules: 'jetan-chained' });
  await app.navigateBy(() => app.getLink('Rule sheet').click());
  assert.deepEqual([await countMarks('chief', 'circle'), await countMarks('panthan', 'circle')], [8, 5]);
  await app.waitForText('Chief 10', '.rule-sheet');
  await app.visit('sheet', { rules: 'jetan-free' });
  assert.deepEqual([await countMarks('chief', 'circle'), await countMarks('panthan', 'circle')], [24, 7]);
  await app.visit('sheet', { rules: 'chaturanga' });
  assert.deepEqual([await countMarks('padati', 'circle'), await countMarks('padati', '.cross')], [1, 2]);
  assert.equal(await app.page.locator('.sheet-values').count(), 0);
  await app.visit('sheet', { rules: 'chaturaji' });
  await app.waitForText('King 5', '.rule-sheet');
});

browserTest('the sheet prints on one page in every language', async (app) => {
  const { page } = app;
  await app.visit();
  for (const language of ['en', 'ja', 'zh-Hant']) {
    await page.evaluate((tag) => localStorage.setItem('odwar.settings', `{"version":1,"language":"${tag}"}`), language);
    await app.reload();
    assert.equal(await page.locator('html').getAttribute('lang'), language);
    for (const rules of [LONGEST_RULES, 'chaturanga-adli', 'chaturaji-bengal']) {
      await app.visit('sheet', { rules });
      for (const format of ['A4', 'Letter']) {
        const pages = (await page.pdf({ format })).toString('latin1').match(/\/Type \/Page\b/g);
        assert.equal(pages.length, 1, `${language} ${format} ${rules}`);
      }
    }
  }
});
