/** Above the table: which game this is, how it stands, and the ways to another. */

import { button, element, focusWithin, setAttribute, setText } from "../dom.js";
import { scoreWords, timeWords } from "../table/words.js";
import { command, figure, figureRow } from "./controls.js";
import { dailyWords, today } from "./days.js";

/** @import { Actions, Options, PanelName, State } from "../types.js" */

export class Bar {
  #caption = element("span");
  #deal = element("input", {
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
    enterkeyhint: "go",
    placeholder: "Set position",
    "aria-label": "Game #",
    title: "Type a number, or paste a link, to open that deal",
  });
  #dealText = "";
  #moves = figure("Moves");
  #score = figure("Score");
  #time = figure("Time");
  #chance = figure("Chance");
  #rules = element("p", { class: "kw-rules" });
  /** @type {State | null} */
  #state = null;
  #draws;
  #openers;

  /**
   * @param {Actions} actions
   * @param {HTMLElement} fullScreen
   */
  constructor(actions, fullScreen) {
    // Once today's deal is on the table, or won, what is left to offer is the calendar.
    const daily = () =>
      [this.#state?.day, ...(this.#state?.latestDaysWon ?? [])].includes(today())
        ? actions.toggle("calendar")
        : actions.closeAndSend({ do: "daily", day: today() });
    const openers = {
      calendar: command("daily", "Daily deal", daily),
      statistics: command("statistics", "Stats", () => actions.toggle("statistics")),
      help: command("help", "Help", () => actions.toggle("help")),
      menu: command("menu", "Options", () => actions.toggle("menu")),
    };
    this.#openers = openers;
    this.#draws = ["1", "3"].map((draw) =>
      button({ value: draw }, () => actions.send({ do: "rules", draw }), `Draw ${draw}`),
    );
    this.#watchDealField(actions);
    const status = element(
      "div",
      { class: "kw-status" },
      element("label", { class: "kw-deal" }, this.#caption, this.#deal),
      element("div", { class: "kw-draw", role: "group", "aria-label": "Draw" }, ...this.#draws),
      figureRow(this.#moves, this.#score, this.#time, this.#chance),
    );
    const games = element(
      "div",
      { class: "kw-games" },
      command("new", "New game", () => actions.send({ do: "new" })),
      command("restart", "Restart deal", () => actions.send({ do: "restart" })),
      openers.calendar,
      openers.statistics,
      openers.help,
      fullScreen,
      openers.menu,
    );
    this.node = element("div", { class: "kw-bar" }, status, games, this.#rules);
  }

  /** @type {(state: State, options: Options, panel: PanelName | null) => void} */
  draw(state, options, panel) {
    this.#state = state;
    const isBeingTyped = focusWithin(this.#deal) && this.#deal.value !== this.#dealText;
    this.#dealText = state.deal ?? "";
    if (!isBeingTyped) this.#showDeal(this.#dealText);
    setText(this.#caption, caption(state));
    for (const node of this.#draws) {
      setAttribute(node, "aria-pressed", String(Number(node.value) === state.rules.draw));
    }
    for (const [name, node] of Object.entries(this.#openers)) {
      setAttribute(node, "aria-expanded", String(name === panel));
    }
    setAttribute(this.#openers.calendar, "data-won", state.latestDaysWon.includes(today()));
    this.#rules.hidden = state.isUsual;
    setText(this.#rules, state.isUsual ? "" : state.rulesName);
    setText(this.#moves.value, String(state.moveCount));
    this.#score.node.hidden = !options.scoring;
    if (options.scoring) setText(this.#score.value, scoreWords(state, options.scoring));
    this.#chance.node.hidden = !(options.show_chance && state.canJudge);
    setText(this.#chance.value, state.chance === null ? "–" : `${state.chance}%`);
    this.#time.node.hidden = !(options.show_clock && state.isTimed);
  }

  /** @param {number} seconds */
  showTime(seconds) {
    setText(this.#time.value, timeWords(seconds));
  }

  /** @param {string} text */
  #showDeal(text) {
    if (this.#deal.value !== text) this.#deal.value = text;
    this.#deal.style.width = `${Math.min(Math.max(text.length, 10), 20) + 0.5}ch`;
  }

  /** @param {Actions} actions */
  #watchDealField(actions) {
    const field = this.#deal;
    const open = () => {
      const deal = field.value.trim();
      this.#showDeal(this.#dealText); // until Python says which game is on
      if (deal && deal !== this.#dealText) actions.send({ do: "open", deal });
    };
    field.addEventListener("focus", () => field.select());
    field.addEventListener("blur", open);
    field.addEventListener("keydown", ({ key, shiftKey }) => {
      if (key === "Escape") this.#showDeal(this.#dealText);
      if (key === "Enter" && !shiftKey) open();
    });
  }
}

/** @param {State} state */
function caption({ editing, copy, day, deal }) {
  if (editing) return "Editing";
  if (copy) return deal ? "Copy of Game #" : "Copy";
  if (day) return dailyWords(day);
  return deal ? "Game #" : "Game";
}
