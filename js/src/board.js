/** The board, as a plain component: give it states and options, and it sends back intents. */

import { addressFields } from "./address.js";
import { Announcer } from "./announcer.js";
import { ArtKit, setInks } from "./art-kit.js";
import { Bar } from "./bar.js";
import { Clock } from "./clock.js";
import { Cursor } from "./cursor.js";
import { element, focusWithin, prefersStillness, setAttribute } from "./dom.js";
import { Footer } from "./footer.js";
import { guess } from "./guess.js";
import { KeySheet } from "./key-sheet.js";
import { listenToKeys } from "./keyboard.js";
import { Menu } from "./menu.js";
import { Outbox } from "./outbox.js";
import { runFrom } from "./piles.js";
import { Pointer } from "./pointer.js";
import { Surroundings } from "./surroundings.js";
import { Table } from "./table.js";
import { Toast } from "./toast.js";
import { Win } from "./win.js";

/** @import { Actions, Intent, Notice, Options, State } from "./types.js" */

/**
 * @typedef {object} Host
 * @property {(message: Intent) => void} send Throws if the kernel is gone.
 * @property {Actions["setOption"]} setOption
 * @property {() => void} onPlayed Called once Python has confirmed a change made on this view.
 */

const ANSWER_MS = 35; // a free kernel has answered by then
const GONE = { text: "The kernel is gone. Run this cell again to play on.", isRefusal: true };
const WAITING = { text: "Waiting for the kernel. Your moves will follow once it is free." };
const REPLAYING = { text: "Replaying.", button: "Stop", intent: { do: "stop" } };

export class Board {
  #isGone = false;
  #frame = 0;
  #restTimer = 0;
  /** @type {Notice | null} */
  #ownNotice = null;
  #announcer = new Announcer();
  #clock = new Clock(() => this.#bar.showTime(this.#clock.seconds));
  #root = element("div", { class: "klondike", role: "group", "aria-label": "Klondike solitaire" });
  #host;
  #confirmed;
  #options;
  #outbox;
  #surroundings;
  #table;
  #pointer;
  #cursor;
  #bar;
  #menu;
  #footer;
  #toast;
  #keySheet;
  #win;

