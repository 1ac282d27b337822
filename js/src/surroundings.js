/** What the page allows the board: how much room, and whether it can be seen. */

import { isFramed } from "./address.js";

/** @import { Room } from "./layout.js" */

const USUAL_WIDTH = 700;
const BROWSER_CHROME = 150;

export class Surroundings {
  /** @type {Room} */
  room = { width: USUAL_WIDTH, height: 0, widestCard: 96 };
  isVisible = document.visibilityState === "visible";
  #isInView = true;
  #listening = new AbortController();
  #observers;

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} stage The part of the root that holds the table.
   * @param {() => void} onChange
   */
  constructor(root, stage, onChange) {
    const look = () => {
      const before = JSON.stringify([this.room, this.isVisible]);
      this.isVisible = this.#isInView && document.visibilityState === "visible";
      this.room = roomFor(root, stage) ?? this.room;
      if (JSON.stringify([this.room, this.isVisible]) !== before) onChange();
    };
    // The board's height follows its width, so watching the root itself would be a loop.
    const ruler = document.createElement("div");
    stage.prepend(ruler);
    const sizes = new ResizeObserver(look);
    sizes.observe(ruler);
    const views = new IntersectionObserver((entries) => {
      this.#isInView = entries[entries.length - 1].isIntersecting;
      look();
    });
    views.observe(root);
    this.#observers = [sizes, views];
    const { signal } = this.#listening;
    window.addEventListener("resize", look, { signal });
    document.addEventListener("visibilitychange", look, { signal });
    this.room = roomFor(root, stage) ?? this.room;
  }

  destroy() {
    this.#listening.abort();
    for (const observer of this.#observers) observer.disconnect();
  }
}

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} stage
 * @returns {Room | null} Null while the board is detached or hidden.
 */
function roomFor(root, stage) {
  if (stage.clientWidth === 0) return null;
  const style = getComputedStyle(root);
  const pixels = (/** @type {string} */ name) => Number.parseFloat(style.getPropertyValue(name));
  // A frame may grow to fit the board, so the screen is the better guide there.
  const windowHeight = isFramed()
    ? screen.availHeight - BROWSER_CHROME
    : Math.min(document.documentElement.clientHeight, window.innerHeight);
  return {
    width: stage.clientWidth,
    height: windowHeight - (pixels("--kw-reserve") || 0) - (root.offsetHeight - stage.offsetHeight),
    widestCard: pixels("--kw-card-max") || 96,
  };
}
