// Every translation key that is built from an id of the core exists in every language.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { LANGUAGES, loadLanguage } from '../crates/odwar-web/web/js/i18n/index.js';
import { browserTest } from './support/suite.js';

await Promise.all(Object.keys(LANGUAGES).map(loadLanguage));
const { en, ...otherLanguages } = LANGUAGES;

/** The concatenated text of the files with `extension` under a directory of `crates`. */
function readSources(directory, extension) {
  const root = new URL(`../crates/${directory}/`, import.meta.url);
  const names = readdirSync(root, { recursive: true }).filter((name) => name.endsWith(extension));
  return names.map((name) => readFileSync(new URL(name, root), 'utf8')).join('\n');
}

/** The serialized names of a Rust enum's variants: an explicit name, or else the variant's name in kebab case. */
function listSerializedVariants(crate, name) {
  const [body] = new RegExp(`enum ${name} \\{[^]*?\\n\\}`).exec(readSources(`${crate}/src`, '.rs'));
  const pattern = /^ {4}(?:#\[.*\brename = "([\w-]+)"[^]*?^ {4})?([A-Z]\w*)(?: = "([\w-]+)")?/gm;
  return [...body.matchAll(pattern)].map(
    ([, renamed, variant, id]) => renamed ?? id ?? variant.replace(/(?<=.)[A-Z]/g, '-$&').toLowerCase(),
  );
}

function assertTranslated(keys, languages = LANGUAGES) {
  assert.ok(keys.length > 0);
  for (const [tag, { translations: dictionary }] of Object.entries(languages)) {
    assert.deepEqual(
      keys.filter((key) => !dictionary[key]),
      [],
      `missing in ${tag}`,
    );
  }
}

test('every kind of error is translated', () => {
  const groups = {
    rules: listSerializedVariants('odwar-rules', 'RulesError'),
    fen: listSerializedVariants('odwar-rules', 'FenErrorKind'),
    setup: listSerializedVariants('odwar-rules', 'SetupError'),
    move: listSerializedVariants('odwar-rules', 'MoveErrorKind'),
    illegal: listSerializedVariants('odwar-rules', 'IllegalMove'),
    pgn: listSerializedVariants('odwar-pgn', 'ReadErrorKind'),
    tour: listSerializedVariants('odwar-tour', 'InputError'),
    'no-tour': listSerializedVariants('odwar-tour', 'NoTour'),
    remark: listSerializedVariants('odwar-pgn', 'ParseWarning'),
    'fen-note': listSerializedVariants('odwar-rules', 'FenWarning'),
  };
  assertTranslated(Object.entries(groups).flatMap(([group, kinds]) => kinds.map((kind) => `problem.${group}.${kind}`)));
  assertTranslated(
    readSources('odwar-api/src', '.rs')
      .match(/(?<=Problem::new\(")[^"]+|(?<=")(play\.|in-)[\w-]+(?=")/g)
      .map((kind) => `problem.${kind}`),
  );
  assertTranslated(
    readSources('odwar-web/web/js', '.js')
      .match(/(?<=ProblemError\.fromKind\(')[^']+/g)
      .map((kind) => `problem.${kind}`),
  );
});

test('the page and the manual know the requests and their limit', () => {
  const readFile = (path) => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');
  const readLimit = (path) => /MAX_MESSAGE_BYTES(?:: usize)? = (.*);/.exec(readFile(path))[1];
  assert.equal(readLimit('crates/odwar-web/web/js/core/client.js'), readLimit('crates/odwar-api/src/messages/mod.rs'));
  const [, table] = /\n\| Type \|([^]*?)\n\n/.exec(readFile('docs/messages.md'));
  assert.deepEqual(
    table.match(/(?<=^\| `)[\w-]+/gm).sort(),
    readFile('crates/odwar-api/messages.d.ts')
      .match(/(?<=^ {2}')[\w-]+/gm)
      .sort(),
  );
});

test('every ending is translated', () => {
  const declared = listSerializedVariants('odwar-play', 'EndReason').filter((reason) => reason !== 'rules');
  for (const reason of [...listSerializedVariants('odwar-rules', 'Reason'), ...declared]) {
    assertTranslated(Object.keys(en.translations).filter((key) => `.${key}.`.includes(`.ending.${reason}.`)));
  }
});

test('every reason for or against a move is translated', () => {
  const types = readFileSync(new URL('../crates/odwar-api/messages.d.ts', import.meta.url), 'utf8');
  for (const [prefix, typeName] of Object.entries({ merit: 'Merit', fault: 'MoveFault' })) {
    const kinds = new RegExp(`export type ${typeName}\\b[^;]*`).exec(types)[0].match(/(?<="kind": ")[\w-]+/g);
    assertTranslated(kinds.map((kind) => `${prefix}.${kind}`));
  }
});

test('each translation has the same placeholders as the English', () => {
  // `translate` fills in piece names by itself, and only English sentences need them.
  const isValue = (name) => !(`piece.${name}` in en.translations);
  const listPlaceholders = (text) => [...new Set(text.match(/(?<=\{)\w+(?=\})/g))].filter(isValue).sort();
  for (const [tag, { translations: dictionary }] of Object.entries(otherLanguages)) {
    for (const [key, english] of Object.entries(en.translations)) {
      assert.deepEqual(listPlaceholders(dictionary[key]), listPlaceholders(english), `${key} in ${tag}`);
    }
  }
});

browserTest('every game, seat, preset, option, value, menu entry, level and piece is translated', async (app) => {
  await app.visit();
  const { catalog, rulesets } = await app.page.evaluate(async () => {
    const { loadCatalog, loadRules } = await import('./js/core/index.js');
    const all = await loadCatalog();
    const singleOptionRules = all.options.flatMap(({ family, name, values }) =>
      values.map((value) => `${family},${name}=${value.name}`),
    );
    return {
      catalog: all,
      rulesets: await Promise.all([...all.presets.map(({ name }) => name), ...singleOptionRules].map(loadRules)),
    };
  });
  const presets = catalog.presets.map(({ name }) => `preset.${name}`);
  const options = catalog.options.map(({ family, name }) => `option.${family}.${name}`);
  const values = catalog.options.flatMap(({ family, name, values: named, numbers }) =>
    [...named.map((value) => value.name), ...(numbers ? ['number'] : [])].map(
      (value) => `value.${family}.${name}.${value}`,
    ),
  );
  const variantKeys = rulesets.flatMap(({ family, seats, pieces, capabilities }) => [
    ...['family', 'goal', 'guide.basics'].map((prefix) => `${prefix}.${family}`),
    ...seats.map((seat) => `side.${family}.${seat}`),
    ...pieces.map(({ nameKey }) => nameKey),
    ...(capabilities.twoPlayer ? pieces.map(({ kind }) => `insignia.${kind}`) : []),
  ]);
  const levelCount = Math.max(...catalog.games.map(({ levels }) => levels));
  assertTranslated([
    ...presets,
    ...options,
    ...values,
    ...catalog.museum.flatMap(({ group, title }) => [`museum.${group}`, `museum.${title}`]),
    ...variantKeys,
    ...Array.from({ length: levelCount }, (_, index) => `level.${index + 1}`),
  ]);
  // In English these come from the core.
  const descriptionKeys = [
    ...[...presets, ...options].flatMap((key) => [`${key}.summary`, `${key}.source`]),
    ...values.map((key) => `${key}.meaning`),
    ...[...catalog.museum, ...catalog.zillions].flatMap(({ group, title }) => [`menu.${group}`, `menu.${title}`]),
  ];
  assertTranslated(descriptionKeys, otherLanguages);
});

browserTest('every error that a player can cause is fully translated', async (app) => {
  const illegalMoves = {
    'jetan ¦ 4q5/10/10/10/10/10/5p4/2p7/P9/WD3Q4 w - - 0 1':
      'z Zb2 Db9 Wb1b4 k1k2 e5e6 f4f3 a1a9 b1a1 a1a3 f1f4 f1f3 f1j9',
    'jetan ¦ 4q5/10/p9/10/10/10/10/10/10/5Q4 w E - 0 1': 'f1a8',
    'chaturanga ¦ 3k3r/1P6/8/8/8/8/P2N3n/4K1N1 w - - 0 1': 'a2b3 e1f1 b7b8r Nf3 i9i10',
    'chaturanga ¦ k7/8/8/8/8/8/8/K7 w - - 0 1': 'a1a2',
  };
  const requests = [
    ...Object.entries(illegalMoves).flatMap(([position, texts]) => {
      const [rules, fen] = position.split(' ¦ ');
      return texts.split(' ').map((text) => ['move', { line: { rules, fen, moves: [] }, text }]);
    }),
    ...['x', 'jetan,x=1', 'jetan,elephant=alfil', 'jetan,thoat', 'jetan,thoat=wlid'].map((rules) => [
      'rules',
      { rules },
    ]),
    ...[
      '',
      '8/8',
      '9/8/8/8/8/8/8/8',
      '08/8/8/8/8/8/8/8',
      'z7/8/8/8/8/8/8/8',
      'kk6/8/8/8/8/NNNNNNNN/NNNNNNNN/RP6 w',
      'k7/8/8/8/8/8/8/R6K w',
    ]
      .concat(['white?', 'w yes', 'w - e3', 'w - - x', 'w - - 0 1 more'].map((rest) => `k7/8/8/8/8/8/8/7K ${rest}`))
      .map((fen) => ['position', { rules: 'shatranj', fen, moves: [] }]),
  ];
  const buildFourPlayerLine = (fen, rules = 'chaturaji') => ({
    rules,
    fen: fen && `nK7/8/8/8/8/1wP6/sP1sP5/${fen}`,
    moves: [],
  });
  requests.push(
    ...'? 31 pass a2a9 e4e5 b3c3 a1a8 d1c2 d1d5 Hc3 b3 Ka1b1'
      .split(' ')
      .map((text) => ['move', { line: buildFourPlayerLine('sE2sK4 s 14'), text }]),
    ['move', { line: buildFourPlayerLine('sE2sK4 s 4'), text: 'a3' }],
    ...['a3', '3', 'W:31'].map((text) => ['move', { line: buildFourPlayerLine(null), text }]),
    ...['8/8', 'sK8', 'K7', 'sKsK6', 'sK7 x', 'sK7 s - 0-0-0-0 3-0-0-0'].map((fen) => [
      'position',
      buildFourPlayerLine(fen),
    ]),
    ...['chaturajo', 'chaturaji,x=1', 'chaturaji,dice', 'chaturaji,dice=lng'].map((rules) => ['rules', { rules }]),
  );
  const files = [
    '\0\0\0\0\x01',
    'words',
    '[White "Tara"]\n[Black "Gahan"]\n[Rules "jetan"]\n1. e2e5 *',
    '[Event',
    '[A "1"]\n[A "2"]\n*',
    '[OdwarFormat "9"]\n*',
    '[Rules "x"]\n*',
    '[FEN "x"]\n*',
  ]
    .concat(
      ['1. c1c4', ') *', '1. e2e3 {', '1. e2e3 (', '(1. e2e3) *', '[Result "1-0"]\n0-1', '[Result "x"]\n*'].map(
        (text) => `[Rules "jetan"]\n${text}`,
      ),
    )
    .concat([
      '1. e2e3 *',
      '1. e2e3 {\xe9} *',
      '1. e2e3 {\x8d} *',
      ...['S:31 Hc4', 'S:31 (a3)', '[Seed "1"] S:11', '[Seed "x"]', '1-0', '1-2-3-4', '[FEN "8"]'].map(
        (text) => `[Variant "chaturaji"]\n${text}`,
      ),
      'A title\n[Variant "jetan"]\n1. e1e2 e8e7 *',
      '[Rules "jetan"]\n1. d1c4 b9b8 c4f7 b8b7 f7e10 0-1',
    ]);
  await app.visit();
  const messages = await app.page.evaluate(
    async ([calls, pgns]) => {
      const [{ core }, i18n, { describeProblem }] = await Promise.all(
        ['core/index', 'i18n/index', 'i18n/problems'].map((name) => import(`./js/${name}.js`)),
      );
      await Promise.all(Object.keys(i18n.LANGUAGES).map(i18n.loadLanguage));
      const requestProblems = await Promise.all(
        calls.map((call) =>
          core.call(...call).then(
            () => ({ kind: `accepted ${JSON.stringify(call)}`, details: {} }),
            (error) => error.problem,
          ),
        ),
      );
      const reports = await Promise.all(
        pgns.map((pgn) => core.call('import-pgn', { base64: btoa(pgn), encoding: null, now: 0 })),
      );
      const problems = [...requestProblems, ...reports.flatMap((report) => [...report.problems, ...report.remarks])];
      return ['en', 'ja', 'zh-Hant'].map(
        (tag) => (i18n.setLanguage(tag), problems.map((problem) => describeProblem(problem) ?? problem.kind)),
      );
    },
    [requests, files],
  );
  const [english, ...others] = messages;
  assert.deepEqual(
    messages.flat().filter((text) => /\{\w+\}|undefined|null|\[object|^accepted|(piece|side|family)\.\w/.test(text)),
    [],
  );
  for (const texts of others)
    assert.deepEqual(
      texts.filter((text) => english.includes(text)),
      [],
    );
  if (process.env.SHOW) console.log(english.join('\n'));
});
