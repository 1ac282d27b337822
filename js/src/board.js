/** The board, as a plain component: give it states and options, and it sends back intents. */

import { ArtKit, setInks } from "./art/kit.js";
import { Announcer } from "./chrome/announcer.js";
import { Bar } from "./chrome/bar.js";
import { Clock } from "./chrome/clock.js";
import { whenChanged } from "./chrome/controls.js";
import { msToMidnight } from "./chrome/days.js";
import { Footer } from "./chrome/footer.js";
import { fullScreenButton } from "./chrome/full-screen.js";
import { Messages, messagesFor } from "./chrome/messages.js";
import { element, focusWithin, prefersStillness, setAttribute } from "./dom.js";
import { addressIntent, isFramed } from "./host/address.js";
import { Outbox } from "./host/outbox.js";
import { guess } from "./host/predict.js";
import { Surroundings } from "./host/surroundings.js";
import { Cursor } from "./input/cursor.js";
import { listenToKeys } from "./input/keyboard.js";
import { keepHostMenuAway, Pointer } from "./input/pointer.js";
import { Calendar } from "./panels/calendar.js";
import { Mistakes } from "./panels/chances.js";
import { Clipboard } from "./panels/clipboard.js";
import { Help } from "./panels/help.js";
import { Menu } from "./panels/menu.js";
import { Panels } from "./panels/panels.js";
import { Paste } from "./panels/paste.js";
import { resultText } from "./panels/result.js";
import { Statistics } from "./panels/statistics.js";
import { Win } from "./panels/win.js";
import { runFrom } from "./table/piles.js";
import { Table } from "./table/table.js";

/** @import { Actions, Intent, Link, Notice, Options, State } from "./types.js" */

/**
 * @typedef {object} Host
 * @property {(message: Intent) => void} send Throws if the kernel is gone.
 * @property {Actions["setOption"]} setOption
 * @property {() => void} onPlayed Called once Python has confirmed a change made on this view.
 * @property {string} [site] The page's address, if the page is the static site.
 * @property {string} [waitingText] For a host whose Python is no kernel.
 * @property {Link[]} [links] Pages of the host's own, for the menu and the help.
 */

const ANSWER_MS = 35; // a free kernel has answered by then
const GONE = "The kernel is gone. Run this cell again to play on.";
const WAITING = "Waiting for the kernel. Your moves will follow once it is free.";

