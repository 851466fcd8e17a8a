// Renders the report's two interactive parts, the ranking and the pairwise comparison, from precomputed data.

/** @typedef {{ rules: string, marks: number[] }} Entry */
/** @typedef {{ title: string, values: (string | null)[], signs: string[] }} Pairs */
/** @typedef {[entry: number, merit: number, low: number, high: number, mayLead: boolean]} RankingRow */
/** @typedef {{ group: string, title: string, weights: number[], order: RankingRow[] }} Weighting */
/** @typedef {{ criteria: { title: string, scale: string }[], entries: Entry[], weightings: Weighting[], pairs: Pairs[] }} Game */

/** @type {Record<string, [className: string, glyph: string, meaning: string]>} */
const SIGNS = {
  '=': ['alike', '≈', 'cannot be told apart'],
  '+': ['higher', '+', 'the row is higher'],
  '-': ['lower', '−', 'the row is lower'],
  x: ['differs', '≠', 'they differ'],
};

/** @type {(tag: string, attributes?: Record<string, string | number>, ...children: any[]) => any} */
function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children.flat());
  return element;
}

/** @type {(head: Node[], rows: Node[]) => Node} */
const renderTable = (head, rows) => h('table', {}, h('thead', {}, h('tr', {}, head)), h('tbody', {}, rows));
/** @type {(title: string | number, attributes?: Record<string, string>) => Node} */
const renderHeader = (title, attributes) => h('th', { scope: 'col', ...attributes }, title);

/** @type {(game: Game, weighting: Weighting) => Node} */
function renderRankingTable({ criteria, entries, weightings: [defaults] }, { weights, order }) {
  const [min, max] = [Math.min(...order.map((row) => row[2])), Math.max(...order.map((row) => row[3]))];
  /** @param {number} value */
  const toPercent = (value) => (100 * (value - min)) / (max - min || 1);
  const shown = [...criteria.keys()].filter((index) => defaults.weights[index] > 0);
  const rows = order.map(([entry, value, low, high, mayLead], rank) => {
    const { rules, marks } = entries[entry];
    const range = h('div', { style: `left:${toPercent(low)}%;width:${toPercent(high) - toPercent(low)}%` });
    return h(
      'tr',
      {},
      h('td', {}, rank + 1),
      h('th', { scope: 'row' }, h('code', { class: mayLead ? 'leader' : '' }, rules)),
      h('td', {}, `${value.toFixed(1)} (${low.toFixed(1)}–${high.toFixed(1)})`),
      h('td', {}, h('div', { class: 'track' }, range, h('div', { class: 'dot', style: `left:${toPercent(value)}%` }))),
      h('td', {}, mayLead ? 'yes' : 'no'),
      shown.map((index) =>
        h('td', { class: 'heat', style: `--heat:${weights[index] && marks[index]}%` }, marks[index]),
      ),
    );
  });
  const marks = shown.map((index) =>
    renderHeader(`${criteria[index].title} ×\u00a0${weights[index]}`, { class: 'heat', title: criteria[index].scale }),
  );
  const head = [renderHeader('Rank'), renderHeader('Rules'), renderHeader('Merit', { colspan: '2' })];
  return renderTable([...head, renderHeader('May be first'), ...marks], rows);
}

/** @type {(element: Element, game: Game) => void} */
function showRanking(element, game) {
  const select = h('select');
  for (const { group, title } of game.weightings) {
    if (select.lastChild?.label !== group) select.append(h('optgroup', { label: group }));
    select.lastChild.append(h('option', {}, select.children.length > 1 ? `${group} ${title.toLowerCase()}` : title));
  }
  const scroller = element.querySelector('.scroller');
  const render = () => scroller?.replaceChildren(renderRankingTable(game, game.weightings[select.selectedIndex]));
  select.addEventListener('change', render);
  element.prepend(h('p', {}, h('label', {}, 'What matters to you? ', select)));
  render();
}

/** @type {(element: Element, game: Game) => void} */
function showPairs(element, { entries, pairs }) {
  const select = h('select', {}, ...pairs.map(({ title }) => h('option', {}, title)));
  const legend = h('p');
  const scroller = h('div', { class: 'scroller', tabindex: 0, role: 'group', 'aria-label': 'Pairs' });
  const render = () => {
    const { values, signs } = pairs[select.selectedIndex];
    /** @type {(row: number, other: number) => Node} */
    const renderCell = (row, other) => {
      const [className, glyph, meaning] = SIGNS[signs[row][other]];
      const title = `${entries[row].rules} and ${entries[other].rules}: ${meaning}`;
      return row === other ? h('td', { class: 'sign' }) : h('td', { class: `sign ${className}`, title }, glyph);
    };
    const rows = entries.map(({ rules }, row) =>
      h(
        'tr',
        {},
        h('td', {}, row + 1),
        h('th', { scope: 'row' }, h('code', {}, rules)),
        h('td', {}, values[row] ?? ''),
        entries.map((_, other) => renderCell(row, other)),
      ),
    );
    const numbers = entries.map((_, index) => renderHeader(index + 1, { class: 'sign' }));
    scroller.replaceChildren(renderTable([h('td'), renderHeader('Rules'), h('td'), ...numbers], rows));
    const used = [...(values.length ? '=+-' : '=x')].map((sign) => SIGNS[sign]);
    legend.replaceChildren(
      ...used.map(([className, glyph, meaning]) =>
        h('span', {}, h('span', { class: `sign ${className}` }, glyph), meaning),
      ),
    );
  };
  select.addEventListener('change', render);
  element.append(h('p', {}, h('label', {}, 'Compare by ', select)), legend, scroller);
  render();
}

/** @type {Record<string, Game>} */
const games = JSON.parse(document.getElementById('data')?.textContent ?? '');
for (const element of document.querySelectorAll('[data-game]')) {
  const show = element.className === 'ranking' ? showRanking : showPairs;
  show(element, games[element.getAttribute('data-game') ?? '']);
}
