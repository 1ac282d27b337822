/** The table for Edit and Why?, where every card of the stock and waste has a place of its own. */

import {
  AISLE,
  ASPECT,
  BEST,
  FOOT_PX,
  foundationsInSquare,
  LEAST,
  LEAST_GAP,
  LEGIBLE,
  NUMBERS_PX,
  roomFor,
  SMALL_BELOW,
  slots,
  spot,
} from "./geometry.js";
import { clamp } from "./layout.js";
import { COLUMNS } from "./piles.js";

/** @import { Geometry, Room, Spread } from "./geometry.js" */
/** @import { State } from "../types.js" */

/**
 * The stock and waste share some files, beside the columns or in a tier above them. The cards would
 * fit in one file fewer, so that each pile can start its own.
 */
const PLANS = [
  { files: 3, tiers: 1 },
  { files: 5, tiers: 1 },
  { files: 5, tiers: 2 },
];
const USUAL_STOCK = 24;
const LEAST_IN_A_FILE = 6; // two draws of three
const USUAL_COLUMN = 8;
const DROP_STRIP = 0.45; // in card widths: what Edit keeps free at a pile's foot, to drop a card on

/**
 * @param {Room} room
 * @param {State} state
 * @returns {Geometry}
 */
export function measureOpen({ width, height, widestCard, isFixed }, { piles, editing }) {
  const longest = roomFor(Math.max(...COLUMNS.map((pile) => piles[pile].length)), USUAL_COLUMN);
  const loose = roomFor(piles.stock.length + piles.waste.length, USUAL_STOCK);
  const free = editing ? DROP_STRIP : 0;
  /** @type {(cards: number, strip: number) => number} */
  const depth = (cards, strip) => (cards - 1) * strip + ASPECT + free;
  const fits = PLANS.map((plan) => {
    const isStacked = plan.tiers === 2;
    const perFile = loose / (plan.files - 1);
    const across = isStacked ? 7 : plan.files + 9;
    const aisles = isStacked ? 0 : 2 * AISLE;
    const byWidth = Math.min(width / (across + (across + 1) * LEAST_GAP + aisles), widestCard);
    const least = LEAST[byWidth < SMALL_BELOW && isStacked ? "small" : "full"];
    const above = isStacked ? Math.max(depth(perFile, least.up), 2 * ASPECT + AISLE) : 0;
    const cards = isStacked ? longest : Math.max(longest, perFile);
    const [tall, margins] = [above + depth(cards, least.up), plan.tiers * (NUMBERS_PX + FOOT_PX)];
    const size = Math.min(byWidth, (height - margins) / tall);
    const legible = Math.min(byWidth, LEGIBLE.atSides);
    const card = Math.floor(Math.max(size, isFixed ? legible / 2 : legible));
    return { ...plan, perFile, across, aisles, least, above, card, low: tall * card + margins };
  });
  const [plan] = fits.sort((a, b) => b.card - a.card || a.low - b.low);
  const { card, files, perFile } = plan;

  const bottom = Math.ceil(isFixed ? height : clamp(height, plan.low, 1.5 * plan.low));
  const aisle = (plan.aisles * card) / 2;
  const { x, gap } = slots(plan.across, width - 2 * aisle, card);
  const isStacked = plan.tiers === 2;
  const top = isStacked ? plan.above * card + 2 * NUMBERS_PX + FOOT_PX : NUMBERS_PX;
  const foot = bottom - FOOT_PX;
  /** @type {(pile: string, left: number, y: number, end: number, count?: number) => [string, Spread]} */
  const spread = (pile, left, y, end, count = 1) => [
    pile,
    {
      ...spot(pile, left, y)[1],
      width: count * (card + gap) - gap,
      height: end - y,
      files: count,
      pitch: card + gap,
      perFile: Math.max(Math.ceil(piles[pile].length / count), LEAST_IN_A_FILE),
      floor: end - free * card,
    },
  ];
  const stockFiles = files - clamp(Math.ceil(piles.waste.length / perFile), 1, files - 1);
  const end = isStacked ? NUMBERS_PX + plan.above * card : foot;
  const spreads = Object.fromEntries([
    spread("stock", x(0), NUMBERS_PX, end, stockFiles),
    spread("waste", x(stockFiles), NUMBERS_PX, end, files - stockFiles),
    ...COLUMNS.map((pile, index) =>
      spread(pile, x(isStacked ? index : files + index) + aisle, top, foot),
    ),
  ]);
  const foundations = foundationsInSquare(x(plan.across - 2) + 2 * aisle, card, gap);
  const isSmall = card < SMALL_BELOW;
  return {
    arrangement: "open",
    width,
    height: bottom,
    floor: foot,
    cardWidth: card,
    cardHeight: card * ASPECT,
    isSmall,
    best: BEST[isSmall ? "small" : "full"],
    least: plan.least,
    spots: { ...spreads, ...Object.fromEntries(foundations) },
    spreads,
  };
}