  /**
   * @param {HTMLElement} parent
   * @param {State} state
   * @param {Options} options
   * @param {Host} host
   */
  constructor(parent, state, options, host) {
    this.#host = host;
    this.#confirmed = state;
    this.#options = options;
    const view = Math.random().toString(36).slice(2, 10);
    const art = new ArtKit(view);
    const actions = this.#actions();
    const root = this.#root;
    const stage = element("div", { class: "kw-stage" });

    this.#outbox = new Outbox(view, () => this.#draw());
    this.#menu = new Menu(actions);
    this.#bar = new Bar(actions, this.#menu.button);
    this.#footer = new Footer(actions);
    this.#toast = new Toast(actions);
    this.#keySheet = new KeySheet(() => this.#cursor.refresh(true));
    root.append(art.node, this.#bar.node, this.#menu.node, stage, this.#footer.node);
    root.append(this.#keySheet.node, this.#announcer.node);
    root.tabIndex = -1;
    parent.append(root);

    this.#surroundings = new Surroundings(root, stage, () => this.#draw());
    this.#table = new Table(art, state, options, this.#surroundings.room);
    this.#pointer = new Pointer(this.#table, actions);
    this.#cursor = new Cursor(this.#table, actions);
    this.#win = new Win(this.#table, art, actions);
    stage.append(this.#table.node, this.#win.node, this.#toast.node);

    listenToKeys(root, this.#cursor, actions, () => this.#dismiss());
    root.addEventListener("pointerdown", (event) => this.#touched(event), { capture: true });
    this.#draw();
    const fields = state.readsAddress && addressFields(location.search);
    if (fields) this.#send({ do: "address", fields });
  }

  /** @param {State} state Python's word, which overrules whatever the page has guessed. */
  setState(state) {
    const before = this.#confirmed;
    this.#confirmed = state;
    const isAnswer = this.#outbox.settle(state);
    const hasChanged = state.key !== before.key || state.moveCount !== before.moveCount;
    if (hasChanged) this.#ownNotice = null;
    // The game was won when the move was made, however late the answer comes.
    if (isAnswer && state.isWon && !before.isWon) this.#clock.stopAt(state.seconds);
    this.#announcer.sayChange(before, state, isAnswer);
    this.#showPending();
    // States can come faster than frames, and only the latest would be seen.
    this.#frame ||= requestAnimationFrame(() => this.#draw());
    const { notice } = state;
    if (notice?.card && notice.serial !== before.notice?.serial) {
      this.#table.cards.shake(runFrom(state, notice.card));
    }
    if (isAnswer && hasChanged) this.#host.onPlayed();
  }

  /** @param {Options} options */
  setOptions(options) {
    this.#options = options;
    this.#draw();
  }

  /** @param {boolean} isGone */
  setKernelGone(isGone) {
    if (isGone === this.#isGone) return;
    this.#isGone = isGone;
    this.#outbox.clear();
    this.#pointer.cancel();
    this.#draw();
  }

  destroy() {
    clearTimeout(this.#restTimer);
    cancelAnimationFrame(this.#frame);
    this.#surroundings.destroy();
    this.#pointer.cancel();
    this.#outbox.clear();
    this.#clock.stopAt(0);
    this.#win.close();
    this.#table.cards.destroy();
    this.#root.remove();
  }

  /** @returns {Actions} */
  #actions() {
    return {
      send: (intent) => {
        this.#ownNotice = null;
        this.#send(intent);
        if (intent.move && !this.#frame && !this.#restTimer && !prefersStillness()) this.#glide();
        else this.#draw();
      },
      setOption: (name, value) => this.#host.setOption(name, value),
      refuse: (text) => {
        this.#ownNotice = { text, isRefusal: true, serial: performance.now() };
        this.#draw();
      },
      announce: (text) => this.#announcer.say(text),
      showKeys: () => this.#keySheet.open(),
      keepFocusFrom: (node) => focusWithin(node) && this.#root.focus({ preventScroll: true }),
    };
  }

  /** @param {Intent} intent */
  #send(intent) {
    if (this.#isGone) return;
    const stamp = { game: this.#confirmed.key, seconds: this.#clock.seconds };
    try {
      this.#host.send({ ...this.#outbox.post(intent), ...stamp });
    } catch {
      this.setKernelGone(true);
    }
  }

  /** A move's first frame has only the cards setting off. The rest is drawn with the answer. */
  #glide() {
    this.#showPending();
    this.#table.glide(guess(this.#confirmed, this.#outbox.intents));
    this.#restTimer = window.setTimeout(() => this.#draw(), ANSWER_MS);
  }

  #draw() {
    clearTimeout(this.#restTimer);
    this.#restTimer = 0;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const state = guess(this.#confirmed, this.#outbox.intents);
    const options = this.#options;
    const focused = focusWithin(this.#root);
    setInks(this.#root, options.four_colour);
    setAttribute(this.#root, "data-gone", this.#isGone);
    this.#showPending();
    setAttribute(this.#root, "data-coach", options.coach);
    this.#keepTime(state);

    const finishMs = this.#table.draw(state, options, this.#surroundings.room);
    this.#pointer.refresh();
    this.#cursor.refresh();
    this.#bar.draw(state, options);
    this.#menu.draw(state, options);
    this.#footer.draw(state, options);
    this.#win.draw(state, options, this.#clock.seconds, finishMs);
    const notice = this.#notice(state);
    this.#toast.draw(notice);
    this.#announcer.sayNotice(notice);

    // Focus that fell to the page would send the next key to the notebook.
    if (focused && (!focused.isConnected || focused.closest("[hidden]"))) {
      this.#root.focus({ preventScroll: true });
    }
  }

  #showPending() {
    setAttribute(this.#root, "data-pending", this.#outbox.intents.length > 0);
  }

  /** @param {State} state */
  #keepTime(state) {
    const wasRunning = this.#clock.isRunning;
    const { isVisible } = this.#surroundings;
    this.#clock.follow(state, isVisible && !this.#isGone, this.#options.show_clock);
    this.#bar.showTime(this.#clock.seconds);
    if (wasRunning && !isVisible) this.#send({ do: "clock" }); // the page may be about to close
  }

  /**
   * The most pressing thing that there is to say.
   * @param {State} state
   * @returns {Notice | null}
   */
  #notice({ notice, isReplaying, saveError }) {
    if (this.#isGone) return GONE;
    if (this.#outbox.isWaiting) return WAITING;
    if (isReplaying) return REPLAYING;
    return this.#ownNotice ?? notice ?? (saveError ? { text: saveError, isRefusal: true } : null);
  }

  /** @param {PointerEvent} event */
  #touched(event) {
    const target = /** @type {Element} */ (event.target);
    this.#cursor.putDown();
    const closedMenu = !this.#menu.contains(target) && this.#menu.close();
    const closedSheet = !this.#keySheet.node.contains(target) && this.#keySheet.close();
    if (!this.#table.node.contains(target)) return;
    const { isReplaying } = this.#confirmed;
    if (isReplaying) this.#send({ do: "stop" });
    // A touch that ends something does not also play a card.
    if (isReplaying || closedMenu || closedSheet || this.#isGone) event.stopPropagation();
  }

  #dismiss() {
    if (this.#menu.close()) {
      this.#menu.button.focus();
      return true;
    }
    if (this.#confirmed.isReplaying && !this.#isGone) {
      this.#send({ do: "stop" });
      return true;
    }
    return (
      this.#keySheet.close() ||
      this.#pointer.cancel() ||
      this.#cursor.putDown() ||
      this.#win.close()
    );
  }
}
