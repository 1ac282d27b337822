/** Text out of the board. Its panel shows only where the page may not copy for the player. */

import { note } from "../chrome/controls.js";
import { element, focusWithin } from "../dom.js";

/** @import { Actions } from "../types.js" */

export class Clipboard {
  title = "Copy this text";
  #field = element("textarea", { rows: "8", readonly: "", "aria-label": "Text" });
  node = element("div", {}, note("This page may not copy for you. The text is selected."));
  #root;
  #actions;

  /**
   * @param {HTMLElement} root
   * @param {Actions} actions
   */
  constructor(root, actions) {
    this.#root = root;
    this.#actions = actions;
  }

  /**
   * @param {string} text
   * @returns {Promise<boolean>} Whether it is copied. If not, the panel offers it.
   */
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      // A sandbox or a plain-HTTP page has no clipboard API. The older way needs a selection.
      const focused = /** @type {HTMLElement | null} */ (focusWithin(this.#root));
      this.#field.value = text;
      this.#root.append(this.#field);
      this.onOpen();
      const isCopied = document.execCommand("copy");
      (focused ?? this.#root).focus({ preventScroll: true });
      this.node.append(this.#field);
      if (!isCopied) this.#actions.open("copy");
      return isCopied;
    }
  }

  onOpen() {
    this.#field.focus({ preventScroll: true });
    this.#field.select();
  }
}
