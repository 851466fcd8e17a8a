/** @import { LineMove, RulesInfo, Seat } from '../core/messages.js' */
/** @import { Connection } from './connection.js' */
/** @import { PendingMove } from './pending-move.js' */
/** @import { MovedEvent, PresenceEvent, SeatCommand, StateEvent, You } from './protocol.js' */
import { ProblemError } from '../core/client.js';
import { isStaticSite, loadRules } from '../core/index.js';
import { isStaleCommandError } from '../game/command-queue.js';
import { GameModel } from '../game/game-model.js';
import { sleep } from '../ui/tasks.js';
import {
  deletePendingMove,
  isTransientMoveError,
  readPendingMove,
  reconcilePendingMove,
  savePendingMove,
} from './pending-move.js';
import { createToken, deleteSeat, readSeat, saveSeat } from './seats.js';

/** The position in each event saves a round trip after each move. The static site computes it locally. */
const EVENT_FIELDS = { view: true, position: !isStaticSite };
/** The host normally acknowledges a move within this time, so the pending state is not displayed before it. */
const PENDING_DISPLAY_DELAY_MS = 500;
const RETRY_DELAY_MS = 1000;

/**
 * Subscribes to a game, as a player if `token` has a seat.
 * @param {Connection} connection
 * @param {string} game
 * @param {string} [token]
 * @returns {Promise<void>}
 */
async function subscribe(connection, game, token) {
  try {
    await connection.call('open', { game, token, ...EVENT_FIELDS });
  } catch (error) {
    const kind = error instanceof ProblemError && error.problem.kind;
    if (kind === 'live.too-fast') {
      await sleep(RETRY_DELAY_MS, connection.signal);
      return subscribe(connection, game, token);
    }
    // The seat was released on another device, or the join request never arrived.
    const isTokenInvalid =
      token && token === readSeat(game)?.token && (kind === 'live.bad-token' || kind === 'live.no-such-game');
    if (!isTokenInvalid) throw error;
    deleteSeat(game);
    await subscribe(connection, game);
  }
}

/**
 * The client's copy of a hosted game. The host is authoritative.
 *
 * Fires `change` when the game or its room has changed, and `presence` when a connection has come or gone.
 */
export class LiveGame extends GameModel {
  /** @type {PresenceEvent | null} */
  presence = null;
  /** The last `state` event, with the later `moved` events applied. */
  #hostState;
  /** False from a lost connection until the next `state` event. */
  isSynced = true;
  /** @type {PendingMove | null} */
  #pending = null;
  /** @type {PendingMove | null} the move whose request has no reply yet */
  #inFlight = null;
  #isPendingOverdue = false;
  /** When the last `state` or `moved` event arrived. `performance.now()` would stop while the device sleeps. */
  #stateReceivedAt = Date.now();
  #presenceReceivedAt = Date.now();

  /**
   * @param {Connection} connection
   * @param {StateEvent} event
   * @param {RulesInfo} rules
   * @param {string} [token]
   */
  constructor(connection, event, rules, token) {
    super(event.view, rules);
    this.connection = connection;
    this.token = token;
    this.room = event.room;
    this.#hostState = event;
  }

