/** The four suit signs, and how they lie on the number cards. */

import { at, use } from "./svg.js";

/** @typedef {"C" | "D" | "H" | "S"} Suit */

/** @type {Suit[]} */
export const SUITS = ["C", "D", "H", "S"];

/** Each sign is centred on the origin, in a square of side 100. */
export const SIGNS = {
  C:
    "M-10-7C-17-12-21-18-21-27a21 21 0 0 1 42 0C21-18 17-12 10-7C16-10 21-11 27-11" +
    "a21 21.5 0 0 1 0 43C16 32 8 26 3 17C4 33 9 43 18 48H-18C-9 43-4 33-3 17" +
    "C-8 26-16 32-27 32a21 21.5 0 0 1 0-43C-21-11-16-10-10-7z",
  D: "M0-50Q18-22 40 0Q18 22 0 50Q-18 22-40 0Q-18-22 0-50z",
  H:
    "M0 48C-11 27-46 6-46-21C-46-36-35-46-23-46C-11-46-3-38 0-27" +
    "C3-38 11-46 23-46C35-46 46-36 46-21C46 6 11 27 0 48z",
  S:
    "M0-50C11-30 43-14 43 11C43 25 34 33 23 33C15 33 8 29 3 21C4 34 9 43 18 48H-18" +
    "C-9 43-4 34-3 21C-8 29-15 33-23 33C-34 33-43 25-43 11C-43-14-11-30 0-50z",
};

/**
 * A suit sign `size` units high. A negative size stands it on its head.
 * @type {(suit: Suit, x: number, y: number, size: number) => string}
 */
export const pip = (suit, x, y, size) => use(`pip-${suit}`, at(x, y, size / 100));

/**
 * By rank, how far below the card's middle the pips lie: in both side files, then between them.
 * @type {Record<string, [number[], number[]]>}
 */
const LAYOUTS = {
  2: [[], [-31, 31]],
  3: [[], [-31, 0, 31]],
  4: [[-31, 31], []],
  5: [[-31, 31], [0]],
  6: [[-31, 0, 31], []],
  7: [[-31, 0, 31], [-15.5]],
  8: [
    [-31, 0, 31],
    [-15.5, 15.5],
  ],
  9: [[-34, -11.5, 11.5, 34], [0]],
  10: [
    [-34, -11.5, 11.5, 34],
    [-22.75, 22.75],
  ],
};

/** The pips of a number card. @type {(rank: string, suit: Suit) => string} */
export function pips(rank, suit) {
  const [sides, middle] = LAYOUTS[rank];
  const size = sides.length === 4 ? 20 : 23;
  /** @type {(x: number, drops: number[]) => string[]} */
  const file = (x, drops) => drops.map((drop) => pip(suit, x, 70 + drop, drop > 0 ? -size : size));
  return [...file(26, sides), ...file(50, middle), ...file(74, sides)].join("");
}
