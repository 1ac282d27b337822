/** Noticing that the kernel has gone, which no host tells a widget outright. */

/**
 * The little of JupyterLab's kernel connection that is used here. VS Code imitates it.
 * @typedef {{connect(slot: () => void): void, disconnect(slot: () => void): void}} Signal
 * @typedef {{status: string, isDisposed: boolean}} Facts
 * @typedef {Facts & {statusChanged?: Signal, disposed?: Signal}} Kernel
 */

const ENDED = ["restarting", "autorestarting", "terminating", "dead"];

/**
 * @param {HTMLElement} el
 * @param {() => {kernel?: Kernel | null} | undefined} getManager
 * @param {(kernel: {hasEnded: boolean, isUnlinked: boolean}) => void} report A board is unlinked
 *   if the host knows of no Python object behind it, as when it is drawn from a notebook's file.
 * @returns {() => void} Stops watching.
 */
export function watchKernel(el, getManager, report) {
  const kernel = kernelOf(getManager);
  let hasEnded = false;
  const check = () => {
    // A restarted kernel comes back, but without this board in it.
    hasEnded ||= Boolean(kernel && (kernel.isDisposed || ENDED.includes(kernel.status)));
    report({ hasEnded, isUnlinked: el.classList.contains("jupyter-widgets-disconnected") });
  };
  const signals = [kernel?.statusChanged, kernel?.disposed];
  for (const signal of signals) signal?.connect(check);
  const classes = new MutationObserver(check);
  classes.observe(el, { attributeFilter: ["class"] });
  check();
  return () => {
    for (const signal of signals) signal?.disconnect(check);
    classes.disconnect();
  };
}

/** @type {(getManager: () => {kernel?: Kernel | null} | undefined) => Kernel | null} */
function kernelOf(getManager) {
  try {
    return getManager()?.kernel ?? null;
  } catch {
    return null; // marimo throws when asked for the manager
  }
}
