/** A game to step through: the board's own table and timeline, with buttons and a caption. */

import { setInks } from "../art/kit.js";
import { icon } from "../chrome/icons.js";
import { Timeline } from "../chrome/timeline.js";
import { button, element, setAttribute, setText } from "../dom.js";
import { isFramed } from "../host/address.js";
import { keepKeysFromHost } from "../input/keyboard.js";
import { layout } from "../table/layout.js";
import { geometryFor, Table } from "../table/table.js";
import { marksOf, needsSpread, whyLegend } from "../table/why.js";
import { later } from "./later.js";
import { isWon, stepsOf, stepWords, tallestSteps } from "./steps.js";

/** @import { ArtKit } from "../art/kit.js" */
/** @import { Room } from "../table/geometry.js" */
/** @import { Actions, Options, State } from "../types.js" */
/** @import { Game } from "./steps.js" */

const PACE_MS = { move: 700, draw: 450, remark: 1000, letter: 45 };
const TEXTS_TRIED = 12;
const USUAL_WIDTH = 720;
const MARGIN_PX = 6; // beside the table, as in viewer.css
const FOOT_PX = 14;
const NARROW_BELOW = 480;
const AROUND_TABLE_PX = 190; // the controls and the caption, which should be in view with it
/** The table's height, in widths. One that lies open shows the whole stock. */
const SHAPES = { wide: { closed: 0.5, open: 0.56 }, narrow: { closed: 1.1, open: 1.5 } };

