/** The record: by rules, as a trend and game by game. It can be exported, imported and reset. */

import {
  action,
  actionRow,
  figure,
  figureRow,
  grid,
  note,
  section,
  whenChanged,
} from "../chrome/controls.js";
import { dayOf, dayWords } from "../chrome/days.js";
import { element, setAttribute, svgElement } from "../dom.js";
import { counted, timeWords } from "../table/words.js";
import { aidWords } from "./result.js";

/** @import { Actions, PastGame, PlayerRecord, State, Summary } from "../types.js" */

const MOST_BYTES = 5_000_000; // Jupyter drops its connection at a message of 10 MB
const URL_KEPT_MS = 60_000; // a browser may ask where to save before it reads the file

export class Statistics {
  title = "Statistics";
  #record = element("div", { class: "kw-stack" });
  #games = element("ol", { class: "kw-past" });
  #file = element("input", { type: "file", hidden: "" });
  #reset = action("Reset…", () => this.#askToReset(true));
  #keep = action("Keep it", () => this.#askToReset(false));
  #tools;
  #question;
  #actions;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    this.#file.addEventListener("change", () => this.#import());
    this.#tools = actionRow(
      action("Export", () => this.#export()),
      action("Import…", () => this.#file.click()),
      this.#reset,
    );
    const erase = action("Erase the record", () => {
      this.#askToReset(false);
      actions.send({ do: "reset" });
    });
    erase.classList.add("kw-danger");
    this.#question = element(
      "div",
      { class: "kw-stack", role: "alert" },
      element("p", {}, "Erase every game, best result and day won? This cannot be undone."),
      actionRow(this.#keep, erase),
    );
    const keeping = section("Keep or move the record", this.#tools, this.#question, this.#file);
    this.node = element(
      "div",
      {},
      element("div", { class: "kw-stack" }, this.#record, keeping),
      section("Latest games", this.#games),
    );
  }

  onOpen() {
    this.#tools.hidden = false;
    this.#question.hidden = true;
    this.#actions.send({ do: "statistics" });
  }

  /** @param {State} state */
  draw({ statistics }) {
    if (statistics) this.#show(statistics);
  }

  #show = whenChanged((/** @type {Summary} */ { overall, byRules, trend, games }) => {
    this.#record.replaceChildren(
      figureRow(
        figure("Played", String(overall.played)),
        figure("Won", shareWon(overall)),
        figure("Streak", String(overall.streak)),
        figure("Longest", String(overall.bestStreak)),
      ),
      ...(trend.length > 1 ? [section("Share won of the last ten games", trendChart(trend))] : []),
      ...(byRules.length > 0 ? [rulesTable(byRules)] : []),
    );
    const none = element("li", {}, note("A game is listed once you win it, or leave it."));
    this.#games.replaceChildren(...(games.length > 0 ? games.map(this.#row) : [none]));
  });

  #row = (/** @type {PastGame} */ game) => {
    const { id, name, rulesName, isWon, moves, seconds } = game;
    const date = dayWords(dayOf(new Date(game.ended * 1000)), { day: "numeric", month: "short" });
    const facts = [rulesName, counted(moves, "move"), seconds !== null && timeWords(seconds), date];
    /** @type {(word: string, task: string) => HTMLElement} */
    const opener = (word, task) => {
      const node = action(word, () => this.#actions.closeAndSend({ do: task, id }));
      setAttribute(node, "aria-label", `${word} ${name}`);
      return node;
    };
    const result = element("span", isWon ? { "data-won": "" } : {}, isWon ? "Won" : "Not won");
    return element(
      "li",
      {},
      element(
        "div",
        { class: "kw-facts" },
        element("p", {}, element("b", {}, name), " ", result),
        note(facts.filter(Boolean).join(" · ")),
        note(aidWords(game)),
      ),
      ...(game.canReview ? [opener("Review", "revisit")] : []),
      opener("Play", "again"),
    );
  };

  /** @param {boolean} isAsking */
  #askToReset(isAsking) {
    this.#tools.hidden = isAsking;
    this.#question.hidden = !isAsking;
    (isAsking ? this.#keep : this.#reset).focus();
  }

  async #export() {
    const { exported } = await this.#actions.ask({ do: "export" });
    if (!exported) return;
    const href = URL.createObjectURL(new Blob([exported.text], { type: "text/plain" }));
    element("a", { href, download: exported.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), URL_KEPT_MS);
  }

  async #import() {
    const file = this.#file.files?.[0];
    this.#file.value = ""; // or the same file could not be chosen again
    if (!file) return;
    if (file.size > MOST_BYTES) this.#actions.refuse(`${file.name} is too large to be a record.`);
    else this.#actions.send({ do: "import", text: await file.text() });
  }
}

/** @param {PlayerRecord} record */
const shareWon = ({ won, played }) => (played ? percent(won / played) : "–");

/** @param {number} share */
const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {Summary["byRules"]} records */
const rulesTable = (records) =>
  grid(
    ["Rules", "Won", "Streak", "Best time", "Fewest moves"],
    records.map(({ rulesName, won, played, streak, bestSeconds, fewestMoves }) => [
      rulesName,
      `${won} of ${played}`,
      String(streak),
      bestSeconds === null ? "–" : timeWords(bestSeconds),
      String(fewestMoves ?? "–"),
    ]),
  );

/** @param {number[]} shares */
function trendChart(shares) {
  const last = shares.length - 1;
  const line = `M${shares.map((share, index) => `${index} ${1 - share}`).join("L")}`;
  const picture = svgElement(
    "svg",
    { viewBox: `0 0 ${last} 1`, preserveAspectRatio: "none", "aria-hidden": "true" },
    svgElement("path", { class: "kw-area", d: `${line}V1H0z` }),
    svgElement("path", { d: line }),
  );
  const label = `From ${percent(shares[0])} to ${percent(shares[last])}`;
  const scale = [1, 0.5, 0].map((share) => element("span", {}, percent(share)));
  return element("div", { class: "kw-trend", role: "img", "aria-label": label }, ...scale, picture);
}
