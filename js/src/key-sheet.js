/** The `?` sheet. */

import { button, element } from "./dom.js";
import { icon } from "./icons.js";
import { KEYS } from "./keyboard.js";

export class KeySheet {
  #closer = button({ class: "kw-close", "aria-label": "Close" }, () => this.close(), icon("close"));
  node = element(
    "div",
    { class: "kw-panel kw-sheet", role: "dialog", "aria-label": "Keys", hidden: "", tabindex: "0" },
    this.#closer,
    element("p", { class: "kw-title" }, "Keys"),
    element(
      "div",
      { class: "kw-key-list" },
      ...KEYS.flatMap(({ keys, meaning }) => [
        element("div", {}, ...keys.map((key) => (key === "…" ? key : element("kbd", {}, key)))),
        element("span", {}, meaning),
      ]),
    ),
  );
  #onClose;

  /** @param {() => void} onClose */
  constructor(onClose) {
    this.#onClose = onClose;
    this.node.addEventListener("keydown", ({ key }) => key === "?" && this.close());
  }

  open() {
    this.node.hidden = false;
    this.node.focus({ preventScroll: true });
  }

  /** @returns {boolean} Whether it was open. */
  close() {
    if (this.node.hidden) return false;
    this.#onClose();
    this.node.hidden = true;
    return true;
  }
}
