/** Where each card lies, in pixels. Animation is the difference between two layouts. */

import { COLUMNS, PILES } from "./piles.js";

/** @import { Geometry, Spread } from "./geometry.js" */
/** @import { Box, Point, State } from "../types.js" */

/**
 * @typedef {object} Place
 * @property {number} x
 * @property {number} y
 * @property {string} pile
 * @property {number} index How many of the pile's cards are painted before it.
 * @property {boolean} isFaceUp
 * @property {"face" | "small" | "edge" | null} face Which of its faces shows, if any.
 * @property {boolean} isBuried Whether another card hides it altogether.
 */

// In card widths: how much of a small face must show for its rank, and for its suit beside that.
const SMALL_RANK = 0.33;
const SMALL_SUIT = 0.78;
const LONGEST_SIDEWAYS_FAN = 3;

/**
 * Every card's place, pile by pile, in the order that they are painted.
 * @param {State} state
 * @param {Geometry} geometry
 * @param {(card: string) => boolean} isRevealed Whether a card shows its face even when face down.
 * @returns {Map<string, Place>}
 */
export function layout(state, geometry, isRevealed = () => false) {
  const places = new Map();
  for (const pile of PILES) {
    const { x, y } = geometry.spots[pile];
    const cards = inOrderShown(state, pile, geometry);
    const faceDown = pile === "stock" ? cards.length : (state.faceDown[pile] ?? 0);
    const shown = cards.map((card, index) => index >= faceDown || isRevealed(card));
    const offsets = offsetsIn(pile, shown, state, geometry);
    cards.forEach((card, index) => {
      const [offset, next] = [offsets[index], offsets[index + 1]];
      const step = next && { x: next.x - offset.x, y: next.y - offset.y };
      places.set(card, {
        x: x + offset.x,
        y: y + offset.y,
        pile,
        index,
        isFaceUp: index >= faceDown,
        face: shown[index] ? faceFor(step, geometry) : null,
        isBuried: step?.x === 0 && step.y === 0,
      });
    });
  }
  return places;
}

/**
 * A stock that lies open reads in the order that it is drawn.
 * @type {(state: State, pile: string, geometry: Geometry) => string[]}
 */
export const inOrderShown = ({ piles }, pile, { spreads }) =>
  spreads && pile === "stock" ? [...piles.stock].reverse() : piles[pile];

/**
 * The boldest face whose rank and suit both show.
 * @type {(toNext: Point | undefined, geometry: Geometry) => Place["face"]}
 */
function faceFor({ x, y } = { x: 0, y: 0 }, { isSmall, cardWidth }) {
  if (!isSmall || (y > 0 && y < SMALL_RANK * cardWidth)) return "face";
  return x > 0 && x < SMALL_SUIT * cardWidth ? "edge" : "small";
}

/** @type {(pile: string, shown: boolean[], state: State, geometry: Geometry) => Point[]} */
function offsetsIn(pile, shown, state, geometry) {
  const spread = geometry.spreads?.[pile];
  if (spread) return spreadOffsets(shown, spread, geometry);
  if (COLUMNS.includes(pile)) {
    return fileOffsets(shown, 0, geometry.floor - geometry.spots[pile].y, geometry);
  }
  if (pile === "waste") return wasteOffsets(shown.length, state.rules.draw, geometry);
  // The stock thins as it is drawn.
  const rise = (/** @type {number} */ index) => (pile === "stock" ? -Math.min(index >> 3, 2) : 0);
  return shown.map((_, index) => ({ x: rise(index), y: rise(index) }));
}

/** @type {(shown: boolean[], spread: Spread, geometry: Geometry) => Point[]} */
const spreadOffsets = (shown, { files, perFile, pitch, y, floor }, geometry) =>
  Array.from({ length: files }, (_, file) => {
    const cards = shown.slice(file * perFile, (file + 1) * perFile);
    return fileOffsets(cards, Math.round(file * pitch), floor - y, geometry);
  }).flat();

/** @type {(shown: boolean[], x: number, height: number, geometry: Geometry) => Point[]} */
function fileOffsets(shown, x, height, { best, least, cardWidth, cardHeight }) {
  const room = (height - cardHeight) / cardWidth;
  const faces = shown.slice(0, -1).filter(Boolean).length;
  const backs = shown.slice(0, -1).length - faces;
  // A long column squeezes its face-down cards first, since they have nothing to show.
  const spare = (room - faces * best.up) / Math.max(backs, 1);
  const lastResort = (room - faces * least.up) / Math.max(backs, 1);
  const down = Math.min(clamp(spare, least.down, best.down), Math.max(lastResort, 0.03));
  const up = Math.min((room - backs * down) / Math.max(faces, 1), best.up);
  return shown.map((_, index) => {
    const facesUnder = shown.slice(0, index).filter(Boolean).length;
    return { x, y: Math.floor(((index - facesUnder) * down + facesUnder * up) * cardWidth) };
  });
}

/** @type {(count: number, drawCount: number, geometry: Geometry) => Point[]} */
function wasteOffsets(count, drawCount, { fan = { x: 0, y: 0 }, cardHeight, floor, spots }) {
  const below = Math.max(floor - spots.waste.y - cardHeight, 0);
  // A long draw shows as many of its last cards as can be read.
  const most = fan.y ? 1 + Math.floor(below / fan.y) : LONGEST_SIDEWAYS_FAN;
  const fanned = Math.min(count, drawCount, most);
  // A fan always opens downwards or to the right, where it shows each card's rank and suit.
  const start = Math.min((fanned - 1) * fan.x, 0);
  return Array.from({ length: count }, (_, index) => {
    const along = Math.max(index - (count - fanned), 0);
    return { x: start + along * Math.abs(fan.x), y: along * fan.y };
  });
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @type {(at: Point, geometry: Geometry) => Box} */
export const cardBox = ({ x, y }, geometry) => ({
  x,
  y,
  width: geometry.cardWidth,
  height: geometry.cardHeight,
});

/** @type {(pile: string, geometry: Geometry) => Box} */
export const spotBox = (pile, geometry) =>
  geometry.spreads?.[pile] ?? cardBox(geometry.spots[pile], geometry);
