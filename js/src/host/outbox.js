/** Intents that Python has yet to answer. None is dropped, however fast they come. */

/** @import { Intent, State } from "../types.js" */

const PATIENCE_MS = 500;

export class Outbox {
  /** Whether an answer is overdue, as it is while a cell keeps the kernel busy. */
  isWaiting = false;
  /** @type {{serial: number, intent: Intent}[]} */
  #unanswered = [];
  #serial = 0;
  #timer = 0;
  #view;
  #onWaiting;

  /**
   * @param {string} view
   * @param {() => void} onWaiting
   */
  constructor(view, onWaiting) {
    this.#view = view;
    this.#onWaiting = onWaiting;
  }

  get intents() {
    return this.#unanswered.map(({ intent }) => intent);
  }

  /**
   * @param {Intent} intent
   * @returns {Intent} The intent, addressed so that its answer can be recognised.
   */
  post(intent) {
    const serial = ++this.#serial;
    if (intent.do !== "clock" && this.#unanswered.push({ serial, intent }) === 1) this.#watch();
    return { ...intent, view: this.#view, serial };
  }

  /**
   * @param {State} state
   * @returns {boolean} Whether the state answers any intent.
   */
  settle(state) {
    const answered = state.answered[this.#view] ?? 0;
    const rest = this.#unanswered.filter(({ serial }) => serial > answered);
    if (rest.length === this.#unanswered.length) return false;
    this.clear();
    this.#unanswered = rest;
    if (rest.length > 0) this.#watch();
    return true;
  }

  clear() {
    clearTimeout(this.#timer);
    this.#unanswered = [];
    this.isWaiting = false;
  }

  #watch() {
    this.#timer = window.setTimeout(() => {
      this.isWaiting = true;
      this.#onWaiting();
    }, PATIENCE_MS);
  }
}
