/** The felt: the piles' spots, the cards on them, and the outlines that point things out. */

import { icon } from "../chrome/icons.js";
import { element, setAttribute, setText } from "../dom.js";
import { Arrows } from "./arrows.js";
import { Cards } from "./cards.js";
import { clearOfMessages, longestRun, measure } from "./geometry.js";
import { layout, spotBox } from "./layout.js";
import { measureOpen } from "./open-table.js";
import { COLUMNS, FOUNDATIONS, PILES, runFrom, suitOf } from "./piles.js";
import { Sounds } from "./sounds.js";
import { marksOf, needsSpread } from "./why.js";
import { capitalised, pileLabel } from "./words.js";

/** @import { ArtKit } from "../art/kit.js" */
/** @import { ShownState } from "./cards.js" */
/** @import { Geometry, Room } from "./geometry.js" */
/** @import { Options, Point, State } from "../types.js" */

const COUNTABLE_PX = 6; // the least strip by which face-down cards can be told apart

export class Table {
  node = element("div", {
    class: "kw-table",
    role: "application",
    "aria-label": "Card table. Arrow keys move, Enter picks up and drops, question mark lists keys",
  });
  #stockNote = ornament("kw-stock-note");
  #counts = COLUMNS.map(() => ornament("kw-count"));
  #arrows = new Arrows(this);
  #sounds = new Sounds();
  #options;
  /** @type {Map<string, HTMLElement[]>} */
  #marked = new Map();

  /**
   * @param {ArtKit} art
   * @param {State} state
   * @param {Options} options
   * @param {Room} room
   */
  constructor(art, state, options, room) {
    this.cards = new Cards(art);
    this.spots = Object.fromEntries(PILES.map((pile) => [pile, spotNode(pile, art)]));
    this.node.append(...Object.values(this.spots), this.cards.node);
    this.node.append(this.#stockNote, ...this.#counts, this.#arrows.node);
    this.state = state;
    this.#options = options;
    this.geometry = geometryFor(state, options, room);
    this.places = layout(state, this.geometry);
  }

  /**
   * @param {ShownState} state
   * @param {Options} options
   * @param {Room} room
   * @returns {number} The milliseconds until a finish has flown, or 0 if this is none.
   */
  draw(state, options, room) {
    const [before, geometry] = [this.geometry, geometryFor(state, options, room)];
    // Cards glide to another arrangement, but keep up with a window that is being resized.
    const isResized =
      geometry.width !== before.width ||
      (geometry.cardWidth !== before.cardWidth && geometry.arrangement === before.arrangement);
    this.#options = options;
    this.geometry = geometry;
    const marks = this.#take(state);
    setAttribute(this.node, "data-arrangement", geometry.arrangement);
    setAttribute(this.node, "data-edit", Boolean(state.editing));
    this.node.style.height = `${geometry.height}px`;
    this.node.style.marginBottom = `${geometry.margin ?? 0}px`;
    this.node.style.setProperty("--kw-card", `${geometry.cardWidth}px`);
    this.#drawSpots();
    this.#drawCounts();
    const { places } = this;
    const wait = this.cards.draw(
      { state, places, marks, back: options.card_back, autoplays: options.autoplay },
      isResized,
    );
    this.#arrows.draw();
    return wait;
  }

  /**
   * The least that shows a move: its cards set off. A `draw` must follow.
   * @param {State} state
   */
  glide(state) {
    this.#take(state);
    this.cards.glide(this.places);
  }

  destroy() {
    this.cards.destroy();
    this.#sounds.destroy();
  }

  /**
   * What stands for a pile: its top card, or its spot if it is empty or the stock.
   * @param {string} pile
   */
  topOf(pile) {
    const card = pile === "stock" ? undefined : this.state.piles[pile].at(-1);
    return card ? this.cards.nodeOf(card) : this.spots[pile];
  }

  /**
   * Gives an attribute to these nodes and to no others.
   * @param {string} attribute
   * @param {HTMLElement[]} nodes
   */
  mark(attribute, nodes) {
    for (const node of this.#marked.get(attribute) ?? []) {
      if (!nodes.includes(node)) node.removeAttribute(attribute);
    }
    for (const node of nodes) {
      setAttribute(node, attribute, true);
      node.style.setProperty("--kw-reach", `${this.#reach(node)}px`);
    }
    this.#marked.set(attribute, nodes);
  }

  /**
   * Lights up the places that a card may go to, or with no card puts the lights out.
   * @param {string | null} card
   */
  lightPlacesFor(card) {
    const piles = card ? this.destinationsOf(card) : [];
    this.mark(
      "data-legal",
      piles.map((pile) => this.topOf(pile)),
    );
  }

  /** @param {string} card */
  destinationsOf(card) {
    return this.state.destinations?.[card] ?? [];
  }

  /**
   * A pointer's place on the table, even where the host scales the output.
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {Point}
   */
  pointOf({ clientX, clientY }) {
    const box = this.node.getBoundingClientRect();
    const scale = this.geometry.height / box.height;
    return { x: (clientX - box.left) * scale, y: (clientY - box.top) * scale };
  }

  /**
   * Finds each card's place in a new state.
   * @param {State} state
   * @returns The cards' marks.
   */
  #take(state) {
    if (this.#options.sound) this.#sounds.follow(this.state, state);
    const marks = marksOf(state);
    const showsAll = this.#options.show_hidden || Boolean(state.editing);
    this.state = state;
    this.places = layout(state, this.geometry, (card) => showsAll || marks.has(card));
    return marks;
  }

  /**
   * How far the cards on a card reach below it, so that its outline can take in the whole run.
   * @param {HTMLElement} node
   */
  #reach(node) {
    const card = this.cards.cardOf(node);
    const tops = (card ? runFrom(this.state, card) : []).map((each) => this.places.get(each)?.y);
    return (tops.at(-1) ?? 0) - (tops[0] ?? 0);
  }

