/** The keys, and keeping them from the notebook, where `d d` would delete the cell. */

import { focusWithin } from "../dom.js";
import { COLUMNS, DRAW } from "../table/piles.js";

/** @import { Cursor } from "./cursor.js" */
/** @import { Actions } from "../types.js" */

/** @typedef {Record<string, () => void>} Keys */

const PRESSABLE = "button, a[href], summary, [type=checkbox], [type=radio]";
const SLIDER = "[type=range], [role=slider]";
const SUPPRESS_SHORTCUTS = "data-lm-suppress-shortcuts";

/** With Ctrl or Cmd these select, cut, paste, split or rewrite cells in one host or another. */
const EDITING_KEYS = { plain: "acdvxyz/", shifted: "vz-_\\|" };

/** What the `?` sheet lists. */
export const KEYS = [
  { keys: ["←", "→", "↑", "↓"], meaning: "Move between piles and cards" },
  { keys: ["1", "…", "7", "W", "S"], meaning: "Go to a column, the waste or the stock" },
  { keys: ["Enter", "Space"], meaning: "Pick up, drop, or draw. In Edit, a drop on a card swaps" },
  { keys: ["F"], meaning: "Send the card to its foundation" },
  { keys: ["A"], meaning: "Send the card where a tap would. In Edit, turn it over" },
  { keys: ["D"], meaning: "Draw" },
  { keys: ["U", "R"], meaning: "Undo, redo" },
  { keys: ["H"], meaning: "Hint" },
  { keys: ["E"], meaning: "Finish, when that is offered" },
  { keys: ["Esc"], meaning: "Put the card down, or close a panel" },
  { keys: ["Tab"], meaning: "Go on to the next control, then leave the board" },
];

/**
 * @param {HTMLElement} root
 * @param {Cursor} cursor
 * @param {Actions} actions
 * @param {() => boolean} dismiss Closes or cancels one thing, and says whether there was one.
 */
export function listenToKeys(root, cursor, actions, dismiss) {
  /** @type {Keys} */
  const letters = {
    d: () => actions.send(DRAW),
    u: () => actions.send({ do: "undo" }),
    r: () => actions.send({ do: "redo" }),
    h: () => actions.send({ do: "hint" }),
    e: () => cursor.finish(),
    "Ctrl+z": () => actions.send({ do: "undo" }),
    "Ctrl+Shift+z": () => actions.send({ do: "redo" }),
    "Ctrl+y": () => actions.send({ do: "redo" }),
    "?": () => actions.open("help"),
    f: () => cursor.sendToFoundation(),
    a: () => cursor.tap(),
    s: () => cursor.goTo("stock"),
    w: () => cursor.goTo("waste"),
    ...Object.fromEntries(COLUMNS.map((pile) => [pile, () => cursor.goTo(pile)])),
  };
  const lettersAndArrows = {
    ...letters,
    arrowleft: () => cursor.across(-1),
    arrowright: () => cursor.across(1),
    arrowup: () => cursor.down(-1),
    arrowdown: () => cursor.down(1),
  };
  const all = { ...lettersAndArrows, enter: () => cursor.act(), " ": () => cursor.act() };

  /** @type {(focused: Element) => Keys} A control keeps the keys that work it. */
  const keysAt = (focused) => {
    if (isTextField(focused) || focused.closest("select, .kw-panel:not(.kw-win)")) return {};
    if (focused.matches(SLIDER)) return letters;
    return focused.matches(PRESSABLE) ? lettersAndArrows : all;
  };

  keepKeysFromHost(root);
  keepFocusForPlay(root);
  root.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const [keys, name] = [keysAt(target), keyName(event)];
    if (name === "escape") {
      // It never leaves the board: a player who did not notice would type `d d` into the notebook.
      if (!dismiss() && isTextField(target)) cursor.refresh(true);
    } else if (Object.hasOwn(keys, name) && !isForHost(event)) {
      event.preventDefault();
      keys[name]();
    }
  });
}

/** @param {EventTarget | null} node */
export const isTextField = (node) =>
  node instanceof Element && node.matches("textarea, input:is([type=text], :not([type]))");

/** @param {HTMLElement} root */
export function keepKeysFromHost(root) {
  root.setAttribute(SUPPRESS_SHORTCUTS, "true");
  root.addEventListener("focusin", () => root.setAttribute(SUPPRESS_SHORTCUTS, "true"));
  for (const type of /** @type {const} */ (["keydown", "keypress", "keyup"])) {
    root.addEventListener(type, (event) => {
      // JupyterLab looks for the attribute when the event reaches the document.
      if (type === "keydown") root.toggleAttribute(SUPPRESS_SHORTCUTS, !isForHost(event));
      if (!isForHost(event)) event.stopPropagation();
    });
  }
}

/**
 * Shift+Enter runs the cell. Beyond that, the host gets the shortcuts that cannot harm one.
 * @param {KeyboardEvent} event
 */
function isForHost({ key, altKey, ctrlKey, metaKey, shiftKey }) {
  if (altKey) return false;
  if (/^(F\d+|Control|Meta)$/.test(key)) return true;
  if (!ctrlKey && !metaKey) return key === "Enter" && shiftKey;
  // A host goes by the key's place, so a letter of another alphabet could be its X.
  if (!/^[!-~]$/.test(key)) return /^(Tab|PageUp|PageDown)$/.test(key);
  return !EDITING_KEYS[shiftKey ? "shifted" : "plain"].includes(key.toLowerCase());
}

/**
 * After a pointer has been on the board, the next key plays.
 * @param {HTMLElement} root
 */
function keepFocusForPlay(root) {
  const takeFocus = () => root.focus({ preventScroll: true });
  // A finger's drag, unlike a mouse's, moves no focus.
  root.addEventListener("pointerup", () => focusWithin(root) || takeFocus());
  // Space would press a clicked button again, and New game would deal yet another.
  root.addEventListener("click", ({ detail }) => {
    const focused = focusWithin(root);
    const isInPanel = focused?.closest(".kw-panel, [aria-expanded=true]");
    if (detail > 0 && focused?.matches(PRESSABLE) && !isInPanel) takeFocus();
  });
}

/** @type {(event: KeyboardEvent) => string} */
function keyName({ key, altKey, ctrlKey, metaKey, shiftKey }) {
  const control = ctrlKey || metaKey ? `Ctrl+${shiftKey ? "Shift+" : ""}` : "";
  return `${altKey ? "Alt+" : ""}${control}${key.toLowerCase()}`;
}
