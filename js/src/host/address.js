/** The page's address: reading a deal from it, and making a link to one. */

/** @import { Intent, Result } from "../types.js" */

const FIELDS = ["deal", "draw", "passes", "take_back", "build", "spaces", "moves", "time", "help"];

/**
 * The deal, rules and result that an address names, as text for Python to check.
 * @param {string} search
 * @returns {Record<string, string> | null}
 */
export function addressFields(search) {
  const given = [...new URLSearchParams(search)].filter(([name]) => FIELDS.includes(name));
  const fields = Object.fromEntries(given);
  return "deal" in fields ? fields : null;
}

/**
 * Asks for the game that this page's address names. Following a link again is a new visit, and
 * opens its game again. A reload must leave the game in progress alone.
 * @returns {Intent | null}
 */
export function addressIntent() {
  const fields = addressFields(location.search);
  const visit = String(performance.timeOrigin);
  return fields && { do: "address", fields, visit, isReload: isReload() };
}

/** Whether the player came back to this page, as opposed to asking for its address afresh. */
export function isReload() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return load?.type === "reload" || load?.type === "back_forward";
}

/**
 * What a link adds to say how its deal was won.
 * @param {Result} result
 */
export const resultQuery = ({ moves, seconds, aids }) =>
  `&moves=${moves}${seconds === null ? "" : `&time=${Math.floor(seconds)}`}${aids.length > 0 ? `&help=${aids.join(".")}` : ""}`;

/**
 * A link to a page that opens a deal. It is built afresh, so the server's token stays behind.
 * @param {string} address
 * @param {string} query
 * @returns {string | null} Null if the page is not one that can be linked to.
 */
export function linkTo(address, query) {
  if (!/^https?:\/\//i.test(address)) return null;
  const { origin, pathname, searchParams } = new URL(address);
  const path = pathname.replace(/\/workspaces\/[^/]+/, ""); // JupyterLab's is private to a window
  const file = searchParams.get("file"); // how marimo names the notebook
  return `${origin}${path}?${query}${file ? `&${new URLSearchParams({ file })}` : ""}`;
}

/**
 * Whether a link leads back to the computer that it is opened on, and so is no use to a friend.
 * @param {string} link
 */
export const isLoopback = (link) =>
  /^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost\.?)$/.test(new URL(link).hostname);

/** In a frame, as in VS Code, the address and the size are the frame's and not the player's. */
export const isFramed = () => window.top !== window;
