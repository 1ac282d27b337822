/**
 * The shapes that pass between Python and the page. `widget/snapshot.py` writes a State.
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
 * @property {{draw: number, passes: number | null, takeBack: boolean}} rules
 * @property {number} moveCount
 * @property {boolean} canRedo
 * @property {{standard: number, vegas: number}} scores
 * @property {number} seconds
 * @property {string[]} aids
 * @property {Arrow | null} hint
 * @property {Arrow | null} blunder
 * @property {Notice | null} notice
 * @property {string | null} saveError
 * @property {{key: string, label: string}[]} setAside
 * @property {boolean} isReplaying
 * @property {"thinking" | "winnable" | "lost" | "never" | "unknown" | null} coach
 * @property {boolean} canRewind
 * @property {PlayerRecord} record
 * @property {string | null} query
 * @property {string} python
 * @property {boolean} readsAddress
 * @property {Record<string, number>} answered Each view's last intent that Python has dealt with.
 */

/** @typedef {{card: string | null, to: string}} Arrow A move to point out. A draw has no card. */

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

/** @typedef {{do: string, move?: string, [field: string]: unknown}} Intent */

/**
 * The traits that the page may set.
 * @typedef {object} Options
 * @property {boolean} coach
 * @property {boolean} winnable
 * @property {"standard" | "vegas" | null} scoring
 * @property {boolean} show_clock
 * @property {boolean} four_colour
 * @property {boolean} left_handed
 * @property {boolean} show_hidden
 */

/**
 * What the parts of the board can ask of it.
 * @typedef {object} Actions
 * @property {(intent: Intent) => void} send
 * @property {(name: keyof Options, value: boolean | string | null) => void} setOption
 * @property {(text: string) => void} refuse Tell the player why nothing happened.
 * @property {(text: string) => void} announce Tell a screen reader alone.
 * @property {() => void} showKeys
 * @property {(node: HTMLElement) => void} keepFocusFrom Call before hiding a node that may have it.
 */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

export {};