export class Board {
  #isGone = false;
  #goneText = GONE;
  #frame = 0;
  #restTimer = 0;
  #dayTimer = 0;
  /** @type {Notice | null} */
  #ownNotice = null;
  /** The notice that stood when the open panel came up, and so is no news of that panel. */
  #oldNotice = 0;
  /** @type {((state: State) => void)[]} Each waits until Python has answered this view. */
  #askers = [];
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
  #footer;
  #messages = new Messages();
  #clipboard;
  #actions;
  #panels;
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
    this.#bar = new Bar(actions, fullScreenButton(root));
    this.#footer = new Footer(actions);
    this.#clipboard = new Clipboard(root, actions);
    root.append(art.node, this.#bar.node, stage, this.#footer.node, this.#announcer.node);
    root.tabIndex = -1;
    parent.append(root);

    this.#bar.draw(state, options, null); // its height bears on the table's
    this.#surroundings = new Surroundings(root, stage, this.#footer, () => this.#draw());
    this.#table = new Table(art, state, options, this.#surroundings.room);
    this.#pointer = new Pointer(this.#table, actions);
    this.#cursor = new Cursor(this.#table, actions);
    this.#win = new Win(this.#table, art, actions);
    const panels = {
      menu: new Menu(actions, art, host.links ?? []),
      help: new Help(host.links ?? []),
      calendar: new Calendar(actions),
      statistics: new Statistics(actions),
      paste: new Paste(actions),
      copy: this.#clipboard,
      mistakes: new Mistakes(actions),
      win: this.#win,
    };
    this.#panels = new Panels(root, panels, () => this.#draw());
    stage.append(this.#table.node, this.#win.show, this.#panels.node);

    listenToKeys(root, this.#cursor, actions, () => this.#dismiss());
    keepHostMenuAway(root);
    root.addEventListener("pointerdown", (event) => this.#touched(event), { capture: true });
    this.#drawEachDay();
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
    this.#announcer.sayChange(before, state, isAnswer);
    this.#showPending();
    // States can come faster than frames, and only the latest would be seen.
    this.#frame ||= requestAnimationFrame(() => this.#draw());
    const { notice } = state;
    if (notice?.card && notice.serial !== before.notice?.serial) {
      this.#table.cards.shake(runFrom(state, notice.card));
    }
    if (isAnswer && this.#outbox.intents.length === 0) {
      for (const answer of this.#askers.splice(0)) answer(state);
    }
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
    clearTimeout(this.#dayTimer);
    clearTimeout(this.#restTimer);
    cancelAnimationFrame(this.#frame);
    this.#surroundings.destroy();
    this.#pointer.cancel();
    this.#outbox.clear();
    this.#clock.stopAt(0);
    this.#table.destroy();
    this.#win.stop();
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
      ask: (intent) =>
        new Promise((answer) => {
          this.#askers.push(answer);
          this.#actions.send(intent);
        }),
      open: (name) => {
        this.#win.giveWay();
        this.#ownNotice = null;
        this.#oldNotice = this.#confirmed.notice?.serial ?? 0;
        this.#panels.open(name);
      },
      toggle: (name) =>
        this.#panels.name === name ? this.#panels.close() : this.#actions.open(name),
      close: () => this.#panels.close(),
      closeAndSend: (intent) => {
        this.#panels.close();
        this.#actions.send(intent);
      },
      copy: (what) => this.#copy(what),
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

  /** At midnight, today's deal becomes yesterday's. */
  #drawEachDay() {
    this.#dayTimer = window.setTimeout(() => this.#drawEachDay(), msToMidnight() + 1);
    this.#draw();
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

    this.#drawAround(state);
    const finishMs = this.#table.draw(state, options, this.#surroundings.room);
    this.#footer.raiseMessages(this.#table.geometry.shelf ?? 0);
    this.#pointer.refresh();
    this.#cursor.refresh();
    this.#win.follow(state, finishMs);
    this.#panels.draw(state, options);

    // Focus that fell to the page would send the next key to the notebook.
    const isLost = focused && (!focused.isConnected || focused.closest("[hidden]"));
    if (isLost && [null, focused].includes(focusWithin(this.#root))) this.#panels.focus();
  }

  /**
   * Draws the bars and the messages, and finds how much room they leave the table.
   * @param {State} state
   */
  #drawAround(state) {
    const [root, options, panel] = [this.#root, this.#options, this.#panels.name];
    const isOld = panel && state.notice?.serial === this.#oldNotice;
    const messages = messagesFor(state, this.#actions, {
      trouble: this.#trouble(),
      notice: this.#ownNotice ?? (isOld ? null : state.notice),
      isWinPutAway: this.#win.isPutAway && state.isWon,
      isInPanel: panel !== null,
    });
    this.#bar.draw(state, options, panel);
    this.#footer.draw(state, options, this.#outbox.intents.length > 0);
    this.#messages.draw(messages, panel ? this.#panels.foot : this.#footer.messages);
    this.#announcer.sayMessages(messages);
    const modes = {
      "data-open": Boolean(state.why || state.editing),
      "data-explaining": Boolean(state.why),
      "data-coached": options.coach || Boolean(state.editing),
    };
    for (const [name, value] of Object.entries(modes)) setAttribute(root, name, value);
    this.#measure([modes, messages, panel, state.rulesName, Boolean(state.review?.fair)]);
  }

  /** Measuring lays the page out, so it waits for a change in what bears on the bars' height. */
  #measure = whenChanged(() => this.#surroundings.measure());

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

  /** @type {Actions["copy"]} */
  async #copy(what) {
    const text =
      what === "result"
        ? this.#result()
        : (await this.#actions.ask({ do: "copy", what })).copied?.text;
    if (text === undefined || !(await this.#clipboard.copy(text))) return false;
    this.#ownNotice = { text: `The ${what} is copied.`, serial: performance.now() };
    this.#draw();
    return true;
  }

  #result() {
    const addresses = { page: isFramed() ? null : location.href, site: this.#host.site };
    return resultText(this.#confirmed, this.#options.scoring, addresses);
  }

  /** @param {PointerEvent} event */
  #touched(event) {
    this.#cursor.putDown();
    if (!this.#table.node.contains(/** @type {Element} */ (event.target))) return;
    const { isReplaying } = this.#confirmed;
    if (isReplaying) this.#send({ do: "stop" });
    // A touch that ends something does not also play a card.
    if (isReplaying || this.#isGone) event.stopPropagation();
  }

  /** @returns {boolean} Whether there was anything for Escape to end. It ends the uppermost. */
  #dismiss() {
    if (this.#panels.close() || this.#pointer.cancel() || this.#cursor.putDown()) return true;
    const { isReplaying, why, blunder, review } = this.#confirmed;
    const task = isReplaying ? "stop" : (why || blunder || review) && "dismiss";
    if (task) this.#send({ do: task });
    return Boolean(task);
  }
}
