/** The game's clock. It runs from the first move to the win, while the board can be seen. */

import { tolerantly } from "../host/tolerantly.js";

/** @import { State } from "../types.js" */

// Each move carries the time to Python, and so does going out of sight. A report in between is rare,
// because every message to a kernel has JupyterLab repaint its indicators. So that a restart of the
// kernel loses nothing, the tab remembers the time too.
const REMEMBERED = "klondike-seconds:";
const REPORT_AFTER_SECONDS = 30;

export class Clock {
  #key = "";
  #banked = 0;
  #reported = 0;
  /** @type {number | null} */
  #runningSince = null;
  #timer = 0;
  #onTick;
  #onReport;

  /**
   * @param {() => void} onTick Called as each second passes.
   * @param {() => void} onReport Called when the time is due to be saved.
   */
  constructor(onTick, onReport) {
    this.#onTick = onTick;
    this.#onReport = onReport;
  }

  get seconds() {
    const since = this.#runningSince;
    return this.#banked + (since === null ? 0 : (performance.now() - since) / 1000);
  }

  get isRunning() {
    return this.#runningSince !== null;
  }

  /**
   * @param {State} state
   * @param {boolean} canRun
   * @param {boolean} isShown A hidden clock wakes only to report.
   */
  follow(state, canRun, isShown) {
    const isSame = state.key === this.#key;
    if (!isSame) remember(this.#key, null);
    // Python's time is as of the last intent from any view, so it can be ahead of this one's.
    const running = Math.max(isSame ? this.seconds : remembered(state.key), state.seconds);
    const seconds = state.result ? (state.result.seconds ?? 0) : running;
    this.#reported = Math.max(isSame ? this.#reported : 0, state.seconds);
    this.#key = state.key;
    this.stopAt(seconds);
    if (seconds > 0 && !canRun) remember(state.key, seconds);
    const isOver = state.result || state.isFinishing || !state.isTimed;
    if (canRun && !isOver && (state.moveCount > 0 || seconds > 0)) {
      this.#runningSince = performance.now();
      this.#tickEvery(isShown ? 1 : REPORT_AFTER_SECONDS);
    }
  }

  /** @param {number} seconds */
  stopAt(seconds) {
    clearTimeout(this.#timer);
    this.#banked = seconds;
    this.#runningSince = null;
  }

  /** @param {number} period In seconds. */
  #tickEvery(period) {
    const tick = () => {
      this.#tickEvery(period);
      this.#onTick();
      remember(this.#key, this.seconds);
      if (this.seconds < this.#reported + REPORT_AFTER_SECONDS) return;
      this.#reported = this.seconds;
      this.#onReport();
    };
    this.#timer = window.setTimeout(tick, 5 + 1000 * (period - (this.seconds % period)));
  }
}

/** @type {(key: string, seconds: number | null) => void} */
const remember = (key, seconds) =>
  tolerantly(() => {
    if (seconds === null) sessionStorage.removeItem(REMEMBERED + key);
    else sessionStorage.setItem(REMEMBERED + key, String(seconds));
  });

/** @param {string} key */
const remembered = (key) => Number(tolerantly(() => sessionStorage.getItem(REMEMBERED + key))) || 0;
