/** What a pointer means. This goes by the layout, so a card still in flight is never in the way. */

import { cardBox } from "./layout.js";
import { COLUMNS, FOUNDATIONS, foundationOf } from "./piles.js";

/** @import { Geometry, Place } from "./layout.js" */
/** @import { Box, Point } from "./types.js" */

/**
 * The topmost card at a point and its pile or, with no card there, the bare spot.
 * @param {Point} point
 * @param {Map<string, Place>} places
 * @param {Geometry} geometry
 * @returns {{pile: string, card: string | null} | null}
 */
export function thingAt(point, places, geometry) {
  const covers = (/** @type {Point} */ at) =>
    overlap(cardBox(at, geometry), { ...point, width: 1, height: 1 }) > 0;
  const card = [...places].findLast(([, place]) => covers(place));
  if (card) return { pile: card[1].pile, card: card[0] };
  const spot = Object.entries(geometry.spots).find(([, at]) => covers(at));
  return spot ? { pile: spot[0], card: null } : null;
}

/**
 * The pile that a dragged card is meant for: the legal one that it overlaps most or, if it touches
 * none of those, the one of any kind that it overlaps most.
 * @param {string} card
 * @param {Point} at The card's top left corner.
 * @param {string[]} legal
 * @param {Geometry} geometry
 * @returns {string | null}
 */
export function dropTarget(card, at, legal, geometry) {
  const dragged = cardBox(at, geometry);
  const touched = ["waste", foundationOf(card), ...COLUMNS]
    .map((pile) => ({ pile, area: overlap(dragged, dropZone(pile, geometry)) }))
    .filter(({ area }) => area > 0)
    .sort((a, b) => b.area - a.area)
    .map(({ pile }) => pile);
  return touched.find((pile) => legal.includes(pile)) ?? touched[0] ?? null;
}

/**
 * A column catches cards all the way down the table, and the four foundations catch as one.
 * @type {(pile: string, geometry: Geometry) => Box}
 */
function dropZone(pile, geometry) {
  const box = cardBox(geometry.spots[pile], geometry);
  if (COLUMNS.includes(pile)) return { ...box, height: geometry.height - box.y };
  if (!FOUNDATIONS.includes(pile)) return box;
  const [first, last] = [FOUNDATIONS[0], FOUNDATIONS[3]].map((name) => geometry.spots[name].x);
  return { ...box, x: first, width: last - first + box.width };
}

/** @type {(a: Box, b: Box) => number} */
function overlap(a, b) {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(across, 0) * Math.max(down, 0);
}
