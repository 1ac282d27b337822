/** The options that are seldom changed, the games set aside, and the record. */

import { dealOfTheDay } from "./address.js";
import { choice, toggle } from "./controls.js";
import { button, element, setAttribute, setText } from "./dom.js";
import { icon } from "./icons.js";
import { recordWords } from "./result.js";

/** @import { Actions, Intent, Options, State } from "./types.js" */

/** @type {[keyof Options, string][]} */
const SWITCHES = [
  ["winnable", "Deal only winnable games"],
  ["show_clock", "Show the clock"],
  ["four_colour", "Four-colour deck"],
  ["left_handed", "Left-handed layout"],
  ["show_hidden", "Show face-down cards"],
];

export class Menu {
  button = button(
    { class: "kw-command kw-more", "aria-label": "Options", title: "Options" },
    () => this.#setOpen(this.node.hidden !== false),
    icon("menu"),
  );
  #setAside = element("div");
  #setAsideKeys = "";
  #record = element("p", { class: "kw-record" });
  #switches;
  #scoring;
  #passes;
  #takeBack;
  #actions;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    this.#switches = SWITCHES.map(([name, label]) => ({
      name,
      ...toggle(label, (isOn) => actions.setOption(name, isOn)),
    }));
    this.#scoring = choice("Scoring", (value) => actions.setOption("scoring", value || null), [
      ["standard", "Standard"],
      ["vegas", "Vegas"],
      ["", "None"],
    ]);
    this.#passes = choice("Passes", (passes) => actions.send({ do: "rules", passes }), [
      ["", "No limit"],
      ...["1", "2", "3"].map((count) => [count, count]),
    ]);
    this.#takeBack = toggle("Take back from foundations", (isOn) =>
      actions.send({ do: "rules", take_back: isOn ? "1" : "0" }),
    );
    this.node = element(
      "div",
      { class: "kw-panel kw-menu", role: "group", "aria-label": "Options" },
      this.#item("Deal of the day", () => ({ do: "open", deal: dealOfTheDay(new Date()) })),
      this.#setAside,
      element("hr"),
      this.#scoring.node,
      ...this.#switches.map(({ node }) => node),
      element("hr"),
      element("p", { class: "kw-caption" }, "These start the deal again"),
      this.#passes.node,
      this.#takeBack.node,
      element("hr"),
      this.#record,
    );
    this.#setOpen(false);
    this.node.addEventListener("focusout", ({ relatedTarget }) => {
      if (relatedTarget instanceof Element && !this.contains(relatedTarget)) this.close();
    });
  }

  /** @type {(state: State, options: Options) => void} */
  draw(state, options) {
    for (const { name, input } of this.#switches) input.checked = options[name] === true;
    this.#scoring.show(options.scoring ?? "");
    this.#passes.show(String(state.rules.passes ?? ""));
    this.#takeBack.input.checked = state.rules.takeBack;
    setText(this.#record, recordWords(state.record));
    const keys = state.setAside.map(({ key }) => key).join();
    if (keys === this.#setAsideKeys) return;
    this.#setAsideKeys = keys;
    this.#setAside.replaceChildren(
      ...state.setAside.map(({ key, label }) => this.#item(label, () => ({ do: "back", key }))),
    );
  }

  /** @param {Node} node */
  contains(node) {
    return this.node.contains(node) || this.button.contains(node);
  }

  /** @returns {boolean} Whether it was open. */
  close() {
    const wasOpen = !this.node.hidden;
    this.#setOpen(false);
    return wasOpen;
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.node.hidden = !isOpen;
    setAttribute(this.button, "aria-expanded", String(isOpen));
  }

  /** @type {(label: string, intent: () => Intent) => HTMLElement} */
  #item(label, intent) {
    const choose = () => {
      this.button.focus();
      this.close();
      this.#actions.send(intent());
    };
    return button({ class: "kw-row" }, choose, label);
  }
}
