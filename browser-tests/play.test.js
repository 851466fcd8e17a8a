import assert from 'node:assert/strict';
import { PHONE } from './support/browser.js';
import { listOpeningMoves } from './support/games.js';
import { browserTest } from './support/suite.js';

const CHIEF_EXPOSED = '4q5/10/10/10/3c6/10/10/3D6/10/4CQ4 w Ee - 0 1';

/** Selects the pieces in turn until one can move, and makes its first capture or else its last move. */
async function playAnyMove(app) {
  for (const from of await app.getMarkedSquares('draggable')) {
    await app.clickSquares(from);
    const [captures, targets, draws] = await Promise.all(
      ['capture', 'target', 'drawing'].map((mark) => app.getMarkedSquares(mark)),
    );
    const to = captures.find((square) => !draws.includes(square)) ?? targets.at(-1);
    if (to) return app.clickSquares(to);
  }
  assert.fail('no piece can move');
}

browserTest('a first visit is one click from a game, and the engine answers', async (app) => {
  await app.visit();
  await app.navigateBy(() => app.getButton('Play Jetan').click());
  await app.waitForText('Your move');
  await app.playMoves('e2e3');
  const [userMove, reply] = await app.waitForMoves(2);
  assert.equal(userMove, 'e2-e3');
  assert.match(reply, /^[A-Z]?[a-j](9|10)/);
});

browserTest('a full game of Jetan against the engine, as Orange', async (app) => {
  await app.startGame({ rules: 'jetan-modern,quiet-limit=6', mode: 'engine' }, async () => {
    await app.getRadio('6').check();
    await app.getRadio('Orange').check();
  });
  assert.equal(await app.page.locator('.square').first().getAttribute('data-square'), 'j1');
  const over = app.page.locator('.status.over');
  for (let plies = 1; ; plies += 2) {
    await app.page
      .locator(`.moves > .move >> nth=${plies - 1}`)
      .or(over)
      .first()
      .waitFor();
    await app.page.locator('.draggable').or(over).first().waitFor();
    if (await over.isVisible()) break;
    await playAnyMove(app);
  }
  assert.match(await over.innerText(), /You won|You lost|Draw/);
  assert.match(
    (await app.readShareDialog()).pgn,
    /\[White "Odwar level 6"\][^]*\[Rules "jetan-modern,quiet-limit=6"\]/,
  );
});

browserTest('a full game of Jetan between two people', async (app) => {
  await app.startGame({ rules: 'jetan' });
  await app.playMoves('d1c4 b9b8 c4f7');
  await app.waitForText('The Orange Princess is under attack.');
  assert.deepEqual(await app.getMarkedSquares('attacked'), ['e10']);
  await app.playMoves('b8b7 f7e10');
  await app.waitForText('Black wins');
  await app.waitForText('Black has captured the Princess.');
  assert.equal(
    await app.page.locator('[data-side=south] .captured').getAttribute('aria-label'),
    'Has captured: Princess',
  );
  assert.deepEqual(await app.getMarkedSquares('draggable'), []);
});

browserTest('a full game of chaturanga between two people', async (app) => {
  await app.startGame({ rules: 'chaturanga' });
  assert.equal((await app.getMarkedSquares('crossed')).join(' '), 'a1 a4 a5 a8 d1 d4 d5 d8 e1 e4 e5 e8 h1 h4 h5 h8');
  assert.deepEqual(await app.getMarkedSquares('dark'), []);
  await app.playMoves('g1f3 a7a6 f3d4 g7g6 d4e6');
  await app.waitForText('The Black Raja is in check.');
  await app.playMoves('a6a5');
  await app.waitForText('The Raja would be in check from the Ashva on e6.');
  await app.getButton('Take back').click();
  await app.waitForMoves(4);
  await app.playMoves('d4b3 h7h6 b3c5 h6h5 c5b7');
  await app.waitForText('White wins');
  await app.waitForText('Black’s Raja is in check and has no way out: checkmate.');
});

browserTest('every game of the catalogue can be played against the engine, by link and in analysis', async (app) => {
  for (const { rules, move } of await listOpeningMoves(app)) {
    await app.startGame({ rules, mode: 'engine' });
    await app.typeMove(move);
    await app.page.locator('.moves > .move').nth(1).waitFor();
    await app.getButton('Legend').click();
    await app.waitForText('A capture.', 'dialog');
    assert.doesNotMatch(await app.page.locator('body').innerText(), /\b(piece|side|goal|way)\.\w|\{\w+\}/, rules);
    await app.page.keyboard.press('Escape');

    await app.startGame({ rules, mode: 'link' });
    await app.typeMove(move);
    await app.page.getByLabel('Send this link to your friend').waitFor();
    await app.visit('analysis', { rules, moves: move });
    await app.page.locator('.engine-lines li').first().waitFor();
  }
});

