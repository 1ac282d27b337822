/** A won game and the record in words, to show and to share. */

import { linkTo } from "./address.js";
import { counted, gameWords, scoreWords, timeWords } from "./words.js";

/** @import { Options, PlayerRecord, State } from "./types.js" */

/** @type {Record<string, string>} */
const AIDS = { undo: "undo", hints: "hints", coach: "the coach" };
/** @type {Record<string, string>} */
const CAVEATS = { peeking: "face-down cards shown", script: "moves played by Python" };

/** @param {State} state */
export function dealWords(state) {
  const { draw, passes, takeBack } = state.rules;
  const passLimit = passes && `${passes} ${passes === 1 ? "pass" : "passes"}`;
  const parts = [gameWords(state), `Draw ${draw}`, passLimit, !takeBack && "no take-back"];
  return parts.filter(Boolean).join(" · ");
}

/** @param {State} state */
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
 * @param {string | null} address The page's, if it has one.
 */
export function resultText(state, scoring, seconds, address) {
  const score = scoring ? `, ${scoring} score ${scoreWords(state, scoring)}` : "";
  const link = address && state.query && linkTo(address, state.query);
  return [
    `Klondike: ${dealWords(state)}`,
    `Won in ${counted(state.moveCount, "move")} and ${timeWords(seconds)}${score}`,
    aidWords(state),
    link,
    // A board whose cell names its deal does not follow a link.
    (!link || !state.readsAddress) && state.python,
  ]
    .filter(Boolean)
    .join("\n");
}

/** @param {PlayerRecord} record */
export function recordWords({ played, won, streak, bestStreak, bestSeconds, fewestMoves }) {
  if (played === 0) return "No games finished yet";
  const lines = [`Won ${won} of ${played} · streak ${streak}, best ${bestStreak}`];
  const bests = [
    bestSeconds && timeWords(bestSeconds),
    fewestMoves && counted(fewestMoves, "move"),
  ].filter(Boolean);
  if (bests.length > 0) lines.push(`Best: ${bests.join(" · ")}`);
  return lines.join("\n");
}
