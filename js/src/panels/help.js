/** How to play under the rules in force, how scoring works, and what the board can do. */

import { grid, note, section, whenChanged } from "../chrome/controls.js";
import { element } from "../dom.js";
import { KEYS } from "../input/keyboard.js";
import { counted } from "../table/words.js";

/** @import { Link, Options, Rules, State } from "../types.js" */

/** @type {Record<string, string>} */
const BUILDS = {
  alternating: "Columns build down in alternating colours: a red 6 goes on a black 7.",
  "same suit": "Columns build down in suit: the 6♥ goes only on the 7♥.",
  "any suit": "Columns build down in any suit: any 6 goes on any 7.",
  "other suit": "Columns build down in any other suit: the 6♥ goes on any 7 but the 7♥.",
  own: "Columns build by your own rule.",
};

/** @type {Record<string, string>} */
const SPACES = {
  kings: "Only a King goes to an empty column.",
  any: "Any card goes to an empty column.",
  none: "An empty column stays empty.",
  own: "Your own rule says what goes to an empty column.",
};

const FEATURES = {
  Hint: "points out a good move and says why. It never sees the face-down cards in the columns. It does know the order of the stock, as you would after drawing through it (but not in the first of limited passes). With the coach on, it follows the solver, which sees every card.",
  Coach:
    "says after each move whether the game can still be won, and can show you how, on a copy of your game. It sees the face-down cards.",
  Review:
    "draws your chance of winning move by move, tells luck from mistakes, and finds the move that threw the win away.",
  "Why?": "marks the cards that make a lost game hopeless, and tells what would have saved it.",
  Daily: "opens the deal of the day, which can always be won. Press it again for the calendar.",
  Edit: "(in Options) lays all the cards open, to swap or move as you please.",
};

export class Help {
  title = "How to play";
  #rules = element("div", { class: "kw-stack" });
  #manual = element("div");

  /** @param {Link[]} links */
  constructor(links) {
    const features = Object.entries(FEATURES).map(([name, text]) =>
      element("p", {}, element("b", {}, name), ` ${text}`),
    );
    const keys = KEYS.flatMap(({ keys, meaning }) => [
      element("dt", {}, ...keys.map((key) => (key === "…" ? key : element("kbd", {}, key)))),
      element("dd", {}, meaning),
    ]);
    const keyList = element(
      "details",
      {},
      element("summary", { class: "kw-caption" }, "Keys"),
      element("dl", { class: "kw-terms" }, ...keys),
    );
    keyList.open = matchMedia("(hover: hover)").matches; // a phone has no keys
    this.node = element(
      "div",
      {},
      this.#rules,
      element(
        "div",
        { class: "kw-stack" },
        section("When you want help", ...features, note("A win says what help you had.")),
        keyList,
        this.#manual,
        linkRow(links),
      ),
    );
  }

  /** @type {(state: State, options: Options) => void} */
  draw({ rules, rulesName, site }, { scoring }) {
    this.#showManual(site);
    this.#show({ rules, rulesName, scoring });
  }

  /** On the site itself, the manual is among the host's links. */
  #showManual = whenChanged((/** @type {string | null} */ site) => {
    const href = `${site?.replace(/(\/[^/]*\.html)?\/?$/, "")}/manual/index.html`;
    this.#manual.replaceChildren(linkRow(site ? [{ text: "The manual", href }] : []));
    this.#manual.hidden = !site;
  });

  /** @type {(data: Pick<State, "rules" | "rulesName"> & Pick<Options, "scoring">) => void} */
  #show = whenChanged(({ rules, rulesName, scoring }) => {
    const items = ruleSentences(rules).map((text) => element("li", {}, text));
    this.#rules.replaceChildren(
      section(`The rules: ${rulesName}`, element("ul", {}, ...items)),
      section("Scoring", scoringTable(rules), note(scoringWords(scoring))),
    );
  });
}

/** @param {Link[]} links The host's own pages. */
export function linkRow(links) {
  const anchors = links.map(({ text, href }) =>
    element("a", { href, target: "_blank", rel: "noopener" }, text),
  );
  const node = element("div", { class: "kw-links" }, ...anchors);
  node.hidden = links.length === 0;
  return node;
}

/** @param {Rules} rules */
export function ruleSentences({ draw, passes, takeBack, build, spaces }) {
  const again = "Once it is empty, tap it to turn the waste over";
  const limit = passes ? `: you have ${passes} passes in all` : ", as often as you like";
  return [
    "Win by building the four foundations from Ace to King, each in one suit.",
    "Drag a card, or tap it to send it where it fits. The cards on it go too, and the one under it turns up.",
    BUILDS[build],
    SPACES[spaces],
    `Tap the stock to turn ${counted(draw, "card")} to the waste, whose top card can be played.`,
    passes === 1 ? "You go through the stock only once." : `${again}${limit}.`,
    `A card on a foundation ${takeBack ? "may come back to a column" : "stays there"}.`,
  ];
}

/** @param {Rules} rules */
const scoringTable = ({ draw, passes, takeBack }) =>
  grid(
    ["", "Standard", "Vegas"],
    [
      ["At the start", "0", "−$52"],
      ["To a foundation", "+10", "+$5"],
      ...(takeBack ? [["Back from one", "−15", "−$5"]] : []),
      ["Waste to a column", "+5", ""],
      ["A card turned up", "+5", ""],
      ...(passes === 1
        ? []
        : [["Waste turned over", draw === 1 ? "−100" : "−20 from the fourth time", ""]]),
    ],
  );

/** @param {Options["scoring"]} scoring */
function scoringWords(scoring) {
  const chosen = scoring === "vegas" ? "the Vegas" : scoring ? "the Standard" : "no";
  return `The board shows ${chosen} score. A Standard score never falls below 0, and Undo takes a move’s points back.`;
}
