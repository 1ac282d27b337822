/** The deck leaps from the foundations into a wreath, and suits rain down. It ends by itself. */

import { element, prefersStillness } from "../dom.js";
import { FOUNDATIONS } from "./piles.js";

/** @import { ArtKit } from "../art/kit.js" */
/** @import { Table } from "./table.js" */

const LEAP_MS = 900;
const LEAP_STEP_MS = 26;
const SPIN_MS = 5200;
const CONFETTI = 44;

/**
 * The nodes of the show. They are copies, so the real cards stay where the game says.
 * @param {Table} table
 * @param {ArtKit} art
 * @param {boolean} isMoving False to show only how it ends.
 */
export function celebration({ state, geometry }, art, isMoving) {
  const { width, height, cardWidth, spots } = geometry;
  const centre = { x: width / 2, y: height / 2 };
  const radius = Math.min(width, height) / 2 - cardWidth * 0.72;
  const wreath = element("div", { class: "kw-wreath" });
  wreath.style.setProperty("--kw-card", `${cardWidth}px`);
  const moves = isMoving && !prefersStillness();
  const cards = FOUNDATIONS.flatMap((pile) => state.piles[pile].map((card) => ({ card, pile })));
  const order = [0, 1, 3, 2].flatMap((suit) => cards.slice(suit * 13, suit * 13 + 13));

  order.forEach(({ card, pile }, index) => {
    const face = art.picture("kw-leaf", `${geometry.isSmall ? "small" : "face"}-${card}`);
    const turn = (index / order.length) * 360;
    const end = `translate(0px, 0px) rotate(${turn}deg) translateY(${-radius}px) scale(0.86)`;
    face.style.transform = end;
    wreath.append(face);
    if (!moves) return;
    const x = spots[pile].x + cardWidth / 2 - centre.x;
    const y = spots[pile].y + geometry.cardHeight / 2 - centre.y;
    const start = `translate(${x}px, ${y}px) rotate(0deg) translateY(0px) scale(1)`;
    face.animate(
      { transform: [start, end], visibility: ["hidden", "visible"] },
      { duration: LEAP_MS, delay: index * LEAP_STEP_MS, easing: "ease-in-out", fill: "backwards" },
    );
  });
  if (!moves) return [wreath];
  const spin = { duration: SPIN_MS, delay: LEAP_MS, easing: "cubic-bezier(.6, 0, .2, 1)" };
  wreath.animate({ rotate: ["0deg", "360deg"] }, spin);
  return [wreath, ...Array.from({ length: CONFETTI }, (_, index) => fleck(index, height, art))];
}

/** @type {(index: number, height: number, art: ArtKit) => SVGElement} */
function fleck(index, height, art) {
  const node = art.picture("kw-fleck", `suit-${"CDHS"[index % 4]}`);
  node.style.left = `${Math.random() * 100}%`;
  node.style.scale = String(0.6 + Math.random() * 0.8);
  const drift = (Math.random() - 0.5) * 160;
  node.animate(
    {
      translate: ["0 0", `${drift}px ${height + 60}px`],
      rotate: ["0deg", `${drift * 9}deg`],
      opacity: [1, 1, 1, 0],
    },
    { duration: 2200 + Math.random() * 1600, delay: Math.random() * 2200, easing: "ease-in" },
  );
  return node;
}
