/** The back: interlocking rings on deep blue, round a compass rose. */

import { BLUE, CREAM, GOLD, NAVY, RED } from "./palette.js";
import { beads, disc, line, moved, shape } from "./svg.js";

/** Four petals round a point. Side by side, they form rings. */
const PETALS = "q0 6 6 6q0-6-6-6q6 0 6-6q-6 0-6 6q0-6-6-6q0 6 6 6q-6 0-6 6q6 0 6-6";

/** @type {(count: number, draw: (index: number) => string) => string} */
const times = (count, draw) => Array.from({ length: count }, (_, index) => draw(index)).join("");

const RINGS = times(10, (row) => `M2 ${16 + 12 * row}${`m12 0${PETALS}`.repeat(7)}`);
const RING_CENTRES = times(9, (row) => `M20 ${22 + 12 * row}h61`);

/** Four points of the compass, each lit from one side. @type {(turn: number, reach: number, light: string, dark: string) => string} */
const points = (turn, reach, light, dark) =>
  moved(
    `rotate(${turn})scale(${reach})`,
    shape(dark, "M0-20L4-4L20 0L4 4L0 20L-4 4L-20 0L-4-4z"),
    shape(light, "M0 0V-20L4-4zH20L4 4zV20L-4 4zH-20L-4-4z"),
  );

export const back = () =>
  `<rect x="3" y="3" width="94" height="134" rx="4.5" fill="${BLUE}"/>` +
  `<rect x="6.8" y="7.4" width="86.4" height="125.2" rx="2" fill="${NAVY}" stroke="${GOLD}"/>` +
  shape("#527ac6", RINGS) +
  beads(GOLD, 2, 12, RING_CENTRES) +
  moved(
    "translate(50 70)",
    shape(NAVY, disc(0, 0, 28)),
    shape(BLUE, disc(0, 0, 20)),
    line(GOLD, 0.9, disc(0, 0, 26) + disc(0, 0, 20)),
    beads(CREAM, 1.9, 4.516, disc(0, 0, 23)),
    points(45, 0.8, CREAM, "#8fade4"),
    points(0, 1, "#fbdf8e", "#cf9426"),
    shape(RED, disc(0, 0, 2.6)),
  );
