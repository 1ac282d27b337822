/** The calendar of the day's deals: the days won, the streak, and earlier days to catch up on. */

import { figure, figureRow, note, setEnabled, whenChanged } from "../chrome/controls.js";
import { dayWords, monthOf, today } from "../chrome/days.js";
import { icon } from "../chrome/icons.js";
import { button, element, setAttribute, setText } from "../dom.js";

/** @import { Actions, State } from "../types.js" */

const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

export class Calendar {
  title = "Deal of the day";
  #streak = figure("Streak");
  #longest = figure("Longest");
  #won = figure("Days won");
  #month = element("b", { "aria-live": "polite" });
  #days = element("div", { class: "kw-days" });
  #later = button({ "aria-label": "Next month" }, () => this.#turn(-1), icon("later"));
  node = element(
    "div",
    {},
    figureRow(this.#streak, this.#longest, this.#won),
    element(
      "div",
      { class: "kw-months" },
      button({ "aria-label": "Previous month" }, () => this.#turn(1), icon("earlier")),
      this.#month,
      this.#later,
    ),
    this.#days,
    note("Everyone gets the same deal, and it can be won. Choose a day to play it or to catch up."),
  );
  #monthsBack = 0;
  /** @type {string[]} */
  #daysWon = [];
  #actions;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
  }

  onOpen() {
    this.#monthsBack = 0;
    this.#actions.send({ do: "calendar", today: today() });
  }

  /** @param {State} state */
  draw({ calendar }) {
    if (calendar) {
      this.#daysWon = calendar.won;
      setText(this.#streak.value, String(calendar.streak));
      setText(this.#longest.value, String(calendar.bestStreak));
      setText(this.#won.value, String(calendar.won.length));
    }
    this.#turn(0);
  }

  /** @param {number} months */
  #turn(months) {
    this.#monthsBack = Math.max(this.#monthsBack + months, 0);
    setEnabled(this.#later, this.#monthsBack > 0);
    this.#showMonth([today(), this.#monthsBack, this.#daysWon]);
  }

  #showMonth = whenChanged((/** @type {[string, number, string[]]} */ [now, monthsBack, won]) => {
    const { days, blanks } = monthOf(now, monthsBack);
    setText(this.#month, dayWords(days[0], { month: "long", year: "numeric" }));
    const buttons = days.map((day) => this.#dayButton(day, now, won.includes(day)));
    buttons[0].style.gridColumn = String(blanks + 1);
    const names = WEEKDAYS.map((name) => element("span", { "aria-hidden": "true" }, name));
    this.#days.replaceChildren(...names, ...buttons);
  });

  /** @type {(day: string, now: string, isWon: boolean) => HTMLElement} */
  #dayButton(day, now, isWon) {
    const name = dayWords(day, { day: "numeric", month: "long", year: "numeric" });
    const node = button(
      { "aria-label": isWon ? `${name}, won` : name, "data-day": day },
      () => this.#actions.closeAndSend({ do: "daily", day }),
      String(Number(day.slice(-2))),
      ...(isWon ? [icon("tick")] : []),
    );
    node.disabled = day > now;
    setAttribute(node, "data-won", isWon);
    setAttribute(node, "aria-current", day === now && "date");
    return node;
  }
}
