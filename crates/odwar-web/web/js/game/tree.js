/** @import { GameNode, GameState } from '../core/messages.js' */

/** A node of the move tree. Each change rebuilds the tree, so longer-lived references must store a `path`. */
export class TreeNode {
  /** @type {TreeNode[]} */
  children = [];
  /** Whether the main line ends here, in which case every child is a variation. */
  isEnd = false;
  ply = 0;

  /**
   * @param {TreeNode | null} parent
   * @param {Pick<GameNode, 'code' | 'text' | 'seat' | 'number'> & Partial<GameNode>} move
   * @param {number | null} index in the core's node list; null for an optimistic move
   */
  constructor(parent, move, index) {
    this.parent = parent;
    this.index = index;
    if (parent) this.ply = parent.ply + 1;
    this.code = move.code;
    this.text = move.text;
    this.seat = move.seat;
    this.number = move.number;
    this.isMainLine = move.isMainLine ?? false;
    this.isPlayed = move.isPlayed ?? false;
    this.comment = move.comment ?? '';
    this.preface = move.preface ?? '';
    this.afterword = move.afterword ?? '';
    this.shapes = move.shapes ?? [];
    this.nags = move.nags ?? [];
  }

  /** The nodes from the first move to this one. */
  get line() {
    const line = [];
    for (let node = /** @type {TreeNode} */ (this); node.parent; node = node.parent) line.push(node);
    return line.reverse();
  }

  /** The move codes that identify this node in commands. */
  get path() {
    return this.line.map(({ code }) => code);
  }

  /** @returns {TreeNode | undefined} the move that continues this line */
  get next() {
    return this.isEnd ? undefined : this.children[0];
  }

  /** The rest of this line. */
  get continuation() {
    const line = [];
    for (let node = this.next; node; node = node.next) line.push(node);
    return line;
  }

  /**
   * Returns the node at the longest prefix of `path` that the tree contains.
   * @param {string[]} path
   */
  findDeepestNode(path) {
    let node = /** @type {TreeNode} */ (this);
    for (const code of path) {
      const child = node.children.find((candidate) => candidate.code === code);
      if (!child) break;
      node = child;
    }
    return node;
  }
}

/**
 * Returns the nodes in the core's order, the root first.
 * @param {GameState} state
 */
export function buildTree({ nodes, end }) {
  /** @type {TreeNode[]} */
  const treeNodes = [];
  for (const [index, node] of nodes.entries()) {
    treeNodes.push(new TreeNode(node.parent === null ? null : treeNodes[node.parent], node, index));
  }
  for (const [index, { children }] of nodes.entries())
    treeNodes[index].children = children.map((child) => treeNodes[child]);
  treeNodes[end].isEnd = true;
  return treeNodes;
}
