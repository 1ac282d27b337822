/** The panel that a win earns, and the show behind it. */

import { action, actionRow, figure, figureRow, grid, note } from "../chrome/controls.js";
import { element, setText } from "../dom.js";
import { celebration } from "../table/celebration.js";
import { scoreWords, timeWords } from "../table/words.js";
import { aidWords, dealWords, parWords, recordWords } from "./result.js";

/** @import { ArtKit } from "../art/kit.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Actions, Options, State } from "../types.js" */

export class Win {
  title = "You won!";
  show = element("div", { class: "kw-show", "aria-hidden": "true", hidden: "" });
  #deal = element("p");
  #moves = figure("Moves");
  #time = figure("Time");
  #score = figure("Score");
  #figures = figureRow(this.#moves, this.#time, this.#score);
  #comparison = element("div", { class: "kw-comparison" });
  #par = element("p", { class: "kw-par" });
  #aids = element("p");
  #remark = note();
  #record = note();
  #copier;
  #calendar;
  #back;
  /** @type {string | null | undefined} The player's own game, if this one is a copy. */
  #ownKey;
  /** Whether the panel of a game that is still won has been closed. */
  isPutAway = false;
  /** @type {string | null} The game that is won. */
  #key = null;
  #finishMs = 0;
  #shownSize = "";
  #timer = 0;
  #table;
  #art;
  #actions;

  /**
   * @param {Table} table
   * @param {ArtKit} art
   * @param {Actions} actions
   */
  constructor(table, art, actions) {
    this.#table = table;
    this.#art = art;
    this.#actions = actions;
    this.#record.classList.add("kw-record");
    this.#copier = action("Copy result", async () => {
      if (await actions.copy("result")) setText(this.#copier, "Copied");
    });
    this.#calendar = action("Calendar", () => actions.open("calendar"));
    this.#back = action(
      "Back to your game",
      () => actions.send({ do: "back", key: this.#ownKey }),
      true,
    );
    const again = action("Deal another", () => actions.send({ do: "new" }), true);
    this.node = element(
      "div",
      {},
      element("div", { class: "kw-stack" }, this.#deal, this.#figures, this.#comparison),
      element("div", { class: "kw-stack" }, this.#par, this.#aids, this.#remark, this.#record),
      actionRow(this.#back, again, this.#copier, this.#calendar),
    );
  }

  /**
   * Opens the panel when a game is won, and closes it when it no longer is.
   * @param {State} state
   * @param {number} finishMs How long the last cards will take to go up.
   */
  follow(state, finishMs) {
    const key = state.isWon ? state.key : null;
    if (key === this.#key) return;
    this.#key = key;
    this.#finishMs = finishMs;
    this.title = state.copy ? "Won, on a copy" : "You won!";
    this.stop();
    if (this.node.isConnected) this.#actions.close();
    this.isPutAway = false;
    // A won game that is opened for its review needs no applause.
    if (key && !state.review) {
      this.#timer = window.setTimeout(() => {
        this.#timer = 0;
        this.#actions.open("win");
      }, finishMs);
    } else {
      this.isPutAway = key !== null;
    }
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /** A panel that is opened while the last cards fly stays open. */
  giveWay() {
    if (!this.#timer) return;
    this.stop();
    this.isPutAway = true;
  }

  onOpen() {
    this.isPutAway = false;
    setText(this.#copier, "Copy result");
  }

  onClose() {
    this.isPutAway = this.#key !== null;
    this.#shownSize = "";
    this.show.hidden = true;
    this.show.replaceChildren();
  }

  /** @type {(state: State, options: Options) => void} */
  draw(state, { scoring }) {
    const { result, challenge, copy } = state;
    if (!result) return;
    const seconds = result.seconds === null ? null : Math.floor(result.seconds);
    this.#celebrate();
    setText(this.#deal, dealWords(state));
    setText(this.#moves.value, String(result.moves));
    this.#time.node.hidden = seconds === null;
    setText(this.#time.value, timeWords(seconds ?? 0));
    this.#score.node.hidden = !scoring;
    if (scoring) setText(this.#score.value, scoreWords(state, scoring));
    setText(this.#par, parWords(state));
    setText(this.#aids, `${challenge ? "You: " : ""}${aidWords(result)}`);
    setText(this.#remark, remark(state));
    this.#ownKey = copy?.key;
    this.#back.hidden = !this.#ownKey;
    setText(this.#record, recordWords(state));
    this.#calendar.hidden = !state.day;
    this.#figures.hidden = Boolean(challenge);
    this.#comparison.hidden = !challenge;
    if (!challenge) return;
    const rows = [
      compared("Moves", [result.moves, challenge.moves], String),
      compared("Time", [seconds, challenge.seconds], timeWords),
    ];
    const help = challenge.aids.length > 0 ? [note(`Friend: ${aidWords(challenge)}`)] : [];
    this.#comparison.replaceChildren(grid(["", "You", "Friend"], rows), ...help);
  }

  /** The show moves once. After that, and at a new size, only its end is drawn. */
  #celebrate() {
    const { width, height } = this.#table.geometry;
    if (this.#shownSize === `${width} ${height}`) return;
    this.#shownSize = `${width} ${height}`;
    this.show.hidden = false;
    this.show.replaceChildren(...celebration(this.#table, this.#art, this.#finishMs > 0));
    this.#finishMs = 0;
  }
}

/** @param {State} state */
function remark({ copy, result, moveCount }) {
  if (copy) return "It does not count in your record.";
  return result?.moves === moveCount ? "" : "This is your first win of the game, which stands.";
}

/**
 * @param {string} name
 * @param {(number | null)[]} results Lower is better.
 * @param {(result: number) => string} words
 */
function compared(name, results, words) {
  const worst = Math.max(...results.filter((result) => result !== null));
  const cell = (/** @type {number | null} */ result) =>
    result === null
      ? "–"
      : element("span", result < worst ? { "data-best": "" } : {}, words(result));
  return [name, ...results.map(cell)];
}
