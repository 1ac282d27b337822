/** The deck's colours. */

export const PAPER = "#fffefa";
export const EDGE = "#9a978c";
export const LINE = "#1c2030";
export const OLD_GOLD = "#c8962e";
export const GOLD = "#e9b53f";
export const BLUE = "#23498f";
export const NAVY = "#172f66";
export const RED = "#c4212f";
export const SKIN = "#fde6cd";
export const CREAM = "#faf0d7";
export const GREEN = "#3d7a58";
export const STEEL = "#ccd5e2";

/** Suit inks. With four colours, the red suits stay warm and the black suits cool. */
export const INKS = {
  two: { C: "#16181f", D: "#cb1626", H: "#cb1626", S: "#16181f" },
  four: { C: "#124bb5", D: "#c25400", H: "#c80f35", S: "#16181f" },
};

export const HAIR = {
  white: "#f4f2ee",
  grey: "#c3c8d2",
  fair: "#f6dc94",
  auburn: "#c8743a",
  brown: "#96623c",
  dark: "#4a3c48",
};
