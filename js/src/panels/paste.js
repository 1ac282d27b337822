/** The panel that takes pasted text, and shows what Python understood of it before it opens it. */

import { action, actionRow, note, setEnabled } from "../chrome/controls.js";
import { element } from "../dom.js";
import { resultWords } from "./result.js";

/** @import { Actions, Preview } from "../types.js" */

const TAKES =
  "Paste a deal number, a link, a result, a position or a saved game, from here or from another program.";

export class Paste {
  title = "Open pasted text";
  /** Its text outlasts a refusal, or a slip that closes the panel. */
  #field = element("textarea", { rows: "5", spellcheck: "false", "aria-label": "Text" });
  #reading = element("div", { class: "kw-reading", "aria-live": "polite" });
  #opener = action("Open", () => this.#open(), true);
  node = element("div", {}, this.#field, this.#reading, actionRow(this.#opener));
  #isReading = false;
  /** @type {Record<string, string> | undefined} The rules chosen for a title that is unclear. */
  #rules;
  #actions;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    this.#field.addEventListener("input", () => this.#read());
  }

  onOpen() {
    this.#field.focus({ preventScroll: true });
    this.#field.select();
    this.#read(); // text that names no rules takes the board's, which may have changed
  }

  /** Typing outruns Python, so only the latest text waits to be sent. */
  async #read(/** @type {Record<string, string> | undefined} */ rules = undefined) {
    this.#rules = rules;
    const text = this.#field.value;
    setEnabled(this.#opener, false);
    if (!text.trim()) return this.#reading.replaceChildren(note(TAKES));
    if (this.#isReading) return;
    this.#isReading = true;
    const { preview } = await this.#actions.ask({ do: "preview", text, rules });
    this.#isReading = false;
    if (text !== this.#field.value) {
      this.#read();
    } else if (preview) {
      const choices = (preview.choices ?? []).map(({ label, rules }) =>
        action(label, () => {
          this.#opener.focus();
          this.#read(rules);
        }),
      );
      this.#reading.replaceChildren(
        understood(preview),
        ...(choices.length > 0 ? [actionRow(...choices)] : []),
      );
      setEnabled(this.#opener, !preview.problem);
    }
  }

  async #open() {
    const { notice } = await this.#actions.ask({
      do: "paste",
      text: this.#field.value,
      rules: this.#rules,
    });
    if (notice?.isRefusal) return;
    this.#field.value = "";
    if (this.node.isConnected) this.#actions.close();
  }
}

/** @param {Preview} preview */
function understood({ problem, game, rulesName, moves, challenge, skipped }) {
  if (problem) return element("p", { "data-refusal": "" }, problem);
  const facts = {
    Game: [game],
    Rules: [rulesName],
    Moves: [moves ? String(moves) : "None played"],
    "To beat": challenge ? [resultWords(challenge)] : [],
    Skipped: skipped,
  };
  const rows = Object.entries(facts).filter(([, lines]) => lines.length > 0);
  const parts = rows.flatMap(([name, lines]) => [
    element("dt", {}, name),
    ...lines.map((line) => element("dd", {}, line)),
  ]);
  return element("dl", { class: "kw-terms" }, ...parts);
}
