/** The courts' heads. Each looks to the left, with the origin between the cheeks. */

import { LINE, PAPER, RED, SKIN } from "./palette.js";
import { beads, define, disc, hatching, line, patch, shape, use } from "./svg.js";

const BLUSH = "#f8c3ab";
const SHADE = "#ebc3a0";

const NECK =
  shape(SKIN, "M-8 12V18Q-10 21-17 22Q1 38 19 22Q12 21 11 17V8z") +
  patch(SHADE, "M-7 16V22Q4 25 10.5 15V8z");

/** A face in three-quarter view and one in profile, both without brows or mouth. */
export const headDefs = () => [
  define(
    "visage",
    shape(SKIN, "M-14-19C-17-12-15-7-16-1C-16 9-10 20-3 20C5 20 15 12 16 0V-19z"),
    patch(BLUSH, disc(7.5, 5.5, 3.8) + disc(-12, 5, 2.4)),
    patch(PAPER, "M-13.5-3Q-10-7.5-6.5-3Q-10-.5-13.5-3M1-3Q5.5-8 10.5-3.5Q6 0 1-3"),
    patch(LINE, disc(-10.3, -3.4, 1.9) + disc(4.8, -3.4, 2.1)),
    line(LINE, 1.3, "M-14-3.5Q-10-7.5-6.5-3.3M1-3.3Q5.5-7.8 11.5-3.5"),
    line(LINE, 1, "M-4.5-5C-4.5-1-6.5 3-7.5 5.5Q-6 8-2 7"),
  ),
  define(
    "profile",
    shape(
      SKIN,
      "M-13-19Q-16-11-14.5-6L-20.5 4Q-20.5 6.5-15.5 7L-16.5 10.5L-15 12L-15.5 14" +
        "Q-13.5 15-14 17.5C-13 23 0 20 7 13L16 0V-19z",
    ),
    patch(BLUSH, disc(-3, 6, 4)),
    patch(PAPER, "M-11-5.5Q-6-6.5-2-3Q-6-.5-10.5-1.5z"),
    patch(LINE, disc(-8.5, -3.5, 2.1)),
    line(LINE, 1.3, "M-12-5.3Q-6-7-1.5-3M-13.5-9.5Q-6-12.5 0-8"),
    patch(RED, "M-16.5 10L-9.5 11.5L-15.5 14.5L-15 12z"),
  ),
];

/** @typedef {{beard: string, strands: string, brows: string}} Temper */

/** What makes one King's face differ from another's. @type {Record<string, Temper>} */
export const TEMPERS = {
  stern: {
    beard: "C-18 18-12 30-4 39C6 32 19 20 17-2",
    strands: "M-10 19Q-9 26-6 30M-3 21V33M4 20Q4 26 1 30M11 14Q11 21 8 25",
    brows: "M-15-10L-6-7.5M0-7.5L8-10.5L12-9",
  },
  shrewd: {
    beard: "C-19 16-16 28-12 37Q-5 34-3 28Q0 35 6 37C14 28 19 16 17-2",
    strands: "M-11 18Q-12 25-10 30M-3 21V28M4 20Q6 26 5 31M11 14Q12 20 10 25",
    brows: "M-15-9L-6-8M0-9Q6-14 12-9",
  },
  kindly: {
    beard: "Q-21 8-17 14Q-20 23-13 25Q-11 33-4 31Q4 35 8 28Q16 28 16 20Q22 13 17-2",
    strands: "M-13 18q1 5 5 4M-6 24q3 4 6 0M4 23q5 1 5-4M12 16q3-2 2-6",
    brows: "M-15-8Q-11-11-6-10M0-10Q7-11.5 12-7.5",
  },
};

