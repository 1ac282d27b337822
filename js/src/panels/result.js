/** A won game and the record in words, to show and to share. */

import { dayWords } from "../chrome/days.js";
import { isLoopback, linkTo, resultQuery } from "../host/address.js";
import { counted, gameWords, scoreWords, timeWords } from "../table/words.js";

/** @import { Options, Result, State } from "../types.js" */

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

/** @param {Result} result A pasted game has no time. */
const figureWords = ({ moves, seconds }) =>
  `${counted(moves, "move")}${seconds === null ? "" : ` and ${timeWords(seconds)}`}`;

/** @param {Result} result For example "97 moves and 0:53 (with hints)". */
export function resultWords(result) {
  const help = aidPhrases(result, "with").filter(Boolean).join(", ");
  return `${figureWords(result)}${help && ` (${help})`}`;
}

/** @param {State} state */
export function parWords({ par, result }) {
  if (!(par && result)) return "";
  const over = result.moves - par.moves;
  const yours =
    over === 0 ? "You matched it" : `You were ${Math.abs(over)} ${over > 0 ? "over" : "under"}`;
  return `Par ${par.moves}${par.isShortest ? ", the shortest possible" : ""}. ${yours}.`;
}

/** @type {(game: {aids: string[]}, opening: string) => string[]} The list is "" if it is empty. */
function aidPhrases({ aids }, opening) {
  /** @param {Record<string, string>} words */
  const used = (words) =>
    Object.keys(words).flatMap((aid) => (aids.includes(aid) ? words[aid] : []));
  const list = new Intl.ListFormat("en-GB").format(used(AIDS));
  return [list && `${opening} ${list}`, ...used(CAVEATS)];
}

/** @param {{aids: string[]}} game */
export function aidWords(game) {
  const [list, ...caveats] = aidPhrases(game, "With");
  return [list || "No undo, hints or coach", ...caveats].join(" · ");
}

/** @type {(state: State, scoring: Options["scoring"], addresses: Addresses) => string | undefined} */
export function resultText(state, scoring, addresses) {
  const { result } = state;
  if (!result) return;
  const score = scoring ? `, ${scoring} score ${scoreWords(state, scoring)}` : "";
  const par = state.par ? `, par ${state.par.moves}` : "";
  return [
    `Klondike: ${dealWords(state)}`,
    `Won in ${figureWords(result)}${score}${par}`,
    aidWords(result),
    ...waysToOpen(state, result, addresses),
  ].join("\n");
}

/**
 * The address of the page, if it has one, and of the static site, if the page is that.
 * @typedef {{page: string | null, site?: string}} Addresses
 */

/**
 * How a friend gets the same cards. Only a public site's link is sure to work on another computer,
 * so any other link comes with the Python.
 * @type {(state: State, result: Result, addresses: Addresses) => string[]}
 */
function waysToOpen(state, result, { page, site }) {
  if (!state.query) return [state.python];
  const query = state.query + resultQuery(result);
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
