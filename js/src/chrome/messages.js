/** What the board says, and the buttons that go with it. */

import { element, setAttribute } from "../dom.js";
import { resultWords } from "../panels/result.js";
import { whyLegend } from "../table/why.js";
import { counted } from "../table/words.js";
import { action, closeButton } from "./controls.js";

/** @import { Actions, Intent, Notice, State } from "../types.js" */

/** @typedef {{label: string, act: () => void, isPrimary?: boolean}} Button */

/**
 * @typedef {object} Message
 * @property {string} text
 * @property {"refusal" | "wait" | "ending" | "review"} [tone] A wait shows only if it lasts.
 * @property {Button[]} [offers]
 * @property {HTMLElement} [legend] The key to the marks on the cards.
 * @property {() => void} [dismiss]
 * @property {number} [serial]
 * @property {boolean} [isSpokenElsewhere]
 */

/**
 * What only this view knows.
 * @typedef {object} Local
 * @property {Notice | null} trouble Why Python is not answering.
 * @property {Notice | null} notice
 * @property {boolean} isWinPutAway
 * @property {boolean} isInPanel A panel has room only for what has just happened.
 */

const BY_COACH = " From the coach, who sees every card.";
const HOW_TO_EDIT =
  "Drag a card onto another to swap them, or to a + to move it. Tap to turn it over.";

/**
 * Up to three messages, none of which hides another: a failure to save, the latest news, and how
 * the game stands.
 * @type {(state: State, actions: Actions, local: Local) => Message[]}
 */
export function messagesFor(state, actions, { trouble, notice, isWinPutAway, isInPanel }) {
  /** @type {(offer: {label: string, intent: Intent}) => Button} */
  const sender = ({ label, intent }) => ({ label, act: () => actions.send(intent) });
  /** @type {(label: string, task: string, isPrimary?: boolean) => Button} */
  const offer = (label, task, isPrimary) => ({
    ...sender({ label, intent: { do: task } }),
    isPrimary,
  });

  /** @type {(notice: Notice) => Message} */
  const fromNotice = ({ text, serial, isRefusal, button: label, intent }) => ({
    text,
    serial,
    tone: isRefusal ? "refusal" : undefined,
    offers: label && intent ? [sender({ label, intent })] : [],
  });

  /** @returns {Message | null} */
  function news() {
    if (trouble) return fromNotice(trouble);
    if (state.isReplaying) {
      const text = state.copy ? "Showing it on a copy of your game." : "Replaying.";
      return { text, offers: [offer("Stop", "stop", true)] };
    }
    if (state.isDealing) {
      return {
        text: "Looking for a winnable deal…",
        tone: "wait",
        offers: [offer("Cancel", "stop")],
      };
    }
    if (notice) return fromNotice(notice);
    return isInPanel ? null : advice();
  }

  /** @type {(text: string, offers: Button[]) => Message} One that stays until it is dismissed. */
  const finding = (text, offers) => ({
    text,
    offers,
    tone: "review",
    legend: whyLegend(state),
    dismiss: () => actions.send({ do: "dismiss" }),
  });

  /** @returns {Message | null} */
  function advice() {
    const { why, hint, blunder, review, editing } = state;
    const explain = state.canExplain ? [offer("Why?", "why")] : [];
    const count = review?.fair?.mistakes.length;
    const mistakes = count
      ? [{ label: counted(count, "mistake"), act: () => actions.open("mistakes") }]
      : [];
    if (why?.isThinking) return { text: "Looking for the reason…", tone: "wait" };
    if (why) return finding(why.text, why.offers.map(sender));
    if (editing?.problem) return { text: editing.problem, tone: "refusal" };
    if (editing) return { text: HOW_TO_EDIT };
    if (hint) {
      const text = `${[hint.label, hint.why].filter(Boolean).join(": ")}.${hint.isCoachs ? BY_COACH : ""}`;
      return { ...(review ? finding(text, mistakes) : { text }), isSpokenElsewhere: true };
    }
    if (blunder) return finding(blunder.text, [...explain, ...mistakes]);
    if (!review) return null;
    if (review.isThinking) return { text: "Reviewing the game…", tone: "wait" };
    const show = review.lostAt === null ? [] : [offer("Show the move", "rewind", true)];
    const text = [review.text, review.fair?.summary, review.note].filter(Boolean).join(" ");
    return finding(text, [...show, ...explain, ...mistakes]);
  }

  /** @returns {Message | null} */
  function standing() {
    const isLookingBack = state.why || state.blunder || state.review;
    if (trouble?.isRefusal || state.isReplaying || state.editing || isLookingBack) return null;
    if (state.isFinishing) return { text: "Finishing…" };
    if (state.copy) {
      const { text, key } = state.copy;
      const back = sender({ label: "Back to your game", intent: { do: "back", key } });
      const finish = state.canFinish ? [offer("Finish", "finish")] : [];
      return { text, offers: [...finish, ...(key ? [{ ...back, isPrimary: true }] : [])] };
    }
    if (isWinPutAway) {
      const offers = [
        { label: "Result", act: () => actions.open("win") },
        { label: "Copy result", act: () => actions.copy("result") },
        offer("Deal another", "new", true),
      ];
      return {
        text: state.challenge ? rivalry(state) : "You won!",
        tone: "ending",
        offers,
        isSpokenElsewhere: true,
      };
    }
    if (state.canFinish) {
      return { text: "The win is certain.", offers: [offer("Finish", "finish", true)] };
    }
    if (state.challenge && state.lineLength === 0) return { text: rivalry(state) };
    if (!state.isStuck) return null;
    const played = [offer("Undo", "undo"), offer("Review", "review")];
    const offers = [
      ...(state.moveCount > 0 ? [...played, offer("Restart deal", "restart")] : []),
      offer("New game", "new", true),
    ];
    return { text: "No useful moves left", tone: "ending", offers };
  }

  const unsaved = state.saveError ? fromNotice({ text: state.saveError, isRefusal: true }) : null;
  return [unsaved, news(), isInPanel ? null : standing()].filter((message) => message !== null);
}

