/** Tapping and dropping, the same for a pointer and for the keyboard. */

import { DRAW, FOUNDATIONS, foundationOf, moveIntent, pileOf, runFrom } from "./piles.js";
import { cardWords } from "./words.js";

/** @import { Table } from "./table.js" */
/** @import { Actions } from "./types.js" */

/**
 * Draws from the stock, or sends a card where a tap sends it.
 * @type {(table: Table, actions: Actions, pile: string, card: string | null) => void}
 */
export function tap(table, actions, pile, card) {
  if (pile === "stock") {
    actions.send(DRAW);
  } else if (card && runFrom(table.state, card).length > 0) {
    const [first] = table.destinationsOf(card);
    if (first) {
      actions.send(moveIntent(card, first));
    } else if (table.state.destinations) {
      table.cards.shake(runFrom(table.state, card));
      actions.refuse(`The ${cardWords(card)} has nowhere to go.`);
    } else {
      actions.send({ do: "tap", card }); // the page is ahead of Python, which will find the place
    }
  }
}

/**
 * Puts a card on a pile. An illegal move is sent too, since Python has the reason.
 * @type {(table: Table, actions: Actions, card: string, pile: string | null) => void}
 */
export function drop(table, actions, card, pile) {
  const target = pile && FOUNDATIONS.includes(pile) ? foundationOf(card) : pile;
  if (target === pileOf(table.state, card)) return;
  if (target === null || target === "stock" || target === "waste") {
    actions.refuse("A card goes to a column or a foundation.");
  } else {
    actions.send(moveIntent(card, target));
  }
}

/**
 * Differs once a card in hand has moved, been covered or been dealt afresh.
 * @type {(table: Table, card: string) => string}
 */
export const grip = ({ state }, card) =>
  [state.key, pileOf(state, card), ...runFrom(state, card)].join();
