/** The whole deck, as SVG definitions. Cards are 100 by 140, and suit ink is `currentColor`. */

import { ace } from "./aces.js";
import { BACKS } from "./back.js";
import { court, courtDefs, courtEmblem, isCourt } from "./courts.js";
import { EDGE, PAPER } from "./palette.js";
import { RANKS, rankDefs } from "./ranks.js";
import { pip, pips, SIGNS, SUITS } from "./suits.js";
import { at, define, use } from "./svg.js";

export { INKS } from "./palette.js";

/** @typedef {import("./suits.js").Suit} Suit */

const BLANK =
  `<rect id="@paper" x=".3" y=".3" width="99.4" height="139.4" rx="7" fill="${PAPER}" ` +
  `stroke="${EDGE}" stroke-width=".6"/>`;

/** @type {(id: string, height: number, ...parts: string[]) => string} */
const symbol = (id, height, ...parts) =>
  `<symbol id="@${id}" viewBox="0 0 100 ${height}">${parts.join("")}</symbol>`;

/** @type {(id: string, ...parts: string[]) => string} */
const card = (id, ...parts) => symbol(id, 140, use("paper"), ...parts);

/** @type {(rank: string, suit: Suit) => string} */
function centrepiece(rank, suit) {
  if (rank === "A") return ace(suit);
  return isCourt(rank) ? court(rank, suit) : pips(rank, suit);
}

/** @type {(rank: string, suit: Suit) => string} */
function index(rank, suit) {
  const sign = pip(suit, rank === "10" ? 36 : 34, 13.2, 17.5);
  return define(`index-${rank}${suit}`, use(`rank-${rank}`, at(15, 13.2)), sign);
}

/** @type {(rank: string, suit: Suit) => string} */
function face(rank, suit) {
  const corner = `index-${rank}${suit}`;
  const corners = use(corner) + use(corner, "rotate(180 50 70)");
  return card(`face-${rank}${suit}`, corners, centrepiece(rank, suit));
}

/** @type {(rank: string, suit: Suit) => string} */
function smallFace(rank, suit) {
  const corner = use(`rank-${rank}`, at(23, 20.5, 1.68)) + pip(suit, 61, 20.5, 32);
  const emblem = isCourt(rank) ? courtEmblem(rank, suit) : pip(suit, 50, 89, 70);
  return card(`small-${rank}${suit}`, corner, emblem);
}

/** A small face for a sideways fan, where only the left edge shows. @type {typeof face} */
const edgeFace = (rank, suit) =>
  card(`edge-${rank}${suit}`, use(`rank-${rank}`, at(22, 20.5, 1.68)), pip(suit, 22, 58, 32));

/**
 * The definitions, one to a line: symbols `face-10H`, `small-10H` and `edge-10H` for each card,
 * `back-blue` and the other backs, `suit-H` for each suit, and the parts that they share. Every id
 * starts with `prefix`.
 * @param {string} prefix
 */
export function deckDefs(prefix) {
  const definitions = [
    BLANK,
    ...SUITS.map((suit) => `<path id="@pip-${suit}" fill="currentColor" d="${SIGNS[suit]}"/>`),
    ...SUITS.map((suit) => symbol(`suit-${suit}`, 100, pip(suit, 50, 50, 100))),
    ...rankDefs(),
    ...courtDefs(),
    ...Object.entries(BACKS).map(([name, back]) => card(`back-${name}`, back)),
    ...RANKS.flatMap((rank) =>
      SUITS.flatMap((suit) => [index, face, smallFace, edgeFace].map((part) => part(rank, suit))),
    ),
  ];
  return definitions.join("\n").replaceAll("@", () => prefix);
}
