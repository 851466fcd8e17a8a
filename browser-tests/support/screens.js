// Opens every screen and dialog in a representative state, in any language.

import { expandSection, openPicker } from './picker.js';

const GAMES = `[Event "At the court of al-Mutawakkil"] [Date "0847.??.??"] [White "al-Adli"] [Black "ar-Razi"]
[Rules "shatranj"] 1. e3 e6 2. Nf3 0-1
[Event "The Flier’s early sortie"] [Rules "jetan"] 1. d1g4 g10d7 *
[Rules "jetan"] 1. e2e3 *`;

const OPENING = 'd1g4 g10d7 e2e3 f9f8 a2b4 d10g7 g1d4 j9i7 f2f3 e9e8 g4j7 i7j7';
const SHATRANJ = 'e2e3 d7d6 g1f3 g8f6 f1d3 b8c6 c2c3 e7e6 b1a3 f8h6 a3c4 c6e5';

const DESIGN = {
  rules: 'jetan-decisive,warrior=civil,warrior-steps=free,princess=frightened,baring=reply,quiet-result=value',
  fen: 'wadfqcfdaw/1pppppppp1/t8t/10/10/10/10/T8T/1PPPPPPPP1/WADFCQFDAW w Ee - 0 1',
};

const showPicker = (section) => async (app) => {
  await app.visit('new', { rules: 'jetan' });
  await openPicker(app);
  if (!section) return;
  await expandSection(app, section);
  await app.page.locator(`[data-more=${section}]`).evaluate((opened) => opened.scrollIntoView());
};

const showWorkshop = (query) => (app) => app.visit('workshop', { ...DESIGN, ...query });

const showGuide = (chapter, query) => (app) => app.visit(`rules/${chapter}`, query);

async function playOpening(app) {
  await app.startGame({ rules: 'jetan' }, () => app.page.locator('.new-game select').selectOption('10'));
  await app.playMoves(OPENING);
  await app.waitForMoves(OPENING.split(' ').length);
}