/** @type {(hair: string, temper: Temper) => string} */
export const kingsHead = (hair, { beard, strands, brows }) =>
  shape(hair, "M-17-17C-24-8-21 0-25 6C-31 15-20 22-14 15H16C24 25 37 16 29 5C24-2 26-9 18-17z") +
  hatching("M19-9C22-2 20 3 24 8Q28 14 22 15M-19-5Q-18 3-21 8Q-24 14-19 14") +
  use("visage") +
  shape(hair, `M-16 2${beard}L14-5C14 7 8 11-3 10C-10 11-14 9-16 2z`) +
  hatching(strands) +
  patch(RED, "M-8 12H2Q1 16.5-3.5 16.5T-8 12") +
  shape(hair, "M-4 8.5C-10 6-12 13-19 10C-16 17-7 15-4 11.5C0 15 10 17 13 9C6 13 3 6-4 8.5z") +
  line(LINE, 1.8, brows);

/** @typedef {{far: string, near: string, strands: string}} Hairstyle */

/** A Queen's hair, on each side of her face. @type {Record<string, Hairstyle>} */
export const HAIRSTYLES = {
  loose: {
    far: "C-26-14-19 0-23 9C-27 18-19 22-21 29C-12 27-10 20-8 14",
    near: "C26-24 22-4 26 6C31 17 22 22 27 32C14 30 11 20 13 12",
    strands: "M4-17C20-13 17-2 20 8S17 20 21 26M-18 2C-17 12-20 14-17 22",
  },
  plaited: {
    far: "C-26-14-24 4-14 10",
    near: "C24-24 27-4 24 6q4 5 0 9q4 5 0 9q3 5-2 8q3 4 0 9q-7-3-4-9q-5-3-3-8q-4-4-1-9l-1-3",
    strands: "M4-17C18-14 21-4 19 5M24 6l-8 6M24 15l-8 6M24 24l-6 5M15 15l4 3M15 24l4 3M18 32h4",
  },
};

/** @type {(hair: string, style: Hairstyle) => string} */
export const queensHead = (hair, { far, near, strands }) =>
  shape(hair, `M-12-21${far}H12V-21z`) +
  NECK +
  beads(RED, 2.6, 3.3, "M-8 21Q1 30 11 20") +
  use("visage") +
  line(LINE, 0.9, "M-14-8.5Q-10-11-6.5-8.5M1-8.5Q6-12 11-8.5M10-4.5l2.5-1.5") +
  patch(RED, "M-8.5 11Q-5.5 10-3.5 11.2Q-1 10 3 10.5Q-3 18.5-8.5 11") +
  shape(hair, `M-4-18C-6-13-12-11-16-7C-21-16-12-25 1-25${near}C15 6 15 0 13-8C6-10-1-12-4-18z`) +
  hatching(strands) +
  shape(PAPER, disc(13.5, 8, 2));

/** @type {(hair: string, view: "profile" | "visage") => string} */
export function jacksHead(hair, view) {
  const face =
    view === "profile"
      ? use("profile") +
        shape(hair, "M-13-16Q-6-10 2-12C6-4 2 2 3 8C2 20 22 22 27 13C31 6 23 0 20-15z") +
        hatching("M8-9C11 0 6 6 9 13M15-9C17 0 14 8 18 12Q23 14 23 8")
      : shape(hair, "M-16-17C-23-8-20-2-24 5C-27 14-16 18-10 13z") +
        use("visage") +
        line(LINE, 1.3, "M-14.5-9Q-10-11.5-6-9M0-9Q6-12 11-9") +
        patch(RED, "M-7 12.5Q-3 16.5 1.5 12z") +
        line(LINE, 1, "M-8 11.5Q-3 13.5 3.5 10.5") +
        shape(hair, "M4-16Q9-11 13-10C16-2 12 4 12 9C12 20 28 20 29 10C29 3 23 0 20-15z") +
        hatching("M17-8C20 0 16 6 18 12Q23 16 24 9");
  const collar = shape(PAPER, "M-11 18Q2 27 14 16L23 24L14 27L10 33L2 30L-5 34L-9 28L-20 25z");
  return NECK + collar + face;
}
