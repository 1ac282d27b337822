/**
 * Under the table, and under the thumb: the timeline, the coach, Undo and Hint. Messages float
 * above it, so that none of these moves when one comes or goes.
 */

import { element, setAttribute, setText } from "../dom.js";
import { action, command, setEnabled, toggle } from "./controls.js";
import { Timeline } from "./timeline.js";

/** @import { Actions, Options, State } from "../types.js" */

const BADGES = {
  thinking: "Thinking…",
  winnable: "Can be won",
  lost: "Can no longer be won",
  never: "Could never be won",
  unknown: "Unknown",
};

export class Footer {
  /** Holds the board's messages. */
  messages = element("div");
  /** The messages, and the key to a review's graph. */
  said = element("div", { class: "kw-said" }, this.messages);
  #badge = element("span", { class: "kw-badge", title: "The coach sees the face-down cards" });
  #verdict;
  #switch;
  #showMe;
  #rewind;
  #why;
  #timeline;
  #review;
  #undo;
  #redo;
  #hint;
  #play;
  #forPlay;
  #forEdit;

  /** @param {Actions} actions */
  constructor(actions) {
    const sender = (/** @type {string} */ task) => () => actions.send({ do: task });
    this.#switch = toggle("Coach", (isOn) => actions.setOption("coach", isOn));
    this.#switch.node.className = "kw-command kw-coach";
    this.#showMe = action("Show me", sender("show"));
    this.#rewind = action("Back", sender("rewind"));
    this.#rewind.title = this.#rewind.ariaLabel = "Back to the last winnable position";
    this.#why = action("Why?", sender("why"));
    const offers = [this.#showMe, this.#rewind, this.#why];
    this.#verdict = element("div", { class: "kw-verdict" }, this.#badge, ...offers);
    this.#timeline = new Timeline(actions);
    this.said.append(this.#timeline.key);
    const review = () =>
      this.#review.hasAttribute("aria-disabled") || actions.send({ do: "review" });
    this.#review = command("review", "Review", review);
    this.#undo = command("undo", "Undo", sender("undo"));
    this.#redo = command("redo", "Redo", sender("redo"));
    this.#hint = command("hint", "Hint", sender("hint"));
    this.#play = command("play", "Play from here", sender("play"));
    const leave = command("close", "Leave Edit", sender("cancel"));
    const copy = command("copy", "Copy the layout", () => actions.copy("position"));
    this.#forPlay = [this.#switch.node, this.#review, this.#hint];
    this.#forEdit = [leave, copy, this.#play];
    const commands = [this.#switch.node, this.#review, leave, copy, this.#undo, this.#redo];
    this.node = element(
      "div",
      { class: "kw-footer" },
      element("div", { class: "kw-line" }, this.said, this.#timeline.node, this.#verdict),
      element("div", { class: "kw-commands" }, ...commands, this.#hint, this.#play),
    );
  }

  /** @param {number} pixels Enough to clear the stock, where that lies at the table's foot. */
  raiseMessages(pixels) {
    this.said.style.setProperty("--kw-shelf", `${pixels}px`);
  }

  /** @type {(state: State, options: Options, isPending: boolean) => void} */
  draw(state, options, isPending) {
    const { editing } = state;
    for (const node of this.#forPlay) node.hidden = Boolean(editing);
    for (const node of this.#forEdit) node.hidden = !editing;
    this.#timeline.node.hidden = Boolean(editing || state.why);
    this.#timeline.draw(state, isPending);
    setEnabled(this.#review, state.lineLength > 0);
    setEnabled(this.#undo, state.canUndo || state.moveCount > 0);
    setEnabled(this.#redo, state.canRedo);
    setEnabled(this.#play, !editing?.problem);
    setAttribute(this.#hint, "aria-busy", state.isHinting && "true");
    this.#switch.input.checked = options.coach;

    const isJudged = editing ? !editing.problem : options.coach && !state.isWon;
    const verdict = isJudged && !state.why ? (state.coach ?? "thinking") : null;
    this.#verdict.hidden = !verdict;
    setAttribute(this.#badge, "data-verdict", verdict);
    setText(this.#badge, verdict ? badgeWords(verdict, state) : "");
    this.#showMe.hidden = verdict !== "winnable" || state.isReplaying || Boolean(editing);
    this.#rewind.hidden = verdict !== "lost" || !state.canRewind;
    this.#why.hidden =
      !(verdict === "lost" || verdict === "never") || Boolean(state.review || state.blunder);
  }
}

/** @type {(verdict: keyof typeof BADGES, state: State) => string} An edited layout has no past. */
export const badgeWords = (verdict, { editing }) =>
  editing && verdict === "never" ? "Cannot be won" : BADGES[verdict];
