/** The thirteen rank glyphs, drawn as pen strokes. */

import { define, group, line } from "./svg.js";

/** Centre lines, for a pen 7 wide, in a box 50 high that is centred on x = 14. */
const STROKES = {
  A: "M2.5 46.5L13 3.5h2L25.5 46.5M6 31H22M-3 46.5H9.5M18.5 46.5H31",
  2: "M4 17C2-1 24.5-1 24 14C23.5 27 4 29 4 46.5H24V37",
  3: "M4.5 13V3.5H23V5L12 21.5C29 18 29 46.5 13.5 46.5C8 46.5 4 43 3 36",
  4: "M19.5 46.5V3.5H18L2.5 31V33H29M11 46.5H28",
  5: "M25 3.5H7L5.5 24H7C14 16 24.5 20 24.5 32.5C24.5 50 6 51 3 36",
  6: "M23.5 11C19-2 3.5 0 3.5 26C3.5 41 7 46.5 14 46.5S24.5 41 24.5 33C24.5 17 5 16 4 33",
  7: "M3.5 14V3.5H24V6C16 19 12 32 12 50",
  8: "M14 23a9 9.8 0 1 1 .1 0zM14 23a10.5 11.8 0 1 0 .1 0z",
  9: "M4.5 39C9 52 24.5 50 24.5 24C24.5 9 21 3.5 14 3.5S3.5 9 3.5 17C3.5 33 23 34 24 17",
  10: "M2 0V50M-5.5 8Q0 7 2 2M22.5 3.5C28.5 3.5 31 11 31 25S28.5 46.5 22.5 46.5S14 39 14 25S16.5 3.5 22.5 3.5z",
  J: "M10 3.5H29M20 3.5V34C20 51 3 51 3.5 32",
  Q: "M13.5 3.5C21 3.5 25 11 25 23.5S21 43.5 13.5 43.5S2 36 2 23.5S6 3.5 13.5 3.5zM9 31C19 28 17 50 31 47",
  K: "M5 3.5V46.5M-2 3.5H12M-2 46.5H12M16 3.5H30M17 46.5H31M24 3.5L5 31M13 20L25 46.5",
};

export const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");

/** `rank-…`: 19 high, centred on the origin. Squashing makes the horizontal strokes thinner. */
export const rankDefs = () =>
  Object.entries(STROKES).map(([rank, d]) =>
    define(
      `rank-${rank}`,
      group(
        'transform="matrix(.5 0 0 .38 -7 -9.5)" stroke-miterlimit="2"',
        line("currentColor", 7, d),
      ),
    ),
  );
