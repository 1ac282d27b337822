/** The deck as a file, for the pictures that Python draws. */

import { RINGS } from "./back.js";
import { deckDefs, INKS } from "./deck.js";

const ONLY_ON_THE_BOARD = /^<symbol id="(edge|back)-/;
const SHADOW =
  '<rect id="shadow" x="-1" y="-1" width="102" height="142" rx="8" fill="#06281a" fill-opacity=".25"/>';

/** The text of `static/deck.svg`: the suit inks as attributes, then one definition to a line. */
export function deckSheet() {
  const inks = Object.entries(INKS.two).map(([suit, ink]) => `data-ink-${suit}="${ink}"`);
  return [
    "<!-- Generated from js/src/art. Do not edit. -->",
    `<svg xmlns="http://www.w3.org/2000/svg" ${inks.join(" ")}><defs>`,
    SHADOW,
    // A notebook stores each picture's art again, so here bytes count for more than speed.
    ...`${RINGS.row}\n${deckDefs("@").replace(RINGS.whole, RINGS.inRows)}`
      .replaceAll("@", "")
      .replace("back-blue", "back")
      .split("\n")
      .filter((line) => !ONLY_ON_THE_BOARD.test(line)),
    "</defs></svg>\n",
  ].join("\n");
}
