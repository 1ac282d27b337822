/** Mouse, pen and finger. Events only record where the pointer is; a frame paints the drag. */

import { clamp } from "../table/layout.js";
import { FOUNDATIONS, foundationOf, runFrom } from "../table/piles.js";
import { dropTarget, thingAt } from "./aim.js";
import { isTextField } from "./keyboard.js";
import { drop, grip, rearrange, swapsWith, tap } from "./play.js";

/** @import { Thing } from "./aim.js" */
/** @import { Place } from "../table/layout.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Actions, Point } from "../types.js" */

/**
 * @typedef {object} Press
 * @property {number} pointerId
 * @property {string} pile
 * @property {string | null} card The card that can be dragged, if there is one.
 * @property {string} grip
 * @property {Point} start
 * @property {number} time
 * @property {{clientX: number, clientY: number}} latest
 * @property {boolean} isDrag Whether the cards have been lifted.
 * @property {boolean} isTap Whether it has yet to stray further than a tap may slip.
 * @property {boolean} isRepeat Whether this is the second half of a double click.
 */

// Cards lift early, so that a drag feels prompt, but a press is a tap for a little further.
const MOUSE = { liftPx: 5, slipPx: 11 };
const FINGER = { liftPx: 9, slipPx: 17 };
// From press to press. A card that was face up can be meant soon after the one that lay on it, but
// one that has only just turned up has yet to be read.
const DOUBLE_TAP = { px: 24, faceUpMs: 280, turnedMs: 500 };

export class Pointer {
  /** @type {Press | null} */
  #press = null;
  /** @type {Point & {time: number, places: Map<string, Place>} | null} */
  #lastTap = null;
  #frame = 0;
  #table;
  #actions;

