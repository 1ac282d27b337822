/** The button that gives the board the whole screen. */

import { setAttribute } from "../dom.js";
import { command } from "./controls.js";
import { icon } from "./icons.js";

/**
 * It is hidden where the host does not allow full screen, as in VS Code or on an iPhone.
 * @param {HTMLElement} root
 */
export function fullScreenButton(root) {
  const isFull = () => root.matches(":fullscreen");
  const node = command("expand", "Full screen", () =>
    isFull() ? document.exitFullscreen() : root.requestFullscreen({ navigationUI: "hide" }),
  );
  node.prepend(icon("shrink"));
  node.hidden = !document.fullscreenEnabled;
  setAttribute(node, "aria-pressed", "false");
  root.addEventListener("fullscreenchange", () => {
    setAttribute(node, "aria-pressed", String(isFull()));
    // The page closed up while the board was out of it.
    if (!isFull()) requestAnimationFrame(() => root.scrollIntoView({ block: "nearest" }));
  });
  return node;
}
