/** Showing an intent's likely result before Python has answered. */

import { foundationOf, pileOf, runFrom } from "../table/piles.js";

/** @import { Intent, State } from "../types.js" */

const QUESTIONS = ["copy", "calendar", "statistics", "export", "preview"];
const MOVE_NO_CARD = [
  ...QUESTIONS,
  "import",
  "reset",
  "clock",
  "hint",
  "review",
  "dismiss",
  "stop",
];

/**
 * The state after every unanswered intent, as far as it can be foreseen.
 * @param {State} confirmed
 * @param {Intent[]} intents
 * @returns {State}
 */
export function guess(confirmed, intents) {
  let state = confirmed;
  for (const intent of intents) {
    const next = guessOne(state, intent);
    if (!next) return { ...state, destinations: null };
    state = next;
  }
  return state;
}

/** @type {(state: State, intent: Intent) => State | null} */
function guessOne(state, intent) {
  if (!intent.move) return MOVE_NO_CARD.includes(intent.do) ? state : null;
  if (intent.move === "draw") return afterDraw(state);
  const [card, place] = intent.move.split(">");
  const pile = place === "F" ? foundationOf(card) : place;
  if (state.destinations && !state.destinations[card]?.includes(pile)) return state;
  return afterMove(state, card, pile);
}

/** @type {(state: State) => State | null} */
function afterDraw(state) {
  const { stock, waste } = state.piles;
  if (stock.length > 0) {
    const turned = stock.slice(-state.rules.draw).reverse();
    return changed(state, { stock: stock.slice(0, -turned.length), waste: [...waste, ...turned] });
  }
  if (!state.destinations) return null; // only Python knows whether another pass is allowed
  return state.canDraw ? changed(state, { stock: [...waste].reverse(), waste: [] }) : state;
}

/** @type {(state: State, card: string, pile: string) => State | null} */
function afterMove(state, card, pile) {
  const source = pileOf(state, card);
  const run = runFrom(state, card);
  if (run.length === 0 || source === pile) return null;
  const rest = state.piles[source].slice(0, -run.length);
  const next = changed(state, { [source]: rest, [pile]: [...state.piles[pile], ...run] });
  if (rest.length === 0 || rest.length !== state.faceDown[source]) return next;
  return { ...next, faceDown: { ...state.faceDown, [source]: rest.length - 1 } };
}

/** @type {(state: State, piles: Record<string, string[]>) => State} */
const changed = (state, piles) => ({
  ...state,
  piles: { ...state.piles, ...piles },
  moveCount: state.moveCount + 1,
  lineLength: state.moveCount + 1,
  canRedo: false,
  destinations: null,
  hint: null,
  isHinting: false,
  review: null,
  why: null,
  blunder: null,
  better: null,
  notice: null,
  coach: state.coach && "thinking",
  canRewind: false,
  isFinishing: false,
});
