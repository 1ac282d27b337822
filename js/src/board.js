/** The board, as a plain component: give it states and options, and it sends back intents. */

import { addressIntent, isFramed } from "./address.js";
import { Announcer } from "./announcer.js";
import { ArtKit, setInks } from "./art-kit.js";
import { Bar } from "./bar.js";
import { Clipboard } from "./clipboard.js";
import { Clock } from "./clock.js";
import { Cursor } from "./cursor.js";
import { element, focusWithin, prefersStillness, setAttribute } from "./dom.js";
import { Footer } from "./footer.js";
import { fullScreenButton } from "./full-screen.js";
import { guess } from "./guess.js";
import { KeySheet } from "./key-sheet.js";
import { listenToKeys } from "./keyboard.js";
import { Menu } from "./menu.js";
import { Messages, messagesFor } from "./messages.js";
import { Outbox } from "./outbox.js";
import { runFrom } from "./piles.js";
import { keepHostMenuAway, Pointer } from "./pointer.js";
import { resultText } from "./result.js";
import { Surroundings } from "./surroundings.js";
import { Table } from "./table.js";
import { Win } from "./win.js";

/** @import { Actions, Intent, Notice, Options, State } from "./types.js" */

/**
 * @typedef {object} Host
 * @property {(message: Intent) => void} send Throws if the kernel is gone.
 * @property {Actions["setOption"]} setOption
 * @property {() => void} onPlayed Called once Python has confirmed a change made on this view.
 * @property {string} [site] The page's address, if the page is the static site.
 * @property {string} [waitingText] For a host whose Python is no kernel.
 */

const ANSWER_MS = 35; // a free kernel has answered by then
const GONE = "The kernel is gone. Run this cell again to play on.";
const WAITING = "Waiting for the kernel. Your moves will follow once it is free.";

export class Board {
  #isGone = false;
  #goneText = GONE;
  #frame = 0;
  #restTimer = 0;
  /** @type {Notice | null} */
  #ownNotice = null;
  #announcer = new Announcer();
  #clock = new Clock(
    () => this.#bar.showTime(this.#clock.seconds),
    () => this.#outbox.isWaiting || this.#send({ do: "clock" }),
  );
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
  #messages = new Messages();
  #clipboard;
  #actions;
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
    const actions = this.#makeActions();
    this.#actions = actions;
    const root = this.#root;
    const stage = element("div", { class: "kw-stage" });

    this.#outbox = new Outbox(view, () => this.#draw());
    this.#menu = new Menu(actions);
    this.#bar = new Bar(actions, [fullScreenButton(root), this.#menu.button]);
    this.#footer = new Footer(actions);
    this.#clipboard = new Clipboard(actions, (what) => this.#showCopied(what));
    this.#keySheet = new KeySheet(() => this.#cursor.refresh(true));
    const dock = element("div", { class: "kw-dock" }, this.#messages.node, this.#footer.node);
    root.append(art.node, this.#bar.node, this.#menu.node, stage, dock);
    root.append(this.#keySheet.node, this.#clipboard.node, this.#announcer.node);
    root.tabIndex = -1;
    parent.append(root);

    this.#bar.draw(state, options); // its height bears on the table's
    this.#surroundings = new Surroundings(root, stage, dock, () => this.#draw());
    this.#table = new Table(art, state, options, this.#surroundings.room);
    this.#pointer = new Pointer(this.#table, actions);
    this.#cursor = new Cursor(this.#table, actions);
    this.#win = new Win(this.#table, art, actions, () => this.#draw());
    stage.append(this.#table.node, this.#win.node);

    listenToKeys(root, this.#cursor, actions, () => this.#dismiss());
    keepHostMenuAway(root);
    root.addEventListener("pointerdown", (event) => this.#touched(event), { capture: true });
    this.#draw();
    const address = state.readsAddress && addressIntent();
    if (address) this.#send(address);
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
    if (isAnswer && this.#outbox.intents.length === 0) this.#clipboard.takeAnswer(state);
    if (isAnswer && hasChanged) this.#host.onPlayed();
  }

  /** @param {Options} options */
  setOptions(options) {
    this.#options = options;
    this.#draw();
  }

  /** @type {(isGone: boolean, text?: string) => void} */
  setKernelGone(isGone, text = GONE) {
    if (isGone === this.#isGone && text === this.#goneText) return;
    this.#goneText = text;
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
    this.#win.hide();
    this.#table.destroy();
    this.#root.remove();
  }

  /** @returns {Actions} */
  #makeActions() {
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
      askForText: () => this.#clipboard.askForText(),
      copy: (what) => this.#clipboard.copy(what, what === "result" ? this.#result() : null),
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
    setAttribute(this.#root, "data-felt", options.felt);
    setAttribute(this.#root, "data-gone", this.#isGone);
    this.#showPending();
    this.#keepTime(state);

    if (this.#bar.draw(state, options)) this.#surroundings.measure();
    const finishMs = this.#table.draw(state, options, this.#surroundings.room);
    this.#pointer.refresh();
    this.#cursor.refresh();
    this.#menu.draw(state, options);
    this.#footer.draw(state, options, this.#outbox.intents.length > 0);
    this.#win.draw(state, options, this.#clock.seconds, finishMs);
    const messages = messagesFor(state, this.#actions, {
      trouble: this.#trouble(),
      notice: this.#ownNotice,
      isWinPutAway: this.#win.isPutAway,
    });
    this.#messages.draw(messages);
    this.#announcer.sayMessages(messages);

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

  /** @returns {Notice | null} Why Python is not answering, if it is not. */
  #trouble() {
    if (this.#isGone) return { text: this.#goneText, isRefusal: true };
    return this.#outbox.isWaiting ? { text: this.#host.waitingText ?? WAITING } : null;
  }

  #result() {
    const addresses = { page: isFramed() ? null : location.href, site: this.#host.site };
    return resultText(this.#confirmed, this.#options.scoring, this.#clock.seconds, addresses);
  }

  /** @param {string} what */
  #showCopied(what) {
    if (what === "result") this.#win.showCopied();
    this.#ownNotice = { text: `The ${what} is copied.`, serial: performance.now() };
    this.#draw();
  }

  /** @param {PointerEvent} event */
  #touched(event) {
    const target = /** @type {Element} */ (event.target);
    this.#cursor.putDown();
    const closedMenu = !this.#menu.contains(target) && this.#menu.close();
    const sheets = [this.#keySheet, this.#clipboard];
    const closedSheet = sheets.some((sheet) => !sheet.node.contains(target) && sheet.close());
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
      this.#clipboard.close() ||
      this.#pointer.cancel() ||
      this.#cursor.putDown() ||
      this.#win.close()
    );
  }
}
