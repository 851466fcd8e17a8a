/** @import { TourHint, TourPath, TourView } from '../core/messages.js' */
import { ProblemError } from '../core/client.js';
import { core } from '../core/index.js';
import { requestPersistentStorage } from '../persistence.js';
import { readLocal } from '../settings.js';
import { getCommonPrefixLength } from './board.js';
import { TOUR_PREFIX, TOUR_VERSION, writeTourValue } from './store.js';

/** The player's path for one board and tour type. It is saved after each change, as is every finished tour. */
export class Attempt {
  /** @type {string[]} the path, followed by the undone moves */
  line = [];
  /** @type {string[]} the last hint's tour, reused while the path is a prefix of it */
  #hintTour = [];

  /**
   * @param {TourView} view of the empty board
   * @param {boolean} closed
   * @param {AbortSignal} signal
   */
  constructor(view, closed, signal) {
    this.view = view;
    this.board = `${view.files}x${view.ranks}`;
    this.closed = closed;
    this.signal = signal;
    this.key = `${TOUR_PREFIX}${this.board}.${closed ? 'closed' : 'open'}`;
    this.finishedKey = `${this.key}.finished`;
  }

  /**
   * @param {string} board
   * @param {boolean} closed
   * @param {AbortSignal} signal
   */
  static async begin(board, closed, signal) {
    return new Attempt(await core.call('tour-view', { board, closed, text: '' }, { signal }), closed, signal);
  }

  get squares() {
    return this.view.squares;
  }

  /** @returns {string[]} each a list of squares, the oldest first */
  get finished() {
    const { version, tours } = readLocal(this.finishedKey);
    return version === TOUR_VERSION && Array.isArray(tours) ? tours.map(String) : [];
  }

  set finished(tours) {
    writeTourValue(this.finishedKey, { tours });
  }

  /**
   * @param {string} [text]
   * @returns {TourPath}
   */
  getPath(text = this.squares.join(' ')) {
    return { board: this.board, closed: this.closed, text };
  }

  /** Loads the saved path. */
  async restore() {
    const { version = TOUR_VERSION, line = [], shown: pathLength = 0 } = readLocal(this.key);
    if (version !== TOUR_VERSION) throw ProblemError.fromKind('newer-tour', { version });
    if (!Array.isArray(line) || typeof pathLength !== 'number') throw ProblemError.fromKind('broken-tour');
    this.view = await this.#fetchView(line.slice(0, pathLength).join(' ')).catch((error) => {
      throw error instanceof ProblemError ? ProblemError.fromKind('broken-tour') : error;
    });
    this.line = line.map(String);
    // A path saved by an earlier release may be a finished tour that was not recorded.
    if (line.length === this.view.files * this.view.ranks)
      await this.#fetchView(line.join(' ')).then(
        (view) => this.#recordIfFinished(view),
        () => {},
      );
  }

  /**
   * Sets the path. Nothing changes if the core rejects it.
   * @param {string} text
   * @param {string[]} [line] retained for redo if the path is a prefix of it
   */
  async set(text, line = this.line) {
    this.view = await this.#fetchView(text);
    this.line = getCommonPrefixLength(this.squares, line) === this.squares.length ? line : this.squares;
    writeTourValue(this.key, { line: this.line, shown: this.squares.length });
    this.#recordIfFinished(this.view);
  }

  /** @param {TourView} view */
  #recordIfFinished({ solved, squares }) {
    if (!solved || this.finished.includes(squares.join(' '))) return;
    this.finished = [...this.finished, squares.join(' ')];
    requestPersistentStorage();
  }

  /** @param {string} text one square or more */
  extend(text) {
    return this.set([...this.squares, text].join(' '));
  }

  /**
   * Undoes or redoes moves until the path has `length` squares.
   * @param {number} length
   * @param {string[]} [line]
   */
  seek(length, line = this.line) {
    return this.set(line.slice(0, Math.max(length, 0)).join(' '), line);
  }

  /** @returns {Promise<TourHint>} */
  async fetchHint() {
    const keep = this.squares.length;
    const followsHint = this.#hintTour.length > 0 && getCommonPrefixLength(this.squares, this.#hintTour) === keep;
    if (followsHint) return { tour: this.#hintTour, keep, deadEnd: null };
    const hint = await core.call('tour-hint', this.getPath(), { signal: this.signal });
    this.#hintTour = hint.tour;
    return hint;
  }

  /** @param {string} text */
  #fetchView(text) {
    return core.call('tour-view', this.getPath(text), { signal: this.signal });
  }
}
