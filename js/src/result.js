/** A won game and the record in words, to show and to share. */

import { isLoopback, linkTo } from "./address.js";
import { dayWords } from "./days.js";
import { counted, gameWords, scoreWords, timeWords } from "./words.js";

/** @import { Options, State } from "./types.js" */

/** @type {Record<string, string>} */
const AIDS = {
  undo: "undo",
  hints: "hints",
  coach: "the coach",
  chance: "the chance shown",
  pasted: "pasted moves",
};
/** @type {Record<string, string>} */
const CAVEATS = {
  peeking: "face-down cards shown",
  shown: "the coach played moves",
  script: "moves played by Python",
  edited: "edited layout, not counted",
};

const LEVELS = ["easy", "medium", "hard", "expert"];

/** @param {State} state */
export function dealWords(state) {
  const level = LEVELS.includes(state.level ?? "") && `rated ${state.level}`;
  const date = state.day && dayWords(state.day, { day: "numeric", month: "long", year: "numeric" });
  return [gameWords(state), state.rulesName, level, date && `deal of the day, ${date}`]
    .filter(Boolean)
    .join(" · ");
}

/** @type {(moves: number, seconds: number | null) => string} A pasted game has no time. */
export const resultWords = (moves, seconds) =>
  `${counted(moves, "move")}${seconds === null ? "" : ` and ${timeWords(seconds)}`}`;

/** @param {State} state */
export function parWords({ par, moveCount }) {
  if (!par) return "";
  const over = moveCount - par.moves;
  const yours =
    over === 0 ? "You matched it" : `You were ${Math.abs(over)} ${over > 0 ? "over" : "under"}`;
  return `Par ${par.moves}${par.isShortest ? ", the shortest possible" : ""}. ${yours}.`;
}

/** @param {{aids: string[]}} game */
export function aidWords({ aids }) {
  /** @param {Record<string, string>} words */
  const used = (words) =>
    Object.keys(words).flatMap((aid) => (aids.includes(aid) ? words[aid] : []));
  const list = new Intl.ListFormat("en-GB").format(used(AIDS));
  return [list ? `With ${list}` : "No undo, hints or coach", ...used(CAVEATS)].join(" · ");
}

/**
 * @param {State} state
 * @param {Options["scoring"]} scoring
 * @param {number} seconds
 * @param {Addresses} addresses
 */
export function resultText(state, scoring, seconds, addresses) {
  const score = scoring ? `, ${scoring} score ${scoreWords(state, scoring)}` : "";
  const par = state.par ? `, par ${state.par.moves}` : "";
  const time = state.isTimed ? Math.floor(seconds) : null;
  return [
    `Klondike: ${dealWords(state)}`,
    `Won in ${resultWords(state.moveCount, time)}${score}${par}`,
    aidWords(state),
    ...waysToOpen(state, time, addresses),
  ].join("\n");
}

/**
 * The address of the page, if it has one, and of the static site, if the page is that.
 * @typedef {{page: string | null, site?: string}} Addresses
 */

/**
 * How a friend gets the same cards. Only a public site's link is sure to work on another computer,
 * so any other link comes with the Python.
 * @type {(state: State, seconds: number | null, addresses: Addresses) => string[]}
 */
function waysToOpen(state, seconds, { page, site }) {
  if (!state.query) return [state.python];
  const query = `${state.query}&moves=${state.moveCount}${seconds === null ? "" : `&time=${seconds}`}`;
  /** @type {(addresses: (string | null | undefined)[]) => string[]} */
  const links = (addresses) => addresses.flatMap((each) => (each && linkTo(each, query)) || []);
  const sites = links([state.site, site]);
  const publicLink = sites.find((link) => !isLoopback(link));
  if (publicLink) return [publicLink];
  // A board whose cell names its deal does not follow a link.
  const [link] = [...sites, ...links([state.readsAddress ? page : null])];
  if (!link) return [state.python];
  return [`On this ${isLoopback(link) ? "computer" : "server"}: ${link}`, state.python];
}

/** @param {State} state */
export function recordWords({ record, rulesName }) {
  const { played, won, streak, bestStreak, bestSeconds, fewestMoves } = record;
  if (played === 0) return `${rulesName}: no games finished yet`;
  const lines = [
    `Won ${won} of ${played} in ${rulesName}`,
    `Streak ${streak}, longest ${bestStreak}`,
  ];
  const bests = [
    bestSeconds && timeWords(bestSeconds),
    fewestMoves && counted(fewestMoves, "move"),
  ].filter(Boolean);
  if (bests.length > 0) lines.push(`Best: ${bests.join(" · ")}`);
  return lines.join("\n");
}
