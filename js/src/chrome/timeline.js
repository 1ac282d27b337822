/** The slider that steps through the game's moves, and what a review draws along it. */

import { element, setAttribute, setText } from "../dom.js";
import { chanceGraph } from "../panels/chances.js";
import { whenChanged } from "./controls.js";

/** @import { Actions, FairReview, State } from "../types.js" */

export class Timeline {
  #slider = element("input", { type: "range", min: "0", "aria-label": "Timeline" });
  #mark = element("span", { class: "kw-lost-at", hidden: "" });
  #graph = element("div", { class: "kw-graph", "aria-hidden": "true" });
  #chance = element("b");
  /** Says what the graph shows. */
  key = element(
    "p",
    { class: "kw-graph-key" },
    this.#chance,
    element("span", { class: "kw-luck" }, "luck"),
    element("span", { class: "kw-mistakes" }, "mistake"),
  );
  node = element(
    "div",
    { class: "kw-timeline", title: "Drag to step through the moves" },
    this.#graph,
    this.key,
    this.#mark,
    this.#slider,
  );
  /** @type {number | null} A drag outruns Python, so only its latest stop waits to be sent. */
  #unsent = null;
  #isPending = false;
  #actions;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    this.#slider.addEventListener("input", () => {
      this.#unsent = this.#slider.valueAsNumber;
      if (!this.#isPending) this.#seek();
    });
  }

  /** @type {(state: State, isPending: boolean) => void} */
  draw({ moveCount, lineLength, review, isWon }, isPending) {
    const slider = this.#slider;
    this.#isPending = isPending;
    if (!isPending && this.#unsent !== null) queueMicrotask(() => this.#seek());
    setAttribute(slider, "max", String(lineLength));
    if (!isPending && this.#unsent === null) slider.value = String(moveCount);
    const fair = review?.fair ?? null;
    const chance = fair?.chances[moveCount];
    const prospects = chance === undefined ? "" : `${chance}% to win`;
    const place = `Move ${moveCount} of ${lineLength}`;
    setAttribute(slider, "aria-valuetext", prospects ? `${place}, ${prospects}` : place);
    setText(this.#chance, prospects);
    this.#showGraph([fair, lineLength]);
    setAttribute(this.node, "data-empty", lineLength === 0);
    setAttribute(this.node, "data-at-end", moveCount === lineLength && !review && !isWon);
    const share = (/** @type {number} */ moves) => String(moves / Math.max(lineLength, 1));
    this.node.style.setProperty("--kw-played", share(moveCount));
    const lostAt = review?.lostAt ?? null;
    this.#mark.hidden = lostAt === null;
    if (lostAt !== null) this.#mark.style.setProperty("--kw-at", share(lostAt));
  }

  #showGraph = whenChanged((/** @type {[FairReview | null, number]} */ [fair, lineLength]) => {
    setAttribute(this.node, "data-graph", fair !== null);
    this.key.hidden = !fair;
    this.#graph.replaceChildren(...(fair ? [chanceGraph(fair, lineLength)] : []));
  });

  #seek() {
    const to = this.#unsent;
    this.#unsent = null;
    if (to !== null) this.#actions.send({ do: "seek", to });
  }
}
