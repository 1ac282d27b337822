/** Pointing a move out: a solid outline on the card, a dashed one where it goes, and an arrow. */

import { svgElement } from "../dom.js";

/** @import { Table } from "./table.js" */
/** @import { Point } from "../types.js" */

/** @type {("hint" | "blunder" | "better")[]} */
const KINDS = ["blunder", "better", "hint"];

export class Arrows {
  node = svgElement("svg", { class: "kw-arrows", "aria-hidden": "true" });
  #drawn = "";
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  draw() {
    const table = this.#table;
    const ends = [];
    const paths = [];
    for (const kind of KINDS) {
      const arrow = table.state[kind];
      const from = arrow?.card ? [table.cards.nodeOf(arrow.card)] : [];
      table.mark(`data-${kind}`, arrow ? [...from, table.topOf(arrow.to)] : []);
      if (!arrow?.card) continue;
      ends.push(table.topOf(arrow.to));
      paths.push({ kind, d: this.#path(arrow.card, arrow.to) });
    }
    table.mark("data-to", ends);
    if (JSON.stringify(paths) === this.#drawn) return;
    this.#drawn = JSON.stringify(paths);
    this.node.replaceChildren(
      ...paths.flatMap(({ kind, d }) =>
        ["edge", kind].map((ink) => svgElement("path", { d, class: `kw-ink-${ink}` })),
      ),
    );
  }

  /** @type {(card: string, pile: string) => string} */
  #path(card, pile) {
    const { state, places, geometry } = this.#table;
    const { cardWidth, spots } = geometry;
    const from = places.get(card) ?? spots[pile];
    const to = places.get(state.piles[pile].at(-1) ?? "") ?? spots[pile];
    // A covered card shows only its top strip, whose right half is blank.
    const isCovered = state.piles[places.get(card)?.pile ?? pile].at(-1) !== card;
    const [across, down] = isCovered ? [0.78, 0.13] : [0.5, 0.7];
    const start = { x: from.x + across * cardWidth, y: from.y + down * cardWidth };
    return bow(start, { x: to.x + 0.5 * cardWidth, y: to.y + 0.8 * cardWidth }, cardWidth);
  }
}

/**
 * An arrow that sags, so that it passes under the ranks of the cards between its ends.
 * @type {(start: Point, end: Point, cardWidth: number) => string}
 */
function bow(start, end, cardWidth) {
  const sag = Math.min(0.25 * Math.abs(end.x - start.x), cardWidth);
  const bend = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 + sag };
  const heading = Math.atan2(end.y - bend.y, end.x - bend.x);
  const [left, right] = [0.5, -0.5].map((turn) => ({
    x: end.x - 0.2 * cardWidth * Math.cos(heading + turn),
    y: end.y - 0.2 * cardWidth * Math.sin(heading + turn),
  }));
  const at = (/** @type {Point} */ { x, y }) => `${Math.round(x)} ${Math.round(y)}`;
  return `M${at(start)}Q${at(bend)} ${at(end)}M${at(left)}L${at(end)}L${at(right)}`;
}
