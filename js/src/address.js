/** The page's address: reading a deal from it, and making a link to one. */

const FIELDS = ["deal", "draw", "passes", "take_back"];
const LONGEST_FIELD = 100;

/**
 * The deal and rules that an address names, as text for Python to check.
 * @param {string} search
 * @returns {Record<string, string> | null}
 */
export function addressFields(search) {
  const given = [...new URLSearchParams(search)].filter(([name]) => FIELDS.includes(name));
  const fields = Object.fromEntries(
    given.map(([name, text]) => [name, text.slice(0, LONGEST_FIELD)]),
  );
  return "deal" in fields ? fields : null;
}

/**
 * A link to this page that opens a deal. It is built afresh, so the server's token stays behind.
 * @param {string} address
 * @param {string} query
 * @returns {string | null} Null if the page is not one that can be linked to.
 */
export function linkTo(address, query) {
  const { protocol, origin, pathname, searchParams } = new URL(address);
  if (protocol !== "http:" && protocol !== "https:") return null;
  const path = pathname.replace(/\/workspaces\/[^/]+/, ""); // JupyterLab's is private to a window
  const file = searchParams.get("file"); // how marimo names the notebook
  return `${origin}${path}?${query}${file ? `&${new URLSearchParams({ file })}` : ""}`;
}

/** In a frame, as in VS Code, the address and the size are the frame's and not the player's. */
export const isFramed = () => window.top !== window;

/**
 * The deal of the day is the one whose number spells the date, as in 20261225.
 * @param {Date} date
 */
export const dealOfTheDay = (date) =>
  String(date.getFullYear() * 10000 + (date.getMonth() + 1) * 100 + date.getDate());
