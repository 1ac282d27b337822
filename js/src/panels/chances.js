/** The fair review: the chance of winning along the timeline, and the panel that lists mistakes. */

import { action, note, whenChanged } from "../chrome/controls.js";
import { element, svgElement } from "../dom.js";

/** @import { Actions, FairReview, State } from "../types.js" */

/**
 * A move is a decision, and then the card that it turns up, which is a vertical step.
 * @type {(fair: FairReview) => Record<"area" | "decisions" | "luck" | "mistakes", string>}
 */
export function chanceStrokes({ chances, luck, mistakes }) {
  const after = (/** @type {number} */ move) => `${move} ${100 - chances[move]}`;
  const decided = (/** @type {number} */ move) => `${move} ${100 - chances[move] + luck[move]}`;
  const moves = [...chances.keys()];
  const line = `M${moves.map((move) => `${decided(move)}L${after(move)}`).join("L")}`;
  return {
    area: `${line}V100H0z`,
    decisions: line,
    luck: moves.map((move) => (luck[move] ? `M${decided(move)}L${after(move)}` : "")).join(""),
    mistakes: mistakes.map(({ number }) => `M${decided(number)}h0`).join(""),
  };
}

/** @type {(fair: FairReview, lineLength: number) => SVGElement} */
export function chanceGraph(fair, lineLength) {
  const paths = Object.entries(chanceStrokes(fair)).map(([name, d]) =>
    svgElement("path", { class: `kw-${name}`, d }),
  );
  return svgElement(
    "svg",
    { viewBox: `0 0 ${lineLength} 100`, preserveAspectRatio: "none" },
    ...paths,
  );
}

export class Mistakes {
  title = "Mistakes";
  #list = element("ol", { class: "kw-past" });
  node = element(
    "div",
    {},
    note("Each move is judged by what you could see then, and not by the face-down cards."),
    this.#list,
  );
  #actions;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
  }

  /** @param {State} state */
  draw({ review }) {
    this.#show(review?.fair?.mistakes ?? []);
  }

  #show = whenChanged((/** @type {FairReview["mistakes"]} */ mistakes) => {
    const rows = mistakes.map(({ number, text }) =>
      element(
        "li",
        {},
        element("p", { class: "kw-facts" }, text),
        action("Try again", () => this.#actions.closeAndSend({ do: "retry", number })),
      ),
    );
    this.#list.replaceChildren(...rows);
  });
}
