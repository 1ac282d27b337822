/** The table's size, the cards' size and the piles' spots, in pixels, for the room that there is. */

import { clamp } from "./layout.js";
import { COLUMNS, FOUNDATIONS, faceUpCards } from "./piles.js";

/** @import { Box, Options, Point, State } from "../types.js" */

/**
 * @typedef {object} Room
 * @property {number} width
 * @property {number} height The height that the table should keep to, if its cards stay legible.
 * @property {number} widestCard
 * @property {boolean} [isOpen] Whether the stock and waste must be spread out.
 * @property {boolean} [isFixed] Whether the table must have just that height, as in full screen.
 * @property {number} [covered] The height of the messages that lie over the columns' foot.
 */

/**
 * @typedef {object} Geometry
 * @property {"row" | "sides" | "upright" | "open"} arrangement Where the stock, waste and
 *   foundations lie. "row": above the columns. "sides": beside them, which leaves the columns the
 *   whole height. "upright": the foundations above, and the others below, under a thumb. "open":
 *   the stock and waste are spread out like columns.
 * @property {number} width
 * @property {number} height
 * @property {number} floor How far down the columns may reach.
 * @property {number} cardWidth
 * @property {number} cardHeight
 * @property {boolean} isSmall Whether cards wear their simpler, bolder faces.
 * @property {Record<string, Point>} spots
 * @property {Strips} best
 * @property {Strips} least
 * @property {Point} [fan] From each card of the waste's fan to the next. If x is negative, the fan
 *   still opens to the right, but ends at the waste's spot.
 * @property {Record<string, Spread>} [spreads] The piles that lie open.
 * @property {number} [shelf] The height of what lies between the messages and the table's foot.
 * @property {number} [margin] The room for messages under a table that has shrunk for them.
 */

/** @typedef {{down: number, up: number}} Strips What shows of a covered card, in card widths. */

/**
 * The place of a pile that lies open, in files of cards side by side.
 * @typedef {Box & {files: number, pitch: number, perFile: number, floor: number}} Spread
 */

export const ASPECT = 1.4;
export const FOOT_PX = 3;
export const NUMBERS_PX = 16; // the strip above the columns that numbers them
export const SMALL_BELOW = 58;
export const LEGIBLE = { atSides: 38, narrow: 40 };
const FULL_FACE_AT_LEAST = 52; // where only height is short, since small faces need taller strips
const PHONE_BELOW = 480;
const CRAMPED_BELOW = 300;
const USUAL_RUN = 13;
const MOST_FACE_DOWN = 6;

// In card widths.
export const LEAST_GAP = 0.06;
const COLUMN_DEPTH = { least: 2, toStudy: 3.5 };
export const AISLE = 0.14; // sets the columns off from the piles beside them
const MARGIN = 0.13;
const WIDEST_GAP = 0.26;
const ROW = MARGIN + ASPECT;
const FAN = { full: 0.46, small: 0.42, upright: 0.84 };

export const BEST = {
  full: { down: 0.12, up: 0.33 },
  small: { down: 0.15, up: 0.54 },
  phone: { down: 0.42, up: 0.54 }, // an upright phone has height to spare
};
export const LEAST = {
  full: { down: 0.04, up: 0.24 },
  small: { down: 0.07, up: 0.38 },
  cramped: { down: 0.04, up: 0.21 }, // just a rank's height, which on a phone's side buys larger cards
};

/**
 * The longest run to leave room for. Only a student's own rule builds more than King to Ace, so
 * only then do the cards change size during play.
 * @param {State} state
 */
export const longestRun = (state) =>
  roomFor(Math.max(...COLUMNS.map((pile) => faceUpCards(state, pile).length)), USUAL_RUN);

/**
 * Room for a count of cards grows four at a time, so that the cards seldom change size.
 * @type {(count: number, usual: number) => number}
 */
export const roomFor = (count, usual) => usual + 4 * Math.ceil(Math.max(count - usual, 0) / 4);

