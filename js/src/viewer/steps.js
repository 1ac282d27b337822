/** From what Python says each move does, to the table's state and the words after each move. */

import { COLUMNS, FOUNDATIONS } from "../table/piles.js";
import { arrowWords, capitalised, moveWords } from "../table/words.js";

/** @import { State } from "../types.js" */

/**
 * What `pictures/viewing.py` writes.
 * @typedef {object} Game
 * @property {string} title
 * @property {string | null} link To play the deal.
 * @property {{draw: number, passes: number | null}} rules
 * @property {boolean} showsHidden
 * @property {number} opensAt
 * @property {string} summary
 * @property {Record<number, string>} remarks By the number of moves played.
 * @property {number[]} noted The moves that the author has a note on.
 * @property {Record<number, Move | null>} better Where the next move went wrong, the one to play.
 * @property {{number: number}[]} mistakes
 * @property {number[]} chances Of a review, in per cent. Otherwise it is empty.
 * @property {number[]} luck
 * @property {Record<string, string[]> | null} marks
 * @property {Change[]} steps The start, and then each move.
 */

/** @typedef {{card: string | null, to: string}} Move */

/**
 * @typedef {object} Change
 * @property {Move | null} move
 * @property {Record<string, string>} piles Those that changed, with spaces between the cards. A
 *   card that never shows is named like "?12".
 * @property {number[]} faceDown
 * @property {number} pass
 * @property {boolean} canDraw
 */

/**
 * @typedef {object} Step
 * @property {State} state As much of a board's state as the table reads.
 * @property {Move | null} move The move that led here.
 * @property {string} remark
 * @property {boolean} isStop Whether the next move went wrong.
 */

/** @type {(game: Game) => Step[]} */
export function stepsOf({ steps, better, remarks, rules, marks }) {
  const why = marks && { marks, lines: [] };
  /** @type {State["piles"]} */
  let piles = {};
  return steps.map(({ move, piles: changed, faceDown, pass, canDraw }, moveCount) => {
    piles = { ...piles };
    for (const [pile, cards] of Object.entries(changed)) piles[pile] = cards.match(/\S+/g) ?? [];
    const isStop = moveCount in better;
    const state = {
      ...{ piles, pass, canDraw, rules, moveCount, why },
      faceDown: Object.fromEntries(COLUMNS.map((pile, index) => [pile, faceDown[index]])),
      blunder: isStop ? steps[moveCount + 1].move : null,
      better: better[moveCount],
    };
    return {
      state: /** @type {State} */ (/** @type {unknown} */ (state)),
      move,
      remark: remarks[moveCount] ?? "",
      isStop,
    };
  });
}

/** @param {Step} step */
export const isWon = ({ state }) => FOUNDATIONS.every((pile) => state.piles[pile].length === 13);

/**
 * The move that led to a step, in words.
 * @type {(step: Step, before?: Step) => string}
 */
export function stepWords(step, before) {
  if (!before || !step.move) return "The start.";
  if (isWon(step)) return `${capitalised(arrowWords(step.move))}. The game is won.`;
  const result = moveWords(before.state, step.state);
  if (step.move.card) return result;
  return before.state.piles.stock.length > 0 ? `Draw. ${result}` : "The waste is turned over.";
}

/**
 * The first step, and each that leaves a pile longer than it has been with so many cards face down.
 * @param {Step[]} steps
 */
export function tallestSteps(steps) {
  const longest = new Map();
  return steps.filter(({ state: { piles, faceDown } }) => {
    const records = ["stock", "waste", ...COLUMNS].filter((pile) => {
      const key = `${pile} ${faceDown[pile]}`;
      if (piles[pile].length <= (longest.get(key) ?? 0)) return false;
      longest.set(key, piles[pile].length);
      return true;
    });
    return records.length > 0;
  });
}
