/**
 * The viewer's entry point. Its HTML ends with a custom element, which the browser starts wherever
 * and whenever a host puts it: hosts differ in how they run scripts, and some copy their outputs.
 */

import { ArtKit } from "../art/kit.js";
import { unpack } from "./unpack.js";
import { Viewer } from "./viewer.js";

const TAG = "@TAG"; // Python fills it in

// The board's styles go by a class of this version's own, and so never meet those of a board.
const sheet = new CSSStyleSheet();
sheet.replaceSync(STYLES.replaceAll(".klondike", `.${TAG}`));

/** @type {WeakMap<Document | ShadowRoot, ArtKit>} */
const kits = new WeakMap();

/**
 * Gives a page the styles and the card art, which all its viewers share.
 * @param {Document | ShadowRoot} page
 */
function furnish(page) {
  if (!page.adoptedStyleSheets.includes(sheet)) {
    page.adoptedStyleSheets = [...page.adoptedStyleSheets, sheet];
  }
  const art = kits.get(page) ?? new ArtKit(TAG);
  kits.set(page, art);
  art.node.style.cssText = "position: fixed; top: 0; width: 0; height: 0";
  if (!art.node.isConnected) (page instanceof Document ? page.body : page).append(art.node);
  return art;
}

class Starter extends HTMLElement {
  /** @type {Viewer | undefined} */
  #viewer;

  async connectedCallback() {
    const text = await unpack(this.dataset.game ?? "");
    const root = this.parentElement;
    if (!root?.isConnected) return;
    const art = furnish(/** @type {Document | ShadowRoot} */ (root.getRootNode()));
    if (!this.#viewer) {
      for (const still of [...root.childNodes]) if (still !== this) still.remove();
      root.classList.add(TAG);
      this.#viewer = new Viewer(root, art, JSON.parse(text));
    }
    this.#viewer.watchSize();
  }

  disconnectedCallback() {
    this.#viewer?.rest();
  }
}

customElements.define(TAG, Starter);
