// Takes screenshots: node screenshots.js DIRECTORY [desktop|phone|all]-[light|dark]-[en|ja|zh] ... The size `all` is
// every viewport of the layout test, and prints that test's errors. SCREENS=PATTERN selects screens by name.

import { App } from '../support/app.js';
import { DESKTOP, launchBrowser, PHONE } from '../support/browser.js';
import { findLayoutErrors, VIEWPORTS } from '../support/layout.js';
import { listSelectedScreens } from '../support/screens.js';
import { startServer } from '../support/server.js';

const SIZES = { desktop: DESKTOP, phone: { ...PHONE, deviceScaleFactor: 2 }, all: PHONE };
const LOCALES = { en: 'en-GB', ja: 'ja-JP', zh: 'zh-TW' };

const [outputDirectory = 'target/screenshots', ...requestedProfiles] = process.argv.slice(2);
const defaultProfiles = ['desktop', 'phone'].flatMap((size) =>
  ['light', 'dark'].flatMap((scheme) => Object.keys(LOCALES).map((language) => `${size}-${scheme}-${language}`)),
);

const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
try {
  for (const profile of requestedProfiles.length ? requestedProfiles : defaultProfiles) {
    const [size, colorScheme, language] = profile.split('-');
    const options = { ...SIZES[size], colorScheme, locale: LOCALES[language], reducedMotion: 'reduce' };
    const context = await browser.newContext(options);
    const app = new App(await context.newPage(), server);
    const takeScreenshot = (name) => app.page.screenshot({ path: `${outputDirectory}/${profile}/${name}.png` });
    app.page.on('pageerror', (error) => console.error(error));
    for (const [name, show] of listSelectedScreens()) {
      await show(app);
      if (size !== 'all') await takeScreenshot(name);
      else {
        const errors = await findLayoutErrors(app.page, Object.keys(VIEWPORTS), (viewport) =>
          takeScreenshot(`${name}-${viewport}`),
        );
        for (const error of errors) console.log(`${name}: ${error}`);
      }
    }
    await context.close();
    console.log(`${outputDirectory}/${profile}`);
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
