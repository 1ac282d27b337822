/** Where everything lies, in pixels. Animation is the difference between two layouts. */

import { COLUMNS, FOUNDATIONS, PILES } from "./piles.js";

/** @import { Box, Options, Point, State } from "./types.js" */

/**
 * @typedef {object} Room
 * @property {number} width
 * @property {number} height The height that the table should keep to, if its cards stay legible.
 * @property {number} widestCard
 */

/**
 * @typedef {object} Geometry
 * @property {number} width
 * @property {number} height
 * @property {number} cardWidth
 * @property {number} cardHeight
 * @property {boolean} isSmall Whether cards wear their simpler, bolder faces.
 * @property {boolean} isLeftHanded
 * @property {Record<string, Point>} spots
 * @property {Steps} steps
 */

/**
 * How much of a covered card shows, in card widths: at best, and at least.
 * @typedef {{down: number, leastDown: number, up: number, leastUp: number, fan: number}} Steps
 */

/**
 * @typedef {object} Place
 * @property {number} x
 * @property {number} y
 * @property {string} pile
 * @property {number} index
 * @property {boolean} isFaceUp
 * @property {boolean} isBuried Whether another card hides it altogether.
 */

const ASPECT = 1.4;
const SMALL_BELOW = 58;
const MARGIN = 0.13;
const WIDEST_GAP = 0.26;

/** @type {Record<"full" | "small", Steps>} */
const STEPS = {
  full: { down: 0.11, leastDown: 0.06, up: 0.3, leastUp: 0.24, fan: 0.46 },
  small: { down: 0.13, leastDown: 0.07, up: 0.46, leastUp: 0.38, fan: 0.53 },
};

/**
 * The table's size and spots. It depends on no card, so the board keeps its height during play.
 * @param {Room} room
 * @param {Pick<Options, "left_handed" | "show_hidden">} options
 * @returns {Geometry}
 */
export function measure(room, options) {
  const byWidth = Math.floor(room.width / (7 + 8 * (room.width < 480 ? 0.06 : 0.11)));
  const isSmall = byWidth < SMALL_BELOW;
  const usual = STEPS[isSmall ? "small" : "full"];
  const steps = options.show_hidden
    ? { ...usual, down: usual.leastUp, leastDown: usual.leastUp }
    : usual;

  const columnsTop = MARGIN + ASPECT + (isSmall ? 0.26 : 0.17); // leaves room for their numbers
  // The tallest column has 6 cards face down and 13 face up.
  const leastHeight = columnsTop + 6 * steps.leastDown + 12 * steps.leastUp + ASPECT;
  const bestHeight = columnsTop + 6 * steps.down + 12 * steps.up + ASPECT;
  const byHeight = Math.max(SMALL_BELOW, Math.floor(room.height / leastHeight));
  const cardWidth = Math.min(byWidth, byHeight, room.widestCard);
  const height = clamp(room.height, leastHeight * cardWidth, bestHeight * cardWidth);

  const gap = Math.min((room.width - 7 * cardWidth) / 8, WIDEST_GAP * cardWidth);
  const left = (room.width - 7 * cardWidth - 6 * gap) / 2;
  /** @type {(slot: number, top: number) => Point} */
  const spot = (slot, top) => ({
    x: Math.round(left + slot * (cardWidth + gap)),
    y: Math.round(top * cardWidth),
  });
  const [stock, waste, foundations] = options.left_handed ? [6, 5, 0] : [0, 1, 3];
  return {
    width: room.width,
    height: Math.ceil(height),
    cardWidth,
    cardHeight: cardWidth * ASPECT,
    isSmall,
    isLeftHanded: options.left_handed,
    steps,
    spots: Object.fromEntries([
      ["stock", spot(stock, MARGIN)],
      ["waste", spot(waste, MARGIN)],
      ...FOUNDATIONS.map((pile, index) => [pile, spot(foundations + index, MARGIN)]),
      ...COLUMNS.map((pile, index) => [pile, spot(index, columnsTop)]),
    ]),
  };
}

/**
 * Every card's place, pile by pile from the bottom up.
 * @param {State} state
 * @param {Geometry} geometry
 * @returns {Map<string, Place>}
 */
export function layout(state, geometry) {
  const places = new Map();
  for (const pile of PILES) {
    const spot = geometry.spots[pile];
    const offsets = offsetsIn(pile, state, geometry);
    state.piles[pile].forEach((card, index) => {
      const [offset, next] = [offsets[index], offsets[index + 1]];
      places.set(card, {
        x: spot.x + offset.x,
        y: spot.y + offset.y,
        pile,
        index,
        isFaceUp: pile !== "stock" && index >= (state.faceDown[pile] ?? 0),
        isBuried: next?.x === offset.x && next.y === offset.y,
      });
    });
  }
  return places;
}

/** @type {(pile: string, state: State, geometry: Geometry) => Point[]} */
function offsetsIn(pile, state, geometry) {
  const cards = state.piles[pile];
  if (COLUMNS.includes(pile)) return columnOffsets(cards.length, state.faceDown[pile], geometry);
  if (pile === "waste") return wasteOffsets(cards.length, state.rules.draw, geometry);
  // The stock thins as it is drawn.
  const rise = (/** @type {number} */ index) => (pile === "stock" ? -Math.min(index >> 3, 2) : 0);
  return cards.map((_, index) => ({ x: rise(index), y: rise(index) }));
}

/** @type {(count: number, faceDown: number, geometry: Geometry) => Point[]} */
function columnOffsets(count, faceDown, { steps, cardWidth, cardHeight, height, spots }) {
  const room = (height - spots["1"].y - cardHeight) / cardWidth;
  const covered = Math.max(count - faceDown - 1, 0);
  // A long column squeezes its face-down cards first, since they have nothing to show.
  const spare = (room - covered * steps.up) / Math.max(faceDown, 1);
  const lastResort = (room - covered * steps.leastUp) / Math.max(faceDown, 1);
  const down = Math.min(clamp(spare, steps.leastDown, steps.down), lastResort);
  const up = Math.min((room - faceDown * down) / Math.max(covered, 1), steps.up);
  return Array.from({ length: count }, (_, index) => {
    const under = Math.min(index, faceDown);
    return { x: 0, y: Math.floor((under * down + (index - under) * up) * cardWidth) };
  });
}

/** @type {(count: number, drawCount: number, geometry: Geometry) => Point[]} */
function wasteOffsets(count, drawCount, { steps, cardWidth, isLeftHanded }) {
  const fanned = Math.min(count, drawCount);
  const step = Math.round(steps.fan * cardWidth);
  // A fan always opens to the right, where it shows each card's rank and suit.
  const start = isLeftHanded ? (1 - fanned) * step : 0;
  return Array.from({ length: count }, (_, index) => ({
    x: start + Math.max(index - (count - fanned), 0) * step,
    y: 0,
  }));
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
