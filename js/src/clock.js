/** The game's clock. It runs from the first move to the win, while the board can be seen. */

/** @import { State } from "./types.js" */

export class Clock {
  #key = "";
  #banked = 0;
  /** @type {number | null} */
  #runningSince = null;
  #timer = 0;
  #onTick;

  /** @param {() => void} onTick Called as each second passes. */
  constructor(onTick) {
    this.#onTick = onTick;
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
   * @param {boolean} isShown A hidden clock keeps the time without ticking.
   */
  follow(state, canRun, isShown) {
    // Python's time is as of the last intent from any view, so it can be ahead of this one's.
    const seconds = state.key === this.#key ? Math.max(this.seconds, state.seconds) : state.seconds;
    this.#key = state.key;
    this.stopAt(seconds);
    if (canRun && !state.isWon && (state.moveCount > 0 || seconds > 0)) {
      this.#runningSince = performance.now();
      if (isShown) this.#awaitNextSecond();
    }
  }

  /** @param {number} seconds */
  stopAt(seconds) {
    clearTimeout(this.#timer);
    this.#banked = seconds;
    this.#runningSince = null;
  }

  #awaitNextSecond() {
    const tick = () => {
      this.#onTick();
      this.#awaitNextSecond();
    };
    this.#timer = window.setTimeout(tick, 1005 - ((this.seconds * 1000) % 1000));
  }
}
