/** The courts' heads. Each looks to the left, with the origin between the cheeks. */

import { GOLD, LINE, PAPER, RED, SKIN } from "./palette.js";
import { beads, define, disc, line, mirrored, patch, shape, use } from "./svg.js";

export const headDefs = () => [
  define(
    "visage",
    shape(SKIN, "M-8 12V26Q2 36 11 25V8z"),
    shape(SKIN, "M-15-18C-17-10-16-6-16 0C-16 10-10 20-3 20C6 20 15 12 16 0V-18z"),
    patch(LINE, disc(-10, -3.5, 1.8) + disc(4, -3.5, 1.8)),
    line(LINE, 1.2, "M-14-9Q-9-12-5-8L-7 6L-2 7M0-9Q6-12 11-8M-13-4Q-10-7-6-4M1-4Q5-7 10-4"),
    patch(RED, "M-8 12Q-3 10 3 12Q-3 17-8 12"),
  ),
  define(
    "head-K",
    shape(PAPER, "M-17-17C-26 0-26 20-14 18H16C30 22 28 0 18-17z"),
    use("visage"),
    shape(PAPER, "M-16 2C-18 20-10 30-4 35C6 30 18 20 16 0C10 10 4 9-3 9S-13 10-16 2z"),
    shape(GOLD, "M-17-14L-23-34L-11-26L0-38L11-26L23-34L17-14z"),
  ),
  define(
    "head-Q",
    shape(GOLD, "M-17-17C-26 0-26 30-14 28H16C30 32 28 0 18-17z"),
    use("visage"),
    shape(GOLD, "M-15-14L-19-30L-8-23L0-34L8-23L19-30L15-14z"),
  ),
  define(
    "head-J",
    shape(GOLD, "M-17-17C-26 0-22 14-14 12H16C28 14 26 0 18-17z"),
    use("visage"),
    shape(RED, "M-17-14C-36-30 30-42 24-20L17-14z"),
  ),
];