/** @param {State} state A friend's result, beside the player's own if there is one. */
function rivalry({ challenge, result, earlierWin }) {
  const own = result ?? earlierWin;
  const theirs = challenge ? `Your friend won this deal in ${resultWords(challenge)}.` : "";
  return own ? `${theirs} You won it in ${resultWords(own)}.` : theirs;
}

export class Messages {
  node = element("div", { class: "kw-toast" });
  /** @type {Map<string, HTMLElement>} A line that stands keeps its node, and so its focus. */
  #lines = new Map();

  /**
   * @param {Message[]} messages
   * @param {HTMLElement} parent
   */
  draw(messages, parent) {
    if (this.node.parentNode !== parent) parent.append(this.node);
    const before = this.#lines;
    this.#lines = new Map(
      messages.map((message) => {
        const name = JSON.stringify(message);
        return [name, before.get(name) ?? line(message)];
      }),
    );
    for (const [name, node] of before) if (!this.#lines.has(name)) node.remove();
    [...this.#lines.values()].forEach((node, index) => {
      const there = this.node.children[index] ?? null;
      if (there !== node) this.node.insertBefore(node, there);
    });
    setAttribute(this.node, "hidden", messages.length === 0);
  }
}

/** @param {Message} message */
function line({ text, tone, offers = [], legend, dismiss }) {
  const buttons = offers.map(({ label, act, isPrimary }) => action(label, act, isPrimary));
  const parts = [
    element("p", {}, text),
    legend ?? "",
    element("div", { class: "kw-offers" }, ...buttons),
  ];
  const node = element("div", { class: "kw-message" }, ...parts);
  if (dismiss) node.append(closeButton("Dismiss", dismiss));
  setAttribute(node, "data-tone", tone ?? null);
  return node;
}
