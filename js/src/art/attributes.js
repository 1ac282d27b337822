/** What the courts hold. Each stands upright, with the origin in the fist. */

import { BLUE, GOLD, GREEN, LINE, PAPER, RED, SKIN, STEEL } from "./palette.js";
import { beads, braid, disc, line, mirrored, moved, patch, shape, whorl } from "./svg.js";

/** @type {(top: number) => string} */
const staff = (top) => shape(GOLD, `M-2 14V${top}H2V14z`);

const STEM =
  braid(GREEN, 1.6, "M0 12V-34") +
  shape(GREEN, "M0-12Q-14-14-15-27Q-2-25 0-12M0-18Q12-19 13-31Q2-29 0-18");

export const FIST =
  shape(PAPER, "M3-5L11-9Q18 2 8 13L2 6z") +
  shape(SKIN, "M-5-6H2Q8-6 8 0T2 7H-4Q-8 6-6 3.5Q-9 2-7-.5Q-9-3-5-6z") +
  line(LINE, 0.8, "M-6-1.5h6M-6 3h6");

export const ATTRIBUTES = {
  sword:
    shape(STEEL, "M-4.5-12V-56L0-66L4.5-56V-12z") +
    patch(PAPER, "M-3.8-12V-56L0-64V-12z") +
    staff(-10) +
    shape(GOLD, `M-14-15Q0-11 14-15V-10Q0-6-14-10z${disc(0, 12, 3.5)}`) +
    shape(RED, disc(0, -11, 2.6)),
  axe:
    staff(-60) +
    shape(STEEL, "M2-55H-4Q-11-55-14-63Q-26-48-14-32Q-11-43-4-44H2L12-50z") +
    line(PAPER, 2, "M-15-58Q-21-48-15-38") +
    shape(GOLD, "M-3-58h6v17h-6zM0-67l3 7h-6z"),
  sceptre:
    staff(-44) +
    shape(
      GOLD,
      "M0-66Q7-58 2-49C8-58 16-50 10-45Q7-48 3-42H-3Q-7-48-10-45C-16-50-8-58-2-49Q-7-58 0-66z",
    ) +
    shape(RED, `M-6-43H6v4H-6z${disc(0, -24, 3.4)}`),
  orb:
    staff(-36) +
    shape(GOLD, "M-2-52v-5h-4v-4h4v-4h4v4h4v4h-4v5z") +
    shape(RED, disc(0, -43, 10)) +
    braid(GOLD, 2.4, "M0-53V-42M-10-44Q0-39 10-44") +
    shape(GOLD, disc(0, -30, 3.4)),
  rose:
    STEM +
    moved(
      "translate(0 -46)",
      whorl(5, shape(RED, "M0 0C-15-10-5-17 0-13C5-17 15-10 0 0")),
      whorl(5, shape(PAPER, "M0 0C-8 6-3 9 0 8C3 9 8 6 0 0")),
      shape(GOLD, disc(0, 0, 3)),
    ),
  lily:
    STEM +
    shape(PAPER, "M0-36Q-9-50 0-63Q9-50 0-36") +
    mirrored(shape(PAPER, "M0-33C0-50 10-60 16-50Q10-50 8-42Q6-35 0-33")) +
    shape(GOLD, "M-5-37H5L2-31H-2z"),
  daisy:
    STEM +
    moved(
      "translate(0 -46)",
      whorl(8, shape(GOLD, "M0 0Q-7-10 0-15Q7-10 0 0")),
      shape(RED, disc(0, 0, 4.5)),
    ),
  fan:
    staff(-22) +
    shape(BLUE, "M0-20L-17-46Q-16-55-9-54Q-5-62 0-58Q5-62 9-54Q16-55 17-46z") +
    line(GOLD, 1.3, "M0-22V-57M0-22L-9-53M0-22L9-53") +
    beads(PAPER, 2.8, 8.4, "M-12-47Q0-57 13-47") +
    shape(GOLD, disc(0, -22, 4)),
  spear:
    staff(-42) +
    shape(STEEL, "M0-67Q3-56 8-50L2-42H-2L-8-50Q-3-56 0-67z") +
    patch(PAPER, "M0-64Q-3-55-7-50L0-43z") +
    shape(RED, "M-3-42H3L7-29L2-31L0-28L-2-31L-7-29z"),
  pennant:
    shape(BLUE, "M0-58C-8-62-14-54-23-57L-16-48L-23-39C-14-36-8-44 0-40z") +
    patch(GOLD, "M-8-55l4 6-4 5-4-5z") +
    staff(-60) +
    shape(GOLD, disc(0, -62, 3.4)),
  quill:
    shape(PAPER, "M0-12C-16-26-12-52 6-65C6-54 13-46 9-36L5-34L8-31Q6-20 0-12z") +
    patch(BLUE, "M-7-48Q-3-58 6-64Q6-56 9-48L0-42z") +
    line(LINE, 1.4, "M1 14C-1-10-3-34 3-56") +
    line(LINE, 0.7, "M-1-22l-6-7M-1-30l-7-8M-1-22l5-5M-1-35l7-6"),
  key:
    staff(-58) +
    shape(GOLD, "M-2-58H-15v5h5v4h-5v5H-2zM-5-34H5v4H-5z") +
    braid(GOLD, 2.6, disc(0, 13, 5)),
};
