/** What a screen reader hears as the game goes on. */

import { element } from "./dom.js";
import { verdictWords } from "./footer.js";
import { arrowWords, changeWords } from "./words.js";

/** @import { Notice, State } from "./types.js" */

const LINES_KEPT = 4;

export class Announcer {
  node = element("div", { class: "kw-spoken", role: "log", "aria-live": "polite" });
  #noticeSaid = "";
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
      this.say(`Hint: ${arrowWords(after.hint)}.`);
    }
    if (after.coach && after.coach !== "thinking" && after.coach !== this.#lastVerdict) {
      this.say(verdictWords(after.coach));
    }
    if (after.coach !== "thinking") this.#lastVerdict = after.coach ?? "";
  }

  /** @param {Notice | null} notice */
  sayNotice(notice) {
    const name = notice ? `${notice.serial} ${notice.text}` : "";
    if (notice && name !== this.#noticeSaid)
      this.say(notice.text || `${notice.button} is offered.`);
    this.#noticeSaid = name;
  }
}
