// Helpers for the rules picker.

/** Opens the picker from `chooser`, by default the first. */
export async function openPicker(app, chooser = app.page.locator('.rules-chooser').first()) {
  await chooser.click();
  await app.page.locator('.picker .cards').first().waitFor();
}

/** Expands a section: options, museum, zillions or text. */
export function expandSection(app, section) {
  return app.page.locator(`[data-more=${section}] > summary`).click();
}

/** Types a rule string into the open picker, and uses it. */
export async function typeRules(app, text) {
  await expandSection(app, 'text');
  await app.page.locator('[data-more=text] input').fill(text);
  await app.page.keyboard.press('Enter');
  await app.page.locator('.picker').waitFor({ state: 'detached' });
}

/** Waits until the chooser, or `.picker-chosen` in the open picker, has the rule string `text`. */
export function waitForRules(app, text, selector = '.rules-chooser') {
  return app.page.locator(`${selector}[data-rules="${text}"]`).first().waitFor();
}
