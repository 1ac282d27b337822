/**
 * The shapes that pass between Python and the page. `session/protocol/snapshot.py` writes a State.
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
 * @property {string | null} day The day whose deal this is, as in "2027-01-05".
 * @property {string[]} latestDaysWon The last few days whose deal was won.
 * @property {Rules} rules
 * @property {{build: boolean, spaces: boolean}} ownRules Which lists offer a rule written in Python.
 * @property {string} rulesName Such as "Draw 3, 3 passes".
 * @property {boolean} isUsual Whether the rules are plain Draw 1 or Draw 3.
 * @property {number} moveCount
 * @property {number} lineLength The moves played, and those that can be redone.
 * @property {boolean} canUndo Where no move stands, Undo brings the last game back.
 * @property {boolean} canRedo
 * @property {{standard: number, vegas: number}} scores
 * @property {number} seconds
 * @property {boolean} isTimed False for a game that came with moves made.
 * @property {string[]} aids The help that was used. result.js has words for each.
 * @property {Result | null} result How the game was won. It is fixed at the winning move.
 * @property {{text: string, key: string | null} | null} copy Set if the game is a demonstration's
 *   copy. `key` names the player's own game.
 * @property {(Arrow & {why: string, isCoachs: boolean}) | null} hint
 * @property {boolean} isHinting
 * @property {boolean} canFinish
 * @property {boolean} isFinishing
 * @property {boolean} isStuck Whether no useful move is left.
 * @property {boolean} isDealing Whether Python is looking for a winnable deal.
 * @property {Review | null} review
 * @property {boolean} canJudge Whether the chance of winning is known under these rules.
 * @property {number | null} chance In per cent, if the player has asked to see it.
 * @property {(Arrow & {text: string, marks: Marks}) | null} blunder The move that lost the game from
 *   here, with the cards that it left stuck and the card to go for instead.
 * @property {boolean} canExplain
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
 * @property {{moves: number, isShortest: boolean} | null} par Likewise, the moves of a good line.
 * @property {string | null} site The public site's address.
 * @property {string | null} query What follows the `?` in a link to this deal.
 * @property {string} python Code that opens this deal.
 * @property {Result | null} challenge The result that came in a link.
 * @property {Result | null} earlierWin With a challenge, the player's own best win of that deal.
 * @property {{serial: number, text: string} | null} copied The answer to a `copy` intent.
 * @property {{name: string, text: string} | null} exported Likewise `export`: a file to download.
 * @property {{won: string[], streak: number, bestStreak: number} | null} calendar Likewise.
 * @property {Summary | null} statistics Likewise.
 * @property {Preview | null} preview Likewise.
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

/**
 * A move to point out. A draw has no card.
 * @typedef {{card: string | null, to: string, label: string}} Arrow
 */

/**
 * A win. One that came with moves made has no time.
 * @typedef {{moves: number, seconds: number | null, aids: string[]}} Result
 */

/** @typedef {Record<string, string[]>} Marks The cards that carry each kind of mark. */

/**
 * @typedef {object} Review
 * @property {boolean} isThinking Whether `text` has yet to come.
 * @property {string} text
 * @property {number | null} lostAt The number of moves before the one that lost the game.
 * @property {FairReview | null} fair
 * @property {string | null} note Why there will be no fair review.
 */

/**
 * The game judged by what the player could see. Its lists grow as the work goes on.
 * @typedef {object} FairReview
 * @property {number[]} chances In per cent, after each number of moves.
 * @property {number[]} luck The points that the card turned up by each move gave or took.
 * @property {{number: number, text: string}[]} mistakes
 * @property {string | null} summary
 */

/**
 * Why the position is lost.
 * @typedef {object} Why
 * @property {boolean} isThinking
 * @property {string} text
 * @property {{label: string, intent: Intent}[]} offers
 * @property {string[]} lines What follows `text`: a line for each card.
 * @property {Marks} marks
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
 * @typedef {object} Summary
 * @property {PlayerRecord} overall
 * @property {(PlayerRecord & {rulesName: string})[]} byRules
 * @property {number[]} trend The share won of the ten games up to each of the latest, oldest first.
 * @property {PastGame[]} games The newest first.
 */

/**
 * @typedef {object} PastGame
 * @property {string} id
 * @property {string} name
 * @property {string} rulesName
 * @property {number} ended In seconds since 1970.
 * @property {boolean} isWon
 * @property {number} moves
 * @property {number | null} seconds
 * @property {string[]} aids
 * @property {boolean} canReview
 */

/**
 * What Python understood of some text.
 * @typedef {object} Preview
 * @property {string | null} problem Why it cannot be opened. Then only `choices` may follow.
 * @property {{label: string, rules: Record<string, string>}[]} [choices] What a title may mean.
 * @property {string} game
 * @property {string} rulesName
 * @property {number} moves
 * @property {Result | null} challenge
 * @property {string[]} skipped Lines that set nothing, though they might have been meant to.
 */

/**
 * What the player asks for. `session/protocol/intents.py` has each `do`, with its fields.
 * Each intent also carries the clock's `seconds`.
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
 * @property {boolean} show_chance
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
  "show_chance",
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
 * @property {(intent: Intent) => Promise<State>} ask Send an intent, and wait for its answer.
 * @property {(name: PanelName) => void} open
 * @property {(name: PanelName) => void} toggle Open a panel, or close it if it is the one open.
 * @property {() => void} close Close the open panel.
 * @property {(intent: Intent) => void} closeAndSend
 * @property {(what: "position" | "game" | "result") => Promise<boolean>} copy Says if it could.
 */

/** @typedef {"menu" | "help" | "calendar" | "statistics" | "paste" | "copy" | "mistakes" | "win"} PanelName */
/** @typedef {{text: string, href: string}} Link */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */
