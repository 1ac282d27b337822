/** The page of the command `klondike-widget`: the site's tab, with a websocket to its Python. */

import { Tab } from "../../site/tab.js";
import { isReload } from "./address.js";

const STOPPED =
  "The game's server has stopped. Start klondike-widget again, then reload this page.";
const CUT_OFF = "This tab has lost its link to the game's server. Reload the page to play on.";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const status = /** @type {HTMLElement} */ (document.querySelector("#status"));
const query = new URLSearchParams({
  draw: new URLSearchParams(location.search).get("draw") ?? "",
  reload: String(isReload()),
});
const socket = new WebSocket(`${location.origin.replace("http", "ws")}/tab?${query}`);
/** @type {Tab | undefined} */
let tab;

socket.onopen = () => {
  tab = new Tab(main, (json) => socket.send(json));
};
socket.onmessage = ({ data }) => {
  status.remove();
  tab?.receive(JSON.parse(data));
};
socket.onclose = async ({ reason }) => {
  const isServing = await fetch("board.css", { cache: "no-store" }).catch(() => false);
  status.textContent = reason || (isServing ? CUT_OFF : STOPPED);
  tab?.board?.setKernelGone(true, status.textContent);
};
// The Back button may bring a page back from the browser's cache, without its socket.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
