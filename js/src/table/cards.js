/** The 52 card nodes. They live as long as the view, and CSS glides each to its next place. */

import { element, prefersStillness, setAttribute } from "../dom.js";
import { cardsInReach, FOUNDATIONS, suitOf } from "./piles.js";
import { markSign, markWords } from "./why.js";
import { cardLabel } from "./words.js";

/** @import { ArtKit } from "../art/kit.js" */
/** @import { Place } from "./layout.js" */
/** @import { Point, State } from "../types.js" */
/** @import { Mark } from "./why.js" */

/**
 * A viewer sets `isFinishing` as it steps into a win.
 * @typedef {State & {isFinishing?: boolean}} ShownState
 */

/**
 * @typedef {object} Scene
 * @property {ShownState} state
 * @property {Map<string, Place>} places
 * @property {Map<string, Mark[]>} marks
 * @property {string} back
 * @property {boolean} autoplays
 */

const GLIDE_MS = 210;
const FINISH_STEP_MS = 70;
const FINISH_FLIGHT_MS = 340;
const DEAL_STEP_MS = 16;

/** @typedef {(place: Place, card: string) => number[]} Timing A moved card's delay and duration. */

const usualTiming = () => [0, GLIDE_MS];

export class Cards {
  node = element("div", { class: "kw-cards" });
  /** @type {Map<string, HTMLElement>} */
  #nodes = new Map();
  /** @type {State | null} */
  #state = null;
  /** @type {Map<string, Place>} */
  #places = new Map();
  /**
   * A paused animation holds each lifted card. Changing one is far less work for the browser than
   * changing a style, which has it match the host's selectors and sort its layers again.
   * @type {Map<string, Animation>}
   */
  #carried = new Map();
  /** A card that moves takes the next level, so it flies over the rest and lands on top. */
  #topLevel = 0;
  #finishTimer = 0;
  #art;

  /** @param {ArtKit} art */
  constructor(art) {
    this.#art = art;
  }

  /** @param {string} card */
  nodeOf(card) {
    let node = this.#nodes.get(card);
    if (!node) {
      const sides = [this.#art.picture("kw-back"), this.#art.picture("kw-front")];
      node = element("div", { class: "kw-card" }, ...sides);
      this.#nodes.set(card, node);
      this.node.append(node);
    }
    return node;
  }

  /** @param {EventTarget | null} node */
  cardOf(node) {
    return [...this.#nodes].find(([, each]) => each === node)?.[0];
  }

  /**
   * Brings every card to its place.
   * @param {Scene} scene
   * @param {boolean} atOnce
   * @returns {number} The milliseconds until a finish has flown, or 0 if this is none.
   */
  draw(scene, atOnce) {
    clearTimeout(this.#finishTimer);
    const before = this.#state;
    const { state } = scene;
    if (!before) {
      this.#place(scene); // new nodes have nowhere to glide from
    } else if (atOnce || prefersStillness()) {
      this.#withoutMotion(() => this.#place(scene));
    } else if (state.isFinishing) {
      this.#finish(scene, this.#rising(scene));
    } else if (before.editing || state.editing || state.why) {
      this.#place(scene);
    } else if (before.key !== state.key && state.moveCount === 0) {
      this.#deal(scene);
    } else if (state.isWon && !before.isWon) {
      const rising = this.#rising(scene);
      // The winning move lands first.
      this.#finishTimer = window.setTimeout(() => this.#finish(scene, rising), GLIDE_MS);
      return GLIDE_MS + rising.length * FINISH_STEP_MS + FINISH_FLIGHT_MS;
    } else if (scene.autoplays && state.moveCount > before.moveCount + 1 && !state.canRedo) {
      this.#finish(scene, this.#rising(scene), GLIDE_MS);
    } else {
      this.#place(scene);
    }
    return 0;
  }

  /**
   * Sets the cards moving, and leaves turning them over to the next `draw`.
   * @param {Map<string, Place>} places
   */
  glide(places) {
    this.#move(places, usualTiming);
  }

  /** @param {string[]} run */
  lift(run) {
    for (const card of run) {
      const node = this.nodeOf(card);
      const hold = node.animate([], 1);
      hold.pause();
      this.#carried.set(card, hold);
      node.style.zIndex = String(++this.#topLevel);
      setAttribute(node, "data-carried", true);
    }
  }

  /** @param {Point} offset How far the lifted cards are from their places. */
  carry(offset) {
    const [x, y] = [Math.round(offset.x), Math.round(offset.y)]; // part of a pixel would blur them
    for (const [card, hold] of this.#carried) {
      const place = this.#places.get(card) ?? { x: 0, y: 0 };
      const transform = translation({ x: place.x + x, y: place.y + y });
      /** @type {KeyframeEffect} */ (hold.effect).setKeyframes({
        transform: [transform, transform],
      });
    }
  }

  /** Lets the lifted cards glide to their places. */
  release() {
    for (const [card, hold] of this.#carried) {
      const [last] = /** @type {KeyframeEffect} */ (hold.effect).getKeyframes();
      if (last) this.nodeOf(card).style.transform = String(last.transform);
      hold.cancel();
    }
    this.node.getBoundingClientRect(); // settles the styles, so that each glide starts from there
    for (const card of this.#carried.keys()) {
      const [node, place] = [this.nodeOf(card), this.#places.get(card)];
      setAttribute(node, "data-carried", false);
      setTiming(node, 0, GLIDE_MS);
      if (place) node.style.transform = translation(place);
    }
    this.#carried.clear();
  }

  /** @param {string[]} run */
  shake(run) {
    if (prefersStillness()) return;
    const translate = [0, -6, 6, -4, 3, 0].map((percent) => `${percent}%`);
    for (const card of run) this.nodeOf(card).animate({ translate }, 300);
  }

  destroy() {
    clearTimeout(this.#finishTimer);
  }

  /** @param {Scene} scene */
  #deal(scene) {
    const stock = scene.places.get(scene.state.piles.stock[0]);
    if (stock) {
      const places = new Map(
        [...scene.places.keys()].map((card) => [card, { ...stock, face: null }]),
      );
      this.#withoutMotion(() => this.#place({ ...scene, places }));
    }
    this.#place(scene, (place) => {
      const turn = place.index * 3 + (Number(place.pile) || 0);
      return [0, GLIDE_MS + turn * DEAL_STEP_MS];
    });
  }

  /**
   * The cards that have yet to set off for the foundations, lowest first.
   * @param {Scene} scene
   */
  #rising({ places }) {
    return [...places]
      .filter(
        ([card, { pile }]) => FOUNDATIONS.includes(pile) && pile !== this.#places.get(card)?.pile,
      )
      .sort(([, a], [, b]) => a.index - b.index)
      .map(([card]) => card);
  }

  /** @type {(scene: Scene, rising: string[], wait?: number) => void} */
  #finish(scene, rising, wait = 0) {
    this.#place(scene, (_, card) => {
      const turn = rising.indexOf(card);
      return turn < 0 ? usualTiming() : [wait + turn * FINISH_STEP_MS, FINISH_FLIGHT_MS];
    });
    for (const card of rising) this.nodeOf(card).style.zIndex = String(++this.#topLevel);
  }

