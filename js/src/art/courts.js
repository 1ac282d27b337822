import { headDefs } from "./heads.js";
import { BLUE, CREAM, GOLD, LINE, RED } from "./palette.js";
import { at, group, shape, use } from "./svg.js";
import { pip } from "./suits.js";

export const courtDefs = headDefs;

/** @type {(rank: string, suit: import("./suits.js").Suit) => string} */
export function court(rank, suit) {
  const half = shape("DH".includes(suit) ? RED : BLUE, "M-66 0Q-56-30 0-30T66 0") + use(`head-${rank}`, at(0, -47));
  return `<rect x="7" y="26" width="86" height="88" rx="3" fill="${CREAM}" stroke="${GOLD}"/>` +
    group(`transform="${at(50, 70, 0.5)}" stroke="${LINE}" stroke-width="1.2"`, half, group('transform="scale(-1)"', half));
}
