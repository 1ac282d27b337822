/** The keyboard's place on the table, and the run that it has picked up. */

import { focusWithin, setAttribute } from "../dom.js";
import { inOrderShown } from "../table/layout.js";
import {
  COLUMNS,
  cardsInReach,
  FOUNDATIONS,
  foundationOf,
  PILES,
  pileOf,
  runFrom,
} from "../table/piles.js";
import { cardWords, prospectWords } from "../table/words.js";
import { drop, grip, rearrange, tap } from "./play.js";

/** @import { Table } from "../table/table.js" */
/** @import { Actions } from "../types.js" */

export class Cursor {
  #pile = "stock";
  /** @type {string | null} */
  #chosenCard = null;
  /** In Edit, whether it is past the pile's last card, where a held card joins the pile. */
  #isPastEnd = false;
  /** @type {{card: string, grip: string} | null} */
  #held = null;
  /** @type {HTMLElement | null} */
  #node = null;
  #table;
  #actions;

  /**
   * @param {Table} table
   * @param {Actions} actions
   */
  constructor(table, actions) {
    this.#table = table;
    this.#actions = actions;
    // Screen readers and switches press things with a click that no pointer made.
    table.node.addEventListener("click", ({ detail, target }) => {
      if (detail !== 0 || !this.#moveOnto(target)) return;
      if (table.state.editing) this.act();
      else this.tap();
    });
  }

  /** The card under the cursor: the one chosen while it is there, or else the pile's top card. */
  get card() {
    if (this.#isPastEnd && this.#held) return null;
    if (this.#chosenCard && this.#cards.includes(this.#chosenCard)) return this.#chosenCard;
    return cardsInReach(this.#table.state, this.#pile).at(-1) ?? null;
  }

  /** The pile's cards that are in reach, as they lie from the top of the screen down. */
  get #cards() {
    const { state, geometry } = this.#table;
    const inReach = cardsInReach(state, this.#pile);
    return inOrderShown(state, this.#pile, geometry).filter((card) => inReach.includes(card));
  }

  /** Call after each draw. The cursor's node is the table's one stop for Tab. */
  refresh(takeFocus = focusWithin(this.#table.node) !== null) {
    const table = this.#table;
    if (this.#held && this.#held.grip !== grip(table, this.#held.card)) this.putDown();
    if (this.#held) table.lightPlacesFor(this.#held.card);
    const node = this.card ? table.cards.nodeOf(this.card) : table.spots[this.#pile];
    table.mark("data-cursor", [node]);
    // Either of these lays the page out there and then, even if it changes nothing.
    setAttribute(node, "tabindex", "0");
    if (takeFocus && !focusWithin(node)) node.focus({ preventScroll: true });
    if (this.#node !== node) this.#node?.removeAttribute("tabindex");
    this.#node = node;
  }

  /**
   * @param {string} pile
   * @param {string | null} card
   * @param {boolean} isPastEnd
   */
  goTo(pile, card = null, isPastEnd = false) {
    this.#pile = pile;
    this.#chosenCard = card;
    this.#isPastEnd = isPastEnd && Boolean(this.#table.state.editing);
    this.refresh(true);
  }

  /**
   * Along the piles that are level with this one. A column is level with all that lie beside it.
   * @param {1 | -1} step
   */
  across(step) {
    const { spots, floor } = this.#table.geometry;
    const { y } = spots[this.#pile];
    const row = PILES.filter((pile) =>
      COLUMNS.includes(pile) ? spots[pile].y <= y && y < floor : spots[pile].y === y,
    ).sort((a, b) => spots[a].x - spots[b].x);
    this.goTo(row[(row.indexOf(this.#pile) + step + row.length) % row.length]);
  }

  /**
   * Along a pile's cards that are in reach, and then to the nearest pile above or below.
   * @param {1 | -1} step
   */
  down(step) {
    const stops = this.#stops();
    const next = stops[stops.indexOf(this.card) + step];
    if (next !== undefined) return this.goTo(this.#pile, next, next === null);
    const { spots, floor } = this.#table.geometry;
    const { x } = spots[this.#pile];
    const y = step > 0 && COLUMNS.includes(this.#pile) ? floor : spots[this.#pile].y;
    const [nearest] = PILES.filter((pile) => Math.sign(spots[pile].y - y) === step).sort(
      (a, b) =>
        step * (spots[a].y - spots[b].y) || Math.abs(spots[a].x - x) - Math.abs(spots[b].x - x),
    );
    if (nearest) this.goTo(nearest);
    else this.refresh(true);
  }

  /** Draws, picks up, or drops. */
  act() {
    const held = this.#held;
    if (held) {
      const onto = { pile: this.#pile, card: this.card };
      const { editing } = this.#table.state;
      this.putDown();
      this.#chosenCard = editing ? held.card : null;
      if (editing) rearrange(this.#actions, held.card, onto);
      else drop(this.#table, this.#actions, held.card, onto.pile);
    } else if (this.card) {
      this.#pickUp(this.card);
    } else {
      this.tap();
    }
  }

  tap() {
    const card = this.#held?.card ?? this.card;
    this.putDown();
    tap(this.#table, this.#actions, card ? pileOf(this.#table.state, card) : this.#pile, card);
  }

  sendToFoundation() {
    const card = this.#held?.card ?? this.card;
    this.putDown();
    if (!card) return;
    const pile = foundationOf(card);
    if (this.#table.state.editing) rearrange(this.#actions, card, { pile, card: null });
    else drop(this.#table, this.#actions, card, pile);
  }

  finish() {
    if (this.#table.state.canFinish) this.#actions.send({ do: "finish" });
  }

  /** @returns {boolean} Whether anything was held. */
  putDown() {
    if (!this.#held) return false;
    this.#held = null;
    this.#isPastEnd = false;
    this.#table.mark("data-held", []);
    this.#table.lightPlacesFor(null);
    return true;
  }

  /**
   * Where the cursor may stop within its pile. Null is past the last card.
   * @returns {(string | null)[]}
   */
  #stops() {
    if (!this.#held) return this.#cards;
    return this.#table.state.editing && !FOUNDATIONS.includes(this.#pile)
      ? [...this.#cards, null]
      : [];
  }

  /** @param {string} card */
  #pickUp(card) {
    const table = this.#table;
    this.#held = { card, grip: grip(table, card) };
    const run = runFrom(table.state, card).map((each) => table.cards.nodeOf(each));
    table.mark("data-held", run);
    table.lightPlacesFor(card);
    this.#actions.announce(`Picked up ${cardWords(card)}. ${prospectWords(table.state, card)}`);
  }

  /** @param {EventTarget | null} node */
  #moveOnto(node) {
    const card = this.#table.cards.cardOf(node) ?? null;
    const { state, spots } = this.#table;
    const pile = card ? pileOf(state, card) : PILES.find((each) => spots[each] === node);
    if (pile) this.goTo(pile, card, card === null);
    return pile !== undefined && (card === null || card === this.card);
  }
}