  /**
   * @param {Table} table
   * @param {Actions} actions
   */
  constructor(table, actions) {
    this.#table = table;
    this.#actions = actions;
    const { node } = table;
    node.addEventListener("pointerdown", (event) => this.#down(event));
    node.addEventListener("pointermove", (event) => this.#move(event));
    node.addEventListener("pointerup", (event) => this.#up(event));
    for (const type of /** @type {const} */ (["pointercancel", "lostpointercapture"])) {
      node.addEventListener(type, ({ pointerId, target }) => {
        // A finger's capture starts on the card, and is lost there when the table takes it over.
        const isOver = type === "pointercancel" || target === node;
        if (isOver && pointerId === this.#press?.pointerId) this.cancel();
      });
    }
    // Only mouse events count clicks, and the system may have a stricter idea of a double click.
    node.addEventListener("mousedown", ({ detail }) => {
      if (this.#press) this.#press.isRepeat &&= detail > 0 && detail % 2 === 0;
    });
  }

  /** Call after each draw: a drag ends if its cards have changed under it. */
  refresh() {
    const press = this.#press;
    if (!press?.card) return;
    if (press.grip !== grip(this.#table, press.card)) this.cancel();
    else if (press.isDrag) this.#paint();
  }

  /** @returns {boolean} Whether there was a press to cancel. */
  cancel() {
    const press = this.#press;
    this.#press = null;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (press?.isDrag) {
      this.#table.cards.release();
      this.#table.lightPlacesFor(null);
      this.#table.mark("data-over", []);
    }
    return press !== null;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const isSecondFinger = this.#press && !event.isPrimary;
    if (event.button !== 0 || isSecondFinger) return;
    this.cancel();
    const table = this.#table;
    const start = table.pointOf(event);
    const thing = thingAt(start, table.places, table.geometry);
    if (!thing || table.state.isWon) return;
    const card = thing.card && runFrom(table.state, thing.card).length > 0 ? thing.card : null;
    const last = this.#lastTap;
    const wasFaceUp = last?.places.get(card ?? "")?.isFaceUp;
    this.#press = {
      pointerId: event.pointerId,
      pile: thing.pile,
      card,
      grip: card ? grip(table, card) : "",
      start,
      time: event.timeStamp,
      latest: event,
      isDrag: false,
      isTap: true,
      isRepeat:
        last !== null &&
        event.timeStamp - last.time < DOUBLE_TAP[wasFaceUp ? "faceUpMs" : "turnedMs"] &&
        distance(start, last) < DOUBLE_TAP.px,
    };
    // A made-up event has no real pointer behind it to capture.
    if (event.isTrusted) table.node.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (!press?.card || press.pointerId !== event.pointerId) return;
    press.latest = event;
    const { liftPx, slipPx } = event.pointerType === "mouse" ? MOUSE : FINGER;
    if (press.isTap) {
      const strayed = distance(this.#table.pointOf(event), press.start);
      if (strayed < liftPx && !press.isDrag) return;
      press.isTap = strayed < slipPx;
    }
    if (!press.isDrag) {
      press.isDrag = true;
      this.#table.cards.lift(runFrom(this.#table.state, press.card));
    }
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#paint();
    });
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (!press || press.pointerId !== event.pointerId) return;
    press.latest = event;
    const target = press.isDrag ? this.#paint() : null;
    this.cancel();
    if (!press.isTap && press.card) {
      if (this.#table.state.editing) rearrange(this.#actions, press.card, target);
      else drop(this.#table, this.#actions, press.card, target?.pile ?? null);
    } else if (press.pile === "stock" || !press.isRepeat) {
      this.#lastTap = { ...press.start, time: press.time, places: this.#table.places };
      tap(this.#table, this.#actions, press.pile, press.card);
    }
  }

  /** @returns {Thing | null} What the dragged cards would drop on. */
  #paint() {
    const table = this.#table;
    const press = this.#press;
    const home = press?.card && table.places.get(press.card);
    if (!press?.card || !home) return null;
    const { geometry } = table;
    const pointer = table.pointOf(press.latest);
    const at = { x: home.x + pointer.x - press.start.x, y: home.y + pointer.y - press.start.y };
    // Half the card stays on the table: a notebook cell clips whatever leaves it.
    const [halfWidth, halfHeight] = [geometry.cardWidth / 2, geometry.cardHeight / 2];
    table.cards.carry({
      x: clamp(at.x, -halfWidth, geometry.width - halfWidth) - home.x,
      y: clamp(at.y, -halfHeight, geometry.height - halfHeight) - home.y,
    });
    if (table.state.editing) return this.#aimByPointer(press.card, pointer);
    const legal = table.destinationsOf(press.card);
    const isBelowTable = Math.min(pointer.y, at.y + halfHeight) > geometry.height;
    const target = isBelowTable ? null : dropTarget(press.card, home, at, legal, geometry);
    table.lightPlacesFor(press.card);
    table.mark("data-over", target && legal.includes(target) ? [table.topOf(target)] : []);
    return target ? { pile: target, card: null } : null;
  }

  /**
   * In Edit any strip of a card is a target, which is too fine to aim at with a whole card.
   * @param {string} card
   * @param {Point} pointer
   */
  #aimByPointer(card, pointer) {
    const table = this.#table;
    const onto = thingAt(pointer, table.places, table.geometry);
    const other = onto && swapsWith(onto);
    const pile = onto && (FOUNDATIONS.includes(onto.pile) ? foundationOf(card) : onto.pile);
    const node = other ? table.cards.nodeOf(other) : pile && table.spots[pile];
    table.mark("data-over", node && onto?.card !== card ? [node] : []);
    return onto;
  }
}

/**
 * A right click or a long press would open the host's menu, which has Delete Cell in it. The
 * browser's own is left to text fields, and to Shift with a right click.
 * @param {HTMLElement} root
 */
export function keepHostMenuAway(root) {
  root.addEventListener("contextmenu", (event) => {
    event.stopPropagation();
    if (!event.shiftKey && !isTextField(event.target)) event.preventDefault();
  });
}

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
