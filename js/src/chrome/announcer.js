/** What a screen reader hears as the game goes on. */

import { element } from "../dom.js";
import { arrowWords, changeWords } from "../table/words.js";
import { badgeWords } from "./footer.js";

/** @import { Message } from "./messages.js" */
/** @import { State } from "../types.js" */

const LINES_KEPT = 4;

export class Announcer {
  node = element("div", { class: "kw-spoken", role: "log", "aria-live": "polite" });
  /** @type {string[]} */
  #standing = [];
  #lastVerdict = "";

  /** @param {string} text */
  say(text) {
    if (!text) return;
    // A new node is read out even when it has the same words as the last.
    this.node.append(element("p", {}, text));
    if (this.node.childElementCount > LINES_KEPT) this.node.firstElementChild?.remove();
  }

  /** @type {(before: State, after: State, isAnswer: boolean) => void} */
  sayChange(before, after, isAnswer) {
    this.say(changeWords(before, after));
    if (after.hint && (!before.hint || (isAnswer && !after.notice))) {
      const move = after.hint.card ? arrowWords(after.hint) : after.hint.label;
      this.say(`Hint: ${[move, after.hint.why].filter(Boolean).join(", ")}.`);
    }
    if (after.coach && after.coach !== "thinking" && after.coach !== this.#lastVerdict) {
      this.say(`Coach: ${badgeWords(after.coach, after).toLowerCase()}.`);
    }
    if (after.coach !== "thinking") this.#lastVerdict = after.coach ?? "";
  }

  /** @param {Message[]} messages Each is said once, however long it stands. */
  sayMessages(messages) {
    const names = messages.map(({ serial, text }) => `${serial} ${text}`);
    messages.forEach(({ text, legend, isSpokenElsewhere, offers = [] }, index) => {
      if (isSpokenElsewhere || this.#standing.includes(names[index])) return;
      const lines = [...(legend?.querySelectorAll(".kw-story li") ?? [])].map(
        (line) => line.textContent,
      );
      this.say(
        [text, ...lines, ...offers.map(({ label }) => `${label} is offered.`)].join(" ").trim(),
      );
    });
    this.#standing = names;
  }
}
