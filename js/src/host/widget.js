/** Ties the board to anywidget. */

import { Board } from "../board.js";
import { OPTION_NAMES } from "../types.js";
import { watchKernel } from "./kernel-watch.js";

/** @import { Options } from "../types.js" */

const POLL_MS = 100;
// Its reader may be in Jupyter, or on a web page that was made from the notebook.
const SAVED = "This is a saved view of the game. It can be played when its notebook is run.";

/** @type {import("@anywidget/types").Render} */
function render({ model, el }) {
  const options = () =>
    /** @type {Options} */ (
      Object.fromEntries(OPTION_NAMES.map((name) => [name, model.get(name)]))
    );
  /** @type {(name: string, value: unknown) => void} */
  const set = (name, value) => {
    model.set(name, value);
    model.save_changes();
  };

  el.classList.add("kw-host");
  const board = new Board(el, model.get("_board"), options(), {
    send: (message) => model.send(message),
    setOption: set,
    onPlayed: () => {
      // marimo, known by its shadow root, re-runs cells only when the page sets a trait.
      const isMarimo = el.getRootNode() instanceof ShadowRoot;
      if (isMarimo) set("_moves_by_hand", model.get("_moves_by_hand") + 1);
    },
  });

  if (model.get("_dom_classes")?.includes("scroll-into-view")) scrollIntoView(el);

  // Colab drops what Python's threads send. hosts/jupyter/sending.py says when to ask for it.
  let pollTimer = 0;
  const poll = () => {
    try {
      model.send({ do: "poll" });
    } catch {
      board.setKernelGone(true);
    }
  };
  const pollIfInvited = () => {
    clearTimeout(pollTimer);
    if (model.get("_poll")) pollTimer = window.setTimeout(poll, POLL_MS);
  };
  pollIfInvited();

  /** @type {[string, () => void][]} */
  const listeners = OPTION_NAMES.map((name) => [
    `change:${name}`,
    () => board.setOptions(options()),
  ]);
  listeners.push(["change:_board", () => board.setState(model.get("_board"))]);
  listeners.push(["change:_poll", pollIfInvited]);
  let wasLive = false;
  listeners.push(["change:_board", () => (wasLive = true)]);
  for (const [event, listener] of listeners) model.on(event, listener);
  const stopWatching = watchKernel(
    el,
    () => /** @type {{}} */ (model.widget_manager),
    ({ hasEnded, isUnlinked }) => {
      const isSaved = isUnlinked && !hasEnded && !wasLive;
      el.toggleAttribute("data-saved", isSaved);
      board.setKernelGone(hasEnded || isUnlinked, isSaved ? SAVED : undefined);
    },
  );

  return () => {
    for (const [event, listener] of listeners) model.off(event, listener);
    clearTimeout(pollTimer);
    stopWatching();
    board.destroy();
  };
}

/**
 * A notebook scrolls to a cell before its output is there, so a tall one ends up off the screen.
 * @param {HTMLElement} el
 */
function scrollIntoView(el) {
  const sizes = new ResizeObserver(() => {
    if (el.offsetHeight === 0) return;
    sizes.disconnect();
    // By the frame after next, the board has its height and the notebook has made room for it.
    const scroll = () => el.scrollIntoView({ block: "nearest" });
    requestAnimationFrame(() => requestAnimationFrame(scroll));
  });
  sizes.observe(el);
}

export default { render };
export { Board }; // for command.js
