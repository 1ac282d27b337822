// @ts-expect-error: the bundler reads a stylesheet as text
import styles from "./search.css";

/**
 * Fills an element, under styles that neither leak out nor let the notebook's in.
 * @param {HTMLElement} host
 * @param {string} html
 */
export function fill(host, html) {
  const root = host.attachShadow({ mode: "open" });
  root.innerHTML = `<style>${styles}</style>${html}`;
  // Arrow keys would also turn the slide, or choose another cell.
  host.dataset.lmSuppressShortcuts = "true";
  host.addEventListener("keydown", (event) => {
    if (/^(Arrow|Home|End| |Enter)/.test(event.key)) event.stopPropagation();
  });
  return root;
}

/**
 * @param {ShadowRoot} root
 * @param {string} selector
 */
export const part = (root, selector) => /** @type {HTMLElement} */ (root.querySelector(selector));

/**
 * The frames that search/pictures/frames.py packed into an element, as HTML.
 * @param {HTMLElement} host
 * @returns {Promise<string[]>}
 */
export async function unpack(host) {
  const bytes = Uint8Array.from(atob(host.dataset.frames ?? ""), (char) => char.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  /** @type {[string[], number[][]]} */
  const [pieces, frames] = await new Response(stream).json();
  return frames.map((numbers) => numbers.map((number) => pieces[number]).join(""));
}
