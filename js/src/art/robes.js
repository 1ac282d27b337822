/** The courts' clothes. Both heads share one robe, which is centred on the origin. */

import { GOLD, LINE, PAPER } from "./palette.js";
import { beads, disc, line, mirrored, moved, patch, shape, twinned } from "./svg.js";

/** @typedef {import("./courts.js").Colours} Colours */

/** @type {(x: number, y: number) => string} */
const lozenge = (x, y) => `M${x} ${y - 4}l3 4-3 4-3-4z`;

/** @type {(x: number, y: number) => string} */
const ermineTail = (x, y) => `M${x} ${y - 3.5}q3.4 5 0 7q-3.4-2 0-7`;

/** @type {(colours: Colours) => string} */
export const kingsRobe = ({ robe, trim }) =>
  shape(robe, "M-78 0C-78-24-54-33-18-38H18C54-33 78-24 78 0S54 33 18 38H-18C-54 33-78 24-78 0z") +
  patch(trim, "M-22-34H22V34H-22z") +
  mirrored(
    shape(GOLD, "M61-25L67-21Q57 0 67 21L61 25Q50 0 61-25z"),
    beads(trim, 2.6, 6.1, "M62.5-18Q54.5 0 63 19"),
    patch(GOLD, lozenge(49, -19) + lozenge(45, 0) + lozenge(49, 19) + lozenge(70, 0)),
    shape(PAPER, "M15-39Q32-40 45-33Q25 0 45 33Q32 40 15 39Q23 0 15-39z"),
    patch(LINE, [-29, 29].map((y) => ermineTail(35, y)).join("")),
    patch(LINE, [-14, 0, 14].map((y) => ermineTail(27.5, y)).join("")),
    beads(GOLD, 4, 4.4, "M18-20Q15-5 0 0Q15 5 18 20"),
  ) +
  shape(GOLD, "M0-11L4-9L8-8L9-4L11 0L9 4L8 8L4 9L0 11L-4 9L-8 8L-9 4L-11 0L-9-4L-8-8L-4-9z") +
  shape(robe, disc(0, 0, 5));

/** Gown and veil. @type {(colours: Colours) => string} */
export const queensRobe = ({ robe, trim }) =>
  twinned(
    shape(robe, "M-14-71C-30-63-28-37-40-19H46C32-39 36-63 16-71z"),
    line(GOLD, 2, "M-19-62C-27-49-25-38-35-22M22-62C31-49 29-38 40-22"),
  ) +
  shape(robe, "M-72 0C-72-16-54-25-26-29H26C54-25 72-16 72 0S54 25 26 29H-26C-54 25-72 16-72 0z") +
  shape(trim, "M-26-27H26Q8 0 26 27H-26Q-8 0-26-27z") +
  line(GOLD, 1.3, "M-16-16L16 16M16-16L-16 16M0-16L16 0L0 16L-16 0z") +
  twinned(
    shape(PAPER, "M-26-29H26V-22Q22-14 16-16Q13-10 6-13Q0-7-6-13Q-13-10-16-16Q-22-14-26-22z"),
  ) +
  mirrored(
    shape(GOLD, "M26-30Q32-33 37-28Q11 0 37 28Q32 33 26 30Q6 0 26-30z"),
    beads(PAPER, 3.4, 5.5, "M20 0Q20-13 30-26M20 0Q20 13 30 26"),
    shape(PAPER, "M50-24Q53-25 56-21Q37 0 56 21Q53 25 50 24Q34 0 50-24z"),
    patch(GOLD, "M60-16Q45 0 60 16Q53 0 60-16M66-10Q57 0 66 10Q64 0 66-10"),
    patch(GOLD, lozenge(33, 0) + lozenge(38, -15) + lozenge(38, 15)),
  ) +
  shape(GOLD, "M0-7L6 0L0 7L-6 0z");

/** @type {(colours: Colours) => string} */
export const jacksRobe = ({ robe, trim }) =>
  mirrored(
    shape(robe, "M30-28C52-35 74-22 74 0S52 35 30 28z"),
    patch(GOLD, "M51-27Q65 0 51 27Q56 0 51-27M61-22Q76 0 61 22Q68 0 61-22"),
  ) +
  shape(robe, "M-43-31L0-28L43-31Q31 0 43 31L0 28L-43 31Q-31 0-43-31z") +
  shape(GOLD, "M-13-28H13V28H-13z") +
  twinned(line(trim, 2.6, "M-12.5-21L0-14L12.5-21M-12.5-14L0-7L12.5-14")) +
  mirrored(beads(GOLD, 3.6, 8, "M24-24V25")) +
  moved(
    "rotate(-30)",
    shape(trim, "M-44-6H48L44 6H-48z"),
    beads(PAPER, 3, 8, "M-40 0H41"),
    shape(GOLD, "M-7-8H7V8H-7z"),
    shape(robe, "M-3-4H3V4H-3z"),
  ) +
  mirrored(shape(PAPER, "M39-31Q43-35 48-31Q34 0 48 31Q43 35 39 31Q30 0 39-31z"));
