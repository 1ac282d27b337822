/** Ties the board to anywidget. */

import { Board } from "./board.js";
import { watchKernel } from "./kernel-watch.js";
import { OPTION_NAMES } from "./types.js";

/** @import { Options } from "./types.js" */

const POLL_MS = 100;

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
  for (const [event, listener] of listeners) model.on(event, listener);
  const stopWatching = watchKernel(
    el,
    () => /** @type {{}} */ (model.widget_manager),
    ({ hasEnded }) => board.setKernelGone(hasEnded),
  );

  return () => {
    for (const [event, listener] of listeners) model.off(event, listener);
    clearTimeout(pollTimer);
    stopWatching();
    board.destroy();
  };
}

export default { render };
export { Board }; // for command.js
