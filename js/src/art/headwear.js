/** Crowns, tiaras and caps, each drawn to sit on a head from heads.js. */

import { GOLD, PAPER } from "./palette.js";
import { beads, disc, hatching, patch, shape } from "./svg.js";

/** @typedef {import("./courts.js").Colours} Colours */

/** @type {(jewels: string) => string} */
const circlet = (jewels) =>
  shape(GOLD, "M-19-21Q0-25 19-21L18-13.5Q0-17-18-13.5z") +
  beads(jewels, 3.6, 7.04, "M-14-18Q0-20.5 15-18");

export const CROWNS = {
  /** @type {(colours: Colours) => string} */
  pointed: ({ robe }) =>
    shape(robe, "M-18-20C-20-38 20-38 18-20z") +
    shape(GOLD, "M-18-20L-25-33Q-16-25-12-34Q-5-24 0-36Q5-24 12-34Q16-25 25-33L18-20z") +
    shape(
      PAPER,
      disc(0, -36, 2.2) +
        disc(-12, -34, 2) +
        disc(12, -34, 2) +
        disc(-25, -33, 2) +
        disc(25, -33, 2),
    ) +
    circlet(robe),
  /** @type {(colours: Colours) => string} */
  leafy: ({ robe }) =>
    shape(robe, "M-19-20C-24-39 24-39 19-20z") +
    shape(
      GOLD,
      "M-18-20L-26-35Q-17-35-17-29Q-12-30-14-25Q-6-20-3-26Q-10-26-7-31L-4-31Q-5-35 0-39" +
        "Q5-35 4-31L7-31Q10-26 3-26Q6-20 14-25Q12-30 17-29Q17-35 26-35L18-20z",
    ) +
    circlet(robe),
};

export const TIARAS = {
  /** @type {(colours: Colours) => string} */
  pearls: ({ robe }) =>
    shape(GOLD, "M-14-18L-20-30L-11-25L-9-34L-3-27L1-37L5-27L11-34L13-25L22-30L16-18Q1-23-14-18z") +
    shape(
      PAPER,
      disc(-20, -30, 2) +
        disc(-9, -34, 2) +
        disc(1, -36.5, 2.3) +
        disc(11, -34, 2) +
        disc(22, -30, 2),
    ) +
    beads(robe, 2.6, 7, "M-9.5-22Q1-25 13-22"),
  /** @type {(colours: Colours) => string} */
  petals: ({ robe }) =>
    shape(
      GOLD,
      "M-14-18Q-21-24-19-32Q-11-31-7-25Q-7-33 1-39Q9-33 9-25Q13-31 21-32Q23-24 16-18Q1-23-14-18z",
    ) + patch(robe, "M1-33l3 5-3 5-3-5zM-15-27l4 2v4l-3-2zM17-27l-4 2v4l3-2z"),
};

export const CAPS = {
  /** @type {(colours: Colours) => string} */
  beret: ({ robe, trim }) =>
    shape(robe, "M-17-17C-36-22-22-36 0-35C22-35 36-22 20-14z") +
    shape(trim, "M-18-20Q2-25 21-17L19-11Q1-18-17-13z") +
    beads(PAPER, 2, 5, "M-14-17.5Q2-21 18-15") +
    shape(PAPER, "M9-21C10-38 32-43 43-28L37-29L39-23L32-26L32-21L26-24Q16-26 9-21z") +
    hatching("M10-22Q20-37 36-32") +
    shape(GOLD, disc(9, -20, 3.6)),
  /** @type {(colours: Colours) => string} */
  hunter: ({ robe }) =>
    shape(robe, "M-17-17C-12-30 0-38 12-36Q20-28 20-14z") +
    shape(PAPER, "M8-20C12-34 28-41 44-37L38-34L40-32L33-30L34-27Q20-25 8-20z") +
    hatching("M10-21Q22-34 37-35") +
    shape(GOLD, "M-28-14Q-4-19 22-26Q26-16 20-9Q-2-17-28-14z") +
    beads(robe, 2.6, 6, "M0-17.5L20-17"),
};
