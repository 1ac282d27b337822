/**
 * The shapes that pass between Python and the page. `session/snapshot.py` writes a State.
 *
 * Cards are named as in Python ("10H"). Piles are "stock", "waste", "1" to "7" and
 * "foundation-C", -D, -H and -S, and each lists its top card last.
 *
 * @typedef {object} State
 * @property {Record<string, string[]>} piles
 * @property {Record<string, number>} faceDown How many of each column's cards are face down.
 * @property {Record<string, string[]> | null} destinations The piles that each card may go to,
 *   a tap's first. Null in a guess at the state, which Python has yet to confirm.
 * @property {boolean} canDraw
 * @property {number} pass
 * @property {boolean} isWon
 * @property {string} key Names this go at a deal.
 * @property {string | null} deal
 * @property {Rules} rules
 * @property {string} rulesName Such as "Draw 3, 3 passes".
 * @property {boolean} isUsual Whether the rules are plain Draw 1 or Draw 3.
 * @property {number} moveCount
 * @property {number} lineLength The moves played, and those that can be redone.
 * @property {boolean} canRedo
 * @property {{standard: number, vegas: number}} scores
 * @property {number} seconds
 * @property {string[]} aids Of "undo", "hints", "coach", "peeking", "script" and "shown".
 * @property {(Arrow & {why: string}) | null} hint
 * @property {boolean} isHinting
 * @property {boolean} canFinish
 * @property {boolean} isStuck Whether no useful move is left.
 * @property {boolean} isDealing Whether Python is looking for a winnable deal.
 * @property {{isThinking: boolean, text: string, lostAt: number | null} | null} review `lostAt` is
 *   the number of moves before the one that lost the game.
 * @property {(Arrow & {stuck: string[], goal: string | null}) | null} blunder The move that lost
 *   the game from here, the cards that it left stuck, and the card to go for instead.
 * @property {Why | null} why
 * @property {{problem: string | null} | null} editing
 * @property {Arrow | null} better A move that keeps the win instead.
 * @property {Notice | null} notice
 * @property {string | null} saveError
 * @property {{key: string, label: string}[]} setAside
 * @property {boolean} isReplaying
 * @property {"thinking" | "winnable" | "lost" | "never" | "unknown" | null} coach
 * @property {boolean} canRewind
 * @property {PlayerRecord} record Under the present rules.
 * @property {string | null} level How hard the deal was, once it is won.
 * @property {string | null} site The public site's address.
 * @property {string | null} query What follows the `?` in a link to this deal.
 * @property {string} python Code that opens this deal.
 * @property {{moves: number, seconds: number} | null} challenge The result that came in a link.
 * @property {{serial: number, text: string} | null} copied The answer to a `copy` intent.
 * @property {boolean} readsAddress
 * @property {Record<string, number>} answered Each view's last intent that Python has dealt with.
 */

/**
 * @typedef {object} Rules
 * @property {number} draw
 * @property {number | null} passes
 * @property {boolean} takeBack
 * @property {string} build A rule's name, or "own".
 * @property {string} spaces Likewise.
 */

/** @typedef {{card: string | null, to: string}} Arrow A move to point out. A draw has no card. */

/**
 * Why the position is lost.
 * @typedef {object} Why
 * @property {string[]} neverTurned
 * @property {string[]} pins
 * @property {string[]} waitsFor
 * @property {string[] | null} swap Two cards whose exchange would save the game.
 */

/**
 * @typedef {object} Notice
 * @property {number} [serial]
 * @property {string} text
 * @property {boolean} [isRefusal]
 * @property {string | null} [card] A card to shake.
 * @property {string | null} [button]
 * @property {Intent | null} [intent] What the button asks for.
 */

/**
 * @typedef {object} PlayerRecord
 * @property {number} played
 * @property {number} won
 * @property {number} streak
 * @property {number} bestStreak
 * @property {number | null} bestSeconds
 * @property {number | null} fewestMoves
 */

/**
 * What the player asks for. `do` is one of these, with the fields in brackets: move (move), tap
 * (card), undo, redo, seek (to), hint, finish, restart, new, open (deal), paste (text), copy (what),
 * rules (draw, passes, take_back, build, spaces), back (key), address (fields, visit, isReload),
 * accept, review, rewind, show, stop, clock. Each also carries the clock's `seconds`.
 * @typedef {{do: string, move?: string, [field: string]: unknown}} Intent
 */

/**
 * The traits that the page may set.
 * @typedef {object} Options
 * @property {boolean} coach
 * @property {boolean} autoplay
 * @property {boolean} winnable
 * @property {"easy" | "medium" | "hard" | null} level
 * @property {"standard" | "vegas" | null} scoring
 * @property {boolean} show_clock
 * @property {boolean} four_colour
 * @property {boolean} left_handed
 * @property {boolean} show_hidden
 * @property {boolean} sound
 * @property {boolean} classic_layout
 * @property {"blue" | "red" | "green"} card_back
 * @property {"green" | "blue" | "red"} felt
 */

/** @type {(keyof Options)[]} */
export const OPTION_NAMES = [
  "coach",
  "autoplay",
  "winnable",
  "level",
  "scoring",
  "show_clock",
  "four_colour",
  "left_handed",
  "show_hidden",
  "sound",
  "classic_layout",
  "card_back",
  "felt",
];

/**
 * What the parts of the board can ask of it.
 * @typedef {object} Actions
 * @property {(intent: Intent) => void} send
 * @property {(name: keyof Options, value: boolean | string | null) => void} setOption
 * @property {(text: string) => void} refuse Tell the player why nothing happened.
 * @property {(text: string) => void} announce Tell a screen reader alone.
 * @property {() => void} showKeys
 * @property {() => void} askForText Open the panel that takes pasted text.
 * @property {(what: "position" | "game" | "result") => void} copy
 * @property {(node: HTMLElement) => void} keepFocusFrom Call before hiding a node that may have it.
 */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */
