/** Reading the piles of a state. */

/** @import { Intent, State } from "../types.js" */

export const COLUMNS = ["1", "2", "3", "4", "5", "6", "7"];
export const FOUNDATIONS = ["C", "D", "H", "S"].map((suit) => `foundation-${suit}`);
export const PILES = ["stock", "waste", ...FOUNDATIONS, ...COLUMNS];

/** @type {Intent} */
export const DRAW = { do: "move", move: "draw" };

/** @type {(card: string) => string} */
export const suitOf = (card) => card.slice(-1);

/** @type {(card: string) => string} */
export const rankOf = (card) => card.slice(0, -1);

/** @type {(card: string) => string} */
export const foundationOf = (card) => `foundation-${suitOf(card)}`;

/** @type {(state: State, card: string) => string} */
export const pileOf = (state, card) =>
  PILES.find((pile) => state.piles[pile].includes(card)) ?? "stock";

/** @type {(state: State, pile: string) => string[]} */
export const faceUpCards = (state, pile) =>
  pile === "stock" ? [] : state.piles[pile].slice(state.faceDown[pile] ?? 0);

/**
 * The cards of a pile that a hand can get hold of, whether or not they have anywhere to go. In Edit
 * that is any card but those under a foundation's top.
 * @type {(state: State, pile: string) => string[]}
 */
export function cardsInReach(state, pile) {
  if (state.editing && !FOUNDATIONS.includes(pile)) return state.piles[pile];
  const cards = faceUpCards(state, pile);
  return COLUMNS.includes(pile) ? cards : cards.slice(-1);
}

/**
 * A card and the cards on it, or nothing if it is out of reach. In Edit a card moves alone.
 * @type {(state: State, card: string) => string[]}
 */
export function runFrom(state, card) {
  const cards = cardsInReach(state, pileOf(state, card));
  if (!cards.includes(card)) return [];
  return state.editing ? [card] : cards.slice(cards.indexOf(card));
}

/**
 * The intent to put a card on a pile. Any foundation stands for the right one.
 * @type {(card: string, pile: string) => Intent}
 */
export const moveIntent = (card, pile) => ({
  do: "move",
  move: `${card}>${COLUMNS.includes(pile) ? pile : "F"}`,
});