/** In visiting order: an entry may continue from the previous one's state. */
const SCREENS = {
  home: (app) => app.visit(''),
  'new-game': (app) => app.visit('new', { rules: 'jetan' }),
  'picker-presets': showPicker(),
  'picker-museum': showPicker('museum'),
  'picker-zillions': showPicker('zillions'),
  'picker-options': showPicker('options'),
  'picker-text': showPicker('text'),
  'first-move': async (app) => {
    await app.startGame({ rules: 'jetan', mode: 'engine' });
    await app.clickSquares('f1');
  },
  coach: async (app) => {
    await app.startGame({
      rules: 'jetan-decisive',
      mode: 'engine',
      fen: 't8q/10/10/D3c5/10/10/4p5/10/10/Q3C5 w E - 0 1',
    });
    await app.playMoves('e1e4');
    await app.page.locator('.coach-dialog').waitFor();
  },
  legend: async (app) => {
    await app.page.keyboard.press('Escape');
    await app.page.locator('.coach .button').click();
    await app.page.locator('.legend').first().waitFor();
  },
  'play-chaturanga': async (app) => {
    await app.startGame({ rules: 'chaturanga' });
    await app.playMoves(SHATRANJ);
    await app.page.locator('.draggable[data-square="f3"]').click();
  },
  warnings: async (app) => {
    await app.startGame({ rules: 'jetan', fen: '4q5/10/10/10/3c6/10/2f7/3D6/10/4CQ4 w e - 3 40' });
    await app.page.locator('.draggable[data-square="d3"]').click();
  },
  'drawing-capture': (app) => app.clickSquares('d6'),
  'play-by-link': async (app) => {
    await app.startGame({ rules: 'jetan-modern', mode: 'link' });
    await app.playMoves('e2e3');
    await app.page.locator('.post input').waitFor();
  },
  'play-jetan': async (app) => {
    await playOpening(app);
    await app.page.locator('.draggable[data-square="d4"]').click();
    await app.getSquare('g7').hover();
  },
  'game-over': async (app) => {
    await app.page.locator('.tools .button').nth(3).click();
    await app.page.locator('dialog .primary').click();
    await app.page.locator('.status.over').waitFor();
  },
  review: async (app) => {
    await app.navigateBy(() => app.page.locator('.status a').click());
    await app.page.locator('.graph').waitFor({ timeout: 60_000 });
    await app.page.locator('.engine-lines button').nth(2).waitFor();
  },
  comment: async (app) => {
    await app.page.keyboard.press('c');
    await app.page.locator('dialog textarea').fill('The Flier is gone for nothing.');
  },
  share: async (app) => {
    await app.page.keyboard.press('Escape');
    await app.page.locator('.toolbar .button').last().click();
    await app.page.locator('dialog textarea[readonly]').waitFor();
  },
  analysis: async (app) => {
    await app.visit('analysis', { rules: 'chaturanga' });
    await app.page.locator('.engine-lines button').nth(2).waitFor();
  },
  'exact-results': async (app) => {
    await app.visit('analysis', { rules: 'shatranj', fen: '8/8/8/3k4/8/1KQ5/8/q7 w' });
    await app.page.locator('.exact-win').waitFor();
  },
  editor: (app) => app.visit('editor', { rules: 'jetan', fen: '4q5/3p1p4/10/2f7/10/5C4/10/2D4C2/3PP5/10 b Ee - 0 1' }),
  'editor-chaturaji': (app) => app.visit('editor', { rules: 'chaturaji' }),
  learn: (app) => app.visit('learn'),
  'lesson-stars': (app) => app.visit('lesson/jetan-dwar', { step: 'turn' }),
  'lesson-done': async (app) => {
    await app.clickSquares('c6', 'e7', 'f7');
    await app.page.locator('[data-key=next]').waitFor();
  },
  'lesson-escape': async (app) => {
    await app.visit('lesson/jetan-princess', { step: 'escape' });
    await app.page.locator('.draggable[data-square="a1"]').click();
  },
  'lesson-dice': (app) => app.visit('lesson/chaturaji-dice', { step: 'points' }),
  'learn-course': (app) => app.visit('learn/jetan'),
  'guide-overview': showGuide('overview', { rules: 'jetan' }),
  'guide-pieces': showGuide('pieces', { rules: 'jetan' }),
  'guide-compare': showGuide('pieces', { rules: 'jetan', compare: 'jetan-free' }),
  'guide-points': showGuide('points', { rules: 'jetan', compare: 'jetan-chapter2' }),
  'guide-burroughs': showGuide('burroughs', { rules: 'jetan' }),
  'guide-chaturanga': showGuide('overview', { rules: 'chaturanga' }),
  'guide-elephants': showGuide('elephants', { rules: 'chaturanga' }),
  'guide-history': showGuide('history', { rules: 'chaturanga' }),
  'guide-sources': showGuide('sources', { rules: 'jetan' }),
  'diagram-dialog': async (app) => {
    await showGuide('history', { rules: 'shatranj' })(app);
    await app.page.locator('.figure-button').first().click();
    await app.page.locator('.diagram-preview').waitFor();
  },
  classics: (app) => app.visit('classics'),
  'classics-manator': (app) => app.visit('classics/manator', { at: 12 }),
  'classics-solve': (app) => app.visit('classics/dilaram'),
  'classics-watch': (app) => app.visit('classics/water-wheel/watch', { at: 20 }),
  'workshop-pieces': showWorkshop({ piece: 'princess' }),
  'workshop-endings': showWorkshop({ part: 'endings' }),
  'workshop-array': showWorkshop({ part: 'array', fen: DESIGN.fen.replace('T8T', 'T3C4T') }),
  'workshop-link': async (app) => {
    await showWorkshop({ piece: 'warrior' })(app);
    await app.page.locator('.save-form .button').click();
    await app.page.locator('.design-panel > .stack > .button').nth(-2).click();
    await app.page.locator('dialog summary').click();
  },
  'workshop-rename': async (app) => {
    await app.page.keyboard.press('Escape');
    await app.page.locator('.saved-design-actions .button').first().click();
    await app.page.locator('dialog input').waitFor();
  },
  puzzle: async (app) => {
    await app.visit('puzzles', { game: 'jetan', theme: 'one-move' });
    await app.page.locator('.draggable').first().waitFor();
  },
  'puzzle-over': async (app) => {
    await app.page.locator('.exercise-actions .button').last().click();
    await app.page.locator('.puzzle-chips').waitFor();
  },
  'puzzle-themes': (app) => app.visit('puzzles/themes'),
  'tour-puzzle': async (app) => {
    await app.visit('tour');
    await app.typeMove('e4 g5 h7 f8 d7 b8 a6 c5 b3 d4 c2 e1 g2');
    await app.page.locator('.disc').nth(12).waitFor();
    await app.page.locator('.tools .button').nth(2).click();
    await app.page.locator('.messages .primary').waitFor();
  },
  'tour-gallery': (app) => app.visit('tour/gallery', { name: 'al-adli' }),
  lab: async (app) => {
    const fen = '3fqcf3/2pppppp2/10/10/10/10/10/10/2PPPPPP2/3FCQF3 w Ee - 0 1';
    await app.visit('lab', { rules: 'jetan,quiet-limit=2 shatranj,quiet-limit=9', fen, games: 400, nodes: 300 });
    await app.page.locator('.lab-progress .button').click();
    await app.page.waitForFunction(() => document.querySelector('.lab-progress progress').value >= 8);
    await app.page.locator('.lab-progress .button').click();
  },
  'lab-recommended': (app) => app.visit('lab', {}),
  'report-ranking': (app) => app.visit('report', { game: 'chaturanga' }),
  'report-players': (app) => app.visit('report/players', { game: 'chaturanga' }),
  'report-options': (app) => app.visit('report/options', { game: 'chaturanga' }),
  'report-endings': (app) => app.visit('report/endings', { game: 'chaturanga' }),
  'report-pieces': (app) => app.visit('report/pieces', { game: 'chaturanga' }),
  'report-play': (app) => app.visit('report/play', { game: 'chaturanga' }),
  sheet: (app) => app.visit('sheet', DESIGN),
  'guide-chaturaji': showGuide('overview', { rules: 'chaturaji-bengal' }),
  'chaturaji-new': async (app) => {
    await app.visit('chaturaji');
    await app.page.locator('.new-game summary').click();
  },
  'chaturaji-play': async (app) => {
    await app.startFourPlayerGame({ rules: 'chaturaji,pass=on' }, ['person', 'person', '8', 'person'], '1');
    await app.playMoves('b1c3 c1b1');
    await app.playMoves('a5b4 b4c3');
    await app.page.locator('.ready[data-square="h4"]').waitFor();
    await app.clickSquares('h3');
  },
  'chaturaji-over': async (app) => {
    await app.startFourPlayerGame({ rules: 'chaturaji', fen: 'nK7/8/8/8/8/8/8/sE2sK1wH2 s 4 7-12-0-0 0-1-1-0' });
    await app.playMoves('a1a8');
    await app.page.locator('.status.over').waitFor();
  },
  library: async (app) => {
    await app.visit('library');
    await app.page.locator('.library .button').first().click();
    await app.page.locator('dialog textarea').fill(GAMES);
    await app.navigateBy(() => app.page.locator('dialog .primary').click());
  },
  'library-rename': (app) => app.page.locator('[data-key^="rename"]').first().click(),
  'library-notice': async (app) => {
    await app.page.keyboard.press('Escape');
    await app.page.locator('[data-key="bin 0"]').click();
    await app.page.locator('.notice .button:not(.bare)').waitFor();
  },
  'library-deleted': (app) => app.visit('library', { show: 'deleted' }),
  'library-erase': async (app) => {
    await app.page.locator('.advice .button').click();
    await app.page.locator('dialog').waitFor();
  },
  import: async (app) => {
    await app.visit('library');
    await app.page.locator('.library .button').first().click();
    await app.page.locator('dialog textarea').fill('[Variant "shatranj"]\n\n1. e4 e5 *');
    await app.page.locator('dialog .primary').click();
    await app.page.locator('dialog .note.danger').waitFor();
  },
  backup: async (app) => {
    await app.visit('library');
    await app.page.locator('.library .button').nth(2).click();
    await app.page.locator('dialog input').setInputFiles(new URL('../samples/backup-1.json', import.meta.url).pathname);
    await app.page.locator('dialog .note.good').first().waitFor();
  },
  'home-again': (app) => app.visit(''),
  more: (app) => app.page.locator('#subpages').evaluate((menu) => menu.showPopover()),
  settings: async (app) => {
    await app.page.locator('.settings-button').click();
  },
};

/** All the screens, or those whose names match the pattern in $SCREENS. */
export function listSelectedScreens() {
  const chosen = Object.entries(SCREENS).filter(([name]) => new RegExp(process.env.SCREENS ?? '').test(name));
  if (!chosen.length) throw new Error(`no screen's name matches ${process.env.SCREENS}`);
  return chosen;
}
