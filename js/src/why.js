/** Why a game is lost, shown on the cards. Each kind of mark has its own sign, and its own edge. */

import { element, svgElement } from "./dom.js";

/** @import { State } from "./types.js" */

/** Signs are strokes on a 12 by 12 grid. */
const MARKS = {
  never: { meaning: "never turns up", sign: "M3 5.5h6v4H3zM4.2 5.5V4a1.8 1.8 0 0 1 3.6 0v1.5" },
  stuck: { meaning: "left stuck", sign: "M3.5 3.5l5 5m0-5-5 5" },
  pin: { meaning: "pins them", sign: "M4 2h4M5 2v3L3.2 7h5.6L7 5V2M6 7v3.5" },
  waited: { meaning: "waited for", sign: "M3.5 2h5v1.5l-5 5V10h5V8.5l-5-5z" },
  goal: { meaning: "the card to go for", sign: "M3.5 10.5v-9l6 2.5-6 2.5" },
  swap: { meaning: "swap to win", sign: "M2 6h8M4 3.8 1.8 6 4 8.2M8 3.8 10.2 6 8 8.2" },
};

/** @typedef {keyof typeof MARKS} Mark */

/** @type {(state: State) => [Mark, string[] | null | undefined][]} */
const listsOf = ({ why, blunder, piles }) => [
  ["never", why?.neverTurned],
  ["stuck", blunder?.stuck],
  ["pin", why?.pins],
  ["waited", why?.waitsFor],
  ["goal", blunder?.goal && !isOutOfSight(piles, blunder.goal) ? [blunder.goal] : null],
  ["swap", why?.swap],
];

/**
 * The cards that Why? or Review points out, each with its marks.
 * @type {(state: State) => Map<string, Mark[]>}
 */
export function marksOf(state) {
  const marks = new Map();
  for (const [mark, cards] of listsOf(state)) {
    for (const card of cards ?? []) marks.set(card, [...(marks.get(card) ?? []), mark]);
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
 * The key to the marks that are on the cards.
 * @param {State} state
 */
export function whyLegend(state) {
  const lines = listsOf(state)
    .filter(([, cards]) => cards?.length)
    .map(([mark]) => element("li", {}, markSign(mark), markWords(mark)));
  return element("ul", { class: "kw-legend", "aria-label": "Marks on the cards" }, ...lines);
}
