/** The site's page: a tab with the board, and Python in a worker. */

import { Tab } from "./tab.js";

const find = (/** @type {string} */ selector) =>
  /** @type {HTMLElement} */ (document.querySelector(selector));
const python = new Worker(BUILD.worker, { type: "module" });
const links = [...find("#loading nav").querySelectorAll("a")].map(({ text, href }) => ({
  text,
  href,
}));
const tab = new Tab(find("main"), (message) => python.postMessage(message), links);

python.onmessage = ({ data }) => {
  const news = JSON.parse(data);
  if (news.progress) showProgress(news.progress);
  if (news.state) find("#loading").hidden = true;
  if (news.isFetched) keepForOffline().catch(console.warn);
  if (news.failure) showFailure(news.failure);
  tab.receive(news);
};
python.onerror = (event) => showFailure(event.message || "a file could not be fetched");

/** @param {number} fraction */
function showProgress(fraction) {
  find("#loading progress").setAttribute("value", String(fraction));
  if (fraction >= 1) find("#status").textContent = "Shuffling…";
}

/** Comes last, so that no file is fetched twice. It needs HTTPS or localhost. */
async function keepForOffline() {
  const registration = await navigator.serviceWorker.register("offline.js");
  await registration.update();
  (registration.installing ?? registration.waiting)?.postMessage("loaded");
}

/** @param {string} cause */
function showFailure(cause) {
  python.terminate();
  const what = tab.board ? "has stopped" : "could not start";
  find("#status").textContent = `The game ${what}: ${cause}`;
  tab.board?.destroy();
  find("#loading progress").hidden = true;
  find("#loading button").hidden = false;
  find("#loading button").onclick = () => location.reload();
  find("#loading").hidden = false;
}