/**
 * The table for play, in whichever arrangement gives clearly the larger cards.
 * @param {Room} room
 * @param {Pick<Options, "left_handed" | "show_hidden" | "classic_layout">} options
 * @param {number} [run]
 * @returns {Geometry}
 */
export function measure(room, options, run = USUAL_RUN) {
  const { width, height, isFixed } = room;
  /** @type {(strips: Strips) => number} */
  const tallest = ({ down, up }) =>
    MOST_FACE_DOWN * (options.show_hidden ? up : down) + (run - 1) * up + ASPECT;
  /**
   * How an arrangement suits the room: `byWidth` is the widest card that the room's width allows,
   * and `size` the widest that its height allows too.
   * @param {"row" | "sides" | "upright"} arrangement
   * @param {number} across In card widths.
   * @param {number} rows How many rows of piles share the height with the columns.
   * @param {Strips} least
   */
  const fit = (arrangement, across, rows, least) => {
    const byWidth = Math.min(width / across, room.widestCard);
    const byHeight = (height - NUMBERS_PX - FOOT_PX) / (rows * ROW + tallest(least));
    return { arrangement, rows, least, byWidth, size: Math.min(byWidth, byHeight) };
  };
  const isPhone = width < PHONE_BELOW;
  const seven = 7 + 8 * (isPhone ? LEAST_GAP : 0.11);
  const isNarrow = width / seven < SMALL_BELOW;
  const full = height < CRAMPED_BELOW ? LEAST.cramped : LEAST.full;
  const inRow = fit("row", seven, 1, isNarrow ? LEAST.small : full);
  const atSides = fit("sides", 10 + 11 * LEAST_GAP + 2 * AISLE, 0, full);
  // On a fixed table its cards keep their size while messages take height, and the longest columns
  // are squeezed instead.
  const upright = { ...fit("upright", seven, 2, isFixed ? full : inRow.least), least: inRow.least };
  const choose = () => {
    if (options.classic_layout) return inRow;
    if (atSides.byWidth >= LEGIBLE.atSides && atSides.size > 1.1 * inRow.size) return atSides;
    return isPhone && upright.size === upright.byWidth ? upright : inRow;
  };
  const { arrangement, rows, least, byWidth, size } = choose();

  // Where the board can grow instead, its cards stay large enough to read.
  const legible = Math.min(
    byWidth,
    arrangement === "sides" ? LEGIBLE.atSides : isNarrow ? LEGIBLE.narrow : SMALL_BELOW,
  );
  const cardWidth = Math.floor(Math.max(size, isFixed ? legible / 2 : legible));
  const isSmall = isNarrow || cardWidth < FULL_FACE_AT_LEAST;
  const best = BEST[isPhone && arrangement !== "sides" ? "phone" : isSmall ? "small" : "full"];
  const [low, high] = [least, best].map(
    (strips) => (rows * ROW + tallest(strips)) * cardWidth + NUMBERS_PX + FOOT_PX,
  );
  const bottom = Math.ceil(isFixed ? height : clamp(height, low, high));
  const table = {
    arrangement,
    width,
    height: bottom,
    floor: bottom - FOOT_PX - (arrangement === "upright" ? ROW * cardWidth : 0),
    cardWidth,
    cardHeight: cardWidth * ASPECT,
    isSmall,
    best,
    least,
  };
  return { ...table, ...SPOTS[arrangement](table, options.left_handed) };
}

/**
 * Makes way for the messages: the columns close up, and no pile moves. Only where that would hide
 * too much of a game under review do the cards shrink instead.
 * @param {(room: Room) => Geometry} fit
 * @param {Room} room
 * @param {boolean} isUnderReview
 * @returns {Geometry}
 */
export function clearOfMessages(fit, room, isUnderReview) {
  const { covered } = room;
  const table = fit(room);
  if (!covered) return table;
  const depth = (/** @type {number} */ cards) => table.spots[1].y + cards * table.cardWidth;
  const floor = Math.max(table.floor - covered, depth(COLUMN_DEPTH.least));
  if (isUnderReview && floor < depth(COLUMN_DEPTH.toStudy)) {
    return { ...fit({ ...room, height: table.height - covered }), margin: covered };
  }
  return { ...table, floor, shelf: table.height - FOOT_PX - table.floor };
}

