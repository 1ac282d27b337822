/** The three backs: a pattern in a gold frame, round a medallion. */

import { BLUE, CREAM, GOLD, NAVY, RED } from "./palette.js";
import { beads, define, disc, line, moved, shape, twinned, use, whorl } from "./svg.js";

/** Four petals round a point. Side by side, they form rings. */
const PETALS = "q0 6 6 6q0-6-6-6q6 0 6-6q-6 0-6 6q0-6-6-6q0 6 6 6q-6 0-6 6q6 0 6-6";

/** @type {(count: number, draw: (index: number) => string) => string} */
const times = (count, draw) => Array.from({ length: count }, (_, index) => draw(index)).join("");

const ringRow = (/** @type {number} */ row) => `M2 ${16 + 12 * row}${`m12 0${PETALS}`.repeat(7)}`;

/** The blue back's rings in one path, which is quickest to draw, and in the fewest bytes. */
export const RINGS = {
  whole: shape("#527ac6", times(10, ringRow)),
  row: define("rings", shape("#527ac6", ringRow(0))),
  inRows: times(10, (row) => use("rings", `translate(0 ${12 * row})`)),
};
const RING_CENTRES = times(9, (row) => `M20 ${22 + 12 * row}h61`);

/** Four points of the compass, each lit from one side. @type {(turn: number, reach: number, light: string, dark: string) => string} */
const points = (turn, reach, light, dark) =>
  moved(
    `rotate(${turn})scale(${reach})`,
    shape(dark, "M0-20L4-4L20 0L4 4L0 20L-4 4L-20 0L-4-4z"),
    shape(light, "M0 0V-20L4-4zH20L4 4zV20L-4 4zH-20L-4-4z"),
  );

/** @type {(border: string, ground: string, pattern: string, ...medallion: string[]) => string} */
const back = (border, ground, pattern, ...medallion) =>
  `<rect x="3" y="3" width="94" height="134" rx="4.5" fill="${border}"/>` +
  `<rect x="6.8" y="7.4" width="86.4" height="125.2" rx="2" fill="${ground}" stroke="${GOLD}"/>` +
  pattern +
  moved("translate(50 70)", ...medallion);

/** Interlocking rings, round a compass rose. */
const blue = back(
  BLUE,
  NAVY,
  RINGS.whole + beads(GOLD, 2, 12, RING_CENTRES),
  shape(NAVY, disc(0, 0, 28)),
  shape(BLUE, disc(0, 0, 20)),
  line(GOLD, 0.9, disc(0, 0, 26) + disc(0, 0, 20)),
  beads(CREAM, 1.9, 4.516, disc(0, 0, 23)),
  points(45, 0.8, CREAM, "#8fade4"),
  points(0, 1, "#fbdf8e", "#cf9426"),
  shape(RED, disc(0, 0, 2.6)),
);

const WINE = "#8a1420";
const DIAMONDS = times(8, (row) => `M2 ${10 + 15 * row}${"m12 0l6 7.5-6 7.5-6-7.5z".repeat(7)}`);
const DIAMOND_CENTRES = times(7, (row) => `M20 ${25 + 15 * row}h61`);
const lozenge = (/** @type {number} */ x) => `M0 ${-1.25 * x}L${x} 0 0 ${1.25 * x} ${-x} 0z`;

/** A harlequin's diamonds, round a rosette. */
const red = back(
  RED,
  WINE,
  shape("#cf3a42", DIAMONDS) + beads(CREAM, 1.8, 12, DIAMOND_CENTRES),
  shape(WINE, lozenge(36)),
  line(GOLD, 0.9, lozenge(34) + lozenge(30)),
  moved("rotate(22.5)", whorl(8, shape(GOLD, "M0 0Q6-11 0-17Q-6-11 0 0"))),
  whorl(8, shape(CREAM, "M0 0Q6-13 0-20Q-6-13 0 0")),
  shape(WINE, disc(0, 0, 5)),
  shape(GOLD, disc(0, 0, 3.2)),
);

const FOREST = "#0d4636";
const SCALES = times(9, (row) => {
  const isInset = row % 2 === 1;
  return `M${isInset ? -36 : -42} ${4 + 6 * row}${"a6 6 0 0 0 12 0".repeat(isInset ? 6 : 7)}`;
});

/** A fish's scales, round a sun. */
const green = back(
  "#17705a",
  FOREST,
  moved("translate(50 70)", twinned(line("#4fb08e", 1.5, SCALES)), beads(GOLD, 2, 12, "M-36 0h73")),
  shape(FOREST, disc(0, 0, 28)),
  line(GOLD, 0.9, disc(0, 0, 26)),
  moved("rotate(15)", whorl(12, shape(CREAM, "M-2-11L0-19L2-11z"))),
  whorl(12, shape(GOLD, "M-2.6-11Q1-15-1-23Q5-16 2.6-11z")),
  shape(GOLD, disc(0, 0, 9.5)),
  line(FOREST, 0.9, disc(0, 0, 6.5)),
);

export const BACKS = { blue, red, green };