browserTest(
  'a click on a move is not lost if the list is updated between press and release',
  async (app, { openTab }) => {
    await app.startGame({ rules: 'jetan' });
    await app.playMoves('e2e3');
    await app.readShareDialog();
    const other = await openTab();
    await other.navigateBy(() => other.page.goto(app.page.url()));
    await app.page.locator('.move').hover();
    await app.page.mouse.down();
    await other.playMoves('e9e8');
    await app.waitForMoves(2);
    await app.page.mouse.up();
    await app.waitForText('e2-e3', '.move[aria-current]');
  },
);

for (const rules of ['jetan,quiet-limit=3', 'chaturanga,quiet-limit=1']) {
  browserTest(`the engine plays itself to the end under ${rules}`, async (app) => {
    await app.page.clock.install();
    await app.startGame({ rules, mode: 'watch' });
    await app.getButton('Pause').click();
    await app.waitForText('Paused');
    await app.getButton('Resume').click();
    while (!(await app.page.locator('.status.over').isVisible())) await app.page.clock.runFor(1000);
    assert.match(await app.page.locator('.status p').innerText(), /\w+ \w+.*\./);
    assert.match((await app.readShareDialog()).pgn, /(1-0|0-1|1\/2-1\/2)\s*$/);
  });
}

browserTest('a selected piece shows its moves and walks, and an enemy piece its reach', async (app) => {
  await app.startGame({ rules: 'jetan', fen: '4q5/10/10/10/3d6/10/10/10/P9/W3CQ4 w Ee - 0 1' });
  await app.clickSquares('a1');
  assert.deepEqual(await app.getMarkedSquares('target'), ['b2', 'c1']);
  await app.waitForText('Exactly 2 steps along ranks and files, turning at will. Cannot jump.');
  await app.getSquare('b2').hover();
  assert.equal(await app.page.locator('.shape.walk').getAttribute('data-squares'), 'a1 b1 b2');
  await app.clickSquares('a1');
  assert.deepEqual(await app.getMarkedSquares('selected'), []);

  await app.clickSquares('d6');
  assert.equal((await app.getMarkedSquares('reach')).length, 16);
  assert.deepEqual(await app.getMarkedSquares('target'), []);
  await app.clickSquares('d3');
  await app.waitForMoves(0);

  await app.getSquare('d6').hover();
  await app.page.mouse.down({ button: 'right' });
  await app.getSquare('g6').hover();
  await app.page.mouse.up({ button: 'right' });
  assert.equal(await app.page.locator('.shape.drawn').getAttribute('data-squares'), 'd6 g6');
});

browserTest('the escape has its own mark, and can be used once', async (app) => {
  await app.startGame({ rules: 'jetan' });
  await app.clickSquares('f1');
  assert.ok((await app.getMarkedSquares('target')).includes('f4'));
  assert.ok((await app.getMarkedSquares('escape')).includes('a5'));
  await app.clickSquares('a5');
  await app.waitForText('Escape used', '[data-side=south]');
  await app.waitForText('Escape ready', '[data-side=north]');
  assert.deepEqual(await app.getMarkedSquares('last'), ['a5', 'f1']);
  await app.playMoves('i9i8 a5j3');
  await app.waitForText('Only the escape would take the Princess to j3, and she has used it.');
});

browserTest('moves are dragged and typed, and an illegal one shows the reason', async (app) => {
  await app.startGame({ rules: 'jetan' });
  await app.dragPiece('c1', 'c4');
  await app.waitForText('The Dwar is blocked on c2.');
  await app.dragPiece('d1', 'g4');
  await app.waitForMoves(1);
  await app.typeMove('Qe10-f7');
  await app.waitForText('The Princess would be threatened there by the Flier on g4.');
  await app.typeMove('<b>');
  await app.waitForText('“<b>” cannot be played. Write a move as its two squares');
  await app.typeMove('ｅ９ｅ８');
  assert.deepEqual(await app.waitForMoves(2), ['Fd1-g4', 'e9-e8']);
});

