/** @import { GameState, Line, LineMove, PositionView, RulesInfo, SavedGame } from '../core/messages.js' */
import { core } from '../core/index.js';
import { buildTree, TreeNode } from './tree.js';

const MAX_CACHED_POSITIONS = 400;

/** @param {SavedGame} game */
export function loadGameState(game) {
  return core.call('game', { game, command: null, at: [], now: Date.now() });
}

/**
 * A game's latest state, its move tree and a cache of its positions.
 *
 * Fires `change` when there is something new to show.
 */
export class GameModel extends EventTarget {
  /** @type {Map<string, Promise<PositionView>>} */
  #positions = new Map();
  #isStale = false;

  /**
   * @param {GameState} state
   * @param {RulesInfo} rules
   */
  constructor(state, rules) {
    super();
    this.rules = rules;
    this.state = state;
    this.nodes = buildTree(state);
    this.end = this.nodes[state.end];
  }

  get saved() {
    return this.state.game;
  }

  get root() {
    return this.nodes[0];
  }

  /** Resolves with the state after all pending changes. */
  async refresh() {
    return this.state;
  }

  /**
   * Replaces the state, and discards any optimistic moves.
   * @param {GameState} state
   */
  setState(state) {
    if (this.state === state && !this.#isStale) return;
    this.#isStale = false;
    this.state = state;
    this.nodes = buildTree(state);
    this.end = this.nodes[state.end];
    this.dispatchEvent(new Event('change'));
  }

  /**
   * Adds `moves` to the tree before the core has confirmed them, and returns the last node.
   * @param {TreeNode} from
   * @param {Omit<LineMove, 'walk'>[]} moves
   * @param {{ isPlayed: boolean }} options
   */
  applyOptimisticMoves(from, moves, { isPlayed }) {
    let node = from;
    for (const move of moves) {
      const isMainLine = node === this.end && (isPlayed || this.saved.record.played === null);
      const existing = node.children.find(({ code }) => code === move.code);
      const child = existing ?? new TreeNode(node, { ...move, isMainLine, isPlayed }, null);
      if (isMainLine) {
        node.children = [child, ...node.children.filter((other) => other !== child)];
        [node.isEnd, child.isEnd, this.end] = [false, true, child];
      } else if (!existing) node.children.push(child);
      node = child;
    }
    if (isPlayed) this.state = { ...this.state, waitingFor: null };
    this.#isStale = true;
    return node;
  }

  /**
   * @param {TreeNode} node
   * @returns {Line}
   */
  getLine(node) {
    return { rules: this.saved.record.rules, fen: this.saved.record.fen, moves: node.path };
  }

  /** @param {TreeNode} node */
  loadPosition(node) {
    const line = this.getLine(node);
    return this.cachePosition(line.moves, () => core.call('position', line));
  }

  /**
   * Returns the same object for the same `path`, because the board compares positions by identity.
   * @param {string[]} path
   * @param {() => Promise<PositionView>} load
   */
  cachePosition(path, load) {
    const key = path.join();
    const position = this.#positions.get(key) ?? load();
    if (this.#positions.size >= MAX_CACHED_POSITIONS) this.#positions.clear();
    this.#positions.set(key, position);
    return position;
  }
}