  #drawSpots() {
    const { state, geometry } = this;
    for (const [pile, node] of Object.entries(this.spots)) {
      const { x, y, width, height } = spotBox(pile, geometry);
      const sides = { left: x, top: y, width, height };
      for (const [side, size] of Object.entries(sides)) node.style.setProperty(side, `${size}px`);
      setAttribute(node, "aria-label", pileLabel(state, pile));
    }
    setAttribute(this.spots.stock, "data-spent", !state.canDraw);
    const { passes } = state.rules;
    setText(
      this.#stockNote,
      passes && !geometry.spreads
        ? `${geometry.isSmall ? "" : "Pass "}${state.pass}/${passes}`
        : "",
    );
    this.#stockNote.style.left = this.spots.stock.style.left;
    this.#stockNote.style.top = this.spots.stock.style.top;
  }

  /** A column whose face-down cards are squeezed says how many they are. */
  #drawCounts() {
    COLUMNS.forEach((pile, index) => {
      const count = this.state.faceDown[pile];
      const [first, next] = this.state.piles[pile].map((card) => this.places.get(card));
      const isSqueezed = count > 0 && first && next && next.y - first.y < COUNTABLE_PX;
      const node = this.#counts[index];
      setText(node, isSqueezed ? `×${count}` : "");
      if (isSqueezed) node.style.translate = `${first.x + this.geometry.cardWidth}px ${first.y}px`;
    });
  }
}

/** @type {(state: State, options: Options, room: Room) => Geometry} */
export const geometryFor = (state, options, room) =>
  room.isOpen || state.editing || needsSpread(state)
    ? measureOpen(room, state)
    : clearOfMessages(
        (left) => measure(left, options, longestRun(state)),
        room,
        Boolean(state.review || state.blunder),
      );

/** @type {(pile: string, art: ArtKit) => HTMLElement} */
function spotNode(pile, art) {
  const node = element("div", { class: "kw-spot", role: "button", "data-pile": pile });
  if (pile === "stock") node.append(icon("restart"), icon("close"));
  if (FOUNDATIONS.includes(pile)) {
    node.append(art.picture("kw-emblem", `suit-${suitOf(pile)}`));
  } else {
    node.classList.add("kw-lane");
    node.append(ornament("kw-name", capitalised(pile)), ornament("kw-plus", "+"));
  }
  return node;
}

/**
 * Text that a screen reader is spared, since a pile's label says as much.
 * @type {(className: string, text?: string) => HTMLElement}
 */
const ornament = (className, text = "") =>
  element("span", { class: className, "aria-hidden": "true" }, text);
