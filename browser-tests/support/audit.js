import axe from 'axe-core';
import { findLayoutErrors } from './layout.js';

async function findSeriousViolations(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  return serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

/** The current screen's errors: missing translations, serious axe violations, and layout errors. */
export async function auditPage(page, { withAxe = true, viewports }) {
  const text = await page.locator('body').innerText();
  const untranslated = text.match(/\{\w+\}|\bundefined\b|\[object|\b[a-z]{3,}(\.[a-z-]{3,})+\b/g) ?? [];
  const violationTexts = withAxe ? await findSeriousViolations(page) : [];
  return [...untranslated, ...violationTexts, ...(await findLayoutErrors(page, viewports))];
}