  /**
   * @param {Connection} connection
   * @param {string} id
   * @param {string} [token]
   */
  static async open(connection, id, token) {
    /**
     * @type {[event: StateEvent | MovedEvent | PresenceEvent, at: number][]} the events that arrive while the rules
     *   load
     */
    const queuedEvents = [];
    /** @type {LiveGame | null} */
    let game = null;
    for (const name of /** @type {const} */ (['state', 'moved', 'presence']))
      connection.on(name, (event) => (game ? game.#applyEvent(event) : queuedEvents.push([event, Date.now()])));
    await subscribe(connection, id, token);
    const reopen = () => connection.online && subscribe(connection, id, game ? game.token : token);
    connection.addEventListener('connection', reopen);
    const first = /** @type {StateEvent} */ (queuedEvents.find(([{ event }]) => event === 'state')?.[0]);
    const opened = new LiveGame(connection, first, await loadRules(first.room.rules), first.you ? token : undefined);
    for (const [event, at] of queuedEvents) opened.#applyEvent(event, at);
    opened.isSynced = connection.online === true;
    opened.#restorePendingMove();
    connection.addEventListener('connection', () => {
      opened.isSynced = false;
      opened.presence = null;
      opened.dispatchEvent(new Event('presence'));
    });
    return (game = opened);
  }

  get you() {
    return this.#hostState.you;
  }

  /** @param {You['may'][number]} command */
  isAllowed(command) {
    return this.you?.may.includes(command) ?? false;
  }

  get isUserTurn() {
    return this.isAllowed('move') && !this.#pending;
  }

  /** The user's move that the host has not acknowledged, once the user needs to know of the delay. */
  get delayedMove() {
    const isDelayed = this.#isPendingOverdue || !this.isSynced || this.room.hold !== null;
    return this.#pending && isDelayed ? this.#pending.move : null;
  }

  /** The position after the last move that the host has reported. */
  loadConfirmedPosition() {
    return this.loadPosition(this.nodes[this.state.end]);
  }

  /** The seat whose clock the host last reported as running. A pending move does not stop it. */
  get runningSeat() {
    return this.#hostState.clocks?.running ?? null;
  }

  /**
   * @param {Seat} seat
   * @returns {number | undefined} undefined if the game has no clocks
   */
  getRemainingMs(seat) {
    const remainingMs = this.#hostState.clocks?.leftMs[seat];
    return remainingMs && seat === this.runningSeat ? subtractElapsed(remainingMs, this.#stateReceivedAt) : remainingMs;
  }

  /** The time until the host aborts a game that has not started, or null. */
  get abortInMs() {
    const abortInMs = this.#hostState.abortInMs ?? null;
    return abortInMs === null ? null : subtractElapsed(abortInMs, this.#stateReceivedAt);
  }

  /** The other human players who are still playing and are disconnected. */
  get absentOpponents() {
    const { room, presence, you } = this;
    const isOpponent = (/** @type {Seat} */ seat) =>
      seat !== you?.seat && room.seats[seat]?.kind === 'person' && !room.retired.includes(seat);
    return this.rules.seats.filter((seat) => presence && isOpponent(seat) && !presence.connected.includes(seat));
  }

  /** The time until a claim against the absent seat to move is possible, or null. */
  get claimInMs() {
    const claimInMs = this.presence?.claimInMs?.[this.room.turn] ?? null;
    return claimInMs === null ? null : subtractElapsed(claimInMs, this.#presenceReceivedAt);
  }

  /**
   * Takes an open seat.
   * @param {{ invite: string, name: string, seat?: Seat }} request
   */
  async join(request) {
    const { id: game } = this.room;
    const token = readSeat(game)?.token ?? createToken();
    // Saved before the request, so that the seat is not lost if the response is.
    saveSeat(game, { token });
    try {
      const { seat } = await this.connection.call('join', { ...request, game, token, ...EVENT_FIELDS });
      saveSeat(game, { token, seat });
      this.token = token;
      this.dispatchEvent(new Event('change'));
    } catch (error) {
      deleteSeat(game);
      throw error;
    }
  }

  /**
   * Stores `move`, shows it, and sends it. It stays pending until an event from the host confirms or excludes it.
   * @param {Omit<LineMove, 'walk'>} move
   */
  playMove(move) {
    const pending = { step: this.#hostState.step, ply: this.#hostState.ply, move };
    savePendingMove(this.room.id, pending);
    this.#setPendingMove(pending);
  }

  #restorePendingMove() {
    const stored = this.you && readPendingMove(this.room.id, this.you.seat);
    const pending = stored && reconcilePendingMove(stored, this.#hostState);
    if (pending) this.#setPendingMove(pending);
  }

  /** @param {PendingMove} pending */
  #setPendingMove(pending) {
    this.#pending = pending;
    this.#isPendingOverdue = false;
    this.#sendPendingMove();
    this.applyOptimisticMoves(this.end, [pending.move], { isPlayed: true });
    this.dispatchEvent(new Event('change'));
    setTimeout(() => {
      if (this.#pending !== pending || this.connection.signal.aborted) return;
      this.#isPendingOverdue = true;
      this.dispatchEvent(new Event('change'));
    }, PENDING_DISPLAY_DELAY_MS);
  }

  /** Called again for each event, because the host accepts no move during a hold. */
  async #sendPendingMove() {
    const pending = this.#pending;
    const maySend = this.isSynced && this.isAllowed('move') && !this.connection.signal.aborted;
    if (!pending || pending === this.#inFlight || !maySend) return;
    this.#inFlight = pending;
    try {
      await this.connection.call('move', { step: pending.step, text: pending.move.code });
    } catch (error) {
      if (this.#pending !== pending) return;
      this.#inFlight = null;
      if (isTransientMoveError(error)) return void setTimeout(() => this.#sendPendingMove(), RETRY_DELAY_MS);
      deletePendingMove(this.room.id, pending);
      this.#pending = null;
      this.#showHostState();
      throw error;
    }
  }

  /**
   * Ignores the error of a command that has become stale, as when two offers cross.
   * @param {SeatCommand} command
   */
  async sendCommand(command) {
    try {
      await this.connection.call(command, command === 'offer-take-back' ? { step: this.#hostState.step } : {});
    } catch (error) {
      if (!isStaleCommandError(error) && !(error instanceof ProblemError && error.problem.kind === 'live.not-now'))
        throw error;
    }
  }

  /** @param {StateEvent | MovedEvent | PresenceEvent} event */
  #applyEvent(event, at = Date.now()) {
    if (event.event === 'presence') {
      this.presence = event;
      this.#presenceReceivedAt = at;
      return void this.dispatchEvent(new Event('presence'));
    }
    this.#hostState = event.event === 'state' ? event : applyMovedEvent(this.#hostState, event);
    this.#stateReceivedAt = at;
    this.isSynced = true;
    this.room = this.#hostState.room;
    this.#pending &&= reconcilePendingMove(this.#pending, this.#hostState);
    this.#sendPendingMove();
    this.#showHostState();
  }

  #showHostState() {
    const { view, position, moves } = this.#hostState;
    const path = moves.map(({ code }) => code);
    if (this.#pending) return void this.dispatchEvent(new Event('change'));
    if (position) this.cachePosition(path, async () => position);
    this.setState({ ...view });
  }
}

/**
 * Returns what is left of `durationMs`, which the host reported at the time `receivedAt`.
 * @param {number} durationMs
 * @param {number} receivedAt
 */
function subtractElapsed(durationMs, receivedAt) {
  return Math.max(0, durationMs - Math.max(0, Date.now() - receivedAt));
}

/**
 * @param {StateEvent} state
 * @param {MovedEvent} moved
 * @returns {StateEvent}
 */
function applyMovedEvent(state, { moves, waitingFor, ...moved }) {
  const { turn, ply, clocks, position } = moved;
  const nodes = [...state.view.nodes];
  let { end } = state.view;
  for (const move of moves) {
    nodes[end] = { ...nodes[end], children: [nodes.length] };
    end =
      nodes.push({ ...move, parent: end, children: [], ply: nodes[end].ply + 1, isMainLine: true, isPlayed: true }) - 1;
  }
  return {
    ...state,
    ...moved,
    event: 'state',
    position,
    moves: [...state.moves, ...moves],
    room: { ...state.room, turn, ply },
    view: { ...state.view, nodes, end, turn, clocks, waitingFor },
  };
}
