/** The keys, and keeping them from the notebook, where `d d` would delete the cell. */

import { COLUMNS, DRAW } from "./piles.js";

/** @import { Cursor } from "./cursor.js" */
/** @import { Actions } from "./types.js" */

const SUPPRESS_SHORTCUTS = "data-lm-suppress-shortcuts";

/** What the `?` sheet lists. */
export const KEYS = [
  { keys: ["←", "→", "↑", "↓"], meaning: "Move between piles and cards" },
  { keys: ["1", "…", "7", "W", "S"], meaning: "Go to a column, the waste or the stock" },
  { keys: ["Enter", "Space"], meaning: "Pick up, drop, or draw on the stock" },
  { keys: ["F"], meaning: "Send the card to its foundation" },
  { keys: ["A"], meaning: "Send the card where a tap would" },
  { keys: ["D"], meaning: "Draw" },
  { keys: ["U", "R"], meaning: "Undo, redo" },
  { keys: ["H"], meaning: "Hint" },
  { keys: ["Esc"], meaning: "Put the card down, or leave the board" },
  { keys: ["Tab"], meaning: "Go on to the next control, then out" },
];

/**
 * @param {HTMLElement} root
 * @param {Cursor} cursor
 * @param {Actions} actions
 * @param {() => boolean} dismiss Closes or cancels one thing, and says whether there was one.
 */
export function listenToKeys(root, cursor, actions, dismiss) {
  /** @type {Record<string, () => void>} */
  const anywhere = {
    d: () => actions.send(DRAW),
    u: () => actions.send({ do: "undo" }),
    r: () => actions.send({ do: "redo" }),
    h: () => actions.send({ do: "hint" }),
    "Ctrl+z": () => actions.send({ do: "undo" }),
    "Ctrl+Shift+z": () => actions.send({ do: "redo" }),
    "Ctrl+y": () => actions.send({ do: "redo" }),
    "?": actions.showKeys,
    f: () => cursor.sendToFoundation(),
    a: () => cursor.tap(),
    s: () => cursor.goTo("stock"),
    w: () => cursor.goTo("waste"),
    ...Object.fromEntries(COLUMNS.map((pile) => [pile, () => cursor.goTo(pile)])),
    arrowleft: () => cursor.across(-1),
    arrowright: () => cursor.across(1),
    arrowup: () => cursor.down(-1),
    arrowdown: () => cursor.down(1),
  };
  const onTable = { ...anywhere, enter: () => cursor.act(), " ": () => cursor.act() };

  root.setAttribute(SUPPRESS_SHORTCUTS, "true");
  root.addEventListener("keydown", (event) => {
    // JupyterLab looks for the attribute when the event reaches the document.
    root.toggleAttribute(SUPPRESS_SHORTCUTS, !runsTheCell(event));
    if (runsTheCell(event)) return;
    event.stopPropagation();
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.key === "Escape") {
      if (!dismiss()) leave(root, target);
    } else if (!target.closest("input, select, textarea, .kw-panel:not(.kw-win)")) {
      /** @type {Record<string, () => void>} */
      const keys = target.closest("button") ? anywhere : onTable;
      const name = keyName(event);
      if (!Object.hasOwn(keys, name)) return;
      event.preventDefault();
      keys[name]();
    }
  });
  for (const type of /** @type {const} */ (["keyup", "keypress"])) {
    root.addEventListener(type, (event) => runsTheCell(event) || event.stopPropagation());
  }
  root.addEventListener("focusin", () => root.setAttribute(SUPPRESS_SHORTCUTS, "true"));
}

/** @type {(event: KeyboardEvent) => boolean} */
const runsTheCell = (event) => event.key === "Enter" && event.shiftKey;

/** @type {(event: KeyboardEvent) => string} */
function keyName({ key, altKey, ctrlKey, metaKey, shiftKey }) {
  const control = ctrlKey || metaKey ? `Ctrl+${shiftKey ? "Shift+" : ""}` : "";
  return `${altKey ? "Alt+" : ""}${control}${key.toLowerCase()}`;
}

/**
 * Hands the keys back to the cell, or to the page where there is none.
 * @type {(root: HTMLElement, focused: HTMLElement) => void}
 */
function leave(root, focused) {
  focused.blur();
  const cell = /** @type {HTMLElement | null | undefined} */ (
    root.parentElement?.closest("[tabindex]")
  );
  cell?.focus({ preventScroll: true });
}