browserTest(
  'moves are made by touch at 360 pixels',
  async (app) => {
    await app.startGame({ rules: 'chaturanga' });
    await app.getSquare('g1').tap();
    assert.deepEqual(await app.getMarkedSquares('target'), ['f3', 'h3']);
    await app.getSquare('f3').tap();
    assert.deepEqual(await app.waitForMoves(1), ['Nf3']);

    const session = await app.page.context().newCDPSession(app.page);
    await app.page.locator('.draggable[data-square=b8]').waitFor();
    for (const [type, square] of [
      ['touchStart', 'b8'],
      ['touchMove', 'b7'],
      ['touchMove', 'c6'],
    ]) {
      const { x, y, width } = await app.getSquare(square).boundingBox();
      await session.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x: x + width / 2, y: y + width / 2 }] });
    }
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    assert.deepEqual(await app.waitForMoves(2), ['Nf3', 'Nc6']);

    await app.startGame({ rules: 'jetan', fen: CHIEF_EXPOSED });
    await app.getSquare('d3').tap();
    await app.getSquare('d6').tap();
    await app.getButton('Capture and draw').tap();
    await app.waitForText('Draw', '.status');
  },
  PHONE,
);

browserTest('a game is started and played by keyboard alone, and announced', async (app) => {
  const { keyboard } = app.page;
  const tabTo = async (selector) => {
    for (let presses = 0; !(await app.page.locator(`${selector}:focus`).count()); presses++) {
      assert.ok(presses < 30, `Tab never reaches ${selector}`);
      await keyboard.press('Tab');
    }
  };
  await app.visit();
  await tabTo('.family-card .primary');
  await app.navigateBy(() => keyboard.press('Enter'));
  await app.waitForText('Your move');
  await tabTo('.square');
  for (const key of ['ArrowRight', 'ArrowUp', 'Enter', 'ArrowUp']) await keyboard.press(key);
  assert.equal(await app.page.locator(':focus').getAttribute('aria-label'), 'b3, can move here');
  await keyboard.press('Enter');
  await app.waitForMoves(2);
  await app.page
    .getByRole('log')
    .getByText(/^Orange \w+ (escapes )?from/)
    .waitFor();
  assert.match(
    await app.page.getByRole('log').textContent(),
    /Black Panthan reaches a3, b3, c3\.Black Panthan from b2 to b3\./,
  );
  assert.equal(await app.page.locator(':focus').getAttribute('data-square'), 'b3');
});

browserTest('a capture that would draw the game needs confirmation', async (app) => {
  await app.startGame({ rules: 'jetan', fen: CHIEF_EXPOSED });
  await app.playMoves('d3d6');
  await app.waitForText('This capture draws the game');
  await app.getButton('Cancel').click();
  await app.waitForMoves(0);
  await app.typeMove('d3d6');
  await app.getButton('Capture and draw').click();
  await app.waitForText('When a Chief falls to any piece but the enemy Chief, the game is drawn.', '.status');

  await app.startGame({ rules: 'jetan-modern', fen: CHIEF_EXPOSED });
  await app.playMoves('d3d6');
  await app.waitForText('Orange to move');
});

browserTest('the countdown is shown, and ends the game', async (app) => {
  await app.startGame({ rules: 'jetan', fen: '4q5/p9/10/10/10/10/10/10/P9/5Q4 w - - 8 30' });
  await app.waitForText('Countdown: a draw after 2 more turns without a capture.');
  await app.playMoves('a2a3');
  await app.waitForText('after 1 more turn without');
  await app.playMoves('a9a8');
  await app.waitForText('five moves apiece have brought no capture');
});

browserTest('hint, take-back, draw offer, flip, resignation and rematch', async (app) => {
  await app.startGame({ rules: 'chaturanga', mode: 'engine' });
  await app.getButton('Hint').click();
  await app.waitForText(/^Hint: \w+\. It .*\.$/);
  const [from, to] = (await app.page.locator('.shape.best').getAttribute('data-squares')).split(' ');
  await app.playMoves(from + to);
  await app.waitForMoves(2);
  await app.waitForText('Your move');
  await app.getButton('Take back').click();
  await app.waitForMoves(0);
  await app.getButton('Offer draw').click();
  await app.waitForText('Odwar declines the draw');
  await app.getButton('Flip the board').click();
  assert.equal(await app.page.locator('.square').first().getAttribute('data-square'), 'h1');
  await app.waitForText('You', '.seat.top');

  await app.getButton('Resign').click();
  await app.page.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
  await app.waitForText('White has resigned.');
  await app.navigateBy(() => app.getButton('Rematch').click());
  await app.waitForMoves(1);
  await app.waitForText('You', '.seat.bottom [data-side=north]');
});

