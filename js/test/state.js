import { COLUMNS, PILES } from "../src/table/piles.js";

/** A state with the given piles, and nothing anywhere else. */
export function stateWith(piles, more = {}) {
  return {
    key: "a",
    deal: "7",
    rules: { draw: 3, passes: null, takeBack: true },
    moveCount: 0,
    destinations: {},
    canDraw: true,
    isWon: false,
    ...more,
    piles: { ...Object.fromEntries(PILES.map((pile) => [pile, []])), ...piles },
    faceDown: { ...Object.fromEntries(COLUMNS.map((pile) => [pile, 0])), ...more.faceDown },
  };
}
