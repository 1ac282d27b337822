/**
 * A board that has a browser tab to itself, as on the site and under the command. The browser's
 * storage keeps its game, and the address follows it. hosts/browser.py is the other half.
 */

import { Board } from "../src/board.js";
import { addressIntent, resultQuery } from "../src/host/address.js";
import { tolerantly } from "../src/host/tolerantly.js";
import { Storage } from "./storage.js";

/** @import { Intent, Options, State } from "../src/types.js" */

/**
 * What Python sends.
 * @typedef {object} News
 * @property {State} [state]
 * @property {Options} options With each state.
 * @property {import("./storage.js").NewSave} [save]
 * @property {string} [saveError]
 */

const LAST_CLOCK = "klondike-clock";
const OWN = { view: "page", serial: 0 }; // marks an intent that the board did not send

export class Tab {
  /** @type {Board | undefined} There is none until Python's first answer. */
  board;
  /** @type {State | undefined} */
  #state;
  #options = "";
  /** @type {string | null} */
  #saveError = null;
  #storage = new Storage();
  #parent;
  #tell;
  #links;

  /**
   * @param {HTMLElement} parent
   * @param {(json: string) => void} post Sends a message to Python.
   * @param {{text: string, href: string}[]} links To the rest of the site.
   */
  constructor(parent, post, links = []) {
    this.#links = links;
    this.#parent = parent;
    this.#tell = (/** @type {object} */ message) => post(JSON.stringify(message));
    const address = addressIntent();
    this.#tell({
      saves: this.#storage.read(),
      clock: tolerantly(() => JSON.parse(localStorage[LAST_CLOCK])) ?? null,
      address: address && { ...address, ...OWN },
    });
    this.#storage.onOtherTab((save) => this.#tell({ otherTab: save }));
  }

  /** @param {News} news */
  receive({ state, options, save, saveError }) {
    if (state) this.#showState(state, options);
    if (save) this.#showSaveError(this.#storage.write(save));
    if (save && this.#state?.moveCount) tolerantly(() => this.#storage.askToKeep());
    if (saveError) this.#showSaveError(saveError);
  }

  /** @type {(state: State, options: Options) => void} */
  #showState(state, options) {
    this.#state = state;
    const shown = { ...state, saveError: this.#saveError };
    if (this.board) {
      this.board.setState(shown);
      if (JSON.stringify(options) !== this.#options) this.board.setOptions(options);
    } else {
      this.board = new Board(this.#parent, shown, options, {
        send: (intent) => this.#send(intent),
        setOption: (name, value) => this.#tell({ do: "option", name, value, ...OWN }),
        onPlayed: () => {},
        site: location.href,
        links: this.#links,
        waitingText: "One moment. Your moves will follow.",
      });
      /** @type {HTMLElement} */ (this.#parent.querySelector(".klondike")).focus();
    }
    this.#options = JSON.stringify(options);
    followGame(state);
  }

  /** @param {Intent} intent */
  #send(intent) {
    // A page that is closing cannot wait for Python, so the next one hands the time over.
    if (intent.do === "clock") {
      tolerantly(() => localStorage.setItem(LAST_CLOCK, JSON.stringify(intent)));
    }
    this.#tell(intent);
  }

  /** @param {string | null} saveError */
  #showSaveError(saveError) {
    if (saveError === this.#saveError) return;
    this.#saveError = saveError;
    if (this.#state) this.board?.setState({ ...this.#state, saveError });
  }
}

/**
 * The address and the title name the game, so that either can be bookmarked or sent.
 * @param {State} state
 */
function followGame({ query, deal, challenge }) {
  const result = challenge ? resultQuery(challenge) : "";
  const search = query ? `?${query}${result}` : "";
  if (search !== location.search) history.replaceState(null, "", location.pathname + search);
  const title = deal ? `Game #${deal} · Klondike solitaire` : "Klondike solitaire";
  if (title !== document.title) document.title = title;
}
