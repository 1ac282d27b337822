/**
 * The one rule for panels. One is open at a time, over the table. Close, Escape or a press outside
 * shuts it, and the focus goes back to where it came from.
 */

import { closeButton } from "../chrome/controls.js";
import { element, focusWithin, setAttribute, setText } from "../dom.js";

/** @import { Options, PanelName, State } from "../types.js" */

/**
 * @typedef {object} Panel
 * @property {string} title
 * @property {HTMLElement} node
 * @property {(state: State, options: Options) => void} [draw] Called only while it is open.
 * @property {() => void} [onOpen]
 * @property {() => void} [onClose]
 */

export class Panels {
  /** @type {PanelName | null} The one that is open. */
  name = null;
  /** Holds the board's messages while a panel is open, so that none is said behind it. */
  foot = element("div", { class: "kw-panel-foot" });
  #title = element("p", { class: "kw-title" });
  #body = element("div", { class: "kw-panel-body", tabindex: "0" });
  #frame = element(
    "div",
    { role: "dialog", tabindex: "-1" },
    this.#title,
    closeButton("Close", () => this.close()),
    this.#body,
    this.foot,
  );
  node = element("div", { class: "kw-scrim", hidden: "" }, this.#frame);
  /** @type {Element | null} */
  #opener = null;
  #root;
  #panels;
  #onChange;

  /**
   * @param {HTMLElement} root
   * @param {Record<PanelName, Panel>} panels
   * @param {() => void} onChange
   */
  constructor(root, panels, onChange) {
    this.#root = root;
    this.#panels = panels;
    this.#onChange = onChange;
    /** @param {Event} event */
    const closeIfOutside = ({ target }) => {
      // The button that opened a panel closes it itself.
      if (!(/** @type {Element} */ (target).closest(".kw-panel, [aria-expanded=true]"))) {
        this.close();
      }
    };
    root.addEventListener("click", closeIfOutside, { capture: true });
    root.addEventListener("keyup", (event) => event.key === "Tab" && closeIfOutside(event));
  }

  /** @param {PanelName} name */
  open(name) {
    const panel = this.#panels[name];
    const focused = focusWithin(this.#root);
    if (!this.#frame.contains(focused)) this.#opener = focused;
    if (this.name) this.#panels[this.name].onClose?.();
    this.name = name;
    this.#frame.className = `kw-panel kw-${name}`;
    setAttribute(this.#frame, "aria-label", panel.title);
    setAttribute(this.node, "data-panel", name);
    setText(this.#title, panel.title);
    this.#body.replaceChildren(panel.node);
    this.node.hidden = false;
    this.#body.scrollTop = 0;
    // A win that a cell played must leave the focus in the cell.
    if (focused || name !== "win") this.focus();
    panel.onOpen?.();
    this.#onChange();
  }

  /** @returns {boolean} Whether a panel was open. */
  close() {
    if (!this.name) return false;
    if (focusWithin(this.#frame)) {
      this.#root.focus({ preventScroll: true }); // in case the opener has gone
      /** @type {HTMLElement | null} */ (this.#opener)?.focus({ preventScroll: true });
    }
    this.#panels[this.name].onClose?.();
    this.name = null;
    this.node.hidden = true;
    this.#body.replaceChildren();
    this.#onChange();
    return true;
  }

  /** Gives the focus to the open panel, or else to the board. */
  focus() {
    (this.name ? this.#frame : this.#root).focus({ preventScroll: true });
  }

  /** @type {(state: State, options: Options) => void} */
  draw(state, options) {
    if (this.name) this.#panels[this.name].draw?.(state, options);
  }
}
