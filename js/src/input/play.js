/** Tapping and dropping, the same for a pointer and for the keyboard. */

import { DRAW, FOUNDATIONS, foundationOf, moveIntent, pileOf, runFrom } from "../table/piles.js";
import { cardWords } from "../table/words.js";

/** @import { Thing } from "./aim.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Actions } from "../types.js" */

/**
 * Draws from the stock, or sends a card where a tap sends it. In Edit it turns the card over.
 * @type {(table: Table, actions: Actions, pile: string, card: string | null) => void}
 */
export function tap(table, actions, pile, card) {
  if (table.state.editing) {
    if (card) actions.send({ do: "turn", card });
  } else if (pile === "stock") {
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
 * In Edit, swaps a card with the one that it is dropped on, or else moves it to that pile.
 * @type {(actions: Actions, card: string, onto: Thing | null) => void}
 */
export function rearrange(actions, card, onto) {
  if (!onto || onto.card === card) return;
  const other = swapsWith(onto);
  actions.send(other ? { do: "swap", card, other } : { do: "place", card, pile: onto.pile });
}

/**
 * A foundation has room for just one card, so a drop there is never meant as a swap.
 * @param {Thing} onto
 */
export const swapsWith = ({ pile, card }) => (FOUNDATIONS.includes(pile) ? null : card);

/**
 * Differs once a card in hand has moved, been covered or been dealt afresh.
 * @type {(table: Table, card: string) => string}
 */
export const grip = ({ state }, card) =>
  [state.key, pileOf(state, card), ...runFrom(state, card)].join();
