/** The panel that a win earns. */

import { isFramed } from "./address.js";
import { celebration } from "./celebration.js";
import { figure } from "./controls.js";
import { button, element, setText } from "./dom.js";
import { icon } from "./icons.js";
import { aidWords, dealWords, recordWords, resultText } from "./result.js";
import { scoreWords, timeWords } from "./words.js";

/** @import { ArtKit } from "./art-kit.js" */
/** @import { Table } from "./table.js" */
/** @import { Actions, Options, State } from "./types.js" */

export class Win {
  #show = element("div", { class: "kw-show", "aria-hidden": "true" });
  #deal = element("p", { class: "kw-win-deal" });
  #aids = element("p");
  #record = element("p", { class: "kw-record" });
  #moves = figure("Moves");
  #time = figure("Time");
  #score = figure("Score");
  #copier = button({ class: "kw-action" }, () => this.#copy(), "Copy result");
  #byHand = element("textarea", { readonly: "", rows: "4", "aria-label": "Result", hidden: "" });
  #isWon = false;
  #shownWidth = 0;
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
    const figures = [this.#moves, this.#time, this.#score].map(({ node }) => node);
    const again = () => actions.send({ do: "new" });
    const panel = element(
      "div",
      { class: "kw-panel kw-win", role: "dialog", "aria-label": "You won" },
      element("p", { class: "kw-title" }, "You won!"),
      this.#deal,
      element("div", { class: "kw-figures" }, ...figures),
      this.#aids,
      this.#record,
      element(
        "div",
        { class: "kw-actions" },
        button({ class: "kw-action kw-primary" }, again, "Deal another"),
        this.#copier,
      ),
      this.#byHand,
      button({ class: "kw-close", "aria-label": "Close" }, () => this.close(), icon("close")),
    );
    this.node = element("div", { class: "kw-victory", hidden: "" }, this.#show, panel);
  }

  /**
   * @param {State} state
   * @param {Options} options
   * @param {number} seconds
   * @param {number} finishMs How long the last cards will take to go up.
   */
  draw(state, options, seconds, finishMs) {
    if (!state.isWon) {
      this.close();
    } else {
      this.#write(state, options, seconds);
      if (!this.#isWon) this.#timer = window.setTimeout(() => this.#open(finishMs > 0), finishMs);
      else if (!this.node.hidden && this.#shownWidth !== this.#table.geometry.width) {
        this.#open(false);
      }
    }
    this.#isWon = state.isWon;
  }

  /** @returns {boolean} Whether it was open. */
  close() {
    clearTimeout(this.#timer);
    if (this.node.hidden) return false;
    this.#actions.keepFocusFrom(this.node);
    this.node.hidden = true;
    this.#show.replaceChildren();
    return true;
  }

  /** @param {boolean} isMoving */
  #open(isMoving) {
    this.node.hidden = false;
    this.#byHand.hidden = true;
    setText(this.#copier, "Copy result");
    this.#shownWidth = this.#table.geometry.width;
    this.#show.replaceChildren(...celebration(this.#table, this.#art, isMoving));
  }

  /** @type {(state: State, options: Options, seconds: number) => void} */
  #write(state, { scoring }, seconds) {
    setText(this.#deal, dealWords(state));
    setText(this.#moves.value, String(state.moveCount));
    setText(this.#time.value, timeWords(seconds));
    this.#score.node.hidden = !scoring;
    if (scoring) setText(this.#score.value, scoreWords(state, scoring));
    setText(this.#aids, aidWords(state));
    setText(this.#record, recordWords(state.record));
    this.#byHand.value = resultText(state, scoring, seconds, isFramed() ? null : location.href);
  }

  async #copy() {
    const field = this.#byHand;
    try {
      await navigator.clipboard.writeText(field.value);
    } catch {
      // A sandbox or a plain-HTTP page has no clipboard API. The older way needs a selection.
      field.hidden = false;
      field.focus();
      field.select();
      if (!document.execCommand("copy")) return;
      this.#copier.focus();
      field.hidden = true;
    }
    setText(this.#copier, "Copied");
    this.#actions.announce("Copied.");
  }
}
