/** What a pointer means. This goes by the layout, so a card still in flight is never in the way. */

import { cardBox, spotBox } from "../table/layout.js";
import { COLUMNS, FOUNDATIONS, foundationOf, PILES } from "../table/piles.js";

/** @import { Geometry } from "../table/geometry.js" */
/** @import { Place } from "../table/layout.js" */
/** @import { Box, Point } from "../types.js" */

/** @typedef {{pile: string, card: string | null}} Thing */

/** With this much of a card over one pile, that pile is meant, whether it is legal or not. */
const SQUARELY = 0.65;

/**
 * The topmost card at a point and its pile or, with no card there, the bare spot.
 * @param {Point} point
 * @param {Map<string, Place>} places
 * @param {Geometry} geometry
 * @returns {Thing | null}
 */
export function thingAt(point, places, geometry) {
  const covers = (/** @type {Box} */ box) => overlap(box, { ...point, width: 1, height: 1 }) > 0;
  const card = [...places].findLast(([, place]) => covers(cardBox(place, geometry)));
  if (card) return { pile: card[1].pile, card: card[0] };
  const pile = PILES.find((each) => covers(spotBox(each, geometry)));
  return pile ? { pile, card: null } : null;
}

/**
 * The pile that a dragged card is meant for: the one that it covers most. Only a near miss, which
 * is neither squarely on that pile nor back at its own place, goes to a legal pile that it touches.
 * @param {string} card
 * @param {Place} home Where it was picked up.
 * @param {Point} at Its top left corner.
 * @param {string[]} legal
 * @param {Geometry} geometry
 * @returns {string | null}
 */
export function dropTarget(card, home, at, legal, geometry) {
  const dragged = cardBox(at, geometry);
  const share = (/** @type {Box} */ box) => overlap(dragged, box) / overlap(dragged, dragged);
  const touched = ["stock", "waste", foundationOf(card), ...COLUMNS]
    .map((pile) => ({ pile, share: share(dropZone(pile, home, geometry)) }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share);
  if (touched.length === 0) return null;
  const [most] = touched;
  const isPutBack = most.pile === home.pile && share(cardBox(home, geometry)) > 0;
  if (isPutBack || most.share >= SQUARELY) return most.pile;
  return (touched.find(({ pile }) => legal.includes(pile)) ?? most).pile;
}

/**
 * A column catches cards down to whatever is below it, the four foundations catch as one, and a card from a
 * fanned waste goes back to its place in the fan.
 * @type {(pile: string, home: Place, geometry: Geometry) => Box}
 */
function dropZone(pile, home, geometry) {
  const box = spotBox(pile, geometry);
  if (COLUMNS.includes(pile)) {
    const bottom =
      geometry.arrangement === "upright" ? geometry.spots.stock.y : Number.POSITIVE_INFINITY;
    return { ...box, height: bottom - box.y };
  }
  if (!FOUNDATIONS.includes(pile)) return pile === home.pile ? cardBox(home, geometry) : box;
  const [first, last] = [FOUNDATIONS[0], FOUNDATIONS[3]].map((name) => geometry.spots[name]);
  return { ...first, width: last.x - first.x + box.width, height: last.y - first.y + box.height };
}

/** @type {(a: Box, b: Box) => number} */
function overlap(a, b) {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(across, 0) * Math.max(down, 0);
}
