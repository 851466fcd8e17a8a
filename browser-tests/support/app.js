import { readFile } from 'node:fs/promises';

/** A page object for the app in one tab. */
export class App {
  constructor(page, server) {
    this.page = page;
    this.server = server;
  }

  /** Navigates to a screen, and waits until it has replaced the previous one. */
  async visit(path = '', query = {}) {
    const search = new URLSearchParams(query).toString();
    const url = `${this.server.url}#/${path}${search && `?${search}`}`;
    await this.navigateBy(() => (url === this.page.url() ? this.page.reload() : this.page.goto(url)));
  }

  /** Runs `action`, and waits for the screen that it navigates to. */
  async navigateBy(action) {
    await this.page.evaluate(() => document.querySelector('main > *')?.setAttribute('data-stale', ''));
    await action();
    await this.page.locator('main > :not([data-stale])').waitFor();
  }

  async reload() {
    await this.navigateBy(() => this.page.reload());
  }

  /** Starts a game from the form. `mode` is engine, people, link or watch. */
  async startGame(query, prepare = async () => {}) {
    await this.visit('new', { mode: 'people', ...query });
    await prepare();
    await this.navigateBy(() => this.page.locator('.new-game .primary').click());
    await this.page.locator('.status h2').waitFor();
  }

  /** Starts a game of Chaturaji from its form. A seat is `person` or a level. */
  async startFourPlayerGame(query, seats = [], seed = '') {
    await this.visit('chaturaji', query);
    for (const [index, seat] of seats.entries())
      await this.page.locator('.seat-choice select').nth(index).selectOption(seat);
    if (seed) {
      await this.page.locator('.new-game summary').click();
      await this.page.locator('.new-game input.code').fill(seed);
    }
    await this.navigateBy(() => this.page.locator('.new-game .primary').click());
  }

  getButton(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  getLink(name) {
    return this.page.getByRole('link', { name, exact: true });
  }

  getRadio(name) {
    return this.page.getByRole('radio', { name, exact: true });
  }

  getSquare(name, container = this.page) {
    return container.locator(`[data-square="${name}"]`);
  }

  /** The squares that have the CSS class `mark`, sorted. */
  async getMarkedSquares(mark, container = this.page) {
    const squares = await container
      .locator(`.square.${mark}`)
      .evaluateAll((cells) => cells.map((cell) => cell.dataset.square));
    return squares.sort();
  }

  async clickSquares(...squares) {
    for (const square of squares) await this.getSquare(square).click();
  }

  /** Plays moves by clicking, each as soon as its piece can be picked up. */
  async playMoves(moves) {
    for (const move of moves.split(' ')) {
      const [from, to] = move.match(/[a-j]\d+/g);
      await this.page.locator(`.draggable[data-square="${from}"]`).click();
      await this.clickSquares(to);
    }
  }

  async dragPiece(from, to) {
    await this.getSquare(from).dragTo(typeof to === 'string' ? this.getSquare(to) : to);
  }

  async typeMove(move) {
    await this.page.locator('.move-box input').fill(move);
    await this.page.keyboard.press('Enter');
  }

  /** Waits until the main line has `count` moves, and returns them. */
  async waitForMoves(count) {
    await this.page.waitForFunction(
      (expected) => document.querySelectorAll('.moves > .move').length === expected,
      count,
    );
    return this.page.locator('.moves > .move').allTextContents();
  }

  /** Waits until `text` is visible within `selector`. */
  async waitForText(text, selector = 'body') {
    await this.page
      .locator(selector)
      .getByText(text)
      .and(this.page.locator(':not(.visually-hidden *)'))
      .first()
      .waitFor();
  }

  async waitUntilInViewport(selector) {
    await this.page.waitForFunction((expected) => {
      const box = document.querySelector(expected)?.getBoundingClientRect();
      if (!box?.height || box.top < 0 || box.bottom > innerHeight + 1 || box.right > innerWidth + 1) return false;
      const panel = document.querySelector(expected).closest('.panel')?.getBoundingClientRect();
      return !panel || box.bottom <= panel.bottom;
    }, selector);
  }

  /** The number of games in the library, counted without leaving the screen. */
  countGames() {
    return this.page.evaluate(
      () =>
        new Promise((resolve) => {
          const request = indexedDB.open('odwar');
          request.onsuccess = () => {
            const count = request.result.transaction('games').objectStore('games').count();
            count.onsuccess = () => resolve(count.result);
          };
        }),
    );
  }

  /** Adds a comment to the current move. */
  async addComment(text) {
    await this.getButton('Comment').click();
    await this.page.getByRole('textbox', { name: 'Comment' }).fill(text);
    await this.getButton('Done').click();
  }

  /** Clicks the button `name`, and then confirms its dialog. */
  async confirmAction(name) {
    await this.getButton(name).click();
    await this.page.locator('dialog .primary').click();
  }

  /** The link, FEN and PGN that the share dialog offers. */
  async readShareDialog() {
    await this.getButton('Share and export').click();
    const readField = (label) => this.page.getByRole('dialog').getByLabel(label, { exact: true }).inputValue();
    const shared = { link: await readField('Link'), fen: await readField('FEN'), pgn: await readField('PGN') };
    await this.page.keyboard.press('Escape');
    return shared;
  }

  async downloadFile(buttonName) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.getButton(buttonName).click()]);
    return readFile(await download.path());
  }

  /** Submits `text` through the current screen's import dialog. */
  async importText(text) {
    await this.getButton('Import').first().click();
    await this.page.getByLabel('Paste PGN, a FEN or a link').fill(text);
    await this.page.getByRole('dialog').getByRole('button', { name: 'Import' }).click();
  }
}