  /** @type {(scene: Scene, timing?: Timing) => void} */
  #place(scene, timing = usualTiming) {
    this.#move(scene.places, timing);
    for (const [card, place] of scene.places) this.#dress(this.nodeOf(card), card, place, scene);
    this.#state = scene.state;
  }

  /** @type {(places: Map<string, Place>, timing: Timing) => void} */
  #move(places, timing) {
    /** @type {Set<string>} */
    const restacked = new Set();
    for (const [card, place] of places) {
      const node = this.nodeOf(card);
      const was = this.#places.get(card);
      if (was?.pile !== place.pile || was.index !== place.index) restacked.add(place.pile);
      if (restacked.has(place.pile) || was?.x !== place.x || was.y !== place.y) {
        const [delay, duration] = timing(place, card);
        setTiming(node, delay, duration);
        if (!this.#carried.has(card)) node.style.transform = translation(place);
      }
      if (restacked.has(place.pile)) node.style.zIndex = String(++this.#topLevel);
    }
    this.#places = places;
  }

  /** @type {(node: HTMLElement, card: string, place: Place, scene: Scene) => void} */
  #dress(node, card, place, { state, marks, back }) {
    const { face, pile, isBuried } = place;
    const isFaceUp = place.isFaceUp || Boolean(state.editing);
    const isInReach = isFaceUp && cardsInReach(state, pile).includes(card);
    const [backArt, faceArt] = node.querySelectorAll("use");
    setAttribute(backArt, "href", this.#art.href(`back-${back}`));
    setAttribute(faceArt, "href", face && this.#art.href(`${face}-${card}`));
    setAttribute(node, "data-suit", face && suitOf(card));
    setAttribute(node, "data-card", isFaceUp && card);
    setAttribute(node, "data-down", !place.isFaceUp && !(state.editing && pile === "stock"));
    setAttribute(node, "data-buried", isBuried);
    setAttribute(node, "data-deep", isDeep(place, state));
    const ownMarks = (!isBuried && marks.get(card)) || [];
    showMarks(node, ownMarks);
    const role = isInReach ? "button" : ownMarks.length > 0 && "img";
    setAttribute(node, "role", role);
    const label = role && [cardLabel(state, card, pile), ...ownMarks.map(markWords)].join(", ");
    setAttribute(node, "aria-label", label);
  }

  /** @param {() => void} change */
  #withoutMotion(change) {
    setAttribute(this.node, "data-still", true);
    change();
    this.node.getBoundingClientRect(); // settles the styles while transitions are off
    setAttribute(this.node, "data-still", false);
  }
}

/** @type {(node: HTMLElement, marks: Mark[]) => void} */
function showMarks(node, marks) {
  if ((node.dataset.marks ?? "") === marks.join(" ")) return;
  setAttribute(node, "data-marks", marks.join(" ") || null);
  node.querySelector(".kw-sign")?.remove();
  if (marks.length > 0) node.append(markSign(marks[marks.length - 1]));
}

/**
 * Whether a card of the stock or the waste is out of sight, even while those on it are in flight.
 * @type {(place: Place, state: State) => boolean}
 */
function isDeep({ pile, index, isBuried }, { piles, rules }) {
  const cardsOnIt = piles[pile].length - 1 - index;
  return isBuried && (pile === "stock" || pile === "waste") && cardsOnIt > 2 * rules.draw;
}

/** @param {Point} to */
const translation = ({ x, y }) => `translate(${x}px, ${y}px)`;

/**
 * The level changes as the flight starts, so a card that waits its turn stays in its column.
 * @type {(node: HTMLElement, delay: number, duration: number) => void}
 */
function setTiming(node, delay, duration) {
  node.style.transitionDelay = `${delay}ms`;
  node.style.transitionDuration = `${duration}ms, 0s`;
}
