/** Work that can wait is done a piece at a time, so that a page with many viewers opens at once. */

const QUIET_MS = 150; // after so long with no new work, the page has probably opened

/** @type {(() => void)[]} */
const waiting = [];
let timer = 0;

/** @param {() => void} task */
export function later(task) {
  waiting.push(task);
  clearTimeout(timer);
  timer = window.setTimeout(next, QUIET_MS);
}

function next() {
  if (waiting.length > 1) timer = window.setTimeout(next);
  waiting.shift()?.();
}

window.addEventListener("beforeprint", () => {
  for (const task of waiting.splice(0)) task();
});
