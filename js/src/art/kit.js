/** One view's own copy of the card art. Views share no ids: a hidden one would break the rest. */

import { svgElement } from "../dom.js";
import { deckDefs, INKS } from "./deck.js";

export class ArtKit {
  /** @param {string} viewId */
  constructor(viewId) {
    this.prefix = `kw-${viewId}-`;
    this.node = svgElement("svg", { class: "kw-defs", "aria-hidden": "true" });
    this.node.innerHTML = `<defs>${deckDefs(this.prefix)}</defs>`;
    keepColours(this.node);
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

/**
 * Dark Reader and its like recolour a page with stylesheets, which would leave pale suits on pale
 * paper. An important inline style outranks any stylesheet.
 * @param {SVGElement} art
 */
function keepColours(art) {
  for (const paint of ["fill", "stroke"]) {
    for (const node of /** @type {NodeListOf<SVGElement>} */ (art.querySelectorAll(`[${paint}]`))) {
      node.style.setProperty(paint, node.getAttribute(paint), "important");
    }
  }
  for (const symbol of art.querySelectorAll("symbol")) {
    const [, suit] = symbol.id.match(/-(?:face|small|edge)-\w+([CDHS])$/) ?? [];
    if (suit) symbol.style.setProperty("color", `var(${inkName(suit)})`, "important");
  }
}

const inkName = (/** @type {string} */ suit) => `--kw-ink-${suit.toLowerCase()}`;

/** @type {(root: HTMLElement, fourColour: boolean) => void} */
export function setInks(root, fourColour) {
  for (const [suit, ink] of Object.entries(fourColour ? INKS.four : INKS.two)) {
    root.style.setProperty(inkName(suit), ink);
  }
}