export class Viewer {
  #count = element("b");
  #words = element("span");
  #remark = element("span");
  #caption = element("div", { class: "kw-below", role: "status", "aria-atomic": "false" });
  #back = this.#button("earlier", "Back", () => this.#seek(this.#at - 1));
  #forward = this.#button("later", "Forward", () => this.#seek(this.#at + 1));
  #play = this.#button("play", "Play", () => this.#playOrPause());
  #ruler = element("div", { class: "kw-ruler" });
  #sizes = new ResizeObserver(() => this.#fit());
  #timeline = new Timeline(
    /** @type {Actions} */ ({ send: ({ to }) => this.#seek(/** @type {number} */ (to)) }),
  );
  #slider = /** @type {HTMLInputElement} */ (this.#timeline.node.querySelector("input"));
  #timer = 0;
  #at;
  #game;
  #steps;
  #last;
  #liesOpen;
  #room;
  #table;

  /**
   * @param {HTMLElement} root
   * @param {ArtKit} art
   * @param {Game} game
   */
  constructor(root, art, game) {
    const isInSight = root.clientWidth > 0 && root.getBoundingClientRect().top < window.innerHeight;
    this.#game = game;
    this.#steps = stepsOf(game);
    this.#last = this.#steps.length - 1;
    this.#at = game.opensAt;
    // It is one or the other all the way, so that only the cards that are played move.
    this.#liesOpen = game.showsHidden || this.#steps.some(({ state }) => needsSpread(state));
    this.#room = this.#roomFor(root.clientWidth ? root.clientWidth - 2 * MARGIN_PX : USUAL_WIDTH);
    this.#table = new Table(art, this.#steps[this.#at].state, this.#options(), this.#room);

    const attributes = {
      role: "group",
      "aria-label": `${game.title}. Arrow keys step through the moves`,
      tabindex: "0",
      "data-prevent-swipe": "", // or reveal.js takes a drag of the slider for a change of slide
    };
    for (const [name, value] of Object.entries(attributes)) root.setAttribute(name, value);
    setInks(root, false);
    root.append(this.#ruler, this.#heading(), this.#tableToRead(), this.#controls());
    root.append(this.#wordsBelow());
    this.#listenToKeys(root);
    this.#trim();
    this.#drawAround();
    // The cards are most of the work, and those out of sight can wait a moment.
    if (isInSight) this.#draw();
    else later(() => this.#draw());
  }

  watchSize() {
    this.#sizes.observe(this.#ruler);
  }

  /** Leaves nothing running, as when the viewer is taken off the page. */
  rest() {
    this.#sizes.disconnect();
    this.#seek(this.#at);
  }

  #heading() {
    const { title, link } = this.#game;
    const attributes = { href: link ?? "", target: "_blank", rel: "noopener" };
    const links = link ? [element("a", attributes, "Play this deal")] : [];
    return element("div", { class: "kw-heading" }, element("span", {}, title), ...links);
  }

  /** Nothing on this table can be picked up, so a screen reader is given each pile as a picture. */
  #tableToRead() {
    const { node, spots, cards } = this.#table;
    setAttribute(node, "role", "group");
    setAttribute(node, "aria-label", "The cards");
    setAttribute(cards.node, "aria-hidden", "true");
    for (const spot of Object.values(spots)) setAttribute(spot, "role", "img");
    return node;
  }

  #controls() {
    this.#play.append(icon("pause"));
    setAttribute(this.#slider, "role", "slider");
    for (const moves of this.#game.noted) {
      const style = `--kw-at: ${moves / Math.max(this.#last, 1)}`;
      this.#slider.before(element("span", { class: "kw-noted", style }));
    }
    const buttons = element("div", {}, this.#back, this.#play, this.#forward);
    const stops = [...this.#steps.keys()].filter((at) => this.#steps[at].isStop);
    const toNextStop = () => this.#seek(stops.find((at) => at > this.#at) ?? stops[0]);
    const name = this.#game.mistakes.length > 0 ? "Next mistake" : "Losing move";
    if (stops.length > 0) buttons.append(button({ class: "kw-next" }, toNextStop, name));
    return element("div", { class: "kw-controls" }, buttons, this.#timeline.node);
  }

  #wordsBelow() {
    const steps = this.#steps;
    const moves = steps.map(
      (step, at) => `${countWords(at, this.#last)} ${stepWords(step, steps[at - 1])}`,
    );
    const remarks = steps.map(({ remark }) => remark || this.#game.summary);
    this.#caption.append(
      keepingRoom(
        moves,
        "kw-move",
        element("span", { "aria-atomic": "true" }, this.#count, " ", this.#words),
      ),
      ...(this.#game.marks ? [whyLegend(steps[0].state)] : []),
      keepingRoom(remarks, "kw-remark", this.#remark),
    );
    return this.#caption;
  }

  /** @type {(picture: Parameters<typeof icon>[0], name: string, act: () => void) => HTMLElement} */
  #button(picture, name, act) {
    return button(
      { class: `kw-do-${picture}`, "aria-label": name, title: name },
      act,
      icon(picture),
    );
  }

  /** @param {HTMLElement} root */
  #listenToKeys(root) {
    /** @type {Record<string, () => void>} */
    const keys = {
      ArrowLeft: () => this.#seek(this.#at - 1),
      ArrowRight: () => this.#seek(this.#at + 1),
      Home: () => this.#seek(0),
      End: () => this.#seek(this.#last),
      " ": () => this.#playOrPause(),
    };
    root.addEventListener("keydown", (event) => {
      const { key, altKey, ctrlKey, metaKey, target } = event;
      if (key === "Escape" && target instanceof HTMLElement) target.blur();
      const isPress = key === " " && target instanceof HTMLButtonElement;
      if (!Object.hasOwn(keys, key) || altKey || ctrlKey || metaKey || isPress) return;
      event.preventDefault();
      keys[key]();
    });
    keepKeysFromHost(root);
  }

  /**
   * Stops playing, and shows the table after so many moves.
   * @param {number} moves
   */
  #seek(moves) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#show(moves);
  }

  #playOrPause() {
    if (this.#timer) this.#seek(this.#at);
    else this.#playOn(this.#at === this.#last ? 0 : this.#at + 1);
  }

  /** @param {number} moves */
  #playOn(moves) {
    const { move, remark, isStop } = this.#steps[moves];
    const reading = remark ? PACE_MS.remark + PACE_MS.letter * remark.length : 0;
    const wait = PACE_MS[move?.card === null ? "draw" : "move"] + reading;
    const goesOn = !isStop && moves < this.#last;
    this.#timer = goesOn ? window.setTimeout(() => this.#playOn(moves + 1), wait) : 0;
    this.#show(moves);
  }

  /** @param {number} moves */
  #show(moves) {
    const before = this.#at;
    this.#at = Math.max(0, Math.min(moves, this.#last));
    this.#draw(this.#at === before + 1 && isWon(this.#steps[this.#at]));
  }

  /** @param {boolean} isFinishing Whether the last cards should fly up one by one. */
  #draw(isFinishing = false) {
    const [step, table] = [this.#steps[this.#at], this.#table];
    table.draw({ ...step.state, isFinishing }, this.#options(), this.#room);
    const moved = step.move?.card && !step.isStop && !isWon(step) ? [step.move.card] : [];
    table.mark(
      "data-moved",
      moved.map((card) => table.cards.nodeOf(card)),
    );
    this.#drawAround();
  }

  #drawAround() {
    const [at, last, step] = [this.#at, this.#last, this.#steps[this.#at]];
    const { chances, luck, mistakes, better } = this.#game;
    const stops = Object.keys(better).map(Number);
    const lostAt =
      stops.find((stop) => !mistakes.some(({ number }) => number === stop + 1)) ?? null;
    const review = { fair: chances.length > 0 ? { chances, luck, mistakes } : null, lostAt };
    this.#timeline.draw(/** @type {State} */ ({ moveCount: at, lineLength: last, review }), false);
    setAttribute(this.#slider, "aria-valuenow", String(at));
    setAttribute(this.#back, "aria-disabled", at === 0 && "true");
    setAttribute(this.#forward, "aria-disabled", at === last && "true");
    setAttribute(this.#play, "aria-disabled", last === 0 && "true");
    for (const name of ["aria-label", "title"]) {
      setAttribute(this.#play, name, this.#timer ? "Pause" : "Play");
    }
    // A screen reader could not keep up with play, so it hears where play stops.
    setAttribute(this.#caption, "aria-live", this.#timer ? "off" : "polite");
    setText(this.#count, countWords(at, last));
    setText(this.#words, stepWords(step, this.#steps[at - 1]));
    setText(this.#remark, step.remark || this.#game.summary);
    setAttribute(this.#remark, "class", !step.remark && "kw-summary");
  }

  /** A viewer that is hidden, as on another slide, keeps the room that it had. */
  #fit() {
    const room = this.#roomFor(this.#ruler.clientWidth || this.#room.width);
    if (room.width === this.#room.width) return;
    this.#room = room;
    this.#draw();
    this.#trim();
  }

  /** Cuts off the felt that no card of this game ever reaches. */
  #trim() {
    const { geometry, node } = this.#table;
    const { showsHidden } = this.#game;
    const tops = Object.values(geometry.spots).map(({ y }) => y);
    for (const { state } of tallestSteps(this.#steps)) {
      const marks = marksOf(state);
      const its = geometryFor(state, this.#options(), this.#room);
      const places = layout(state, its, (card) => showsHidden || marks.has(card));
      tops.push(...[...places.values()].map(({ y }) => y));
    }
    node.style.height = `${geometry.height}px`;
    node.style.maxHeight = `${Math.ceil(Math.max(...tops) + geometry.cardHeight) + FOOT_PX}px`;
  }

  /** @type {(width: number) => Room} */
  #roomFor(width) {
    const isOpen = this.#liesOpen;
    const wanted =
      width * SHAPES[width < NARROW_BELOW ? "narrow" : "wide"][isOpen ? "open" : "closed"];
    // A frame grows to fit what is in it, so its height is no guide.
    const spare = isFramed() ? wanted : Math.max(window.innerHeight - AROUND_TABLE_PX, 0.4 * width);
    const height = isOpen ? wanted : Math.min(wanted, spare);
    return { width, height, widestCard: 140, isOpen, isFixed: isOpen };
  }

  #options() {
    const { showsHidden } = this.#game;
    const isNarrow = this.#room.width < NARROW_BELOW;
    const options = { card_back: "blue", show_hidden: showsHidden, classic_layout: isNarrow };
    return /** @type {Options} */ (options);
  }
}

/** @type {(at: number, last: number) => string} */
const countWords = (at, last) => `Move ${at} of ${last}`;

/**
 * A box for a line that changes. It keeps room for the longest, so that the page below stays still.
 * @type {(texts: string[], className: string, line: HTMLElement) => HTMLElement}
 */
function keepingRoom(texts, className, line) {
  // Several are tried, since the one with the most letters may not take the most lines.
  const longest = [...new Set(texts)].sort((a, b) => b.length - a.length).slice(0, TEXTS_TRIED);
  const unseen = longest.filter(Boolean).map((text) => element("span", { "data-room-for": text }));
  return element("div", { class: `kw-room ${className}` }, line, ...unseen);
}
