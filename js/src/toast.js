/** The board's one line of talk, which floats over the felt so that nothing shifts. */

import { button, element, setAttribute, setText } from "./dom.js";

/** @import { Actions, Notice } from "./types.js" */

export class Toast {
  #text = element("span");
  #button;
  /** @type {Notice | null} */
  #notice = null;

  /** @param {Actions} actions */
  constructor(actions) {
    const act = () => this.#notice?.intent && actions.send(this.#notice.intent);
    this.#button = button({ class: "kw-link" }, act);
    this.node = element("div", { class: "kw-toast" }, this.#text, this.#button);
  }

  /** @param {Notice | null} notice */
  draw(notice) {
    this.#notice = notice;
    this.node.hidden = !notice;
    setAttribute(this.node, "data-refusal", notice?.isRefusal ?? false);
    setText(this.#text, notice?.text ?? "");
    setText(this.#button, notice?.button ?? "");
    this.#button.hidden = !notice?.button;
  }
}
