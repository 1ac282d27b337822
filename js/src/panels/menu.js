/** The options, on three pages. The first has what a player wants most often. */

import {
  action,
  actionRow,
  choice,
  note,
  section,
  tabs,
  toggle,
  whenChanged,
} from "../chrome/controls.js";
import { button, element, setAttribute } from "../dom.js";
import { capitalised } from "../table/words.js";
import { linkRow } from "./help.js";

/** @import { ArtKit } from "../art/kit.js" */
/** @import { Actions, Link, Options, State } from "../types.js" */

const MOST_DRAWN = 24;
const FELTS = ["green", "blue", "red"];
const BACKS = ["blue", "red", "green"];

/** @type {(most: number) => string[][]} */
const counts = (most) =>
  Array.from({ length: most }, (_, index) => [`${index + 1}`, `${index + 1}`]);

/** @type {(...values: string[]) => string[][]} */
const named = (...values) => values.map((value) => [value, capitalised(value)]);

const BUILDS = [
  ["alternating", "Alternating colours"],
  ["same suit", "The same suit"],
  ["any suit", "Any suit"],
  ["other suit", "Any other suit"],
];
const SPACES = [
  ["kings", "Kings"],
  ["any", "Any card"],
  ["none", "No card"],
];

export class Menu {
  title = "Options";
  /** @type {((state: State, options: Options) => void)[]} Each brings one control up to date. */
  #updates = [];
  #tabs;
  #actions;

  /**
   * @param {Actions} actions
   * @param {ArtKit} art
   * @param {Link[]} links
   */
  constructor(actions, art, links) {
    this.#actions = actions;
    this.#tabs = tabs({
      Game: [
        this.#switch("winnable", "Deal only winnable games"),
        this.#list("level", "Difficulty", [["", "Any"], ...named("easy", "medium", "hard")]),
        this.#switch("autoplay", "Send safe cards up"),
        this.#switch("sound", "Sounds"),
        actionRow(
          action("Calendar", () => actions.open("calendar")),
          action("Statistics", () => actions.open("statistics")),
          action("Edit the layout", () => actions.closeAndSend({ do: "edit" })),
          action("Open pasted text…", () => actions.open("paste")),
          this.#copier("position"),
          this.#copier("game"),
        ),
        this.#gamesSetAside(),
        linkRow(links),
      ],
      Table: [
        this.#swatches("felt", "Felt", FELTS, (felt) => element("i", { "data-felt": felt })),
        this.#swatches("card_back", "Card back", BACKS, (back) => art.picture("", `back-${back}`)),
        this.#switch("four_colour", "Four-colour deck"),
        this.#switch("classic_layout", "Classic layout on wide screens"),
        this.#switch("left_handed", "Left-handed layout"),
        this.#switch("show_clock", "Show the clock"),
        this.#chance(),
        this.#switch("show_hidden", "Show face-down cards"),
      ],
      Rules: [
        this.#list("scoring", "Scoring", [...named("standard", "vegas"), ["", "None"]]),
        this.#rule("draw", "Cards drawn", counts(MOST_DRAWN)),
        this.#rule("passes", "Passes", [["", "No limit"], ...counts(3)]),
        this.#rule("build", "Build in", BUILDS),
        this.#rule("spaces", "Spaces take", SPACES),
        this.#takeBack(),
        note("Any change here but scoring starts the deal again."),
      ],
    });
    this.node = element("div", {}, ...this.#tabs.nodes);
  }

  onOpen() {
    this.#tabs.show(0);
  }

  /** @type {(state: State, options: Options) => void} */
  draw(state, options) {
    for (const update of this.#updates) update(state, options);
  }

  /** @type {(name: keyof Options, label: string) => HTMLElement} */
  #switch(name, label) {
    const { node, input } = toggle(label, (isOn) => this.#actions.setOption(name, isOn));
    this.#updates.push((_, options) => {
      input.checked = options[name] === true;
    });
    return node;
  }

  /** @type {(name: "level" | "scoring", label: string, entries: string[][]) => HTMLElement} */
  #list(name, label, entries) {
    const { node, show } = choice(label, (value) => this.#actions.setOption(name, value || null));
    this.#updates.push((_, options) => show(entries, options[name] ?? ""));
    return node;
  }

  /**
   * @param {"felt" | "card_back"} name
   * @param {string} label
   * @param {string[]} values
   * @param {(value: string) => Element} picture
   */
  #swatches(name, label, values, picture) {
    const buttons = values.map((value) => {
      const attributes = { value, "aria-label": capitalised(`${value} ${label.toLowerCase()}`) };
      return button(attributes, () => this.#actions.setOption(name, value), picture(value));
    });
    this.#updates.push((_, options) => {
      for (const node of buttons) {
        setAttribute(node, "aria-pressed", String(node.value === options[name]));
      }
    });
    return element("div", { class: "kw-row kw-swatches" }, element("span", {}, label), ...buttons);
  }

  /**
   * @param {"draw" | "passes" | "build" | "spaces"} field
   * @param {string} label
   * @param {string[][]} entries
   */
  #rule(field, label, entries) {
    const { node, show } = choice(label, (value) =>
      this.#actions.send({ do: "rules", [field]: value }),
    );
    this.#updates.push(({ rules, ownRules }) => {
      const own = Reflect.get(ownRules, field) ? [["own", "Your own rule"]] : [];
      show([...entries, ...own], String(rules[field] ?? ""));
    });
    return node;
  }

  #chance() {
    const node = this.#switch("show_chance", "Show the chance of winning");
    const limit = note("Only in Draw 1 or Draw 3, with the usual rules");
    node.firstElementChild?.append(limit);
    this.#updates.push(({ canJudge }) => {
      limit.hidden = canJudge;
    });
    return node;
  }

  #takeBack() {
    const { node, input } = toggle("Take back from foundations", (isOn) =>
      this.#actions.send({ do: "rules", take_back: isOn ? "1" : "0" }),
    );
    this.#updates.push(({ rules }) => {
      input.checked = rules.takeBack;
    });
    return node;
  }

  /** @param {"position" | "game"} what */
  #copier(what) {
    return action(`Copy the ${what}`, () => {
      this.#actions.close();
      this.#actions.copy(what);
    });
  }

  #gamesSetAside() {
    const list = element("div", { class: "kw-set-aside" });
    const node = section("Unfinished games", list);
    const show = whenChanged((/** @type {State["setAside"]} */ games) => {
      node.hidden = games.length === 0;
      list.replaceChildren(
        ...games.map(({ key, label }) =>
          action(label, () => this.#actions.closeAndSend({ do: "back", key })),
        ),
      );
    });
    this.#updates.push(({ setAside }) => show(setAside));
    return node;
  }
}
