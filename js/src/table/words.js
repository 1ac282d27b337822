/** Cards, piles and moves in words, mostly for screen readers. Only Edit and Why? name a face-down card. */

import { COLUMNS, faceUpCards, PILES, pileOf, rankOf, suitOf } from "./piles.js";

/** @import { Arrow, State } from "../types.js" */

/** @type {Record<string, string>} */
const NAMES = {
  ...{ A: "Ace", J: "Jack", Q: "Queen", K: "King" },
  ...{ C: "clubs", D: "diamonds", H: "hearts", S: "spades" },
};

/** @type {(card: string) => string} */
export const cardWords = (card) =>
  `${NAMES[rankOf(card)] ?? rankOf(card)} of ${NAMES[suitOf(card)]}`;

/** @type {(pile: string) => string} */
export function pileWords(pile) {
  if (COLUMNS.includes(pile)) return `column ${pile}`;
  return pile.startsWith("foundation") ? `${NAMES[suitOf(pile)]} foundation` : pile;
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(text: string) => string} */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** @type {(state: State, pile: string) => string} */
export const pileLabel = (state, pile) =>
  `${capitalised(pileWords(pile))}: ${pileContents(state, pile)}`;

/** @type {(state: State, pile: string) => string} */
function pileContents(state, pile) {
  const count = state.piles[pile].length;
  if (count === 0) return pile === "stock" && state.canDraw ? "turn the waste over" : "empty";
  if (pile === "stock" || state.editing) return counted(count, "card");
  const names = faceUpCards(state, pile).map(cardWords);
  if (pile === "waste") return names.slice(-state.rules.draw).reverse().join(", on ");
  if (!COLUMNS.includes(pile)) return `up to ${names.at(-1)}`;
  const faceDown = state.faceDown[pile];
  return [...(faceDown ? [`${faceDown} face down`] : []), ...names].join(", ");
}

/** @type {(state: State, card: string, pile: string) => string} */
export function cardLabel(state, card, pile) {
  const cards = state.piles[pile];
  const index = cards.indexOf(card);
  const parts = [cardWords(card), pileWords(pile)];
  if (pile === "stock") return [...parts, `card ${cards.length - index} to be drawn`].join(", ");
  if (index < state.faceDown[pile]) parts.push("face down");
  if (index < cards.length - 1) parts.push(`under ${counted(cards.length - 1 - index, "card")}`);
  if (index > 0 && index === state.faceDown[pile]) parts.push(`on ${index} face down`);
  return parts.join(", ");
}

/** @type {(state: State, card: string) => string} */
export function prospectWords({ editing, destinations }, card) {
  if (editing)
    return "Drop it on a card to swap them, or past a pile's last card to move it there.";
  if (!destinations) return "";
  const places = (destinations[card] ?? []).map(pileWords).join(" or ");
  return places ? `It can go to ${places}.` : "It has nowhere to go.";
}

/** @type {(arrow: Omit<Arrow, "label">) => string} */
export const arrowWords = ({ card, to }) =>
  card ? `${cardWords(card)} to ${pileWords(to)}` : "draw from the stock";

/** @type {(state: State) => string} */
export const gameWords = (state) => (state.deal ? `Game #${state.deal}` : "A set position");

/**
 * What happened between two states, or nothing if no card moved.
 * @type {(before: State, after: State) => string}
 */
export function changeWords(before, after) {
  if (after.editing)
    return before.editing ? editWords(before, after) : "Editing. Every card shows.";
  if (before.editing) return `Editing is over. ${gameWords(after)}, ${after.rulesName}.`;
  if (before.key !== after.key) return `${gameWords(after)}, ${after.rulesName}.`;
  if (after.isWon) return before.isWon ? "" : `You won, in ${counted(after.moveCount, "move")}!`;
  const steps = after.moveCount - before.moveCount;
  if (Math.abs(steps) > 1) {
    return `${counted(Math.abs(steps), "move")} ${steps > 0 ? "played" : "undone"}.`;
  }
  if (steps === 0) return "";
  if (before.isWon) return "The winning move is undone.";
  return `${steps < 0 ? "Undone. " : ""}${moveWords(before, after)}`;
}

/** @type {(before: State, after: State) => string} */
function editWords(before, after) {
  const shifted = PILES.flatMap((pile) =>
    after.piles[pile].filter((card, index) => card !== before.piles[pile][index]),
  );
  const moved = shifted.filter((card) => pileOf(before, card) !== pileOf(after, card));
  if (moved.length === 1) return `${cardWords(moved[0])} to ${pileWords(pileOf(after, moved[0]))}.`;
  if (shifted.length === 2) return `Swapped ${shifted.map(cardWords).join(" and ")}.`;
  if (shifted.length > 0) return `${counted(shifted.length, "card")} changed places.`;
  const turned = COLUMNS.find((pile) => after.faceDown[pile] !== before.faceDown[pile]);
  return turned ? `Column ${turned} has ${after.faceDown[turned]} face down.` : "";
}

/** @type {(before: State, after: State) => string} */
export function moveWords(before, after) {
  const grown = PILES.find((pile) => after.piles[pile].length > before.piles[pile].length);
  if (!grown) return "";
  const waste = after.piles.waste.at(-1);
  const wasteWords = waste ? `The waste shows ${cardWords(waste)}.` : "The waste is empty.";
  if (grown === "stock") {
    return `The stock has ${counted(after.piles.stock.length, "card")}. ${wasteWords}`;
  }
  const card = after.piles[grown][before.piles[grown].length];
  const source = pileOf(before, card);
  if (source === "stock") return wasteWords;
  const moved = `${capitalised(arrowWords({ card, to: grown }))}.`;
  if (source === "waste") return `${moved} ${wasteWords}`;
  const hasTurned = after.faceDown[source] < before.faceDown[source];
  return hasTurned ? `${moved} Turned up ${cardWords(faceUpCards(after, source)[0])}.` : moved;
}

/** @type {(seconds: number) => string} */
export function timeWords(seconds) {
  const whole = Math.floor(seconds);
  const two = (/** @type {number} */ number) => String(number % 60).padStart(2, "0");
  const minutes = Math.floor(whole / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`}:${two(whole)}`;
}

/** @type {(state: State, scoring: "standard" | "vegas") => string} */
export function scoreWords({ scores }, scoring) {
  if (scoring === "standard") return String(scores.standard);
  return `${scores.vegas < 0 ? "−" : ""}$${Math.abs(scores.vegas)}`;
}
