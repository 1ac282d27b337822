/** The Aces: one large sign in a ring of gold, and for spades an engraved one among laurels. */

import { GOLD, OLD_GOLD, PAPER } from "./palette.js";
import { pip } from "./suits.js";
import { at, beads, disc, line, mirrored, moved, shape, whorl } from "./svg.js";

const RING =
  line(OLD_GOLD, 0.7, disc(0, 0, 36)) +
  beads(OLD_GOLD, 1.3, 4.058, disc(0, 0, 38.75)) +
  whorl(4, shape(OLD_GOLD, "M0-43l2.6 5.5L0-33l-2.6-4.5z"));

/** Drawn in the sign's own square of side 100. */
const ENGRAVING = mirrored(
  line(GOLD, 1.2, "M0-41C11-25 38-11 38 11C38 22 31 28 23 28C13 28 5 22 0 8"),
  line(PAPER, 1.5, "M0 6C4-8 22-10 28 3C33 15 22 24 16 17C11 11 19 5 22 11"),
  shape(PAPER, "M2-6C4-16 10-19 17-15C11-14 7-12 2-6M0-30Q7-20 0-9z"),
  shape(GOLD, `${disc(21.5, 12, 2)}M0 30l3 9-3 5z`),
);

/** @type {(turn: number) => string} */
const laurelLeaves = (turn) =>
  moved(`rotate(${-turn})`, shape(OLD_GOLD, "M0 40q3 6 10 3q-4-4-10-3M1 40q7 0 9-6q-7 0-9 6"));

const LAUREL = mirrored(...[6, 20, 34, 48, 62, 76, 90, 104, 118].map(laurelLeaves));

/** @type {(suit: import("./suits.js").Suit) => string} */
export const ace = (suit) =>
  suit === "S"
    ? moved(at(50, 70), LAUREL) + pip(suit, 50, 66, 72) + moved(at(50, 66, 0.72), ENGRAVING)
    : moved(at(50, 70), RING) + pip(suit, 50, { C: 68, D: 70, H: 73 }[suit], 54);
