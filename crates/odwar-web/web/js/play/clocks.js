/** @import { OpenGame } from '../game/open-game.js' */
/** @import { PlayerBar } from '../game/player-bar.js' */
import { core } from '../core/index.js';
import { t } from '../i18n/index.js';
import { readLocal, writeLocal } from '../settings.js';
import { joinClasses } from '../ui/dom.js';

const TICK_MS = 100;
const TENTHS_BELOW_MS = 10_000;
const LOW_TIME_MS = 20_000;
/** From this many minutes, the clock shows hours and minutes. */
const HOURS_FROM_MINUTES = 100;

/** @param {number} ms */
function formatClock(ms) {
  if (ms < TENTHS_BELOW_MS) return `0:0${(Math.floor(ms / 100) / 10).toFixed(1)}`;
  const [seconds, minutes, hours, days] = [1000, 60_000, 3_600_000, 86_400_000].map((unit) => Math.floor(ms / unit));
  if (days) return t('live.clock-days', { days, hours: hours % 24 });
  if (minutes >= HOURS_FROM_MINUTES) return t('live.clock-hours', { hours, minutes: minutes % 60 });
  return `${minutes}:${String(seconds % 60).padStart(2, '0')}`;
}

/**
 * @param {HTMLElement} element
 * @param {number} remainingMs
 * @param {boolean} isRunning
 */
export function renderClock(element, remainingMs, isRunning) {
  element.hidden = false;
  element.textContent = formatClock(remainingMs);
  element.className = joinClasses('clock', isRunning && 'running', remainingMs < LOW_TIME_MS && 'low');
}

/**
 * Interpolates the clocks between the core's updates. They run only while the game is displayed and the core is
 * reachable, so the last such time is stored, and the gap is reported with an `away` command.
 */
export class Clocks {
  #storageKey;
  #isFlagging = false;

  /**
   * @param {OpenGame} game
   * @param {PlayerBar[]} playerBars
   * @param {AbortSignal} signal
   */
  constructor(game, playerBars, signal) {
    this.game = game;
    this.playerBars = playerBars;
    this.#storageKey = `odwar.seen.${game.saved.id}`;
    if (!game.state.clocks) return;
    const timer = setInterval(() => this.render(), TICK_MS);
    signal.addEventListener('abort', () => clearInterval(timer));
    core.addEventListener('connection', () => core.online && this.resume(), { signal });
    this.lastActiveAt = Number(readLocal(this.#storageKey).at) || 0;
  }

  /** @type {number} */
  lastActiveAt = 0;
  #isSuspended = true;

  /** The current time, which does not advance while the clocks are suspended. */
  get now() {
    return this.#isSuspended && this.lastActiveAt ? this.lastActiveAt : Date.now();
  }

  async resume() {
    if (!this.game.state.clocks) return;
    await this.game.send({ kind: 'away', since: this.lastActiveAt });
    this.#isSuspended = false;
  }

  /** @param {PlayerBar['seat']} seat */
  getRemainingMs(seat) {
    const { clock } = this.game.saved.play ?? {};
    const isRunning = seat === this.game.state.clocks?.running;
    const spentMs = isRunning && clock?.runningSince ? Math.max(0, this.now - clock.runningSince) : 0;
    return Math.max(0, (clock?.leftMs[seat] ?? Infinity) - spentMs);
  }

  render() {
    const { clocks } = this.game.state;
    if (!clocks) return;
    this.#isSuspended ||= !core.online;
    const running = this.#isSuspended ? null : clocks.running;
    if (!this.#isSuspended) writeLocal(this.#storageKey, running && { at: (this.lastActiveAt = Date.now()) });
    for (const { seat, clock } of this.playerBars) renderClock(clock, this.getRemainingMs(seat), seat === running);
    if (!running || this.getRemainingMs(running) > 0 || this.#isFlagging) return;
    this.#isFlagging = true;
    this.game.send({ kind: 'tick' }).finally(() => (this.#isFlagging = false));
  }
}