browserTest('the engine accepts a draw in a lost position, and two people can agree on one', async (app) => {
  await app.startGame({ rules: 'shatranj', mode: 'engine', fen: '3k4/p7/8/8/8/8/8/RN1K2NR w - - 0 1' });
  await app.getButton('Offer draw').click();
  await app.waitForText('The players have agreed to a draw.');

  await app.startGame({ rules: 'jetan' });
  await app.getButton('Offer draw').click();
  await app.waitForText('Black offers a draw. Does Orange accept?');
  await app.getButton('Accept the draw').click();
  await app.waitForText('The players have agreed to a draw.');
});

browserTest('clocks run, survive a reload, and end the game', async (app) => {
  const waitForClock = (side, time) => app.waitForText(time, `[data-side=${side}] .clock`);
  await app.page.clock.install();
  await app.startGame({ rules: 'jetan' }, () => app.page.getByLabel('Clock').selectOption('1'));
  await app.page.clock.pauseAt(Date.now() + 3_600_000);
  await app.playMoves('e2e3 e9e8');
  await app.page.locator('.clock.running').waitFor();
  await app.page.clock.runFor(20_000);
  await waitForClock('south', '0:40');
  await app.playMoves('b2b3');
  await waitForClock('south', '0:45');
  await app.page.locator('[data-side=north] .clock.running').waitFor();
  await app.page.clock.runFor(30_000);
  await app.reload();
  await waitForClock('north', '0:30');
  await app.page.clock.runFor(30_100);
  await app.waitForText('Orange has run out of time.');
  assert.match(
    (await app.readShareDialog()).pgn,
    /\[TimeControl "60\+5"\][^]*\[Termination "time forfeit"\][^]*%clk 0:00:45/,
  );
});

browserTest(
  'a review’s line never becomes the game, and a loss that is taken back stays as a variation',
  async (app) => {
    await app.startGame({ rules: 'jetan' });
    await app.playMoves('d1c4 b9b8 c4f7 b8b7 f7e10');
    await app.navigateBy(() => app.getLink('Review the game').click());
    await app.page.locator('.graph').waitFor();
    await app.navigateBy(() => app.page.goBack());
    await app.getButton('Take back').click();
    await app.waitForMoves(4);
    await app.waitForText('Black to move');
    await app.getButton('Take back').click();
    assert.match(String(await app.waitForMoves(3)), /^Fd1-c4\W+b9-b8\W+Fc4-f7\W*$/);
    await app.waitForText('Orange to move');
    const { pgn } = await app.readShareDialog();
    assert.match(pgn, /\[Result "\*"\]/);
    assert.match(pgn, /Ff7xe10/);
  },
);

browserTest('a flag against a lone Raja or Princess draws, and a reload keeps the final clocks', async (app) => {
  const games = [
    ['chaturanga,bare-king=off', '3k4/8/8/8/8/8/8/R3K3 w - - 0 1', 'a1a2 d8e8', 'a lone Raja cannot win'],
    ['jetan', '4q5/10/10/10/10/10/10/10/P9/4CQ4 w - - 0 1', 'a2a3 e10h10', 'a lone Princess cannot win'],
  ];
  await app.page.clock.install();
  for (const [rules, fen, moves, reason] of games) {
    await app.startGame({ rules, fen, minutes: 1 });
    await app.playMoves(moves);
    await app.page.locator('[data-side=south] .clock.running').waitFor();
    await app.page.clock.fastForward(61_000);
    await app.waitForText(reason, '.status');
    await app.waitForText('½–½', '.status');
  }

  await app.startGame({ rules: 'jetan', minutes: 1 });
  await app.playMoves('e2e3 e9e8');
  await app.page.locator('.clock.running').waitFor();
  await app.page.clock.fastForward(30_000);
  await app.confirmAction('Resign');
  await app.waitForText('Black has resigned.');
  const clocks = await app.page.locator('.clock').allTextContents();
  assert.match(String(clocks), /^1:00,0:[0-3]\d/);
  await app.reload();
  assert.deepEqual(await app.page.locator('.clock').allTextContents(), clocks);
});

browserTest('two people at one screen choose who resigns, and who offers a draw', async (app) => {
  await app.startGame({ rules: 'jetan', 'north-name': 'Gahan' });
  await app.getButton('Offer draw').click();
  await app.getRadio('Gahan').check();
  await app.waitForText('Gahan offers a draw. Does Black accept?');
  await app.getButton('Play on').click();
  await app.getButton('Resign').click();
  await app.getRadio('Gahan').check();
  await app.page.locator('dialog .primary').click();
  await app.waitForText('Orange has resigned.');
});

browserTest('a hint reports a move that settles for a draw', async (app) => {
  await app.startGame({ rules: 'jetan', fen: 'wadf1qfdaw/tppppppppt/10/10/3c6/10/10/3D6/10/5Q4 w Ee - 0 1' });
  await app.getButton('Hint').click();
  await app.waitForText('Hint: Dd3xd6. That bails out for a draw');
});

