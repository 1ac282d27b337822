/** One view's own copy of the card art. Views share no ids: a hidden one would break the rest. */

import { deckDefs, INKS } from "./art/deck.js";
import { svgElement } from "./dom.js";

export class ArtKit {
  /** @param {string} viewId */
  constructor(viewId) {
    this.prefix = `kw-${viewId}-`;
    this.node = svgElement("svg", { class: "kw-defs", "aria-hidden": "true" });
    this.node.innerHTML = `<defs>${deckDefs(this.prefix)}</defs>`;
  }

  /**
   * An `<svg>` that shows one of the deck's symbols, or is blank.
   * @param {string} className
   * @param {string} [symbol]
   */
  picture(className, symbol) {
    const use = svgElement("use", symbol ? { href: this.href(symbol) } : {});
    return svgElement("svg", { class: className, "aria-hidden": "true" }, use);
  }

  /** @param {string} symbol */
  href(symbol) {
    return `#${this.prefix}${symbol}`;
  }
}

/** @type {(root: HTMLElement, fourColour: boolean) => void} */
export function setInks(root, fourColour) {
  for (const [suit, ink] of Object.entries(fourColour ? INKS.four : INKS.two)) {
    root.style.setProperty(`--kw-ink-${suit.toLowerCase()}`, ink);
  }
}
