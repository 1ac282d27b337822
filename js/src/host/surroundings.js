/** What the page allows the board: how much room, and how much of it can be seen. */

import { element, setAttribute } from "../dom.js";
import { clamp } from "../table/layout.js";
import { isFramed } from "./address.js";

/** @import { Footer } from "../chrome/footer.js" */
/** @import { Room } from "../table/geometry.js" */

const USUAL_WIDTH = 700;
const BROWSER_CHROME = 150;
const SHORT_BELOW = 308; // seven buttons, one above another
const RAIL = { heightBelow: 400, leastWidth: 530 };
const SHARES_IN_VIEW = Array.from({ length: 101 }, (_, percent) => percent / 100);

export class Surroundings {
  /** @type {Room} */
  room = { width: USUAL_WIDTH, height: 0, widestCard: 96 };
  isVisible = document.visibilityState === "visible";
  #isInView = true;
  #listening = new AbortController();
  #observers;
  #root;
  #stage;
  #footer;

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} stage The part of the root that holds the table.
   * @param {Footer} footer The part under the table, which is kept in view.
   * @param {() => void} onChange
   */
  constructor(root, stage, footer, onChange) {
    this.#footer = footer;
    this.#root = root;
    this.#stage = stage;
    const look = () => {
      const before = JSON.stringify([this.room, this.isVisible]);
      this.isVisible = this.#isInView && document.visibilityState === "visible";
      this.measure();
      if (JSON.stringify([this.room, this.isVisible]) !== before) onChange();
    };
    // The table's height follows the room, so watching the root itself would be a loop. The ruler
    // has a height only where the board's is fixed.
    const ruler = element("div", { class: "kw-ruler" });
    root.append(ruler);
    const sizes = new ResizeObserver(look);
    sizes.observe(ruler);
    const views = new IntersectionObserver(
      (entries) => {
        const entry = entries[entries.length - 1];
        keepInView(footer.node, stage, entry);
        if (entry.isIntersecting === this.#isInView) return;
        this.#isInView = entry.isIntersecting;
        look();
      },
      { threshold: SHARES_IN_VIEW },
    );
    views.observe(root);
    this.#observers = [sizes, views];
    const { signal } = this.#listening;
    // A board taller than its pane can scroll with no change in the share of it that shows.
    const lookAgain = () => {
      if (!this.#isInView) return;
      views.unobserve(root);
      views.observe(root);
    };
    window.addEventListener("scroll", lookAgain, { signal, capture: true, passive: true });
    window.addEventListener("resize", look, { signal });
    document.addEventListener("visibilitychange", look, { signal });
    this.measure();
  }

  /** Brings `room` up to date. A board that is detached or hidden keeps the room that it had. */
  measure() {
    const [root, stage] = [this.#root, this.#stage];
    if (stage.clientWidth === 0) return;
    const style = getComputedStyle(root);
    const pixels = (/** @type {string} */ name) => Number.parseFloat(style.getPropertyValue(name));
    const isFixed = style.getPropertyValue("--kw-height") !== "";
    setAttribute(root, "data-fixed", isFixed);
    const height = isFixed ? root.offsetHeight : windowHeight() - (pixels("--kw-reserve") || 0);
    setAttribute(root, "data-short", height < SHORT_BELOW);
    setAttribute(
      root,
      "data-rail",
      height < RAIL.heightBelow && root.offsetWidth >= RAIL.leastWidth,
    );
    this.room = {
      width: stage.clientWidth,
      height: height - (root.offsetHeight - stage.offsetHeight),
      widestCard: pixels("--kw-card-max") || 96,
      isFixed,
      covered: root.hasAttribute("data-open") ? 0 : this.#footer.said.offsetHeight,
    };
  }

  destroy() {
    this.#listening.abort();
    for (const observer of this.#observers) observer.disconnect();
  }
}

/** A frame may grow to fit the board, so the screen is the better guide there. */
const windowHeight = () =>
  isFramed()
    ? screen.availHeight - BROWSER_CHROME
    : Math.min(document.documentElement.clientHeight, window.innerHeight);

/**
 * Lifts the dock by as much as is cut off the board's foot. `position: sticky` cannot do it: a
 * notebook's output scrolls on its own, and a frame knows nothing of the page around it.
 * @type {(dock: HTMLElement, stage: HTMLElement, entry: IntersectionObserverEntry) => void}
 */
function keepInView(dock, stage, { isIntersecting, boundingClientRect, intersectionRect }) {
  const cutOff = isIntersecting ? boundingClientRect.bottom - intersectionRect.bottom : 0;
  const lift = Math.round(clamp(cutOff, 0, stage.offsetHeight));
  dock.style.translate = lift ? `0 ${-lift}px` : "";
}