browserTest('a double click on Play or Start saves one game', async (app) => {
  await app.visit();
  await app.navigateBy(() => app.getButton('Play Jetan').dblclick());
  await app.visit();
  await app.navigateBy(() => app.page.locator('.chaturaji .family-board').dblclick());
  await app.visit('new');
  await app.navigateBy(() => app.getButton('Start the game').dblclick());
  assert.equal(await app.countGames(), 3);
});

browserTest('a reload keeps the new game’s form, a pause and a flip', async (app) => {
  await app.visit('new', { rules: 'jetan' });
  await app.getRadio('Two at one screen').check();
  await app.page.getByLabel('Name for Orange').fill('Tara & Co');
  await app.page.getByLabel('Clock').selectOption('3');
  await app.page.getByLabel('Added per move').selectOption('2');
  await app.reload();
  const entered = ['Name for Orange', 'Clock', 'Added per move'].map((label) =>
    app.page.getByLabel(label).inputValue(),
  );
  assert.deepEqual(await Promise.all(entered), ['Tara & Co', '3', '2']);

  await app.getRadio('Watch two engines').check();
  await app.navigateBy(() => app.getButton('Start the game').click());
  await app.getButton('Pause').click();
  await app.waitForText('Paused');
  await app.getButton('Flip the board').click();
  await app.reload();
  await app.waitForText('Paused');
  assert.equal(await app.page.locator('.square').first().getAttribute('data-square'), 'j1');
});

browserTest('moves are typed in full-width letters and figurines, in every game', async (app) => {
  await app.startGame({ rules: 'chaturanga' });
  await app.typeMove('Ｎｇ１－ｆ３　');
  await app.waitForMoves(1);
  await app.typeMove('♞c6');
  assert.deepEqual(await app.waitForMoves(2), ['Nf3', 'Nc6']);
  await app.startGame({ rules: 'chaturaji-diceless' });
  await app.typeMove('Ｈｃ３');
  assert.deepEqual(await app.waitForMoves(1), ['Hb1-c3']);
});

for (const [width, height] of [
  [667, 330],
  [375, 553],
]) {
  browserTest(
    `at ${width}×${height} the board, the status, a tip and the reason for the ending are on screen`,
    async (app) => {
      const games = [
        ['jetan', null, 'f1', 'd1c4 b9b8 c4f7 b8b7 f7e10'],
        ['chaturaji', 'nK7/8/8/8/8/8/8/sE2sK1wH2 s 4 8-12-0-0 0-1-1-0', 'd1', 'a1a8'],
      ];
      for (const [rules, fen, square, moves] of games) {
        await app.startGame({ rules, minutes: 10, ...(fen && { fen }) });
        await app.clickSquares(square);
        for (const part of ['.stage .board', '.status', '.tip']) await app.waitUntilInViewport(part);
        await app.playMoves(moves);
        for (const part of ['.status.over p', '.stage .board']) await app.waitUntilInViewport(part);
        assert.equal(await app.page.evaluate(() => scrollY), 0);
      }
    },
    { ...PHONE, viewport: { width, height } },
  );
}

const NEW_ENDINGS = {
  'en-GB': ['Dwar', 'Orange has no piece left but the Chief or the Princess.', 'Black’s pieces are worth more.'],
  'ja-JP': ['隊長', 'オレンジには、王将と王女のほかに駒が残っていません。', '駒の価値の合計で黒が上回りました。'],
  'zh-TW': ['隊長', '橙方除了首領和公主，已沒有其他棋子。', '黑方的子力總值較高。'],
};
for (const [locale, [dwar, bared, valueWin]] of Object.entries(NEW_ENDINGS)) {
  browserTest(
    `a Panthan promotes, a bare side loses, and the quiet limit gives a win: ${locale}`,
    async (app) => {
      const fen = 'p3cq4/1P8/10/10/10/10/10/10/10/4CQ4 w - - 0 1';
      await app.startGame({ rules: 'jetan,panthan-promotion=dwar,baring=immediate', fen });
      await app.playMoves('b9a10');
      await app.waitForText(bared, '.status');
      assert.ok((await app.getSquare('a10').getAttribute('aria-label')).includes(dwar));
      await app.startGame({ rules: 'jetan,panthan-promotion=dwar,quiet-limit=1,quiet-result=value', fen });
      await app.playMoves('b9b10 a10a9');
      await app.waitForText(valueWin, '.status');
      await app.waitForText('1–0', '.status');
    },
    { locale },
  );
}
