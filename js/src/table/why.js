/** Why a game is lost, shown on the cards. Each kind of mark has its own sign, and its own edge. */

import { element, svgElement } from "../dom.js";

/** @import { State } from "../types.js" */

/** Signs are strokes on a 12 by 12 grid. A card has room for one: the first here that it has. */
const MARKS = {
  stuck: { meaning: "can never move", sign: "M3 5.5h6v4H3zM4.2 5.5V4a1.8 1.8 0 0 1 3.6 0v1.5" },
  rival: { meaning: "block each other", sign: "M3.5 3.5l5 5m0-5-5 5" },
  goal: { meaning: "the card to go for", sign: "M3.5 10.5v-9l6 2.5-6 2.5" },
  swap: { meaning: "swap to win", sign: "M2 6h8M4 3.8 1.8 6 4 8.2M8 3.8 10.2 6 8 8.2" },
  needed: { meaning: "needed, or in the way", sign: "M3.5 2h5v1.5l-5 5V10h5V8.5l-5-5z" },
};

/** @typedef {keyof typeof MARKS} Mark */

const KINDS = /** @type {Mark[]} */ (Object.keys(MARKS));

/**
 * The cards that Why? or Review points out, each with its marks. Only Why? spreads out the stock
 * and the waste, so only it can mark their cards.
 * @type {(state: State) => Map<string, Mark[]>}
 */
export function marksOf({ why, blunder, piles }) {
  const marks = new Map();
  for (const mark of KINDS) {
    for (const card of (why ?? blunder)?.marks?.[mark] ?? []) {
      if (why || !isOutOfSight(piles, card)) marks.set(card, [mark, ...(marks.get(card) ?? [])]);
    }
  }
  return marks;
}

/**
 * Whether Why? points to a card that shows only if the stock and waste are spread out.
 * @param {State} state
 */
export const needsSpread = (state) =>
  Boolean(state.why) && [...marksOf(state).keys()].some((card) => isOutOfSight(state.piles, card));

/** @type {(piles: State["piles"], card: string) => boolean} */
const isOutOfSight = ({ stock, waste }, card) => [...stock, ...waste.slice(0, -1)].includes(card);

/** @param {Mark} mark */
export const markWords = (mark) => MARKS[mark].meaning;

/** @param {Mark} mark */
export const markSign = (mark) =>
  svgElement(
    "svg",
    { class: "kw-sign", "data-sign": mark, viewBox: "0 0 12 12", "aria-hidden": "true" },
    svgElement("path", { d: MARKS[mark].sign }),
  );

/**
 * The lines of Why?'s story, and the key to the signs that are on the cards.
 * @param {State} state
 */
export function whyLegend(state) {
  const signs = [...marksOf(state).values()].map((marks) => marks.at(-1));
  const meanings = KINDS.filter((mark) => signs.includes(mark)).map((mark) =>
    element("li", {}, markSign(mark), markWords(mark)),
  );
  const key = element(
    "ul",
    { class: "kw-legend", "aria-label": "Marks on the cards" },
    ...meanings,
  );
  const lines = (state.why?.lines ?? []).map((line) => element("li", {}, line));
  if (lines.length === 0) return key;
  const story = element(
    "ul",
    { class: "kw-story", tabindex: "0", "aria-label": "The reason, card by card" },
    ...lines,
  );
  return element("div", { class: "kw-reason" }, story, key);
}
