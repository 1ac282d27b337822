/** The twelve court cards: who wears and holds what, and how the two halves are framed. */

import { ATTRIBUTES, FIST } from "./attributes.js";
import { HAIRSTYLES, headDefs, jacksHead, kingsHead, queensHead, TEMPERS } from "./heads.js";
import { CAPS, CROWNS, TIARAS } from "./headwear.js";
import { BLUE, CREAM, HAIR, OLD_GOLD, RED } from "./palette.js";
import { jacksRobe, kingsRobe, queensRobe } from "./robes.js";
import { pip, SUITS } from "./suits.js";
import { at, define, moved, outlined, twinned, use } from "./svg.js";

/** @typedef {import("./suits.js").Suit} Suit */
/** @typedef {{robe: string, trim: string}} Colours */

/** The robe's colour tells a red court from a black one at a glance. */
const COLOURS = { red: { robe: RED, trim: BLUE }, black: { robe: BLUE, trim: RED } };

const ROBES = { J: jacksRobe, Q: queensRobe, K: kingsRobe };

/** Head, headwear and attribute. @type {Record<string, [string, (colours: Colours) => string, string]>} */
const FIGURES = {
  JC: [jacksHead(HAIR.fair, "visage"), CAPS.hunter, ATTRIBUTES.key],
  JD: [jacksHead(HAIR.dark, "visage"), CAPS.beret, ATTRIBUTES.pennant],
  JH: [jacksHead(HAIR.auburn, "profile"), CAPS.hunter, ATTRIBUTES.quill],
  JS: [jacksHead(HAIR.brown, "profile"), CAPS.beret, ATTRIBUTES.spear],
  QC: [queensHead(HAIR.auburn, HAIRSTYLES.plaited), TIARAS.petals, ATTRIBUTES.daisy],
  QD: [queensHead(HAIR.brown, HAIRSTYLES.plaited), TIARAS.pearls, ATTRIBUTES.fan],
  QH: [queensHead(HAIR.fair, HAIRSTYLES.loose), TIARAS.petals, ATTRIBUTES.rose],
  QS: [queensHead(HAIR.dark, HAIRSTYLES.loose), TIARAS.pearls, ATTRIBUTES.lily],
  KC: [kingsHead(HAIR.brown, TEMPERS.kindly), CROWNS.pointed, ATTRIBUTES.orb],
  KD: [kingsHead(HAIR.auburn, TEMPERS.shrewd), CROWNS.pointed, ATTRIBUTES.axe],
  KH: [kingsHead(HAIR.white, TEMPERS.kindly), CROWNS.leafy, ATTRIBUTES.sceptre],
  KS: [kingsHead(HAIR.grey, TEMPERS.stern), CROWNS.leafy, ATTRIBUTES.sword],
};

/** @type {(suit: Suit) => "red" | "black"} */
const colourOf = (suit) => (suit === "D" || suit === "H" ? "red" : "black");

/** @type {(rank: string) => boolean} */
export const isCourt = (rank) => rank in ROBES;

/** @type {(rank: string, suit: Suit) => string[]} */
function figureDefs(rank, suit) {
  const [head, headwear, attribute] = FIGURES[rank + suit];
  const hat = `hat-${rank}${suit}`;
  return [
    define(hat, headwear(COLOURS[colourOf(suit)])),
    define(
      `bust-${rank}${suit}`,
      moved(at(0, -47), head, use(hat)),
      moved(at(-60, -17), attribute, FIST),
    ),
  ];
}

/** The parts of the courts, at twice the card's scale. */
export const courtDefs = () => [
  ...headDefs(),
  ...Object.entries(ROBES).flatMap(([rank, robe]) => [
    ...Object.entries(COLOURS).map(([name, colours]) =>
      define(`robe-${rank}-${name}`, robe(colours)),
    ),
    ...SUITS.flatMap((suit) => figureDefs(rank, suit)),
  ]),
];

/** A double-headed figure in its frame. @type {(rank: string, suit: Suit) => string} */
export function court(rank, suit) {
  const facing = suit === "C" || suit === "H" ? -0.5 : 0.5;
  return (
    `<rect x="5.5" y="25.5" width="89" height="89" rx="3" fill="${CREAM}" ` +
    `stroke="${OLD_GOLD}" stroke-width=".8"/>` +
    moved(
      `matrix(${facing} 0 0 .5 50 70)`,
      outlined(use(`robe-${rank}-${colourOf(suit)}`), twinned(use(`bust-${rank}${suit}`))),
      twinned(pip(suit, 66, -63, 30)),
    )
  );
}

/** @type {Record<string, string>} */
const HAT_PLACES = { J: at(43, 94, 1.15), Q: at(48.5, 106, 1.5), K: at(50, 100, 1.4) };

/** On a small card, the suit sign wears the figure's hat. @type {(rank: string, suit: Suit) => string} */
export const courtEmblem = (rank, suit) =>
  pip(suit, 50, 108, 50) + outlined(use(`hat-${rank}${suit}`, HAT_PLACES[rank]));