/**
 * @typedef {(table: Omit<Geometry, "spots">, isLeftHanded: boolean) =>
 *   Pick<Geometry, "spots" | "fan">} Spots
 */

/** @type {Record<"row" | "sides" | "upright", Spots>} */
const SPOTS = {
  row({ width, cardWidth: card, isSmall }, isLeftHanded) {
    const { x } = slots(7, width, card);
    const [stock, waste, foundations] = isLeftHanded ? [6, 5, 0] : [0, 1, 3];
    const step = Math.round(FAN[isSmall ? "small" : "full"] * card);
    return {
      spots: Object.fromEntries([
        spot("stock", x(stock), MARGIN * card),
        spot("waste", x(waste), MARGIN * card),
        ...foundationsOverColumns(x, foundations, card),
      ]),
      fan: { x: isLeftHanded ? -step : step, y: 0 },
    };
  },

  upright({ width, cardWidth: card, floor }, isLeftHanded) {
    const { x } = slots(7, width, card);
    const [stock, waste] = isLeftHanded ? [0.5, 1.8] : [5.5, 4.2];
    const y = floor + 0.75 * MARGIN * card;
    const step = Math.round(FAN.upright * card);
    return {
      spots: Object.fromEntries([
        spot("stock", x(stock), y),
        spot("waste", x(waste), y),
        ...foundationsOverColumns(x, 1.5, card),
      ]),
      fan: { x: isLeftHanded ? step : -step, y: 0 },
    };
  },

  sides({ width, cardWidth: card, best }, isLeftHanded) {
    const aisle = clamp((width - 11.5 * card) / 2, AISLE * card, 3 * AISLE * card);
    const { x, gap } = slots(10, width - 2 * aisle, card);
    const [stock, columns, foundations] = isLeftHanded
      ? [x(9) + 2 * aisle, 2, x(0)]
      : [x(0), 1, x(8) + 2 * aisle];
    return {
      spots: Object.fromEntries([
        spot("stock", stock, NUMBERS_PX),
        spot("waste", stock, secondRow(card, gap)),
        ...foundationsInSquare(foundations, card, gap),
        ...COLUMNS.map((pile, index) => spot(pile, x(columns + index) + aisle, NUMBERS_PX)),
      ]),
      fan: { x: 0, y: Math.round(best.up * card) },
    };
  },
};

/** @type {(x: (slot: number) => number, first: number, card: number) => [string, Point][]} */
const foundationsOverColumns = (x, first, card) => [
  ...FOUNDATIONS.map((pile, index) => spot(pile, x(first + index), MARGIN * card)),
  ...COLUMNS.map((pile, index) => spot(pile, x(index), ROW * card + NUMBERS_PX)),
];

/** @type {(left: number, card: number, gap: number) => [string, Point][]} */
export const foundationsInSquare = (left, card, gap) =>
  FOUNDATIONS.map((pile, index) =>
    spot(pile, left + (index % 2) * (card + gap), index < 2 ? NUMBERS_PX : secondRow(card, gap)),
  );

/** @type {(card: number, gap: number) => number} */
const secondRow = (card, gap) => NUMBERS_PX + ASPECT * card + Math.max(gap, 6);

/** @type {(count: number, width: number, card: number) => {gap: number, x(slot: number): number}} */
export function slots(count, width, card) {
  const gap = Math.min((width - count * card) / (count + 1), WIDEST_GAP * card);
  const left = (width - count * card - (count - 1) * gap) / 2;
  return { gap, x: (slot) => left + slot * (card + gap) };
}

/** @type {(pile: string, x: number, y: number) => [string, Point]} */
export const spot = (pile, x, y) => [pile, { x: Math.round(x), y: Math.round(y) }];
