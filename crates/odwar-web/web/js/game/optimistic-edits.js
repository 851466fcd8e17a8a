// Shows an edit in the tree on screen before the core has applied it. The core's answer then replaces the tree.

/** @import { Drawn, GameCommand } from '../core/messages.js' */
/** @import { GameModel } from './game-model.js' */
import { MOVE_GLYPHS } from './move-list.js';

/**
 * Makes the first child of each node the main line, as it is in an analysis.
 * @param {GameModel} game
 */
function updateMainLine(game) {
  if (game.saved.record.played !== null) return;
  for (const node of game.end.line) node.isMainLine = false;
  game.end.isEnd = false;
  game.end = game.root.continuation.at(-1) ?? game.root;
  game.end.isEnd = true;
  for (const node of game.end.line) node.isMainLine = true;
}

/**
 * @param {GameModel} game
 * @param {GameCommand} command
 * @returns {boolean} whether `game` has changed
 */
export function applyOptimisticEdit(game, command) {
  if (command.kind === 'tag') {
    const { record } = game.saved;
    const tags = [...new Map(record.tags).set(command.name, command.value)];
    game.state = { ...game.state, game: { ...game.saved, record: { ...record, tags } } };
    return true;
  }
  if (!('path' in command)) return false;
  const node = game.root.findDeepestNode(command.path);
  if (node.ply !== command.path.length) return false;
  switch (command.kind) {
    case 'comment':
      node.comment = command.text;
      return true;
    case 'mark':
      node.nags = [command.nag, ...node.nags.filter((nag) => !MOVE_GLYPHS[nag])].filter(Boolean);
      return true;
    case 'draw': {
      const isReplaced = (/** @type {Drawn} */ shape) =>
        [...command.drawn, ...command.erased].some(({ from, to }) => from === shape.from && to === shape.to);
      node.shapes = [...node.shapes.filter((shape) => !isReplaced(shape)), ...command.drawn];
      return true;
    }
    case 'delete':
      if (node.parent) node.parent.children = node.parent.children.filter((child) => child !== node);
      updateMainLine(game);
      return true;
    case 'promote':
      for (const move of node.line)
        if (move.parent) move.parent.children = [move, ...move.parent.children.filter((child) => child !== move)];
      updateMainLine(game);
      return true;
    default:
      return false;
  }
}
