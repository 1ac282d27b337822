/** The slider that steps through the game's moves, and the review's mark on it. */

import { element, setAttribute } from "./dom.js";

/** @import { Actions, State } from "./types.js" */

export class Timeline {
  #slider = element("input", { type: "range", min: "0", "aria-label": "Timeline" });
  #mark = element("span", { class: "kw-lost-at", hidden: "" });
  node = element(
    "div",
    { class: "kw-timeline", title: "Drag to step through the moves" },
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
    setAttribute(slider, "aria-valuetext", `Move ${moveCount} of ${lineLength}`);
    setAttribute(this.node, "data-empty", lineLength === 0);
    setAttribute(this.node, "data-at-end", moveCount === lineLength && !review && !isWon);
    const share = (/** @type {number} */ moves) => String(moves / Math.max(lineLength, 1));
    this.node.style.setProperty("--kw-played", share(moveCount));
    const lostAt = review?.lostAt ?? null;
    this.#mark.hidden = lostAt === null;
    if (lostAt !== null) this.#mark.style.setProperty("--kw-at", share(lostAt));
  }

  #seek() {
    const to = this.#unsent;
    this.#unsent = null;
    if (to !== null) this.#actions.send({ do: "seek", to });
  }
}
