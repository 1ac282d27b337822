/* Generated from js/src by `make bundle`. Do not edit. */

// src/address.js
var FIELDS = ["deal", "draw", "passes", "take_back", "build", "spaces", "moves", "time"];
function addressFields(search) {
  const given = [...new URLSearchParams(search)].filter(([name]) => FIELDS.includes(name));
  const fields = Object.fromEntries(given);
  return "deal" in fields ? fields : null;
}
function addressIntent() {
  const fields = addressFields(location.search);
  const visit = String(performance.timeOrigin);
  return fields && { do: "address", fields, visit, isReload: isReload() };
}
function isReload() {
  const [load] = (
    /** @type {PerformanceNavigationTiming[]} */
    performance.getEntriesByType("navigation")
  );
  return load?.type === "reload" || load?.type === "back_forward";
}
function linkTo(address, query) {
  if (!/^https?:\/\//i.test(address)) return null;
  const { origin, pathname, searchParams } = new URL(address);
  const path = pathname.replace(/\/workspaces\/[^/]+/, "");
  const file = searchParams.get("file");
  return `${origin}${path}?${query}${file ? `&${new URLSearchParams({ file })}` : ""}`;
}
var isLoopback = (link) => /^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost\.?)$/.test(new URL(link).hostname);
var isFramed = () => window.top !== window;
var dealOfTheDay = (date) => String(date.getFullYear() * 1e4 + (date.getMonth() + 1) * 100 + date.getDate());

// src/dom.js
function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
function svgElement(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
function button(attributes, onClick, ...children) {
  const node = element("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", onClick);
  return node;
}
function setAttribute(node, name, value) {
  const text = value === true ? "" : value === false ? null : value;
  if (node.getAttribute(name) === text) return;
  if (text === null) node.removeAttribute(name);
  else node.setAttribute(name, text);
}
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
function focusWithin(root) {
  const { activeElement } = (
    /** @type {Document | ShadowRoot} */
    root.getRootNode()
  );
  return activeElement && root.contains(activeElement) ? activeElement : null;
}
var prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// src/controls.js
function shortenable(name) {
  const [first] = name.split(" ");
  return [first, element("span", { class: "kw-if-wide" }, name.slice(first.length))];
}
function figure(name) {
  const value = element("b");
  const attributes = { "data-figure": name.toLowerCase() };
  return { node: element("div", attributes, element("span", {}, name), " ", value), value };
}
function toggle(label, onChange) {
  const input = element("input", { type: "checkbox", role: "switch", class: "kw-switch" });
  input.addEventListener("change", () => onChange(input.checked));
  return { input, node: element("label", { class: "kw-row" }, element("span", {}, label), input) };
}
function choice(label, onChange, entries) {
  const select = element("select", { "aria-label": label });
  select.append(...entries.map(([value, name]) => new Option(name, value)));
  select.addEventListener("change", () => onChange(select.value));
  const unlisted = element("option", { disabled: "" });
  const show = (value, name = value) => {
    if (entries.some(([each]) => each === value)) {
      unlisted.remove();
    } else if (select.value !== value) {
      select.append(Object.assign(unlisted, { value, text: name }));
    }
    if (select.value !== value) select.value = value;
  };
  return { show, node: element("label", { class: "kw-row" }, element("span", {}, label), select) };
}

// src/timeline.js
var Timeline = class {
  #slider = element("input", { type: "range", min: "0", "aria-label": "Timeline" });
  #mark = element("span", { class: "kw-lost-at", hidden: "" });
  node = element(
    "div",
    { class: "kw-timeline", title: "Drag to step through the moves" },
    this.#mark,
    this.#slider
  );
  /** @type {number | null} A drag outruns Python, so only its latest stop waits to be sent. */
  #unsent = null;
  #isPending = false;
  #actions;
  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    this.#slider.addEventListener("input", () => {
      this.#unsent = this.#slider.valueAsNumber;
      if (!this.#isPending) this.#seek();
    });
  }
  /** @type {(state: State, isPending: boolean) => void} */
  draw({ moveCount, lineLength, review }, isPending) {
    const slider = this.#slider;
    this.#isPending = isPending;
    if (!isPending && this.#unsent !== null) queueMicrotask(() => this.#seek());
    setAttribute(slider, "max", String(lineLength));
    if (!isPending && this.#unsent === null) slider.value = String(moveCount);
    setAttribute(slider, "aria-valuetext", `Move ${moveCount} of ${lineLength}`);
    setAttribute(this.node, "data-empty", lineLength === 0);
    const share = (moves) => String(moves / Math.max(lineLength, 1));
    this.node.style.setProperty("--kw-played", share(moveCount));
    const lostAt = review?.lostAt ?? null;
    this.#mark.hidden = lostAt === null;
    if (lostAt !== null) this.#mark.style.setProperty("--kw-at", share(lostAt));
  }
  #seek() {
    const to = this.#unsent;
    this.#unsent = null;
    if (to !== null) this.#actions.send({ do: "seek", to });
  }
};

// src/footer.js
var REWIND = "Back to the last winnable position";
var BADGES = {
  thinking: "Thinking…",
  winnable: "Can be won",
  lost: "Can no longer be won",
  never: "Could never be won",
  unknown: "Unknown"
};
var Footer = class {
  #badge = element("span", { class: "kw-badge", title: "The coach sees the face-down cards" });
  #switch;
  #showMe;
  #rewind;
  #timeline;
  #review;
  /** @param {Actions} actions */
  constructor(actions) {
    this.#switch = toggle("Coach", (isOn) => actions.setOption("coach", isOn));
    this.#showMe = button({ class: "kw-link" }, () => actions.send({ do: "show" }), "Show me");
    this.#rewind = button(
      { class: "kw-link", "aria-label": REWIND },
      () => actions.send({ do: "rewind" }),
      ...shortenable(REWIND)
    );
    this.#timeline = new Timeline(actions);
    this.#review = button(
      { class: "kw-command kw-review", title: "Find where the win was thrown away" },
      () => this.#review.hasAttribute("aria-disabled") || actions.send({ do: "review" }),
      "Review"
    );
    this.node = element(
      "div",
      { class: "kw-footer" },
      element(
        "div",
        { class: "kw-coach" },
        this.#switch.node,
        this.#badge,
        this.#showMe,
        this.#rewind
      ),
      this.#timeline.node,
      this.#review,
      button({ class: "kw-keys", "aria-label": "Keys", title: "Keys" }, actions.showKeys, "?")
    );
  }
  /** @type {(state: State, options: Options, isPending: boolean) => void} */
  draw(state, options, isPending) {
    this.#timeline.draw(state, isPending);
    setAttribute(this.#review, "aria-disabled", state.lineLength === 0 && "true");
    const verdict = options.coach && !state.isWon ? state.coach ?? "thinking" : null;
    this.#switch.input.checked = options.coach;
    this.#badge.hidden = !verdict;
    setAttribute(this.#badge, "data-verdict", verdict);
    setText(this.#badge, verdict ? BADGES[verdict] : "");
    this.#showMe.hidden = verdict !== "winnable" || state.isReplaying;
    this.#rewind.hidden = verdict !== "lost" || !state.canRewind;
  }
};
var verdictWords = (verdict) => `Coach: ${BADGES[verdict].toLowerCase()}.`;

// src/piles.js
var COLUMNS = ["1", "2", "3", "4", "5", "6", "7"];
var FOUNDATIONS = ["C", "D", "H", "S"].map((suit) => `foundation-${suit}`);
var PILES = ["stock", "waste", ...FOUNDATIONS, ...COLUMNS];
var DRAW = { do: "move", move: "draw" };
var suitOf = (card2) => card2.slice(-1);
var rankOf = (card2) => card2.slice(0, -1);
var foundationOf = (card2) => `foundation-${suitOf(card2)}`;
var pileOf = (state, card2) => PILES.find((pile) => state.piles[pile].includes(card2)) ?? "stock";
var faceUpCards = (state, pile) => pile === "stock" ? [] : state.piles[pile].slice(state.faceDown[pile] ?? 0);
function cardsInReach(state, pile) {
  if (state.editing && !FOUNDATIONS.includes(pile)) return state.piles[pile];
  const cards = faceUpCards(state, pile);
  return COLUMNS.includes(pile) ? cards : cards.slice(-1);
}
function runFrom(state, card2) {
  const cards = cardsInReach(state, pileOf(state, card2));
  if (!cards.includes(card2)) return [];
  return state.editing ? [card2] : cards.slice(cards.indexOf(card2));
}
var moveIntent = (card2, pile) => ({
  do: "move",
  move: `${card2}>${COLUMNS.includes(pile) ? pile : "F"}`
});

// src/words.js
var NAMES = {
  ...{ A: "Ace", J: "Jack", Q: "Queen", K: "King" },
  ...{ C: "clubs", D: "diamonds", H: "hearts", S: "spades" }
};
var cardWords = (card2) => `${NAMES[rankOf(card2)] ?? rankOf(card2)} of ${NAMES[suitOf(card2)]}`;
var SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
function pileWords(pile) {
  if (COLUMNS.includes(pile)) return `column ${pile}`;
  return pile.startsWith("foundation") ? `${NAMES[suitOf(pile)]} foundation` : pile;
}
var counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
var capitalised = (text) => text[0].toUpperCase() + text.slice(1);
var pileLabel = (state, pile) => `${capitalised(pileWords(pile))}: ${pileContents(state, pile)}`;
function pileContents(state, pile) {
  const count = state.piles[pile].length;
  if (count === 0) return pile === "stock" && state.canDraw ? "turn the waste over" : "empty";
  if (pile === "stock" || state.editing) return counted(count, "card");
  const names = faceUpCards(state, pile).map(cardWords);
  if (pile === "waste") return names.slice(-state.rules.draw).reverse().join(", on ");
  if (!COLUMNS.includes(pile)) return `up to ${names.at(-1)}`;
  const faceDown = state.faceDown[pile];
  return [...faceDown ? [`${faceDown} face down`] : [], ...names].join(", ");
}
function cardLabel(state, card2, pile) {
  const cards = state.piles[pile];
  const index2 = cards.indexOf(card2);
  const parts = [cardWords(card2), pileWords(pile)];
  if (pile === "stock") return [...parts, `card ${cards.length - index2} to be drawn`].join(", ");
  if (index2 < state.faceDown[pile]) parts.push("face down");
  if (index2 < cards.length - 1) parts.push(`under ${counted(cards.length - 1 - index2, "card")}`);
  if (index2 > 0 && index2 === state.faceDown[pile]) parts.push(`on ${index2} face down`);
  return parts.join(", ");
}
function prospectWords({ editing, destinations }, card2) {
  if (editing)
    return "Drop it on a card to swap them, or past a pile's last card to move it there.";
  if (!destinations) return "";
  const places = (destinations[card2] ?? []).map(pileWords).join(" or ");
  return places ? `It can go to ${places}.` : "It has nowhere to go.";
}
var arrowWords = ({ card: card2, to }) => card2 ? `${cardWords(card2)} to ${pileWords(to)}` : "draw from the stock";
var arrowLabel = ({ card: card2, to }) => card2 ? `${rankOf(card2)}${SIGNS[suitOf(card2)]} to ${COLUMNS.includes(to) ? pileWords(to) : "its foundation"}` : "Draw";
var gameWords = (state) => state.deal ? `Game #${state.deal}` : "A set position";
function changeWords(before, after) {
  if (after.editing)
    return before.editing ? editWords(before, after) : "Editing. Every card shows.";
  if (before.editing) return `Editing is over. ${gameWords(after)}, ${after.rulesName}.`;
  if (before.key !== after.key) return `${gameWords(after)}, ${after.rulesName}.`;
  if (after.isWon) return before.isWon ? "" : `You won, in ${counted(after.moveCount, "move")}!`;
  const steps = after.moveCount - before.moveCount;
  if (Math.abs(steps) > 1) {
    return `${counted(Math.abs(steps), "move")} ${steps > 0 ? "played" : "undone"}.`;
  }
  if (steps === 0) return "";
  if (before.isWon) return "The winning move is undone.";
  return `${steps < 0 ? "Undone. " : ""}${moveWords(before, after)}`;
}
function editWords(before, after) {
  const shifted = PILES.flatMap(
    (pile) => after.piles[pile].filter((card2, index2) => card2 !== before.piles[pile][index2])
  );
  const moved2 = shifted.filter((card2) => pileOf(before, card2) !== pileOf(after, card2));
  if (moved2.length === 1) return `${cardWords(moved2[0])} to ${pileWords(pileOf(after, moved2[0]))}.`;
  if (shifted.length === 2) return `Swapped ${shifted.map(cardWords).join(" and ")}.`;
  if (shifted.length > 0) return `${counted(shifted.length, "card")} changed places.`;
  const turned = COLUMNS.find((pile) => after.faceDown[pile] !== before.faceDown[pile]);
  return turned ? `Column ${turned} has ${after.faceDown[turned]} face down.` : "";
}
function moveWords(before, after) {
  const grown = PILES.find((pile) => after.piles[pile].length > before.piles[pile].length);
  if (!grown) return "";
  const waste = after.piles.waste.at(-1);
  const wasteWords = waste ? `The waste shows ${cardWords(waste)}.` : "The waste is empty.";
  if (grown === "stock") {
    return `The stock has ${counted(after.piles.stock.length, "card")}. ${wasteWords}`;
  }
  const card2 = after.piles[grown][before.piles[grown].length];
  const source = pileOf(before, card2);
  if (source === "stock") return wasteWords;
  const moved2 = `${capitalised(arrowWords({ card: card2, to: grown }))}.`;
  if (source === "waste") return `${moved2} ${wasteWords}`;
  const hasTurned = after.faceDown[source] < before.faceDown[source];
  return hasTurned ? `${moved2} Turned up ${cardWords(faceUpCards(after, source)[0])}.` : moved2;
}
function timeWords(seconds) {
  const whole = Math.floor(seconds);
  const two = (number) => String(number % 60).padStart(2, "0");
  const minutes = Math.floor(whole / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`}:${two(whole)}`;
}
function scoreWords({ scores }, scoring) {
  if (scoring === "standard") return String(scores.standard);
  return `${scores.vegas < 0 ? "−" : ""}$${Math.abs(scores.vegas)}`;
}

// src/announcer.js
var LINES_KEPT = 4;
var Announcer = class {
  node = element("div", { class: "kw-spoken", role: "log", "aria-live": "polite" });
  /** @type {string[]} */
  #standing = [];
  #lastVerdict = "";
  /** @param {string} text */
  say(text) {
    if (!text) return;
    this.node.append(element("p", {}, text));
    if (this.node.childElementCount > LINES_KEPT) this.node.firstElementChild?.remove();
  }
  /** @type {(before: State, after: State, isAnswer: boolean) => void} */
  sayChange(before, after, isAnswer) {
    this.say(changeWords(before, after));
    if (after.hint && (!before.hint || isAnswer && !after.notice)) {
      this.say(`Hint: ${[arrowWords(after.hint), after.hint.why].filter(Boolean).join(", ")}.`);
    }
    if (after.coach && after.coach !== "thinking" && after.coach !== this.#lastVerdict) {
      this.say(verdictWords(after.coach));
    }
    if (after.coach !== "thinking") this.#lastVerdict = after.coach ?? "";
  }
  /** @param {Message[]} messages Each is said once, however long it stands. */
  sayMessages(messages) {
    const names = messages.map(({ serial, text }) => `${serial} ${text}`);
    messages.forEach(({ text, isSpokenElsewhere, offers = [] }, index2) => {
      if (isSpokenElsewhere || this.#standing.includes(names[index2])) return;
      this.say([text, ...offers.map(({ label }) => `${label} is offered.`)].join(" ").trim());
    });
    this.#standing = names;
  }
};

// src/art/palette.js
var PAPER = "#fffefa";
var EDGE = "#9a978c";
var LINE = "#1c2030";
var OLD_GOLD = "#c8962e";
var GOLD = "#e9b53f";
var BLUE = "#23498f";
var NAVY = "#172f66";
var RED = "#c4212f";
var SKIN = "#fde6cd";
var CREAM = "#faf0d7";
var GREEN = "#3d7a58";
var STEEL = "#ccd5e2";
var INKS = {
  two: { C: "#16181f", D: "#cb1626", H: "#cb1626", S: "#16181f" },
  four: { C: "#124bb5", D: "#c25400", H: "#c80f35", S: "#16181f" }
};
var HAIR = {
  white: "#f4f2ee",
  grey: "#c3c8d2",
  fair: "#f6dc94",
  auburn: "#c8743a",
  brown: "#96623c",
  dark: "#4a3c48"
};

// src/art/svg.js
var shape = (fill, d) => `<path fill="${fill}" d="${d}"/>`;
var patch = (fill, d) => `<path fill="${fill}" stroke="none" d="${d}"/>`;
var line = (colour, width, d) => `<path fill="none" stroke="${colour}" stroke-width="${width}" d="${d}"/>`;
var beads = (colour, size, gap, d) => line(colour, size, d).replace("/>", ` stroke-linecap="round" stroke-dasharray="0 ${gap}"/>`);
var disc = (x, y, r) => `M${x} ${y}m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
var group = (attributes, ...parts) => `<g ${attributes}>${parts.join("")}</g>`;
var moved = (transform, ...parts) => group(`transform="${transform}"`, ...parts);
var define = (id, ...parts) => group(`id="@${id}"`, ...parts);
var use = (id, transform) => `<use href="#@${id}"${transform ? ` transform="${transform}"` : ""}/>`;
var at = (x, y, scale = 1) => `matrix(${scale} 0 0 ${scale} ${x} ${y})`;
var mirrored = (...parts) => parts.join("") + moved("scale(-1 1)", ...parts);
var twinned = (...parts) => parts.join("") + moved("scale(-1)", ...parts);
var whorl = (count, part) => Array.from({ length: count }, (_, n) => moved(`rotate(${360 * n / count})`, part)).join("");
var braid = (colour, width, d) => line(LINE, width + 2, d) + line(colour, width, d);
var outlined = (...parts) => group(`stroke="${LINE}" stroke-width="1.1" stroke-linejoin="round"`, ...parts);
var hatching = (d) => line(LINE, 1, d).replace("/>", ' stroke-opacity=".55"/>');

// src/art/suits.js
var SUITS = ["C", "D", "H", "S"];
var SIGNS2 = {
  C: "M-10-7C-17-12-21-18-21-27a21 21 0 0 1 42 0C21-18 17-12 10-7C16-10 21-11 27-11a21 21.5 0 0 1 0 43C16 32 8 26 3 17C4 33 9 43 18 48H-18C-9 43-4 33-3 17C-8 26-16 32-27 32a21 21.5 0 0 1 0-43C-21-11-16-10-10-7z",
  D: "M0-50Q18-22 40 0Q18 22 0 50Q-18 22-40 0Q-18-22 0-50z",
  H: "M0 48C-11 27-46 6-46-21C-46-36-35-46-23-46C-11-46-3-38 0-27C3-38 11-46 23-46C35-46 46-36 46-21C46 6 11 27 0 48z",
  S: "M0-50C11-30 43-14 43 11C43 25 34 33 23 33C15 33 8 29 3 21C4 34 9 43 18 48H-18C-9 43-4 34-3 21C-8 29-15 33-23 33C-34 33-43 25-43 11C-43-14-11-30 0-50z"
};
var pip = (suit, x, y, size) => use(`pip-${suit}`, at(x, y, size / 100));
var LAYOUTS = {
  2: [[], [-31, 31]],
  3: [[], [-31, 0, 31]],
  4: [[-31, 31], []],
  5: [[-31, 31], [0]],
  6: [[-31, 0, 31], []],
  7: [[-31, 0, 31], [-15.5]],
  8: [
    [-31, 0, 31],
    [-15.5, 15.5]
  ],
  9: [[-34, -11.5, 11.5, 34], [0]],
  10: [
    [-34, -11.5, 11.5, 34],
    [-22.75, 22.75]
  ]
};
function pips(rank, suit) {
  const [sides, middle] = LAYOUTS[rank];
  const size = sides.length === 4 ? 20 : 23;
  const file = (x, drops) => drops.map((drop2) => pip(suit, x, 70 + drop2, drop2 > 0 ? -size : size));
  return [...file(26, sides), ...file(50, middle), ...file(74, sides)].join("");
}

// src/art/aces.js
var RING = line(OLD_GOLD, 0.7, disc(0, 0, 36)) + beads(OLD_GOLD, 1.3, 4.058, disc(0, 0, 38.75)) + whorl(4, shape(OLD_GOLD, "M0-43l2.6 5.5L0-33l-2.6-4.5z"));
var ENGRAVING = mirrored(
  line(GOLD, 1.2, "M0-41C11-25 38-11 38 11C38 22 31 28 23 28C13 28 5 22 0 8"),
  line(PAPER, 1.5, "M0 6C4-8 22-10 28 3C33 15 22 24 16 17C11 11 19 5 22 11"),
  shape(PAPER, "M2-6C4-16 10-19 17-15C11-14 7-12 2-6M0-30Q7-20 0-9z"),
  shape(GOLD, `${disc(21.5, 12, 2)}M0 30l3 9-3 5z`)
);
var laurelLeaves = (turn) => moved(`rotate(${-turn})`, shape(OLD_GOLD, "M0 40q3 6 10 3q-4-4-10-3M1 40q7 0 9-6q-7 0-9 6"));
var LAUREL = mirrored(...[6, 20, 34, 48, 62, 76, 90, 104, 118].map(laurelLeaves));
var ace = (suit) => suit === "S" ? moved(at(50, 70), LAUREL) + pip(suit, 50, 66, 72) + moved(at(50, 66, 0.72), ENGRAVING) : moved(at(50, 70), RING) + pip(suit, 50, { C: 68, D: 70, H: 73 }[suit], 54);

// src/art/back.js
var PETALS = "q0 6 6 6q0-6-6-6q6 0 6-6q-6 0-6 6q0-6-6-6q0 6 6 6q-6 0-6 6q6 0 6-6";
var times = (count, draw) => Array.from({ length: count }, (_, index2) => draw(index2)).join("");
var RINGS = times(10, (row) => `M2 ${16 + 12 * row}${`m12 0${PETALS}`.repeat(7)}`);
var RING_CENTRES = times(9, (row) => `M20 ${22 + 12 * row}h61`);
var points = (turn, reach, light, dark) => moved(
  `rotate(${turn})scale(${reach})`,
  shape(dark, "M0-20L4-4L20 0L4 4L0 20L-4 4L-20 0L-4-4z"),
  shape(light, "M0 0V-20L4-4zH20L4 4zV20L-4 4zH-20L-4-4z")
);
var back = (border, ground, pattern, ...medallion) => `<rect x="3" y="3" width="94" height="134" rx="4.5" fill="${border}"/><rect x="6.8" y="7.4" width="86.4" height="125.2" rx="2" fill="${ground}" stroke="${GOLD}"/>` + pattern + moved("translate(50 70)", ...medallion);
var blue = back(
  BLUE,
  NAVY,
  shape("#527ac6", RINGS) + beads(GOLD, 2, 12, RING_CENTRES),
  shape(NAVY, disc(0, 0, 28)),
  shape(BLUE, disc(0, 0, 20)),
  line(GOLD, 0.9, disc(0, 0, 26) + disc(0, 0, 20)),
  beads(CREAM, 1.9, 4.516, disc(0, 0, 23)),
  points(45, 0.8, CREAM, "#8fade4"),
  points(0, 1, "#fbdf8e", "#cf9426"),
  shape(RED, disc(0, 0, 2.6))
);
var WINE = "#8a1420";
var DIAMONDS = times(8, (row) => `M2 ${10 + 15 * row}${"m12 0l6 7.5-6 7.5-6-7.5z".repeat(7)}`);
var DIAMOND_CENTRES = times(7, (row) => `M20 ${25 + 15 * row}h61`);
var lozenge = (x) => `M0 ${-1.25 * x}L${x} 0 0 ${1.25 * x} ${-x} 0z`;
var red = back(
  RED,
  WINE,
  shape("#cf3a42", DIAMONDS) + beads(CREAM, 1.8, 12, DIAMOND_CENTRES),
  shape(WINE, lozenge(36)),
  line(GOLD, 0.9, lozenge(34) + lozenge(30)),
  moved("rotate(22.5)", whorl(8, shape(GOLD, "M0 0Q6-11 0-17Q-6-11 0 0"))),
  whorl(8, shape(CREAM, "M0 0Q6-13 0-20Q-6-13 0 0")),
  shape(WINE, disc(0, 0, 5)),
  shape(GOLD, disc(0, 0, 3.2))
);
var FOREST = "#0d4636";
var SCALES = times(9, (row) => {
  const isInset = row % 2 === 1;
  return `M${isInset ? -36 : -42} ${4 + 6 * row}${"a6 6 0 0 0 12 0".repeat(isInset ? 6 : 7)}`;
});
var green = back(
  "#17705a",
  FOREST,
  moved("translate(50 70)", twinned(line("#4fb08e", 1.5, SCALES)), beads(GOLD, 2, 12, "M-36 0h73")),
  shape(FOREST, disc(0, 0, 28)),
  line(GOLD, 0.9, disc(0, 0, 26)),
  moved("rotate(15)", whorl(12, shape(CREAM, "M-2-11L0-19L2-11z"))),
  whorl(12, shape(GOLD, "M-2.6-11Q1-15-1-23Q5-16 2.6-11z")),
  shape(GOLD, disc(0, 0, 9.5)),
  line(FOREST, 0.9, disc(0, 0, 6.5))
);
var BACKS = { blue, red, green };

// src/art/attributes.js
var staff = (top) => shape(GOLD, `M-2 14V${top}H2V14z`);
var STEM = braid(GREEN, 1.6, "M0 12V-34") + shape(GREEN, "M0-12Q-14-14-15-27Q-2-25 0-12M0-18Q12-19 13-31Q2-29 0-18");
var FIST = shape(PAPER, "M3-5L11-9Q18 2 8 13L2 6z") + shape(SKIN, "M-5-6H2Q8-6 8 0T2 7H-4Q-8 6-6 3.5Q-9 2-7-.5Q-9-3-5-6z") + line(LINE, 0.8, "M-6-1.5h6M-6 3h6");
var ATTRIBUTES = {
  sword: shape(STEEL, "M-4.5-12V-56L0-66L4.5-56V-12z") + patch(PAPER, "M-3.8-12V-56L0-64V-12z") + staff(-10) + shape(GOLD, `M-14-15Q0-11 14-15V-10Q0-6-14-10z${disc(0, 12, 3.5)}`) + shape(RED, disc(0, -11, 2.6)),
  axe: staff(-60) + shape(STEEL, "M2-55H-4Q-11-55-14-63Q-26-48-14-32Q-11-43-4-44H2L12-50z") + line(PAPER, 2, "M-15-58Q-21-48-15-38") + shape(GOLD, "M-3-58h6v17h-6zM0-67l3 7h-6z"),
  sceptre: staff(-44) + shape(
    GOLD,
    "M0-66Q7-58 2-49C8-58 16-50 10-45Q7-48 3-42H-3Q-7-48-10-45C-16-50-8-58-2-49Q-7-58 0-66z"
  ) + shape(RED, `M-6-43H6v4H-6z${disc(0, -24, 3.4)}`),
  orb: staff(-36) + shape(GOLD, "M-2-52v-5h-4v-4h4v-4h4v4h4v4h-4v5z") + shape(RED, disc(0, -43, 10)) + braid(GOLD, 2.4, "M0-53V-42M-10-44Q0-39 10-44") + shape(GOLD, disc(0, -30, 3.4)),
  rose: STEM + moved(
    "translate(0 -46)",
    whorl(5, shape(RED, "M0 0C-15-10-5-17 0-13C5-17 15-10 0 0")),
    whorl(5, shape(PAPER, "M0 0C-8 6-3 9 0 8C3 9 8 6 0 0")),
    shape(GOLD, disc(0, 0, 3))
  ),
  lily: STEM + shape(PAPER, "M0-36Q-9-50 0-63Q9-50 0-36") + mirrored(shape(PAPER, "M0-33C0-50 10-60 16-50Q10-50 8-42Q6-35 0-33")) + shape(GOLD, "M-5-37H5L2-31H-2z"),
  daisy: STEM + moved(
    "translate(0 -46)",
    whorl(8, shape(GOLD, "M0 0Q-7-10 0-15Q7-10 0 0")),
    shape(RED, disc(0, 0, 4.5))
  ),
  fan: staff(-22) + shape(BLUE, "M0-20L-17-46Q-16-55-9-54Q-5-62 0-58Q5-62 9-54Q16-55 17-46z") + line(GOLD, 1.3, "M0-22V-57M0-22L-9-53M0-22L9-53") + beads(PAPER, 2.8, 8.4, "M-12-47Q0-57 13-47") + shape(GOLD, disc(0, -22, 4)),
  spear: staff(-42) + shape(STEEL, "M0-67Q3-56 8-50L2-42H-2L-8-50Q-3-56 0-67z") + patch(PAPER, "M0-64Q-3-55-7-50L0-43z") + shape(RED, "M-3-42H3L7-29L2-31L0-28L-2-31L-7-29z"),
  pennant: shape(BLUE, "M0-58C-8-62-14-54-23-57L-16-48L-23-39C-14-36-8-44 0-40z") + patch(GOLD, "M-8-55l4 6-4 5-4-5z") + staff(-60) + shape(GOLD, disc(0, -62, 3.4)),
  quill: shape(PAPER, "M0-12C-16-26-12-52 6-65C6-54 13-46 9-36L5-34L8-31Q6-20 0-12z") + patch(BLUE, "M-7-48Q-3-58 6-64Q6-56 9-48L0-42z") + line(LINE, 1.4, "M1 14C-1-10-3-34 3-56") + line(LINE, 0.7, "M-1-22l-6-7M-1-30l-7-8M-1-22l5-5M-1-35l7-6"),
  key: staff(-58) + shape(GOLD, "M-2-58H-15v5h5v4h-5v5H-2zM-5-34H5v4H-5z") + braid(GOLD, 2.6, disc(0, 13, 5))
};

// src/art/heads.js
var BLUSH = "#f8c3ab";
var SHADE = "#ebc3a0";
var NECK = shape(SKIN, "M-8 12V18Q-10 21-17 22Q1 38 19 22Q12 21 11 17V8z") + patch(SHADE, "M-7 16V22Q4 25 10.5 15V8z");
var headDefs = () => [
  define(
    "visage",
    shape(SKIN, "M-14-19C-17-12-15-7-16-1C-16 9-10 20-3 20C5 20 15 12 16 0V-19z"),
    patch(BLUSH, disc(7.5, 5.5, 3.8) + disc(-12, 5, 2.4)),
    patch(PAPER, "M-13.5-3Q-10-7.5-6.5-3Q-10-.5-13.5-3M1-3Q5.5-8 10.5-3.5Q6 0 1-3"),
    patch(LINE, disc(-10.3, -3.4, 1.9) + disc(4.8, -3.4, 2.1)),
    line(LINE, 1.3, "M-14-3.5Q-10-7.5-6.5-3.3M1-3.3Q5.5-7.8 11.5-3.5"),
    line(LINE, 1, "M-4.5-5C-4.5-1-6.5 3-7.5 5.5Q-6 8-2 7")
  ),
  define(
    "profile",
    shape(
      SKIN,
      "M-13-19Q-16-11-14.5-6L-20.5 4Q-20.5 6.5-15.5 7L-16.5 10.5L-15 12L-15.5 14Q-13.5 15-14 17.5C-13 23 0 20 7 13L16 0V-19z"
    ),
    patch(BLUSH, disc(-3, 6, 4)),
    patch(PAPER, "M-11-5.5Q-6-6.5-2-3Q-6-.5-10.5-1.5z"),
    patch(LINE, disc(-8.5, -3.5, 2.1)),
    line(LINE, 1.3, "M-12-5.3Q-6-7-1.5-3M-13.5-9.5Q-6-12.5 0-8"),
    patch(RED, "M-16.5 10L-9.5 11.5L-15.5 14.5L-15 12z")
  )
];
var TEMPERS = {
  stern: {
    beard: "C-18 18-12 30-4 39C6 32 19 20 17-2",
    strands: "M-10 19Q-9 26-6 30M-3 21V33M4 20Q4 26 1 30M11 14Q11 21 8 25",
    brows: "M-15-10L-6-7.5M0-7.5L8-10.5L12-9"
  },
  shrewd: {
    beard: "C-19 16-16 28-12 37Q-5 34-3 28Q0 35 6 37C14 28 19 16 17-2",
    strands: "M-11 18Q-12 25-10 30M-3 21V28M4 20Q6 26 5 31M11 14Q12 20 10 25",
    brows: "M-15-9L-6-8M0-9Q6-14 12-9"
  },
  kindly: {
    beard: "Q-21 8-17 14Q-20 23-13 25Q-11 33-4 31Q4 35 8 28Q16 28 16 20Q22 13 17-2",
    strands: "M-13 18q1 5 5 4M-6 24q3 4 6 0M4 23q5 1 5-4M12 16q3-2 2-6",
    brows: "M-15-8Q-11-11-6-10M0-10Q7-11.5 12-7.5"
  }
};
var kingsHead = (hair, { beard, strands, brows }) => shape(hair, "M-17-17C-24-8-21 0-25 6C-31 15-20 22-14 15H16C24 25 37 16 29 5C24-2 26-9 18-17z") + hatching("M19-9C22-2 20 3 24 8Q28 14 22 15M-19-5Q-18 3-21 8Q-24 14-19 14") + use("visage") + shape(hair, `M-16 2${beard}L14-5C14 7 8 11-3 10C-10 11-14 9-16 2z`) + hatching(strands) + patch(RED, "M-8 12H2Q1 16.5-3.5 16.5T-8 12") + shape(hair, "M-4 8.5C-10 6-12 13-19 10C-16 17-7 15-4 11.5C0 15 10 17 13 9C6 13 3 6-4 8.5z") + line(LINE, 1.8, brows);
var HAIRSTYLES = {
  loose: {
    far: "C-26-14-19 0-23 9C-27 18-19 22-21 29C-12 27-10 20-8 14",
    near: "C26-24 22-4 26 6C31 17 22 22 27 32C14 30 11 20 13 12",
    strands: "M4-17C20-13 17-2 20 8S17 20 21 26M-18 2C-17 12-20 14-17 22"
  },
  plaited: {
    far: "C-26-14-24 4-14 10",
    near: "C24-24 27-4 24 6q4 5 0 9q4 5 0 9q3 5-2 8q3 4 0 9q-7-3-4-9q-5-3-3-8q-4-4-1-9l-1-3",
    strands: "M4-17C18-14 21-4 19 5M24 6l-8 6M24 15l-8 6M24 24l-6 5M15 15l4 3M15 24l4 3M18 32h4"
  }
};
var queensHead = (hair, { far, near, strands }) => shape(hair, `M-12-21${far}H12V-21z`) + NECK + beads(RED, 2.6, 3.3, "M-8 21Q1 30 11 20") + use("visage") + line(LINE, 0.9, "M-14-8.5Q-10-11-6.5-8.5M1-8.5Q6-12 11-8.5M10-4.5l2.5-1.5") + patch(RED, "M-8.5 11Q-5.5 10-3.5 11.2Q-1 10 3 10.5Q-3 18.5-8.5 11") + shape(hair, `M-4-18C-6-13-12-11-16-7C-21-16-12-25 1-25${near}C15 6 15 0 13-8C6-10-1-12-4-18z`) + hatching(strands) + shape(PAPER, disc(13.5, 8, 2));
function jacksHead(hair, view) {
  const face2 = view === "profile" ? use("profile") + shape(hair, "M-13-16Q-6-10 2-12C6-4 2 2 3 8C2 20 22 22 27 13C31 6 23 0 20-15z") + hatching("M8-9C11 0 6 6 9 13M15-9C17 0 14 8 18 12Q23 14 23 8") : shape(hair, "M-16-17C-23-8-20-2-24 5C-27 14-16 18-10 13z") + use("visage") + line(LINE, 1.3, "M-14.5-9Q-10-11.5-6-9M0-9Q6-12 11-9") + patch(RED, "M-7 12.5Q-3 16.5 1.5 12z") + line(LINE, 1, "M-8 11.5Q-3 13.5 3.5 10.5") + shape(hair, "M4-16Q9-11 13-10C16-2 12 4 12 9C12 20 28 20 29 10C29 3 23 0 20-15z") + hatching("M17-8C20 0 16 6 18 12Q23 16 24 9");
  const collar = shape(PAPER, "M-11 18Q2 27 14 16L23 24L14 27L10 33L2 30L-5 34L-9 28L-20 25z");
  return NECK + collar + face2;
}

// src/art/headwear.js
var circlet = (jewels) => shape(GOLD, "M-19-21Q0-25 19-21L18-13.5Q0-17-18-13.5z") + beads(jewels, 3.6, 7.04, "M-14-18Q0-20.5 15-18");
var CROWNS = {
  /** @type {(colours: Colours) => string} */
  pointed: ({ robe }) => shape(robe, "M-18-20C-20-38 20-38 18-20z") + shape(GOLD, "M-18-20L-25-33Q-16-25-12-34Q-5-24 0-36Q5-24 12-34Q16-25 25-33L18-20z") + shape(
    PAPER,
    disc(0, -36, 2.2) + disc(-12, -34, 2) + disc(12, -34, 2) + disc(-25, -33, 2) + disc(25, -33, 2)
  ) + circlet(robe),
  /** @type {(colours: Colours) => string} */
  leafy: ({ robe }) => shape(robe, "M-19-20C-24-39 24-39 19-20z") + shape(
    GOLD,
    "M-18-20L-26-35Q-17-35-17-29Q-12-30-14-25Q-6-20-3-26Q-10-26-7-31L-4-31Q-5-35 0-39Q5-35 4-31L7-31Q10-26 3-26Q6-20 14-25Q12-30 17-29Q17-35 26-35L18-20z"
  ) + circlet(robe)
};
var TIARAS = {
  /** @type {(colours: Colours) => string} */
  pearls: ({ robe }) => shape(GOLD, "M-14-18L-20-30L-11-25L-9-34L-3-27L1-37L5-27L11-34L13-25L22-30L16-18Q1-23-14-18z") + shape(
    PAPER,
    disc(-20, -30, 2) + disc(-9, -34, 2) + disc(1, -36.5, 2.3) + disc(11, -34, 2) + disc(22, -30, 2)
  ) + beads(robe, 2.6, 7, "M-9.5-22Q1-25 13-22"),
  /** @type {(colours: Colours) => string} */
  petals: ({ robe }) => shape(
    GOLD,
    "M-14-18Q-21-24-19-32Q-11-31-7-25Q-7-33 1-39Q9-33 9-25Q13-31 21-32Q23-24 16-18Q1-23-14-18z"
  ) + patch(robe, "M1-33l3 5-3 5-3-5zM-15-27l4 2v4l-3-2zM17-27l-4 2v4l3-2z")
};
var CAPS = {
  /** @type {(colours: Colours) => string} */
  beret: ({ robe, trim }) => shape(robe, "M-17-17C-36-22-22-36 0-35C22-35 36-22 20-14z") + shape(trim, "M-18-20Q2-25 21-17L19-11Q1-18-17-13z") + beads(PAPER, 2, 5, "M-14-17.5Q2-21 18-15") + shape(PAPER, "M9-21C10-38 32-43 43-28L37-29L39-23L32-26L32-21L26-24Q16-26 9-21z") + hatching("M10-22Q20-37 36-32") + shape(GOLD, disc(9, -20, 3.6)),
  /** @type {(colours: Colours) => string} */
  hunter: ({ robe }) => shape(robe, "M-17-17C-12-30 0-38 12-36Q20-28 20-14z") + shape(PAPER, "M8-20C12-34 28-41 44-37L38-34L40-32L33-30L34-27Q20-25 8-20z") + hatching("M10-21Q22-34 37-35") + shape(GOLD, "M-28-14Q-4-19 22-26Q26-16 20-9Q-2-17-28-14z") + beads(robe, 2.6, 6, "M0-17.5L20-17")
};

// src/art/robes.js
var lozenge2 = (x, y) => `M${x} ${y - 4}l3 4-3 4-3-4z`;
var ermineTail = (x, y) => `M${x} ${y - 3.5}q3.4 5 0 7q-3.4-2 0-7`;
var kingsRobe = ({ robe, trim }) => shape(robe, "M-78 0C-78-24-54-33-18-38H18C54-33 78-24 78 0S54 33 18 38H-18C-54 33-78 24-78 0z") + patch(trim, "M-22-34H22V34H-22z") + mirrored(
  shape(GOLD, "M61-25L67-21Q57 0 67 21L61 25Q50 0 61-25z"),
  beads(trim, 2.6, 6.1, "M62.5-18Q54.5 0 63 19"),
  patch(GOLD, lozenge2(49, -19) + lozenge2(45, 0) + lozenge2(49, 19) + lozenge2(70, 0)),
  shape(PAPER, "M15-39Q32-40 45-33Q25 0 45 33Q32 40 15 39Q23 0 15-39z"),
  patch(LINE, [-29, 29].map((y) => ermineTail(35, y)).join("")),
  patch(LINE, [-14, 0, 14].map((y) => ermineTail(27.5, y)).join("")),
  beads(GOLD, 4, 4.4, "M18-20Q15-5 0 0Q15 5 18 20")
) + shape(GOLD, "M0-11L4-9L8-8L9-4L11 0L9 4L8 8L4 9L0 11L-4 9L-8 8L-9 4L-11 0L-9-4L-8-8L-4-9z") + shape(robe, disc(0, 0, 5));
var queensRobe = ({ robe, trim }) => twinned(
  shape(robe, "M-14-71C-30-63-28-37-40-19H46C32-39 36-63 16-71z"),
  line(GOLD, 2, "M-19-62C-27-49-25-38-35-22M22-62C31-49 29-38 40-22")
) + shape(robe, "M-72 0C-72-16-54-25-26-29H26C54-25 72-16 72 0S54 25 26 29H-26C-54 25-72 16-72 0z") + shape(trim, "M-26-27H26Q8 0 26 27H-26Q-8 0-26-27z") + line(GOLD, 1.3, "M-16-16L16 16M16-16L-16 16M0-16L16 0L0 16L-16 0z") + twinned(
  shape(PAPER, "M-26-29H26V-22Q22-14 16-16Q13-10 6-13Q0-7-6-13Q-13-10-16-16Q-22-14-26-22z")
) + mirrored(
  shape(GOLD, "M26-30Q32-33 37-28Q11 0 37 28Q32 33 26 30Q6 0 26-30z"),
  beads(PAPER, 3.4, 5.5, "M20 0Q20-13 30-26M20 0Q20 13 30 26"),
  shape(PAPER, "M50-24Q53-25 56-21Q37 0 56 21Q53 25 50 24Q34 0 50-24z"),
  patch(GOLD, "M60-16Q45 0 60 16Q53 0 60-16M66-10Q57 0 66 10Q64 0 66-10"),
  patch(GOLD, lozenge2(33, 0) + lozenge2(38, -15) + lozenge2(38, 15))
) + shape(GOLD, "M0-7L6 0L0 7L-6 0z");
var jacksRobe = ({ robe, trim }) => mirrored(
  shape(robe, "M30-28C52-35 74-22 74 0S52 35 30 28z"),
  patch(GOLD, "M51-27Q65 0 51 27Q56 0 51-27M61-22Q76 0 61 22Q68 0 61-22")
) + shape(robe, "M-43-31L0-28L43-31Q31 0 43 31L0 28L-43 31Q-31 0-43-31z") + shape(GOLD, "M-13-28H13V28H-13z") + twinned(line(trim, 2.6, "M-12.5-21L0-14L12.5-21M-12.5-14L0-7L12.5-14")) + mirrored(beads(GOLD, 3.6, 8, "M24-24V25")) + moved(
  "rotate(-30)",
  shape(trim, "M-44-6H48L44 6H-48z"),
  beads(PAPER, 3, 8, "M-40 0H41"),
  shape(GOLD, "M-7-8H7V8H-7z"),
  shape(robe, "M-3-4H3V4H-3z")
) + mirrored(shape(PAPER, "M39-31Q43-35 48-31Q34 0 48 31Q43 35 39 31Q30 0 39-31z"));

// src/art/courts.js
var COLOURS = { red: { robe: RED, trim: BLUE }, black: { robe: BLUE, trim: RED } };
var ROBES = { J: jacksRobe, Q: queensRobe, K: kingsRobe };
var FIGURES = {
  JC: [jacksHead(HAIR.fair, "visage"), CAPS.hunter, ATTRIBUTES.key],
  JD: [jacksHead(HAIR.dark, "visage"), CAPS.beret, ATTRIBUTES.pennant],
  JH: [jacksHead(HAIR.auburn, "profile"), CAPS.hunter, ATTRIBUTES.quill],
  JS: [jacksHead(HAIR.brown, "profile"), CAPS.beret, ATTRIBUTES.spear],
  QC: [queensHead(HAIR.auburn, HAIRSTYLES.plaited), TIARAS.petals, ATTRIBUTES.daisy],
  QD: [queensHead(HAIR.brown, HAIRSTYLES.plaited), TIARAS.pearls, ATTRIBUTES.fan],
  QH: [queensHead(HAIR.fair, HAIRSTYLES.loose), TIARAS.petals, ATTRIBUTES.rose],
  QS: [queensHead(HAIR.dark, HAIRSTYLES.loose), TIARAS.pearls, ATTRIBUTES.lily],
  KC: [kingsHead(HAIR.brown, TEMPERS.kindly), CROWNS.pointed, ATTRIBUTES.orb],
  KD: [kingsHead(HAIR.auburn, TEMPERS.shrewd), CROWNS.pointed, ATTRIBUTES.axe],
  KH: [kingsHead(HAIR.white, TEMPERS.kindly), CROWNS.leafy, ATTRIBUTES.sceptre],
  KS: [kingsHead(HAIR.grey, TEMPERS.stern), CROWNS.leafy, ATTRIBUTES.sword]
};
var colourOf = (suit) => suit === "D" || suit === "H" ? "red" : "black";
var isCourt = (rank) => rank in ROBES;
function figureDefs(rank, suit) {
  const [head, headwear, attribute] = FIGURES[rank + suit];
  const hat = `hat-${rank}${suit}`;
  return [
    define(hat, headwear(COLOURS[colourOf(suit)])),
    define(
      `bust-${rank}${suit}`,
      moved(at(0, -47), head, use(hat)),
      moved(at(-60, -17), attribute, FIST)
    )
  ];
}
var courtDefs = () => [
  ...headDefs(),
  ...Object.entries(ROBES).flatMap(([rank, robe]) => [
    ...Object.entries(COLOURS).map(
      ([name, colours]) => define(`robe-${rank}-${name}`, robe(colours))
    ),
    ...SUITS.flatMap((suit) => figureDefs(rank, suit))
  ])
];
function court(rank, suit) {
  const facing = suit === "C" || suit === "H" ? -0.5 : 0.5;
  return `<rect x="5.5" y="25.5" width="89" height="89" rx="3" fill="${CREAM}" stroke="${OLD_GOLD}" stroke-width=".8"/>` + moved(
    `matrix(${facing} 0 0 .5 50 70)`,
    outlined(use(`robe-${rank}-${colourOf(suit)}`), twinned(use(`bust-${rank}${suit}`))),
    twinned(pip(suit, 66, -63, 30))
  );
}
var HAT_PLACES = { J: at(43, 94, 1.15), Q: at(48.5, 106, 1.5), K: at(50, 100, 1.4) };
var courtEmblem = (rank, suit) => pip(suit, 50, 108, 50) + outlined(use(`hat-${rank}${suit}`, HAT_PLACES[rank]));

// src/art/ranks.js
var STROKES = {
  A: "M2.5 46.5L13 3.5h2L25.5 46.5M6 31H22M-3 46.5H9.5M18.5 46.5H31",
  2: "M4 17C2-1 24.5-1 24 14C23.5 27 4 29 4 46.5H24V37",
  3: "M4.5 13V3.5H23V5L12 21.5C29 18 29 46.5 13.5 46.5C8 46.5 4 43 3 36",
  4: "M19.5 46.5V3.5H18L2.5 31V33H29M11 46.5H28",
  5: "M25 3.5H7L5.5 24H7C14 16 24.5 20 24.5 32.5C24.5 50 6 51 3 36",
  6: "M23.5 11C19-2 3.5 0 3.5 26C3.5 41 7 46.5 14 46.5S24.5 41 24.5 33C24.5 17 5 16 4 33",
  7: "M3.5 14V3.5H24V6C16 19 12 32 12 50",
  8: "M14 23a9 9.8 0 1 1 .1 0zM14 23a10.5 11.8 0 1 0 .1 0z",
  9: "M4.5 39C9 52 24.5 50 24.5 24C24.5 9 21 3.5 14 3.5S3.5 9 3.5 17C3.5 33 23 34 24 17",
  10: "M2 0V50M-5.5 8Q0 7 2 2M22.5 3.5C28.5 3.5 31 11 31 25S28.5 46.5 22.5 46.5S14 39 14 25S16.5 3.5 22.5 3.5z",
  J: "M10 3.5H29M20 3.5V34C20 51 3 51 3.5 32",
  Q: "M13.5 3.5C21 3.5 25 11 25 23.5S21 43.5 13.5 43.5S2 36 2 23.5S6 3.5 13.5 3.5zM9 31C19 28 17 50 31 47",
  K: "M5 3.5V46.5M-2 3.5H12M-2 46.5H12M16 3.5H30M17 46.5H31M24 3.5L5 31M13 20L25 46.5"
};
var RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
var rankDefs = () => Object.entries(STROKES).map(
  ([rank, d]) => define(
    `rank-${rank}`,
    group(
      'transform="matrix(.5 0 0 .38 -7 -9.5)" stroke-miterlimit="2"',
      line("currentColor", 7, d)
    )
  )
);

// src/art/deck.js
var BLANK = `<rect id="@paper" x=".3" y=".3" width="99.4" height="139.4" rx="7" fill="${PAPER}" stroke="${EDGE}" stroke-width=".6"/>`;
var symbol = (id, height, ...parts) => `<symbol id="@${id}" viewBox="0 0 100 ${height}">${parts.join("")}</symbol>`;
var card = (id, ...parts) => symbol(id, 140, use("paper"), ...parts);
function centrepiece(rank, suit) {
  if (rank === "A") return ace(suit);
  return isCourt(rank) ? court(rank, suit) : pips(rank, suit);
}
function index(rank, suit) {
  const sign = pip(suit, rank === "10" ? 36 : 34, 13.2, 17.5);
  return define(`index-${rank}${suit}`, use(`rank-${rank}`, at(15, 13.2)), sign);
}
function face(rank, suit) {
  const corner = `index-${rank}${suit}`;
  const corners = use(corner) + use(corner, "rotate(180 50 70)");
  return card(`face-${rank}${suit}`, corners, centrepiece(rank, suit));
}
function smallFace(rank, suit) {
  const corner = use(`rank-${rank}`, at(23, 20.5, 1.68)) + pip(suit, 61, 20.5, 32);
  const emblem = isCourt(rank) ? courtEmblem(rank, suit) : pip(suit, 50, 89, 70);
  return card(`small-${rank}${suit}`, corner, emblem);
}
var edgeFace = (rank, suit) => card(`edge-${rank}${suit}`, use(`rank-${rank}`, at(22, 20.5, 1.68)), pip(suit, 22, 58, 32));
function deckDefs(prefix) {
  const definitions = [
    BLANK,
    ...SUITS.map((suit) => `<path id="@pip-${suit}" fill="currentColor" d="${SIGNS2[suit]}"/>`),
    ...SUITS.map((suit) => symbol(`suit-${suit}`, 100, pip(suit, 50, 50, 100))),
    ...rankDefs(),
    ...courtDefs(),
    ...Object.entries(BACKS).map(([name, back2]) => card(`back-${name}`, back2)),
    ...RANKS.flatMap(
      (rank) => SUITS.flatMap((suit) => [index, face, smallFace, edgeFace].map((part) => part(rank, suit)))
    )
  ];
  return definitions.join("\n").replaceAll("@", () => prefix);
}

// src/art-kit.js
var ArtKit = class {
  /** @param {string} viewId */
  constructor(viewId) {
    this.prefix = `kw-${viewId}-`;
    this.node = svgElement("svg", { class: "kw-defs", "aria-hidden": "true" });
    this.node.innerHTML = `<defs>${deckDefs(this.prefix)}</defs>`;
    keepColours(this.node);
  }
  /**
   * An `<svg>` that shows one of the deck's symbols, or is blank.
   * @param {string} className
   * @param {string} [symbol]
   */
  picture(className, symbol2) {
    const use2 = svgElement("use", symbol2 ? { href: this.href(symbol2) } : {});
    return svgElement("svg", { class: className, "aria-hidden": "true" }, use2);
  }
  /** @param {string} symbol */
  href(symbol2) {
    return `#${this.prefix}${symbol2}`;
  }
};
function keepColours(art) {
  for (const paint of ["fill", "stroke"]) {
    for (
      const node of
      /** @type {NodeListOf<SVGElement>} */
      art.querySelectorAll(`[${paint}]`)
    ) {
      node.style.setProperty(paint, node.getAttribute(paint), "important");
    }
  }
  for (const symbol2 of art.querySelectorAll("symbol")) {
    const [, suit] = symbol2.id.match(/-(?:face|small|edge)-\w+([CDHS])$/) ?? [];
    if (suit) symbol2.style.setProperty("color", `var(${inkName(suit)})`, "important");
  }
}
var inkName = (suit) => `--kw-ink-${suit.toLowerCase()}`;
function setInks(root, fourColour) {
  for (const [suit, ink] of Object.entries(fourColour ? INKS.four : INKS.two)) {
    root.style.setProperty(inkName(suit), ink);
  }
}

// src/icons.js
var STROKES2 = {
  new: "M6.5 2.5h7a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-11a2 2 0 0 1 2-2zM10 7.2v5.6M7.2 10h5.6",
  restart: "M3.7 11a6.4 6.4 0 1 0 1.5-5.2L3.5 7.5M3.5 3.5v4h4",
  undo: "M7 4 3 8l4 4M3 8h9.5a4.25 4.25 0 0 1 0 8.5H9",
  redo: "m13 4 4 4-4 4M17 8H7.5a4.25 4.25 0 0 0 0 8.5H11",
  hint: "M7.5 14c0-2.2-2.5-3-2.5-6.3a5 5 0 0 1 10 0c0 3.3-2.5 4.1-2.5 6.3zM8.2 17.3h3.6",
  menu: "M3 6h7m4 0h3M3 14h3m4 0h7M12 4a2 2 0 1 0 0 4 2 2 0 0 0 0-4zM8 12a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  expand: "M3 7.5V3h4.5M12.5 3H17v4.5M17 12.5V17h-4.5M7.5 17H3v-4.5",
  shrink: "M3 7.5h4.5V3M12.5 3v4.5H17M17 12.5h-4.5V17M7.5 17v-4.5H3",
  close: "m5 5 10 10M15 5 5 15"
};
function icon(name) {
  const attributes = { class: `kw-icon kw-icon-${name}`, viewBox: "0 0 20 20" };
  const stroke = svgElement("path", { d: STROKES2[name] });
  return svgElement("svg", { ...attributes, "aria-hidden": "true" }, stroke);
}

// src/bar.js
var Bar = class {
  #deal = element("input", {
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
    enterkeyhint: "go",
    placeholder: "none",
    title: "Type a number to open that deal"
  });
  #dealText = "";
  #moves = figure("Moves");
  #score = figure("Score");
  #time = figure("Time");
  #rules = element("p", { class: "kw-rules" });
  #hint;
  #draws;
  #undo;
  #redo;
  /**
   * @param {Actions} actions
   * @param {HTMLElement[]} tools The buttons at the bar's end.
   */
  constructor(actions, tools) {
    const command = (name, task) => button(
      { class: `kw-command kw-${task}`, "aria-label": name, title: name },
      () => actions.send({ do: task }),
      icon(task),
      element("span", {}, ...shortenable(name))
    );
    this.#undo = command("Undo", "undo");
    this.#redo = command("Redo", "redo");
    this.#hint = command("Hint", "hint");
    this.#draws = ["1", "3"].map(
      (draw) => button({ value: draw }, () => actions.send({ do: "rules", draw }), `Draw ${draw}`)
    );
    this.#watchDealField(actions);
    const figures = [this.#moves, this.#score, this.#time].map(({ node }) => node);
    const bar = element(
      "div",
      { class: "kw-bar" },
      element("label", { class: "kw-deal" }, element("span", {}, "Game #"), this.#deal),
      element("div", { class: "kw-draw", role: "group", "aria-label": "Draw" }, ...this.#draws),
      element(
        "div",
        { class: "kw-commands" },
        command("New game", "new"),
        command("Restart deal", "restart"),
        this.#undo,
        this.#redo,
        this.#hint
      ),
      element("div", { class: "kw-figures" }, ...figures),
      element("div", { class: "kw-tools" }, ...tools)
    );
    this.node = element("div", { class: "kw-head" }, bar, this.#rules);
  }
  /**
   * @param {State} state
   * @param {Options} options
   * @returns {boolean} Whether the line of rules has changed, and perhaps the bar's height with it.
   */
  draw(state, options) {
    const rulesBefore = this.#rules.textContent;
    const isBeingTyped = focusWithin(this.#deal) && this.#deal.value !== this.#dealText;
    this.#dealText = state.deal ?? "";
    if (!isBeingTyped) this.#showDeal(this.#dealText);
    for (const node of this.#draws) {
      setAttribute(node, "aria-pressed", String(Number(node.value) === state.rules.draw));
    }
    setAttribute(this.#undo, "aria-disabled", state.moveCount === 0 && "true");
    setAttribute(this.#redo, "aria-disabled", !state.canRedo && "true");
    setAttribute(this.#hint, "aria-busy", state.isHinting && "true");
    this.#rules.hidden = state.isUsual;
    setText(this.#rules, state.isUsual ? "" : state.rulesName);
    setText(this.#moves.value, String(state.moveCount));
    this.#score.node.hidden = !options.scoring;
    if (options.scoring) setText(this.#score.value, scoreWords(state, options.scoring));
    this.#time.node.hidden = !options.show_clock;
    return this.#rules.textContent !== rulesBefore;
  }
  /** @param {number} seconds */
  showTime(seconds) {
    setText(this.#time.value, timeWords(seconds));
  }
  /** @param {string} text */
  #showDeal(text) {
    if (this.#deal.value !== text) this.#deal.value = text;
    setAttribute(this.#deal, "data-long", text.length > 10);
    this.#deal.style.width = `${Math.min(Math.max(text.length, 7), 20) + 0.5}ch`;
  }
  /** @param {Actions} actions */
  #watchDealField(actions) {
    const field = this.#deal;
    const open = () => {
      const deal = field.value.trim();
      this.#showDeal(this.#dealText);
      if (deal && deal !== this.#dealText) actions.send({ do: "open", deal });
    };
    field.addEventListener("focus", () => field.select());
    field.addEventListener("blur", open);
    field.addEventListener("keydown", ({ key, shiftKey }) => {
      if (key === "Escape") this.#showDeal(this.#dealText);
      if (key === "Enter" && !shiftKey) open();
    });
  }
};

// src/clipboard.js
var TAKES = "A deal number, a position or a saved game, from here or from another program.";
var Clipboard = class {
  #title = element("p", { class: "kw-title" });
  #note = element("p", { class: "kw-note" });
  #field = element("textarea", { rows: "8", spellcheck: "false", "aria-label": "Text" });
  #opener = button({ class: "kw-action kw-primary" }, () => this.#open(), "Open");
  /** @type {string | null} What this view has asked Python for: "paste", or a thing to copy. */
  #awaited = null;
  /** Pasted text outlasts a refusal, or a slip that closes the panel. */
  #draft = "";
  #actions;
  #onCopied;
  /**
   * @param {Actions} actions
   * @param {(what: string) => void} onCopied
   */
  constructor(actions, onCopied) {
    this.#actions = actions;
    this.#onCopied = onCopied;
    this.#field.addEventListener("input", () => {
      this.#draft = this.#field.value;
    });
    this.node = element(
      "div",
      { class: "kw-panel kw-sheet kw-text", role: "dialog", hidden: "" },
      this.#title,
      this.#note,
      this.#field,
      this.#opener,
      button({ class: "kw-close", "aria-label": "Close" }, () => this.close(), icon("close"))
    );
  }
  askForText() {
    this.#show("Open pasted text", TAKES, this.#draft, false);
  }
  /**
   * @param {string} what
   * @param {string | null} text Null if Python has to write it.
   */
  async copy(what, text) {
    if (text === null) {
      this.#awaited = what;
      this.#actions.send({ do: "copy", what });
      return;
    }
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      this.#show(
        `Copy the ${what}`,
        "This page may not copy for you. The text is selected.",
        text,
        true
      );
      if (!document.execCommand("copy")) return;
      this.close();
    }
    this.#onCopied(what);
  }
  /**
   * Call when Python has answered all that this view has asked.
   * @param {State} state
   */
  takeAnswer({ notice, copied }) {
    const awaited = this.#awaited;
    this.#awaited = null;
    if (awaited === "paste" && notice?.isRefusal) {
      setText(this.#note, notice.text);
      setAttribute(this.#note, "data-refusal", true);
    } else if (awaited === "paste") {
      this.#draft = "";
      this.close();
    } else if (awaited && copied && !notice?.isRefusal) {
      this.copy(awaited, copied.text);
    }
  }
  /** @returns {boolean} Whether the panel was open. */
  close() {
    if (this.node.hidden) return false;
    this.#actions.keepFocusFrom(this.node);
    this.node.hidden = true;
    return true;
  }
  #open() {
    this.#awaited = "paste";
    this.#actions.send({ do: "paste", text: this.#field.value });
  }
  /** @type {(title: string, note: string, text: string, isToCopy: boolean) => void} */
  #show(title, note, text, isToCopy) {
    setAttribute(this.node, "aria-label", title);
    setText(this.#title, title);
    setText(this.#note, note);
    setAttribute(this.#note, "data-refusal", false);
    Object.assign(this.#field, { value: text, readOnly: isToCopy });
    this.#opener.hidden = isToCopy;
    this.node.hidden = false;
    this.#field.focus({ preventScroll: true });
    this.#field.select();
  }
};

// src/clock.js
var REPORT_AFTER_SECONDS = 30;
var Clock = class {
  #key = "";
  #banked = 0;
  #reported = 0;
  /** @type {number | null} */
  #runningSince = null;
  #timer = 0;
  #onTick;
  #onReport;
  /**
   * @param {() => void} onTick Called as each second passes.
   * @param {() => void} onReport Called when the time is due to be saved.
   */
  constructor(onTick, onReport) {
    this.#onTick = onTick;
    this.#onReport = onReport;
  }
  get seconds() {
    const since = this.#runningSince;
    return this.#banked + (since === null ? 0 : (performance.now() - since) / 1e3);
  }
  get isRunning() {
    return this.#runningSince !== null;
  }
  /**
   * @param {State} state
   * @param {boolean} canRun
   * @param {boolean} isShown A hidden clock wakes only to report.
   */
  follow(state, canRun, isShown) {
    const seconds = state.key === this.#key ? Math.max(this.seconds, state.seconds) : state.seconds;
    this.#reported = Math.max(state.key === this.#key ? this.#reported : 0, state.seconds);
    this.#key = state.key;
    this.stopAt(seconds);
    if (canRun && !state.isWon && (state.moveCount > 0 || seconds > 0)) {
      this.#runningSince = performance.now();
      this.#tickEvery(isShown ? 1 : REPORT_AFTER_SECONDS);
    }
  }
  /** @param {number} seconds */
  stopAt(seconds) {
    clearTimeout(this.#timer);
    this.#banked = seconds;
    this.#runningSince = null;
  }
  /** @param {number} period In seconds. */
  #tickEvery(period) {
    const tick = () => {
      this.#tickEvery(period);
      this.#onTick();
      if (this.seconds < this.#reported + REPORT_AFTER_SECONDS) return;
      this.#reported = this.seconds;
      this.#onReport();
    };
    this.#timer = window.setTimeout(tick, 5 + 1e3 * (period - this.seconds % period));
  }
};

// src/layout.js
var SMALL_RANK = 0.33;
var SMALL_SUIT = 0.78;
var LONGEST_SIDEWAYS_FAN = 3;
function layout(state, geometry, isRevealed = () => false) {
  const places = /* @__PURE__ */ new Map();
  for (const pile of PILES) {
    const { x, y } = geometry.spots[pile];
    const cards = inOrderShown(state, pile, geometry);
    const faceDown = pile === "stock" ? cards.length : state.faceDown[pile] ?? 0;
    const shown = cards.map((card2, index2) => index2 >= faceDown || isRevealed(card2));
    const offsets = offsetsIn(pile, shown, state, geometry);
    cards.forEach((card2, index2) => {
      const [offset, next] = [offsets[index2], offsets[index2 + 1]];
      const step = next && { x: next.x - offset.x, y: next.y - offset.y };
      places.set(card2, {
        x: x + offset.x,
        y: y + offset.y,
        pile,
        index: index2,
        isFaceUp: index2 >= faceDown,
        face: shown[index2] ? faceFor(step, geometry) : null,
        isBuried: step?.x === 0 && step.y === 0
      });
    });
  }
  return places;
}
var inOrderShown = ({ piles }, pile, { spreads }) => spreads && pile === "stock" ? [...piles.stock].reverse() : piles[pile];
function faceFor({ x, y } = { x: 0, y: 0 }, { isSmall, cardWidth }) {
  if (!isSmall || y > 0 && y < SMALL_RANK * cardWidth) return "face";
  return x > 0 && x < SMALL_SUIT * cardWidth ? "edge" : "small";
}
function offsetsIn(pile, shown, state, geometry) {
  const spread = geometry.spreads?.[pile];
  if (spread) return spreadOffsets(shown, spread, geometry);
  if (COLUMNS.includes(pile)) {
    return fileOffsets(shown, 0, geometry.floor - geometry.spots[pile].y, geometry);
  }
  if (pile === "waste") return wasteOffsets(shown.length, state.rules.draw, geometry);
  const rise = (index2) => pile === "stock" ? -Math.min(index2 >> 3, 2) : 0;
  return shown.map((_, index2) => ({ x: rise(index2), y: rise(index2) }));
}
var spreadOffsets = (shown, { files, perFile, pitch, y, floor }, geometry) => Array.from({ length: files }, (_, file) => {
  const cards = shown.slice(file * perFile, (file + 1) * perFile);
  return fileOffsets(cards, Math.round(file * pitch), floor - y, geometry);
}).flat();
function fileOffsets(shown, x, height, { best, least, cardWidth, cardHeight }) {
  const room = (height - cardHeight) / cardWidth;
  const faces = shown.slice(0, -1).filter(Boolean).length;
  const backs = shown.slice(0, -1).length - faces;
  const spare = (room - faces * best.up) / Math.max(backs, 1);
  const lastResort = (room - faces * least.up) / Math.max(backs, 1);
  const down = Math.min(clamp(spare, least.down, best.down), Math.max(lastResort, 0.03));
  const up = Math.min((room - backs * down) / Math.max(faces, 1), best.up);
  return shown.map((_, index2) => {
    const facesUnder = shown.slice(0, index2).filter(Boolean).length;
    return { x, y: Math.floor(((index2 - facesUnder) * down + facesUnder * up) * cardWidth) };
  });
}
function wasteOffsets(count, drawCount, { fan = { x: 0, y: 0 }, cardHeight, floor, spots }) {
  const below = Math.max(floor - spots.waste.y - cardHeight, 0);
  const most = fan.y ? 1 + Math.floor(below / fan.y) : LONGEST_SIDEWAYS_FAN;
  const fanned = Math.min(count, drawCount, most);
  const start = Math.min((fanned - 1) * fan.x, 0);
  return Array.from({ length: count }, (_, index2) => {
    const along = Math.max(index2 - (count - fanned), 0);
    return { x: start + along * Math.abs(fan.x), y: along * fan.y };
  });
}
var clamp = (value, least, most) => Math.max(least, Math.min(value, most));
var cardBox = ({ x, y }, geometry) => ({
  x,
  y,
  width: geometry.cardWidth,
  height: geometry.cardHeight
});
var spotBox = (pile, geometry) => geometry.spreads?.[pile] ?? cardBox(geometry.spots[pile], geometry);

// src/play.js
function tap(table, actions, pile, card2) {
  if (table.state.editing) {
    if (card2) actions.send({ do: "turn", card: card2 });
  } else if (pile === "stock") {
    actions.send(DRAW);
  } else if (card2 && runFrom(table.state, card2).length > 0) {
    const [first] = table.destinationsOf(card2);
    if (first) {
      actions.send(moveIntent(card2, first));
    } else if (table.state.destinations) {
      table.cards.shake(runFrom(table.state, card2));
      actions.refuse(`The ${cardWords(card2)} has nowhere to go.`);
    } else {
      actions.send({ do: "tap", card: card2 });
    }
  }
}
function drop(table, actions, card2, pile) {
  const target = pile && FOUNDATIONS.includes(pile) ? foundationOf(card2) : pile;
  if (target === pileOf(table.state, card2)) return;
  if (target === null || target === "stock" || target === "waste") {
    actions.refuse("A card goes to a column or a foundation.");
  } else {
    actions.send(moveIntent(card2, target));
  }
}
function rearrange(actions, card2, onto) {
  if (!onto || onto.card === card2) return;
  const other = swapsWith(onto);
  actions.send(other ? { do: "swap", card: card2, other } : { do: "place", card: card2, pile: onto.pile });
}
var swapsWith = ({ pile, card: card2 }) => FOUNDATIONS.includes(pile) ? null : card2;
var grip = ({ state }, card2) => [state.key, pileOf(state, card2), ...runFrom(state, card2)].join();

// src/cursor.js
var Cursor = class {
  #pile = "stock";
  /** @type {string | null} */
  #chosenCard = null;
  /** In Edit, whether it is past the pile's last card, where a held card joins the pile. */
  #isPastEnd = false;
  /** @type {{card: string, grip: string} | null} */
  #held = null;
  /** @type {HTMLElement | null} */
  #node = null;
  #table;
  #actions;
  /**
   * @param {Table} table
   * @param {Actions} actions
   */
  constructor(table, actions) {
    this.#table = table;
    this.#actions = actions;
    table.node.addEventListener("click", ({ detail, target }) => {
      if (detail !== 0 || !this.#moveOnto(target)) return;
      if (table.state.editing) this.act();
      else this.tap();
    });
  }
  /** The card under the cursor: the one chosen while it is there, or else the pile's top card. */
  get card() {
    if (this.#isPastEnd && this.#held) return null;
    const cards = this.#cards;
    return cards.find((card2) => card2 === this.#chosenCard) ?? cards.at(-1) ?? null;
  }
  /** The pile's cards that are in reach, as they lie from the top of the screen down. */
  get #cards() {
    const { state, geometry } = this.#table;
    const inReach = cardsInReach(state, this.#pile);
    return inOrderShown(state, this.#pile, geometry).filter((card2) => inReach.includes(card2));
  }
  /** Call after each draw. The cursor's node is the table's one stop for Tab. */
  refresh(takeFocus = focusWithin(this.#table.node) !== null) {
    const table = this.#table;
    if (this.#held && this.#held.grip !== grip(table, this.#held.card)) this.putDown();
    if (this.#held) table.lightPlacesFor(this.#held.card);
    const node = this.card ? table.cards.nodeOf(this.card) : table.spots[this.#pile];
    table.mark("data-cursor", [node]);
    setAttribute(node, "tabindex", "0");
    if (takeFocus && !focusWithin(node)) node.focus({ preventScroll: true });
    if (this.#node !== node) this.#node?.removeAttribute("tabindex");
    this.#node = node;
  }
  /**
   * @param {string} pile
   * @param {string | null} card
   * @param {boolean} isPastEnd
   */
  goTo(pile, card2 = null, isPastEnd = false) {
    this.#pile = pile;
    this.#chosenCard = card2;
    this.#isPastEnd = isPastEnd && Boolean(this.#table.state.editing);
    this.refresh(true);
  }
  /**
   * Along the piles that are level with this one. A column is level with all that lie beside it.
   * @param {1 | -1} step
   */
  across(step) {
    const { spots, floor } = this.#table.geometry;
    const { y } = spots[this.#pile];
    const row = PILES.filter(
      (pile) => COLUMNS.includes(pile) ? spots[pile].y <= y && y < floor : spots[pile].y === y
    ).sort((a, b) => spots[a].x - spots[b].x);
    this.goTo(row[(row.indexOf(this.#pile) + step + row.length) % row.length]);
  }
  /**
   * Along a pile's cards that are in reach, and then to the nearest pile above or below.
   * @param {1 | -1} step
   */
  down(step) {
    const stops = this.#stops();
    const next = stops[stops.indexOf(this.card) + step];
    if (next !== void 0) return this.goTo(this.#pile, next, next === null);
    const { spots, floor } = this.#table.geometry;
    const { x } = spots[this.#pile];
    const y = step > 0 && COLUMNS.includes(this.#pile) ? floor : spots[this.#pile].y;
    const [nearest] = PILES.filter((pile) => Math.sign(spots[pile].y - y) === step).sort(
      (a, b) => step * (spots[a].y - spots[b].y) || Math.abs(spots[a].x - x) - Math.abs(spots[b].x - x)
    );
    if (nearest) this.goTo(nearest);
    else this.refresh(true);
  }
  /** Draws, picks up, or drops. */
  act() {
    const held = this.#held;
    if (held) {
      const onto = { pile: this.#pile, card: this.card };
      const { editing } = this.#table.state;
      this.putDown();
      this.#chosenCard = editing ? held.card : null;
      if (editing) rearrange(this.#actions, held.card, onto);
      else drop(this.#table, this.#actions, held.card, onto.pile);
    } else if (this.card) {
      this.#pickUp(this.card);
    } else {
      this.tap();
    }
  }
  tap() {
    const card2 = this.#held?.card ?? this.card;
    this.putDown();
    tap(this.#table, this.#actions, card2 ? pileOf(this.#table.state, card2) : this.#pile, card2);
  }
  sendToFoundation() {
    const card2 = this.#held?.card ?? this.card;
    this.putDown();
    if (!card2) return;
    const pile = foundationOf(card2);
    if (this.#table.state.editing) rearrange(this.#actions, card2, { pile, card: null });
    else drop(this.#table, this.#actions, card2, pile);
  }
  finish() {
    if (this.#table.state.canFinish) this.#actions.send({ do: "finish" });
  }
  /** @returns {boolean} Whether anything was held. */
  putDown() {
    if (!this.#held) return false;
    this.#held = null;
    this.#isPastEnd = false;
    this.#table.mark("data-held", []);
    this.#table.lightPlacesFor(null);
    return true;
  }
  /**
   * Where the cursor may stop within its pile. Null is past the last card.
   * @returns {(string | null)[]}
   */
  #stops() {
    if (!this.#held) return this.#cards;
    return this.#table.state.editing && !FOUNDATIONS.includes(this.#pile) ? [...this.#cards, null] : [];
  }
  /** @param {string} card */
  #pickUp(card2) {
    const table = this.#table;
    this.#held = { card: card2, grip: grip(table, card2) };
    const run = runFrom(table.state, card2).map((each) => table.cards.nodeOf(each));
    table.mark("data-held", run);
    table.lightPlacesFor(card2);
    this.#actions.announce(`Picked up ${cardWords(card2)}. ${prospectWords(table.state, card2)}`);
  }
  /** @param {EventTarget | null} node */
  #moveOnto(node) {
    const card2 = this.#table.cards.cardOf(node) ?? null;
    const { state, spots } = this.#table;
    const pile = card2 ? pileOf(state, card2) : PILES.find((each) => spots[each] === node);
    if (pile) this.goTo(pile, card2, card2 === null);
    return pile !== void 0 && (card2 === null || card2 === this.card);
  }
};

// src/full-screen.js
function fullScreenButton(root) {
  const isFull = () => root.matches(":fullscreen");
  const node = button(
    { class: "kw-command kw-full", "aria-label": "Full screen", title: "Full screen" },
    () => isFull() ? document.exitFullscreen() : root.requestFullscreen({ navigationUI: "hide" }),
    icon("expand"),
    icon("shrink")
  );
  node.hidden = !document.fullscreenEnabled;
  setAttribute(node, "aria-pressed", "false");
  root.addEventListener("fullscreenchange", () => {
    setAttribute(node, "aria-pressed", String(isFull()));
    if (!isFull()) requestAnimationFrame(() => root.scrollIntoView({ block: "nearest" }));
  });
  return node;
}

// src/guess.js
var MOVE_NO_CARD = ["clock", "copy", "hint", "review", "stop"];
function guess(confirmed, intents) {
  let state = confirmed;
  for (const intent of intents) {
    const next = guessOne(state, intent);
    if (!next) return { ...state, destinations: null };
    state = next;
  }
  return state;
}
function guessOne(state, intent) {
  if (!intent.move) return MOVE_NO_CARD.includes(intent.do) ? state : null;
  if (intent.move === "draw") return afterDraw(state);
  const [card2, place] = intent.move.split(">");
  const pile = place === "F" ? foundationOf(card2) : place;
  if (state.destinations && !state.destinations[card2]?.includes(pile)) return state;
  return afterMove(state, card2, pile);
}
function afterDraw(state) {
  const { stock, waste } = state.piles;
  if (stock.length > 0) {
    const turned = stock.slice(-state.rules.draw).reverse();
    return changed(state, { stock: stock.slice(0, -turned.length), waste: [...waste, ...turned] });
  }
  if (!state.destinations) return null;
  return state.canDraw ? changed(state, { stock: [...waste].reverse(), waste: [] }) : state;
}
function afterMove(state, card2, pile) {
  const source = pileOf(state, card2);
  const run = runFrom(state, card2);
  if (run.length === 0 || source === pile) return null;
  const rest = state.piles[source].slice(0, -run.length);
  const next = changed(state, { [source]: rest, [pile]: [...state.piles[pile], ...run] });
  if (rest.length === 0 || rest.length !== state.faceDown[source]) return next;
  return { ...next, faceDown: { ...state.faceDown, [source]: rest.length - 1 } };
}
var changed = (state, piles) => ({
  ...state,
  piles: { ...state.piles, ...piles },
  moveCount: state.moveCount + 1,
  lineLength: state.moveCount + 1,
  canRedo: false,
  destinations: null,
  hint: null,
  isHinting: false,
  review: null,
  blunder: null,
  better: null,
  notice: null,
  coach: state.coach && "thinking",
  canRewind: false
});

// src/keyboard.js
var PRESSABLE = "button, a[href], summary, [type=checkbox], [type=radio]";
var SLIDER = "[type=range], [role=slider]";
var SUPPRESS_SHORTCUTS = "data-lm-suppress-shortcuts";
var EDITING_KEYS = { plain: "acdvxyz/", shifted: "vz-_\\|" };
var KEYS = [
  { keys: ["←", "→", "↑", "↓"], meaning: "Move between piles and cards" },
  { keys: ["1", "…", "7", "W", "S"], meaning: "Go to a column, the waste or the stock" },
  { keys: ["Enter", "Space"], meaning: "Pick up, drop, or draw. In Edit, a drop on a card swaps" },
  { keys: ["F"], meaning: "Send the card to its foundation" },
  { keys: ["A"], meaning: "Send the card where a tap would. In Edit, turn it over" },
  { keys: ["D"], meaning: "Draw" },
  { keys: ["U", "R"], meaning: "Undo, redo" },
  { keys: ["H"], meaning: "Hint" },
  { keys: ["E"], meaning: "Finish, when that is offered" },
  { keys: ["Esc"], meaning: "Put the card down, or close a panel" },
  { keys: ["Tab"], meaning: "Go on to the next control, then leave the board" }
];
function listenToKeys(root, cursor, actions, dismiss) {
  const letters = {
    d: () => actions.send(DRAW),
    u: () => actions.send({ do: "undo" }),
    r: () => actions.send({ do: "redo" }),
    h: () => actions.send({ do: "hint" }),
    e: () => cursor.finish(),
    "Ctrl+z": () => actions.send({ do: "undo" }),
    "Ctrl+Shift+z": () => actions.send({ do: "redo" }),
    "Ctrl+y": () => actions.send({ do: "redo" }),
    "?": actions.showKeys,
    f: () => cursor.sendToFoundation(),
    a: () => cursor.tap(),
    s: () => cursor.goTo("stock"),
    w: () => cursor.goTo("waste"),
    ...Object.fromEntries(COLUMNS.map((pile) => [pile, () => cursor.goTo(pile)]))
  };
  const lettersAndArrows = {
    ...letters,
    arrowleft: () => cursor.across(-1),
    arrowright: () => cursor.across(1),
    arrowup: () => cursor.down(-1),
    arrowdown: () => cursor.down(1)
  };
  const all = { ...lettersAndArrows, enter: () => cursor.act(), " ": () => cursor.act() };
  const keysAt = (focused) => {
    if (isTextField(focused) || focused.closest("select, .kw-panel:not(.kw-win)")) return {};
    if (focused.matches(SLIDER)) return letters;
    return focused.matches(PRESSABLE) ? lettersAndArrows : all;
  };
  keepKeysFromHost(root);
  keepFocusForPlay(root);
  root.addEventListener("keydown", (event) => {
    const target = (
      /** @type {HTMLElement} */
      event.target
    );
    const [keys, name] = [keysAt(target), keyName(event)];
    if (name === "escape") {
      if (!dismiss() && isTextField(target)) cursor.refresh(true);
    } else if (Object.hasOwn(keys, name) && !isForHost(event)) {
      event.preventDefault();
      keys[name]();
    }
  });
}
var isTextField = (node) => node instanceof Element && node.matches("textarea, input:is([type=text], :not([type]))");
function keepKeysFromHost(root) {
  root.setAttribute(SUPPRESS_SHORTCUTS, "true");
  root.addEventListener("focusin", () => root.setAttribute(SUPPRESS_SHORTCUTS, "true"));
  for (
    const type of
    /** @type {const} */
    ["keydown", "keypress", "keyup"]
  ) {
    root.addEventListener(type, (event) => {
      if (type === "keydown") root.toggleAttribute(SUPPRESS_SHORTCUTS, !isForHost(event));
      if (!isForHost(event)) event.stopPropagation();
    });
  }
}
function isForHost({ key, altKey, ctrlKey, metaKey, shiftKey }) {
  if (altKey) return false;
  if (/^(F\d+|Control|Meta)$/.test(key)) return true;
  if (!ctrlKey && !metaKey) return key === "Enter" && shiftKey;
  if (!/^[!-~]$/.test(key)) return /^(Tab|PageUp|PageDown)$/.test(key);
  return !EDITING_KEYS[shiftKey ? "shifted" : "plain"].includes(key.toLowerCase());
}
function keepFocusForPlay(root) {
  const takeFocus = () => root.focus({ preventScroll: true });
  root.addEventListener("pointerup", () => focusWithin(root) || takeFocus());
  root.addEventListener("click", ({ detail }) => {
    const focused = focusWithin(root);
    const isInPanel = focused?.closest(".kw-panel, [aria-expanded=true]");
    if (detail > 0 && focused?.matches(PRESSABLE) && !isInPanel) takeFocus();
  });
}
function keyName({ key, altKey, ctrlKey, metaKey, shiftKey }) {
  const control = ctrlKey || metaKey ? `Ctrl+${shiftKey ? "Shift+" : ""}` : "";
  return `${altKey ? "Alt+" : ""}${control}${key.toLowerCase()}`;
}

// src/key-sheet.js
var KeySheet = class {
  #closer = button({ class: "kw-close", "aria-label": "Close" }, () => this.close(), icon("close"));
  node = element(
    "div",
    { class: "kw-panel kw-sheet", role: "dialog", "aria-label": "Keys", hidden: "", tabindex: "0" },
    this.#closer,
    element("p", { class: "kw-title" }, "Keys"),
    element(
      "div",
      { class: "kw-key-list" },
      ...KEYS.flatMap(({ keys, meaning }) => [
        element("div", {}, ...keys.map((key) => key === "…" ? key : element("kbd", {}, key))),
        element("span", {}, meaning)
      ])
    )
  );
  #onClose;
  /** @param {() => void} onClose */
  constructor(onClose) {
    this.#onClose = onClose;
    this.node.addEventListener("keydown", ({ key }) => key === "?" && this.close());
  }
  open() {
    this.node.hidden = false;
    this.node.focus({ preventScroll: true });
  }
  /** @returns {boolean} Whether it was open. */
  close() {
    if (this.node.hidden) return false;
    this.#onClose();
    this.node.hidden = true;
    return true;
  }
};

// src/result.js
var AIDS = { undo: "undo", hints: "hints", coach: "the coach" };
var CAVEATS = {
  peeking: "face-down cards shown",
  shown: "the coach played moves",
  script: "moves played by Python"
};
var LEVELS = ["easy", "medium", "hard", "expert"];
function dealWords(state) {
  const level = LEVELS.includes(state.level ?? "") && `rated ${state.level}`;
  return [gameWords(state), state.rulesName, level].filter(Boolean).join(" · ");
}
function aidWords({ aids }) {
  const used = (words) => Object.keys(words).flatMap((aid) => aids.includes(aid) ? words[aid] : []);
  const list = new Intl.ListFormat("en-GB").format(used(AIDS));
  return [list ? `With ${list}` : "No undo, hints or coach", ...used(CAVEATS)].join(" · ");
}
function resultText(state, scoring, seconds, addresses) {
  const score = scoring ? `, ${scoring} score ${scoreWords(state, scoring)}` : "";
  return [
    `Klondike: ${dealWords(state)}`,
    `Won in ${counted(state.moveCount, "move")} and ${timeWords(seconds)}${score}`,
    aidWords(state),
    ...waysToOpen(state, seconds, addresses)
  ].join("\n");
}
function waysToOpen(state, seconds, { page, site }) {
  if (!state.query) return [state.python];
  const query = `${state.query}&moves=${state.moveCount}&time=${Math.floor(seconds)}`;
  const links = (addresses) => addresses.flatMap((each) => each && linkTo(each, query) || []);
  const sites = links([state.site, site]);
  const publicLink = sites.find((link2) => !isLoopback(link2));
  if (publicLink) return [publicLink];
  const [link] = [...sites, ...links([state.readsAddress ? page : null])];
  if (!link) return [state.python];
  return [`On this ${isLoopback(link) ? "computer" : "server"}: ${link}`, state.python];
}
function recordWords({ record, rulesName }) {
  const { played, won, streak, bestStreak, bestSeconds, fewestMoves } = record;
  if (played === 0) return `${rulesName}: no games finished yet`;
  const lines = [
    `Won ${won} of ${played} in ${rulesName}`,
    `Streak ${streak}, longest ${bestStreak}`
  ];
  const bests = [
    bestSeconds && timeWords(bestSeconds),
    fewestMoves && counted(fewestMoves, "move")
  ].filter(Boolean);
  if (bests.length > 0) lines.push(`Best: ${bests.join(" · ")}`);
  return lines.join("\n");
}

// src/menu.js
var SWITCHES = [
  ["winnable", "Deal only winnable games"],
  ["autoplay", "Send safe cards up"],
  ["show_clock", "Show the clock"],
  ["four_colour", "Four-colour deck"],
  ["left_handed", "Left-handed layout"],
  ["show_hidden", "Show face-down cards"]
];
var MOST_DRAWN = 24;
var counts = (most) => Array.from({ length: most }, (_, index2) => [`${index2 + 1}`, `${index2 + 1}`]);
var RULES = [
  ["draw", "Cards drawn", counts(MOST_DRAWN)],
  ["passes", "Passes", [["", "No limit"], ...counts(3)]],
  [
    "build",
    "Build in",
    [
      ["alternating", "Alternating colours"],
      ["same suit", "The same suit"],
      ["any suit", "Any suit"],
      ["other suit", "Any other suit"]
    ]
  ],
  [
    "spaces",
    "Spaces take",
    [
      ["kings", "Kings"],
      ["any", "Any card"],
      ["none", "No card"]
    ]
  ]
];
var Menu = class {
  button = button(
    { class: "kw-command kw-more", "aria-label": "Options", title: "Options" },
    () => this.#setOpen(this.node.hidden !== false),
    icon("menu")
  );
  #setAside = element("div");
  #setAsideKeys = "";
  #record = element("p", { class: "kw-record" });
  #switches;
  #scoring;
  #level;
  #rules;
  #takeBack;
  #actions;
  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    this.#switches = SWITCHES.map(([name, label]) => ({
      name,
      ...toggle(label, (isOn) => actions.setOption(name, isOn))
    }));
    this.#scoring = choice("Scoring", (value) => actions.setOption("scoring", value || null), [
      ["standard", "Standard"],
      ["vegas", "Vegas"],
      ["", "None"]
    ]);
    const chooseLevel = (level) => {
      actions.setOption("level", level || null);
      if (level) actions.setOption("winnable", true);
    };
    this.#level = choice("Difficulty", chooseLevel, [
      ["", "Any"],
      ["easy", "Easy"],
      ["medium", "Medium"],
      ["hard", "Hard"]
    ]);
    this.#rules = RULES.map(([field, label, entries]) => ({
      field,
      ...choice(label, (value) => actions.send({ do: "rules", [field]: value }), entries)
    }));
    this.#takeBack = toggle(
      "Take back from foundations",
      (isOn) => actions.send({ do: "rules", take_back: isOn ? "1" : "0" })
    );
    const [winnable, ...others] = this.#switches.map(({ node }) => node);
    const section = (caption, ...rows) => element(
      "div",
      { class: "kw-section" },
      element("p", { class: "kw-caption" }, caption),
      ...rows
    );
    this.node = element(
      "div",
      { class: "kw-panel kw-menu", role: "group", "aria-label": "Options" },
      section(
        "Games",
        this.#item(
          "Deal of the day",
          () => actions.send({ do: "open", deal: dealOfTheDay(/* @__PURE__ */ new Date()) })
        ),
        this.#setAside,
        winnable,
        this.#level.node,
        this.#item("Open pasted text…", actions.askForText),
        this.#item("Copy the position", () => actions.copy("position")),
        this.#item("Copy the game", () => actions.copy("game"))
      ),
      section("Table", this.#scoring.node, ...others),
      section(
        "Rules (these restart the deal)",
        ...this.#rules.map(({ node }) => node),
        this.#takeBack.node,
        this.#record
      )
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
    this.#level.show(options.level ?? "");
    for (const { field, show } of this.#rules) {
      const value = String(state.rules[field] ?? "");
      show(value, value === "own" ? "Your own rule" : value);
    }
    this.#takeBack.input.checked = state.rules.takeBack;
    setText(this.#record, recordWords(state));
    const keys = JSON.stringify(state.setAside);
    if (keys === this.#setAsideKeys) return;
    this.#setAsideKeys = keys;
    this.#setAside.replaceChildren(
      ...state.setAside.map(
        ({ key, label }) => this.#item(label, () => this.#actions.send({ do: "back", key }))
      )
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
  /** @type {(label: string, act: () => void) => HTMLElement} */
  #item(label, act) {
    const choose = () => {
      this.button.focus();
      this.close();
      act();
    };
    return button({ class: "kw-row" }, choose, label);
  }
};

// src/messages.js
function messagesFor(state, actions, { trouble, notice, isWinPutAway }) {
  const offer = (label, task) => ({ label, act: () => actions.send({ do: task }) });
  const fromNotice = ({ text, serial, isRefusal, button: label, intent }) => ({
    text,
    serial,
    tone: isRefusal ? "refusal" : void 0,
    offers: label && intent ? [{ label, act: () => actions.send(intent) }] : []
  });
  function news() {
    const { hint, blunder, better, review } = state;
    const said = trouble ?? notice ?? state.notice;
    if (!trouble && state.isReplaying)
      return { text: "Replaying.", offers: [offer("Stop", "stop")] };
    if (!trouble && state.isDealing) return { text: "Looking for a winnable deal…", tone: "wait" };
    if (said) return fromNotice(said);
    if (hint) {
      const text = `${[arrowLabel(hint), hint.why].filter(Boolean).join(": ")}.`;
      return { text, isSpokenElsewhere: true };
    }
    if (blunder) {
      const instead = better ? ` ${arrowLabel(better)} keeps it.` : "";
      return { text: `${arrowLabel(blunder)} threw the win away.${instead}` };
    }
    if (!review) return null;
    if (review.isThinking) return { text: "Reviewing the game…", tone: "wait" };
    const offers = review.lostAt === null ? [] : [offer("Show the move", "rewind")];
    return { text: review.text, offers };
  }
  function standing() {
    if (trouble?.isRefusal || state.isReplaying) return null;
    if (isWinPutAway) {
      const copy = { label: "Copy result", act: () => actions.copy("result") };
      return {
        text: "You won!",
        offers: [copy, offer("Deal another", "new")],
        isSpokenElsewhere: true
      };
    }
    if (state.canFinish) {
      return { text: "The win is certain.", tone: "offer", offers: [offer("Finish", "finish")] };
    }
    if (state.challenge && state.lineLength === 0) {
      const { moves, seconds } = state.challenge;
      return {
        text: `Your friend won this deal in ${counted(moves, "move")} and ${timeWords(seconds)}.`
      };
    }
    if (!state.isStuck) return null;
    const offers = [
      offer("Undo", "undo"),
      offer("Restart deal", "restart"),
      offer("New game", "new")
    ];
    return { text: "No useful moves left.", offers };
  }
  const unsaved = state.saveError ? fromNotice({ text: state.saveError, isRefusal: true }) : null;
  return [unsaved, news(), standing()].filter((message) => message !== null);
}
var Messages = class {
  node = element("div", { class: "kw-toast" });
  /** @type {Map<string, HTMLElement>} A line that stands keeps its node, and so its focus. */
  #lines = /* @__PURE__ */ new Map();
  /** @param {Message[]} messages */
  draw(messages) {
    const before = this.#lines;
    this.#lines = new Map(
      messages.map((message) => {
        const name = JSON.stringify(message);
        return [name, before.get(name) ?? line2(message)];
      })
    );
    for (const [name, node] of before) if (!this.#lines.has(name)) node.remove();
    [...this.#lines.values()].forEach((node, index2) => {
      const there = this.node.children[index2] ?? null;
      if (there !== node) this.node.insertBefore(node, there);
    });
    setAttribute(this.node, "hidden", messages.length === 0);
  }
};
function line2({ text, tone, offers = [] }) {
  const links = offers.map(({ label, act }) => button({ class: "kw-link" }, act, label));
  const parts = [element("span", {}, text), element("span", { class: "kw-offers" }, ...links)];
  const node = element("div", { class: "kw-message" }, ...parts);
  setAttribute(node, "data-tone", tone ?? null);
  return node;
}

// src/outbox.js
var PATIENCE_MS = 500;
var Outbox = class {
  /** Whether an answer is overdue, as it is while a cell keeps the kernel busy. */
  isWaiting = false;
  /** @type {{serial: number, intent: Intent}[]} */
  #unanswered = [];
  #serial = 0;
  #timer = 0;
  #view;
  #onWaiting;
  /**
   * @param {string} view
   * @param {() => void} onWaiting
   */
  constructor(view, onWaiting) {
    this.#view = view;
    this.#onWaiting = onWaiting;
  }
  get intents() {
    return this.#unanswered.map(({ intent }) => intent);
  }
  /**
   * @param {Intent} intent
   * @returns {Intent} The intent, addressed so that its answer can be recognised.
   */
  post(intent) {
    const serial = ++this.#serial;
    if (intent.do !== "clock" && this.#unanswered.push({ serial, intent }) === 1) this.#watch();
    return { ...intent, view: this.#view, serial };
  }
  /**
   * @param {State} state
   * @returns {boolean} Whether the state answers any intent.
   */
  settle(state) {
    const answered = state.answered[this.#view] ?? 0;
    const rest = this.#unanswered.filter(({ serial }) => serial > answered);
    if (rest.length === this.#unanswered.length) return false;
    this.clear();
    this.#unanswered = rest;
    if (rest.length > 0) this.#watch();
    return true;
  }
  clear() {
    clearTimeout(this.#timer);
    this.#unanswered = [];
    this.isWaiting = false;
  }
  #watch() {
    this.#timer = window.setTimeout(() => {
      this.isWaiting = true;
      this.#onWaiting();
    }, PATIENCE_MS);
  }
};

// src/aim.js
var SQUARELY = 0.65;
function thingAt(point, places, geometry) {
  const covers = (box) => overlap(box, { ...point, width: 1, height: 1 }) > 0;
  const card2 = [...places].findLast(([, place]) => covers(cardBox(place, geometry)));
  if (card2) return { pile: card2[1].pile, card: card2[0] };
  const pile = PILES.find((each) => covers(spotBox(each, geometry)));
  return pile ? { pile, card: null } : null;
}
function dropTarget(card2, home, at2, legal, geometry) {
  const dragged = cardBox(at2, geometry);
  const share = (box) => overlap(dragged, box) / overlap(dragged, dragged);
  const touched = ["stock", "waste", foundationOf(card2), ...COLUMNS].map((pile) => ({ pile, share: share(dropZone(pile, home, geometry)) })).filter(({ share: share2 }) => share2 > 0).sort((a, b) => b.share - a.share);
  if (touched.length === 0) return null;
  const [most] = touched;
  const isPutBack = most.pile === home.pile && share(cardBox(home, geometry)) > 0;
  if (isPutBack || most.share >= SQUARELY) return most.pile;
  return (touched.find(({ pile }) => legal.includes(pile)) ?? most).pile;
}
function dropZone(pile, home, geometry) {
  const box = spotBox(pile, geometry);
  if (COLUMNS.includes(pile)) {
    const bottom = geometry.arrangement === "upright" ? geometry.floor : Number.POSITIVE_INFINITY;
    return { ...box, height: bottom - box.y };
  }
  if (!FOUNDATIONS.includes(pile)) return pile === home.pile ? cardBox(home, geometry) : box;
  const [first, last] = [FOUNDATIONS[0], FOUNDATIONS[3]].map((name) => geometry.spots[name]);
  return { ...first, width: last.x - first.x + box.width, height: last.y - first.y + box.height };
}
function overlap(a, b) {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(across, 0) * Math.max(down, 0);
}

// src/pointer.js
var MOUSE = { liftPx: 5, slipPx: 11 };
var FINGER = { liftPx: 9, slipPx: 17 };
var DOUBLE_TAP = { px: 24, faceUpMs: 280, turnedMs: 500 };
var Pointer = class {
  /** @type {Press | null} */
  #press = null;
  /** @type {Point & {time: number, places: Map<string, Place>} | null} */
  #lastTap = null;
  #frame = 0;
  #table;
  #actions;
  /**
   * @param {Table} table
   * @param {Actions} actions
   */
  constructor(table, actions) {
    this.#table = table;
    this.#actions = actions;
    const { node } = table;
    node.addEventListener("pointerdown", (event) => this.#down(event));
    node.addEventListener("pointermove", (event) => this.#move(event));
    node.addEventListener("pointerup", (event) => this.#up(event));
    for (
      const type of
      /** @type {const} */
      ["pointercancel", "lostpointercapture"]
    ) {
      node.addEventListener(type, ({ pointerId, target }) => {
        const isOver = type === "pointercancel" || target === node;
        if (isOver && pointerId === this.#press?.pointerId) this.cancel();
      });
    }
    node.addEventListener("mousedown", ({ detail }) => {
      if (this.#press) this.#press.isRepeat &&= detail > 0 && detail % 2 === 0;
    });
  }
  /** Call after each draw: a drag ends if its cards have changed under it. */
  refresh() {
    const press = this.#press;
    if (!press?.card) return;
    if (press.grip !== grip(this.#table, press.card)) this.cancel();
    else if (press.isDrag) this.#paint();
  }
  /** @returns {boolean} Whether there was a press to cancel. */
  cancel() {
    const press = this.#press;
    this.#press = null;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (press?.isDrag) {
      this.#table.cards.release();
      this.#table.lightPlacesFor(null);
      this.#table.mark("data-over", []);
    }
    return press !== null;
  }
  /** @param {PointerEvent} event */
  #down(event) {
    const isSecondFinger = this.#press && !event.isPrimary;
    if (event.button !== 0 || isSecondFinger) return;
    this.cancel();
    const table = this.#table;
    const start = table.pointOf(event);
    const thing = thingAt(start, table.places, table.geometry);
    if (!thing || table.state.isWon) return;
    const card2 = thing.card && runFrom(table.state, thing.card).length > 0 ? thing.card : null;
    const last = this.#lastTap;
    const wasFaceUp = last?.places.get(card2 ?? "")?.isFaceUp;
    this.#press = {
      pointerId: event.pointerId,
      pile: thing.pile,
      card: card2,
      grip: card2 ? grip(table, card2) : "",
      start,
      time: event.timeStamp,
      latest: event,
      isDrag: false,
      isTap: true,
      isRepeat: last !== null && event.timeStamp - last.time < DOUBLE_TAP[wasFaceUp ? "faceUpMs" : "turnedMs"] && distance(start, last) < DOUBLE_TAP.px
    };
    if (event.isTrusted) table.node.setPointerCapture(event.pointerId);
  }
  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (!press?.card || press.pointerId !== event.pointerId) return;
    press.latest = event;
    const { liftPx, slipPx } = event.pointerType === "mouse" ? MOUSE : FINGER;
    if (press.isTap) {
      const strayed = distance(this.#table.pointOf(event), press.start);
      if (strayed < liftPx && !press.isDrag) return;
      press.isTap = strayed < slipPx;
    }
    if (!press.isDrag) {
      press.isDrag = true;
      this.#table.cards.lift(runFrom(this.#table.state, press.card));
    }
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#paint();
    });
  }
  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (!press || press.pointerId !== event.pointerId) return;
    press.latest = event;
    const target = press.isDrag ? this.#paint() : null;
    this.cancel();
    if (!press.isTap && press.card) {
      if (this.#table.state.editing) rearrange(this.#actions, press.card, target);
      else drop(this.#table, this.#actions, press.card, target?.pile ?? null);
    } else if (press.pile === "stock" || !press.isRepeat) {
      this.#lastTap = { ...press.start, time: press.time, places: this.#table.places };
      tap(this.#table, this.#actions, press.pile, press.card);
    }
  }
  /** @returns {Thing | null} What the dragged cards would drop on. */
  #paint() {
    const table = this.#table;
    const press = this.#press;
    const home = press?.card && table.places.get(press.card);
    if (!press?.card || !home) return null;
    const { geometry } = table;
    const pointer = table.pointOf(press.latest);
    const at2 = { x: home.x + pointer.x - press.start.x, y: home.y + pointer.y - press.start.y };
    const [halfWidth, halfHeight] = [geometry.cardWidth / 2, geometry.cardHeight / 2];
    table.cards.carry({
      x: clamp(at2.x, -halfWidth, geometry.width - halfWidth) - home.x,
      y: clamp(at2.y, -halfHeight, geometry.height - halfHeight) - home.y
    });
    if (table.state.editing) return this.#aimByPointer(press.card, pointer);
    const legal = table.destinationsOf(press.card);
    const isBelowTable = Math.min(pointer.y, at2.y + halfHeight) > geometry.height;
    const target = isBelowTable ? null : dropTarget(press.card, home, at2, legal, geometry);
    table.lightPlacesFor(press.card);
    table.mark("data-over", target && legal.includes(target) ? [table.topOf(target)] : []);
    return target ? { pile: target, card: null } : null;
  }
  /**
   * In Edit any strip of a card is a target, which is too fine to aim at with a whole card.
   * @param {string} card
   * @param {Point} pointer
   */
  #aimByPointer(card2, pointer) {
    const table = this.#table;
    const onto = thingAt(pointer, table.places, table.geometry);
    const other = onto && swapsWith(onto);
    const pile = onto && (FOUNDATIONS.includes(onto.pile) ? foundationOf(card2) : onto.pile);
    const node = other ? table.cards.nodeOf(other) : pile && table.spots[pile];
    table.mark("data-over", node && onto?.card !== card2 ? [node] : []);
    return onto;
  }
};
function keepHostMenuAway(root) {
  root.addEventListener("contextmenu", (event) => {
    event.stopPropagation();
    if (!event.shiftKey && !isTextField(event.target)) event.preventDefault();
  });
}
var distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

// src/surroundings.js
var USUAL_WIDTH = 700;
var BROWSER_CHROME = 150;
var SHORT_BELOW = 400;
var RAIL = { heightBelow: 300, leastWidth: 596 };
var SHARES_IN_VIEW = Array.from({ length: 101 }, (_, percent) => percent / 100);
var Surroundings = class {
  /** @type {Room} */
  room = { width: USUAL_WIDTH, height: 0, widestCard: 96 };
  isVisible = document.visibilityState === "visible";
  #isInView = true;
  #listening = new AbortController();
  #observers;
  #root;
  #stage;
  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} stage The part of the root that holds the table.
   * @param {HTMLElement} dock The part under the table, which is kept in view.
   * @param {() => void} onChange
   */
  constructor(root, stage, dock, onChange) {
    this.#root = root;
    this.#stage = stage;
    const look = () => {
      const before = JSON.stringify([this.room, this.isVisible]);
      this.isVisible = this.#isInView && document.visibilityState === "visible";
      this.measure();
      if (JSON.stringify([this.room, this.isVisible]) !== before) onChange();
    };
    const ruler = element("div", { class: "kw-ruler" });
    root.append(ruler);
    const sizes = new ResizeObserver(look);
    sizes.observe(ruler);
    const views = new IntersectionObserver(
      (entries) => {
        const entry = entries[entries.length - 1];
        keepInView(dock, stage, entry);
        if (entry.isIntersecting === this.#isInView) return;
        this.#isInView = entry.isIntersecting;
        look();
      },
      { threshold: SHARES_IN_VIEW }
    );
    views.observe(root);
    this.#observers = [sizes, views];
    const { signal } = this.#listening;
    const lookAgain = () => {
      if (!this.#isInView) return;
      views.unobserve(root);
      views.observe(root);
    };
    window.addEventListener("scroll", lookAgain, { signal, capture: true, passive: true });
    window.addEventListener("resize", look, { signal });
    document.addEventListener("visibilitychange", look, { signal });
    this.measure();
  }
  /** Brings `room` up to date. A board that is detached or hidden keeps the room that it had. */
  measure() {
    const [root, stage] = [this.#root, this.#stage];
    if (stage.clientWidth === 0) return;
    const style = getComputedStyle(root);
    const pixels = (name) => Number.parseFloat(style.getPropertyValue(name));
    const isFixed = style.getPropertyValue("--kw-height") !== "";
    setAttribute(root, "data-fixed", isFixed);
    const height = isFixed ? root.offsetHeight : windowHeight() - (pixels("--kw-reserve") || 0);
    setAttribute(root, "data-short", height < SHORT_BELOW);
    setAttribute(
      root,
      "data-rail",
      height < RAIL.heightBelow && root.offsetWidth >= RAIL.leastWidth
    );
    this.room = {
      width: stage.clientWidth,
      height: height - (root.offsetHeight - stage.offsetHeight),
      widestCard: pixels("--kw-card-max") || 96,
      isFixed
    };
  }
  destroy() {
    this.#listening.abort();
    for (const observer of this.#observers) observer.disconnect();
  }
};
var windowHeight = () => isFramed() ? screen.availHeight - BROWSER_CHROME : Math.min(document.documentElement.clientHeight, window.innerHeight);
function keepInView(dock, stage, { isIntersecting, boundingClientRect, intersectionRect }) {
  const cutOff = isIntersecting ? boundingClientRect.bottom - intersectionRect.bottom : 0;
  const lift = Math.round(clamp(cutOff, 0, stage.offsetHeight));
  dock.style.translate = lift ? `0 ${-lift}px` : "";
}

// src/arrows.js
var KINDS = ["blunder", "better", "hint"];
var Arrows = class {
  node = svgElement("svg", { class: "kw-arrows", "aria-hidden": "true" });
  #drawn = "";
  #table;
  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }
  draw() {
    const table = this.#table;
    const ends = [];
    const paths = [];
    for (const kind of KINDS) {
      const arrow = table.state[kind];
      const from = arrow?.card ? [table.cards.nodeOf(arrow.card)] : [];
      table.mark(`data-${kind}`, arrow ? [...from, table.topOf(arrow.to)] : []);
      if (!arrow?.card) continue;
      ends.push(table.topOf(arrow.to));
      paths.push({ kind, d: this.#path(arrow.card, arrow.to) });
    }
    table.mark("data-to", ends);
    if (JSON.stringify(paths) === this.#drawn) return;
    this.#drawn = JSON.stringify(paths);
    this.node.replaceChildren(
      ...paths.flatMap(
        ({ kind, d }) => ["edge", kind].map((ink) => svgElement("path", { d, class: `kw-ink-${ink}` }))
      )
    );
  }
  /** @type {(card: string, pile: string) => string} */
  #path(card2, pile) {
    const { state, places, geometry } = this.#table;
    const { cardWidth, spots } = geometry;
    const from = places.get(card2) ?? spots[pile];
    const to = places.get(state.piles[pile].at(-1) ?? "") ?? spots[pile];
    const isCovered = state.piles[places.get(card2)?.pile ?? pile].at(-1) !== card2;
    const [across, down] = isCovered ? [0.78, 0.13] : [0.5, 0.7];
    const start = { x: from.x + across * cardWidth, y: from.y + down * cardWidth };
    return bow(start, { x: to.x + 0.5 * cardWidth, y: to.y + 0.8 * cardWidth }, cardWidth);
  }
};
function bow(start, end, cardWidth) {
  const sag = Math.min(0.25 * Math.abs(end.x - start.x), cardWidth);
  const bend = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 + sag };
  const heading = Math.atan2(end.y - bend.y, end.x - bend.x);
  const [left, right] = [0.5, -0.5].map((turn) => ({
    x: end.x - 0.2 * cardWidth * Math.cos(heading + turn),
    y: end.y - 0.2 * cardWidth * Math.sin(heading + turn)
  }));
  const at2 = ({ x, y }) => `${Math.round(x)} ${Math.round(y)}`;
  return `M${at2(start)}Q${at2(bend)} ${at2(end)}M${at2(left)}L${at2(end)}L${at2(right)}`;
}

// src/why.js
var MARKS = {
  never: { meaning: "never turns up", sign: "M3 5.5h6v4H3zM4.2 5.5V4a1.8 1.8 0 0 1 3.6 0v1.5" },
  stuck: { meaning: "left stuck", sign: "M3.5 3.5l5 5m0-5-5 5" },
  pin: { meaning: "pins them", sign: "M4 2h4M5 2v3L3.2 7h5.6L7 5V2M6 7v3.5" },
  waited: { meaning: "waited for", sign: "M3.5 2h5v1.5l-5 5V10h5V8.5l-5-5z" },
  goal: { meaning: "the card to go for", sign: "M3.5 10.5v-9l6 2.5-6 2.5" },
  swap: { meaning: "swap to win", sign: "M2 6h8M4 3.8 1.8 6 4 8.2M8 3.8 10.2 6 8 8.2" }
};
var listsOf = ({ why, blunder }) => [
  ["never", why?.neverTurned],
  ["stuck", blunder?.stuck],
  ["pin", why?.pins],
  ["waited", why?.waitsFor],
  ["goal", blunder?.goal ? [blunder.goal] : null],
  ["swap", why?.swap]
];
function marksOf(state) {
  const marks = /* @__PURE__ */ new Map();
  for (const [mark, cards] of listsOf(state)) {
    for (const card2 of cards ?? []) marks.set(card2, [...marks.get(card2) ?? [], mark]);
  }
  return marks;
}
var markWords = (mark) => MARKS[mark].meaning;
var markSign = (mark) => svgElement(
  "svg",
  { class: "kw-sign", "data-sign": mark, viewBox: "0 0 12 12", "aria-hidden": "true" },
  svgElement("path", { d: MARKS[mark].sign })
);

// src/cards.js
var GLIDE_MS = 210;
var FINISH_STEP_MS = 70;
var FINISH_FLIGHT_MS = 340;
var DEAL_STEP_MS = 16;
var usualTiming = () => [0, GLIDE_MS];
var Cards = class {
  node = element("div", { class: "kw-cards" });
  /** @type {Map<string, HTMLElement>} */
  #nodes = /* @__PURE__ */ new Map();
  /** @type {State | null} */
  #state = null;
  /** @type {Map<string, Place>} */
  #places = /* @__PURE__ */ new Map();
  /**
   * A paused animation holds each lifted card. Changing one is far less work for the browser than
   * changing a style, which has it match the host's selectors and sort its layers again.
   * @type {Map<string, Animation>}
   */
  #carried = /* @__PURE__ */ new Map();
  /** A card that moves takes the next level, so it flies over the rest and lands on top. */
  #topLevel = 0;
  #finishTimer = 0;
  #art;
  /** @param {ArtKit} art */
  constructor(art) {
    this.#art = art;
  }
  /** @param {string} card */
  nodeOf(card2) {
    let node = this.#nodes.get(card2);
    if (!node) {
      const sides = [this.#art.picture("kw-back"), this.#art.picture("kw-front")];
      node = element("div", { class: "kw-card" }, ...sides);
      this.#nodes.set(card2, node);
      this.node.append(node);
    }
    return node;
  }
  /** @param {EventTarget | null} node */
  cardOf(node) {
    return [...this.#nodes].find(([, each]) => each === node)?.[0];
  }
  /**
   * Brings every card to its place.
   * @param {Scene} scene
   * @param {boolean} atOnce
   * @returns {number} The milliseconds until a finish has flown, or 0 if this is none.
   */
  draw(scene, atOnce) {
    clearTimeout(this.#finishTimer);
    const before = this.#state;
    const { state } = scene;
    if (!before || atOnce || prefersStillness()) {
      this.#withoutMotion(() => this.#place(scene));
    } else if (before.editing || state.editing || state.why) {
      this.#place(scene);
    } else if (before.key !== state.key && state.moveCount === 0) {
      this.#deal(scene);
    } else if (state.isWon && !before.isWon) {
      const rising = this.#rising(scene);
      this.#finishTimer = window.setTimeout(() => this.#finish(scene, rising), GLIDE_MS);
      return GLIDE_MS + rising.length * FINISH_STEP_MS + FINISH_FLIGHT_MS;
    } else if (scene.autoplays && state.moveCount > before.moveCount + 1 && !state.canRedo) {
      this.#finish(scene, this.#rising(scene), GLIDE_MS);
    } else {
      this.#place(scene);
    }
    return 0;
  }
  /**
   * Sets the cards moving, and leaves turning them over to the next `draw`.
   * @param {Map<string, Place>} places
   */
  glide(places) {
    this.#move(places, usualTiming);
  }
  /** @param {string[]} run */
  lift(run) {
    for (const card2 of run) {
      const node = this.nodeOf(card2);
      const hold = node.animate([], 1);
      hold.pause();
      this.#carried.set(card2, hold);
      node.style.zIndex = String(++this.#topLevel);
      setAttribute(node, "data-carried", true);
    }
  }
  /** @param {Point} offset How far the lifted cards are from their places. */
  carry(offset) {
    const [x, y] = [Math.round(offset.x), Math.round(offset.y)];
    for (const [card2, hold] of this.#carried) {
      const place = this.#places.get(card2) ?? { x: 0, y: 0 };
      const transform = translation({ x: place.x + x, y: place.y + y });
      hold.effect.setKeyframes({
        transform: [transform, transform]
      });
    }
  }
  /** Lets the lifted cards glide to their places. */
  release() {
    for (const [card2, hold] of this.#carried) {
      const [last] = (
        /** @type {KeyframeEffect} */
        hold.effect.getKeyframes()
      );
      if (last) this.nodeOf(card2).style.transform = String(last.transform);
      hold.cancel();
    }
    this.node.getBoundingClientRect();
    for (const card2 of this.#carried.keys()) {
      const [node, place] = [this.nodeOf(card2), this.#places.get(card2)];
      setAttribute(node, "data-carried", false);
      setTiming(node, 0, GLIDE_MS);
      if (place) node.style.transform = translation(place);
    }
    this.#carried.clear();
  }
  /** @param {string[]} run */
  shake(run) {
    if (prefersStillness()) return;
    const translate = [0, -6, 6, -4, 3, 0].map((percent) => `${percent}%`);
    for (const card2 of run) this.nodeOf(card2).animate({ translate }, 300);
  }
  destroy() {
    clearTimeout(this.#finishTimer);
  }
  /** @param {Scene} scene */
  #deal(scene) {
    const stock = scene.places.get(scene.state.piles.stock[0]);
    if (stock) {
      const places = new Map(
        [...scene.places.keys()].map((card2) => [card2, { ...stock, face: null }])
      );
      this.#withoutMotion(() => this.#place({ ...scene, places }));
    }
    this.#place(scene, (place) => {
      const turn = place.index * 3 + (Number(place.pile) || 0);
      return [0, GLIDE_MS + turn * DEAL_STEP_MS];
    });
  }
  /**
   * The cards that have yet to set off for the foundations, lowest first.
   * @param {Scene} scene
   */
  #rising({ places }) {
    return [...places].filter(
      ([card2, { pile }]) => FOUNDATIONS.includes(pile) && pile !== this.#places.get(card2)?.pile
    ).sort(([, a], [, b]) => a.index - b.index).map(([card2]) => card2);
  }
  /** @type {(scene: Scene, rising: string[], wait?: number) => void} */
  #finish(scene, rising, wait = 0) {
    this.#place(scene, (_, card2) => {
      const turn = rising.indexOf(card2);
      return turn < 0 ? usualTiming() : [wait + turn * FINISH_STEP_MS, FINISH_FLIGHT_MS];
    });
    for (const card2 of rising) this.nodeOf(card2).style.zIndex = String(++this.#topLevel);
  }
  /** @type {(scene: Scene, timing?: Timing) => void} */
  #place(scene, timing = usualTiming) {
    this.#move(scene.places, timing);
    for (const [card2, place] of scene.places) this.#dress(this.nodeOf(card2), card2, place, scene);
    this.#state = scene.state;
  }
  /** @type {(places: Map<string, Place>, timing: Timing) => void} */
  #move(places, timing) {
    const restacked = /* @__PURE__ */ new Set();
    for (const [card2, place] of places) {
      const node = this.nodeOf(card2);
      const was = this.#places.get(card2);
      if (was?.pile !== place.pile || was.index !== place.index) restacked.add(place.pile);
      if (restacked.has(place.pile) || was?.x !== place.x || was.y !== place.y) {
        const [delay, duration] = timing(place, card2);
        setTiming(node, delay, duration);
        if (!this.#carried.has(card2)) node.style.transform = translation(place);
      }
      if (restacked.has(place.pile)) node.style.zIndex = String(++this.#topLevel);
    }
    this.#places = places;
  }
  /** @type {(node: HTMLElement, card: string, place: Place, scene: Scene) => void} */
  #dress(node, card2, place, { state, marks, back: back2 }) {
    const { face: face2, pile, isBuried } = place;
    const isFaceUp = place.isFaceUp || Boolean(state.editing);
    const isInReach = isFaceUp && cardsInReach(state, pile).includes(card2);
    const [backArt, faceArt] = node.querySelectorAll("use");
    setAttribute(backArt, "href", this.#art.href(`back-${back2}`));
    setAttribute(faceArt, "href", face2 && this.#art.href(`${face2}-${card2}`));
    setAttribute(node, "data-suit", face2 && suitOf(card2));
    setAttribute(node, "data-card", isFaceUp && card2);
    setAttribute(node, "data-down", !place.isFaceUp && !(state.editing && pile === "stock"));
    setAttribute(node, "data-buried", isBuried);
    setAttribute(node, "data-deep", isDeep(place, state));
    const ownMarks = !isBuried && marks.get(card2) || [];
    showMarks(node, ownMarks);
    const role = isInReach ? "button" : ownMarks.length > 0 && "img";
    setAttribute(node, "role", role);
    const label = role && [cardLabel(state, card2, pile), ...ownMarks.map(markWords)].join(", ");
    setAttribute(node, "aria-label", label);
  }
  /** @param {() => void} change */
  #withoutMotion(change) {
    setAttribute(this.node, "data-still", true);
    change();
    this.node.getBoundingClientRect();
    setAttribute(this.node, "data-still", false);
  }
};
function showMarks(node, marks) {
  if ((node.dataset.marks ?? "") === marks.join(" ")) return;
  setAttribute(node, "data-marks", marks.join(" ") || null);
  node.querySelector(".kw-sign")?.remove();
  if (marks.length > 0) node.append(markSign(marks[marks.length - 1]));
}
function isDeep({ pile, index: index2, isBuried }, { piles, rules }) {
  const cardsOnIt = piles[pile].length - 1 - index2;
  return isBuried && (pile === "stock" || pile === "waste") && cardsOnIt > 2 * rules.draw;
}
var translation = ({ x, y }) => `translate(${x}px, ${y}px)`;
function setTiming(node, delay, duration) {
  node.style.transitionDelay = `${delay}ms`;
  node.style.transitionDuration = `${duration}ms, 0s`;
}

// src/geometry.js
var ASPECT = 1.4;
var FOOT_PX = 3;
var NUMBERS_PX = 16;
var SMALL_BELOW = 58;
var LEGIBLE = { atSides: 38, narrow: 40 };
var FULL_FACE_AT_LEAST = 52;
var PHONE_BELOW = 480;
var CRAMPED_BELOW = 300;
var USUAL_RUN = 13;
var MOST_FACE_DOWN = 6;
var LEAST_GAP = 0.06;
var AISLE = 0.14;
var MARGIN = 0.13;
var WIDEST_GAP = 0.26;
var ROW = MARGIN + ASPECT;
var FAN = { full: 0.46, small: 0.42, upright: 0.84 };
var BEST = {
  full: { down: 0.12, up: 0.33 },
  small: { down: 0.15, up: 0.54 },
  phone: { down: 0.42, up: 0.54 }
  // an upright phone has height to spare
};
var LEAST = {
  full: { down: 0.04, up: 0.24 },
  small: { down: 0.07, up: 0.38 },
  cramped: { down: 0.04, up: 0.21 }
  // just a rank's height, which on a phone's side buys larger cards
};
var longestRun = (state) => roomFor(Math.max(...COLUMNS.map((pile) => faceUpCards(state, pile).length)), USUAL_RUN);
var roomFor = (count, usual) => usual + 4 * Math.ceil(Math.max(count - usual, 0) / 4);
function measure(room, options, run = USUAL_RUN) {
  const { width, height, isFixed } = room;
  const tallest = ({ down, up }) => MOST_FACE_DOWN * (options.show_hidden ? up : down) + (run - 1) * up + ASPECT;
  const fit = (arrangement2, across, rows2, least2) => {
    const byWidth2 = Math.min(width / across, room.widestCard);
    const byHeight = (height - NUMBERS_PX - FOOT_PX) / (rows2 * ROW + tallest(least2));
    return { arrangement: arrangement2, rows: rows2, least: least2, byWidth: byWidth2, size: Math.min(byWidth2, byHeight) };
  };
  const isPhone = width < PHONE_BELOW;
  const seven = 7 + 8 * (isPhone ? LEAST_GAP : 0.11);
  const isNarrow = width / seven < SMALL_BELOW;
  const full = height < CRAMPED_BELOW ? LEAST.cramped : LEAST.full;
  const inRow = fit("row", seven, 1, isNarrow ? LEAST.small : full);
  const atSides = fit("sides", 10 + 11 * LEAST_GAP + 2 * AISLE, 0, full);
  const upright = { ...fit("upright", seven, 2, full), least: inRow.least };
  const choose = () => {
    if (options.classic_layout) return inRow;
    if (atSides.byWidth >= LEGIBLE.atSides && atSides.size > 1.1 * inRow.size) return atSides;
    return isPhone && upright.size >= inRow.size ? upright : inRow;
  };
  const { arrangement, rows, least, byWidth, size } = choose();
  const legible = Math.min(
    byWidth,
    arrangement === "sides" ? LEGIBLE.atSides : isNarrow ? LEGIBLE.narrow : SMALL_BELOW
  );
  const cardWidth = Math.floor(Math.max(size, isFixed ? legible / 2 : legible));
  const isSmall = isNarrow || cardWidth < FULL_FACE_AT_LEAST;
  const best = BEST[isPhone && arrangement !== "sides" ? "phone" : isSmall ? "small" : "full"];
  const [low, high] = [least, best].map(
    (strips) => (rows * ROW + tallest(strips)) * cardWidth + NUMBERS_PX + FOOT_PX
  );
  const bottom = Math.ceil(isFixed ? height : clamp(height, low, high));
  const table = {
    arrangement,
    width,
    height: bottom,
    floor: bottom - FOOT_PX - (arrangement === "upright" ? ROW * cardWidth : 0),
    cardWidth,
    cardHeight: cardWidth * ASPECT,
    isSmall,
    best,
    least
  };
  return { ...table, ...SPOTS[arrangement](table, options.left_handed) };
}
var SPOTS = {
  row({ width, cardWidth: card2, isSmall }, isLeftHanded) {
    const { x } = slots(7, width, card2);
    const [stock, waste, foundations] = isLeftHanded ? [6, 5, 0] : [0, 1, 3];
    const step = Math.round(FAN[isSmall ? "small" : "full"] * card2);
    return {
      spots: Object.fromEntries([
        spot("stock", x(stock), MARGIN * card2),
        spot("waste", x(waste), MARGIN * card2),
        ...foundationsOverColumns(x, foundations, card2)
      ]),
      fan: { x: isLeftHanded ? -step : step, y: 0 }
    };
  },
  upright({ width, cardWidth: card2, floor }, isLeftHanded) {
    const { x } = slots(7, width, card2);
    const [stock, waste] = isLeftHanded ? [0.5, 1.8] : [5.5, 4.2];
    const y = floor + 0.75 * MARGIN * card2;
    const step = Math.round(FAN.upright * card2);
    return {
      spots: Object.fromEntries([
        spot("stock", x(stock), y),
        spot("waste", x(waste), y),
        ...foundationsOverColumns(x, 1.5, card2)
      ]),
      fan: { x: isLeftHanded ? step : -step, y: 0 }
    };
  },
  sides({ width, cardWidth: card2, best }, isLeftHanded) {
    const aisle = clamp((width - 11.5 * card2) / 2, AISLE * card2, 3 * AISLE * card2);
    const { x, gap } = slots(10, width - 2 * aisle, card2);
    const [stock, columns, foundations] = isLeftHanded ? [x(9) + 2 * aisle, 2, x(0)] : [x(0), 1, x(8) + 2 * aisle];
    return {
      spots: Object.fromEntries([
        spot("stock", stock, NUMBERS_PX),
        spot("waste", stock, secondRow(card2, gap)),
        ...foundationsInSquare(foundations, card2, gap),
        ...COLUMNS.map((pile, index2) => spot(pile, x(columns + index2) + aisle, NUMBERS_PX))
      ]),
      fan: { x: 0, y: Math.round(best.up * card2) }
    };
  }
};
var foundationsOverColumns = (x, first, card2) => [
  ...FOUNDATIONS.map((pile, index2) => spot(pile, x(first + index2), MARGIN * card2)),
  ...COLUMNS.map((pile, index2) => spot(pile, x(index2), ROW * card2 + NUMBERS_PX))
];
var foundationsInSquare = (left, card2, gap) => FOUNDATIONS.map(
  (pile, index2) => spot(pile, left + index2 % 2 * (card2 + gap), index2 < 2 ? NUMBERS_PX : secondRow(card2, gap))
);
var secondRow = (card2, gap) => NUMBERS_PX + ASPECT * card2 + Math.max(gap, 6);
function slots(count, width, card2) {
  const gap = Math.min((width - count * card2) / (count + 1), WIDEST_GAP * card2);
  const left = (width - count * card2 - (count - 1) * gap) / 2;
  return { gap, x: (slot) => left + slot * (card2 + gap) };
}
var spot = (pile, x, y) => [pile, { x: Math.round(x), y: Math.round(y) }];

// src/open-table.js
var PLANS = [
  { files: 3, tiers: 1 },
  { files: 5, tiers: 1 },
  { files: 5, tiers: 2 }
];
var USUAL_STOCK = 24;
var USUAL_COLUMN = 8;
var DROP_STRIP = 0.45;
function measureOpen({ width, height, widestCard, isFixed }, { piles, editing }) {
  const longest = roomFor(Math.max(...COLUMNS.map((pile) => piles[pile].length)), USUAL_COLUMN);
  const loose = roomFor(piles.stock.length + piles.waste.length, USUAL_STOCK);
  const free = editing ? DROP_STRIP : 0;
  const depth = (cards, strip) => (cards - 1) * strip + ASPECT + free;
  const fits = PLANS.map((plan2) => {
    const isStacked2 = plan2.tiers === 2;
    const perFile2 = loose / (plan2.files - 1);
    const across = isStacked2 ? 7 : plan2.files + 9;
    const aisles = isStacked2 ? 0 : 2 * AISLE;
    const byWidth = Math.min(width / (across + (across + 1) * LEAST_GAP + aisles), widestCard);
    const least = LEAST[byWidth < SMALL_BELOW && isStacked2 ? "small" : "full"];
    const above = isStacked2 ? Math.max(depth(perFile2, least.up), 2 * ASPECT + AISLE) : 0;
    const cards = isStacked2 ? longest : Math.max(longest, perFile2);
    const [tall, margins] = [above + depth(cards, least.up), plan2.tiers * (NUMBERS_PX + FOOT_PX)];
    const size = Math.min(byWidth, (height - margins) / tall);
    const legible = Math.min(byWidth, LEGIBLE.atSides);
    const card3 = Math.floor(Math.max(size, isFixed ? legible / 2 : legible));
    return { ...plan2, perFile: perFile2, across, aisles, least, above, card: card3, low: tall * card3 + margins };
  });
  const [plan] = fits.sort((a, b) => b.card - a.card || a.low - b.low);
  const { card: card2, files, perFile } = plan;
  const bottom = Math.ceil(isFixed ? height : clamp(height, plan.low, 1.5 * plan.low));
  const aisle = plan.aisles * card2 / 2;
  const { x, gap } = slots(plan.across, width - 2 * aisle, card2);
  const isStacked = plan.tiers === 2;
  const top = isStacked ? plan.above * card2 + 2 * NUMBERS_PX + FOOT_PX : NUMBERS_PX;
  const foot = bottom - FOOT_PX;
  const spread = (pile, left, y, end2, count = 1) => [
    pile,
    {
      ...spot(pile, left, y)[1],
      width: count * (card2 + gap) - gap,
      height: end2 - y,
      files: count,
      pitch: card2 + gap,
      perFile: COLUMNS.includes(pile) ? longest : perFile,
      floor: end2 - free * card2
    }
  ];
  const stockFiles = files - clamp(Math.ceil(piles.waste.length / perFile), 1, files - 1);
  const end = isStacked ? NUMBERS_PX + plan.above * card2 : foot;
  const spreads = Object.fromEntries([
    spread("stock", x(0), NUMBERS_PX, end, stockFiles),
    spread("waste", x(stockFiles), NUMBERS_PX, end, files - stockFiles),
    ...COLUMNS.map(
      (pile, index2) => spread(pile, x(isStacked ? index2 : files + index2) + aisle, top, foot)
    )
  ]);
  const foundations = foundationsInSquare(x(plan.across - 2) + 2 * aisle, card2, gap);
  const isSmall = card2 < SMALL_BELOW;
  return {
    arrangement: "open",
    width,
    height: bottom,
    floor: foot,
    cardWidth: card2,
    cardHeight: card2 * ASPECT,
    isSmall,
    best: BEST[isSmall ? "small" : "full"],
    least: plan.least,
    spots: { ...spreads, ...Object.fromEntries(foundations) },
    spreads
  };
}

// src/sounds.js
var WINNING_NOTES_HZ = [523.25, 659.25, 783.99, 1046.5];
var LEAST_GAP_MS = 60;
var REST_AFTER_MS = 2500;
var SOUNDS = {
  move: (audio) => play(noise(audio, 900), { peak: 0.35, rise: 3e-3, fall: 0.08 }),
  draw: (audio) => play(noise(audio, 3200), { peak: 0.12, rise: 0.035, fall: 0.11 }),
  win(audio) {
    WINNING_NOTES_HZ.forEach((frequency, turn) => {
      const note = new OscillatorNode(audio, { frequency, type: "triangle" });
      play([note, note], { peak: 0.07, rise: 0.01, fall: 1.1, delay: 0.13 * turn });
    });
  }
};
var Sounds = class {
  /** @type {AudioContext | null} */
  #audio = null;
  #lastPlayed = Number.NEGATIVE_INFINITY;
  #restTimer = 0;
  /** @type {(before: State, after: State) => void} */
  follow(before, after) {
    if (before.key !== after.key || document.hidden) return;
    if (after.isWon && !before.isWon) {
      this.#play(SOUNDS.win);
    } else if (after.moveCount !== before.moveCount) {
      if (performance.now() - this.#lastPlayed < LEAST_GAP_MS) return;
      this.#play(SOUNDS[after.piles.stock.length === before.piles.stock.length ? "move" : "draw"]);
    }
  }
  destroy() {
    clearTimeout(this.#restTimer);
    this.#audio?.close();
    this.#audio = null;
  }
  /** @param {Sound} sound */
  #play(sound) {
    if (navigator.userActivation?.hasBeenActive === false) return;
    this.#lastPlayed = performance.now();
    this.#audio ??= new AudioContext();
    this.#audio.resume();
    sound(this.#audio);
    clearTimeout(this.#restTimer);
    this.#restTimer = window.setTimeout(() => this.#audio?.suspend(), REST_AFTER_MS);
  }
};
function noise(audio, frequency) {
  const buffer = audio.createBuffer(1, audio.sampleRate / 5, audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
    0
  );
  const source = new AudioBufferSourceNode(audio, { buffer });
  return [source, source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency }))];
}
function play([source, output], { peak, rise, fall, delay = 0 }) {
  const audio = source.context;
  const start = audio.currentTime + delay;
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(peak, start + rise).exponentialRampToValueAtTime(1e-3, start + rise + fall);
  output.connect(volume).connect(audio.destination);
  source.start(start);
  source.stop(start + rise + fall);
}

// src/table.js
var COUNTABLE_PX = 6;
var Table = class {
  node = element("div", {
    class: "kw-table",
    role: "application",
    "aria-label": "Card table. Arrow keys move, Enter picks up and drops, question mark lists keys"
  });
  #stockNote = ornament("kw-stock-note");
  #counts = COLUMNS.map(() => ornament("kw-count"));
  #arrows = new Arrows(this);
  #sounds = new Sounds();
  #options;
  /** @type {Map<string, HTMLElement[]>} */
  #marked = /* @__PURE__ */ new Map();
  /**
   * @param {ArtKit} art
   * @param {State} state
   * @param {Options} options
   * @param {Room} room
   */
  constructor(art, state, options, room) {
    this.cards = new Cards(art);
    this.spots = Object.fromEntries(PILES.map((pile) => [pile, spotNode(pile, art)]));
    this.node.append(...Object.values(this.spots), this.cards.node);
    this.node.append(this.#stockNote, ...this.#counts, this.#arrows.node);
    this.state = state;
    this.#options = options;
    this.geometry = geometryFor(state, options, room);
    this.places = layout(state, this.geometry);
  }
  /**
   * @param {State} state
   * @param {Options} options
   * @param {Room} room
   * @returns {number} The milliseconds until a finish has flown, or 0 if this is none.
   */
  draw(state, options, room) {
    const [before, geometry] = [this.geometry, geometryFor(state, options, room)];
    const isResized = geometry.width !== before.width || geometry.cardWidth !== before.cardWidth && geometry.arrangement === before.arrangement;
    this.#options = options;
    this.geometry = geometry;
    const marks = this.#take(state);
    setAttribute(this.node, "data-arrangement", geometry.arrangement);
    setAttribute(this.node, "data-edit", Boolean(state.editing));
    this.node.style.height = `${geometry.height}px`;
    this.node.style.setProperty("--kw-card", `${geometry.cardWidth}px`);
    this.#drawSpots();
    this.#drawCounts();
    const { places } = this;
    const wait = this.cards.draw(
      { state, places, marks, back: options.card_back, autoplays: options.autoplay },
      isResized
    );
    this.#arrows.draw();
    return wait;
  }
  /**
   * The least that shows a move: its cards set off. A `draw` must follow.
   * @param {State} state
   */
  glide(state) {
    this.#take(state);
    this.cards.glide(this.places);
  }
  destroy() {
    this.cards.destroy();
    this.#sounds.destroy();
  }
  /**
   * What stands for a pile: its top card, or its spot if it is empty or the stock.
   * @param {string} pile
   */
  topOf(pile) {
    const card2 = pile === "stock" ? void 0 : this.state.piles[pile].at(-1);
    return card2 ? this.cards.nodeOf(card2) : this.spots[pile];
  }
  /**
   * Gives an attribute to these nodes and to no others.
   * @param {string} attribute
   * @param {HTMLElement[]} nodes
   */
  mark(attribute, nodes) {
    for (const node of this.#marked.get(attribute) ?? []) {
      if (!nodes.includes(node)) node.removeAttribute(attribute);
    }
    for (const node of nodes) {
      setAttribute(node, attribute, true);
      node.style.setProperty("--kw-reach", `${this.#reach(node)}px`);
    }
    this.#marked.set(attribute, nodes);
  }
  /**
   * Lights up the places that a card may go to, or with no card puts the lights out.
   * @param {string | null} card
   */
  lightPlacesFor(card2) {
    const piles = card2 ? this.destinationsOf(card2) : [];
    this.mark(
      "data-legal",
      piles.map((pile) => this.topOf(pile))
    );
  }
  /** @param {string} card */
  destinationsOf(card2) {
    return this.state.destinations?.[card2] ?? [];
  }
  /**
   * A pointer's place on the table, even where the host scales the output.
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {Point}
   */
  pointOf({ clientX, clientY }) {
    const box = this.node.getBoundingClientRect();
    const scale = this.geometry.height / box.height;
    return { x: (clientX - box.left) * scale, y: (clientY - box.top) * scale };
  }
  /**
   * Finds each card's place in a new state.
   * @param {State} state
   * @returns The cards' marks.
   */
  #take(state) {
    if (this.#options.sound) this.#sounds.follow(this.state, state);
    const marks = marksOf(state);
    const showsAll = this.#options.show_hidden || Boolean(state.editing);
    this.state = state;
    this.places = layout(state, this.geometry, (card2) => showsAll || marks.has(card2));
    return marks;
  }
  /**
   * How far the cards on a card reach below it, so that its outline can take in the whole run.
   * @param {HTMLElement} node
   */
  #reach(node) {
    const card2 = this.cards.cardOf(node);
    const tops = (card2 ? runFrom(this.state, card2) : []).map((each) => this.places.get(each)?.y);
    return (tops.at(-1) ?? 0) - (tops[0] ?? 0);
  }
  #drawSpots() {
    const { state, geometry } = this;
    for (const [pile, node] of Object.entries(this.spots)) {
      const { x, y, width, height } = spotBox(pile, geometry);
      const sides = { left: x, top: y, width, height };
      for (const [side, size] of Object.entries(sides)) node.style.setProperty(side, `${size}px`);
      setAttribute(node, "aria-label", pileLabel(state, pile));
    }
    setAttribute(this.spots.stock, "data-spent", !state.canDraw);
    const { passes } = state.rules;
    setText(
      this.#stockNote,
      passes && !geometry.spreads ? `${geometry.isSmall ? "" : "Pass "}${state.pass}/${passes}` : ""
    );
    this.#stockNote.style.left = this.spots.stock.style.left;
    this.#stockNote.style.top = this.spots.stock.style.top;
  }
  /** A column whose face-down cards are squeezed says how many they are. */
  #drawCounts() {
    COLUMNS.forEach((pile, index2) => {
      const count = this.state.faceDown[pile];
      const [first, next] = this.state.piles[pile].map((card2) => this.places.get(card2));
      const isSqueezed = count > 0 && first && next && next.y - first.y < COUNTABLE_PX;
      const node = this.#counts[index2];
      setText(node, isSqueezed ? `×${count}` : "");
      if (isSqueezed) node.style.translate = `${first.x + this.geometry.cardWidth}px ${first.y}px`;
    });
  }
};
function geometryFor(state, options, room) {
  const marks = marksOf(state);
  const outOfSight = [...state.piles.stock, ...state.piles.waste.slice(0, -1)];
  const isOpen = state.editing || state.why && outOfSight.some((card2) => marks.has(card2));
  return isOpen ? measureOpen(room, state) : measure(room, options, longestRun(state));
}
function spotNode(pile, art) {
  const node = element("div", { class: "kw-spot", role: "button", "data-pile": pile });
  if (pile === "stock") node.append(icon("restart"), icon("close"));
  if (FOUNDATIONS.includes(pile)) {
    node.append(art.picture("kw-emblem", `suit-${suitOf(pile)}`));
  } else {
    node.classList.add("kw-lane");
    node.append(ornament("kw-name", capitalised(pile)), ornament("kw-plus", "+"));
  }
  return node;
}
var ornament = (className, text = "") => element("span", { class: className, "aria-hidden": "true" }, text);

// src/celebration.js
var LEAP_MS = 900;
var LEAP_STEP_MS = 26;
var SPIN_MS = 5200;
var CONFETTI = 44;
function celebration({ state, geometry }, art, isMoving) {
  const { width, height, cardWidth, spots } = geometry;
  const centre = { x: width / 2, y: height / 2 };
  const radius = Math.min(width, height) / 2 - cardWidth * 0.72;
  const wreath = element("div", { class: "kw-wreath" });
  wreath.style.setProperty("--kw-card", `${cardWidth}px`);
  const moves = isMoving && !prefersStillness();
  const cards = FOUNDATIONS.flatMap((pile) => state.piles[pile].map((card2) => ({ card: card2, pile })));
  const order = [0, 1, 3, 2].flatMap((suit) => cards.slice(suit * 13, suit * 13 + 13));
  order.forEach(({ card: card2, pile }, index2) => {
    const face2 = art.picture("kw-leaf", `${geometry.isSmall ? "small" : "face"}-${card2}`);
    const turn = index2 / order.length * 360;
    const end = `translate(0px, 0px) rotate(${turn}deg) translateY(${-radius}px) scale(0.86)`;
    face2.style.transform = end;
    wreath.append(face2);
    if (!moves) return;
    const x = spots[pile].x + cardWidth / 2 - centre.x;
    const y = spots[pile].y + geometry.cardHeight / 2 - centre.y;
    const start = `translate(${x}px, ${y}px) rotate(0deg) translateY(0px) scale(1)`;
    face2.animate(
      { transform: [start, end], visibility: ["hidden", "visible"] },
      { duration: LEAP_MS, delay: index2 * LEAP_STEP_MS, easing: "ease-in-out", fill: "backwards" }
    );
  });
  if (!moves) return [wreath];
  const spin = { duration: SPIN_MS, delay: LEAP_MS, easing: "cubic-bezier(.6, 0, .2, 1)" };
  wreath.animate({ rotate: ["0deg", "360deg"] }, spin);
  return [wreath, ...Array.from({ length: CONFETTI }, (_, index2) => fleck(index2, height, art))];
}
function fleck(index2, height, art) {
  const node = art.picture("kw-fleck", `suit-${"CDHS"[index2 % 4]}`);
  node.style.left = `${Math.random() * 100}%`;
  node.style.scale = String(0.6 + Math.random() * 0.8);
  const drift = (Math.random() - 0.5) * 160;
  node.animate(
    {
      translate: ["0 0", `${drift}px ${height + 60}px`],
      rotate: ["0deg", `${drift * 9}deg`],
      opacity: [1, 1, 1, 0]
    },
    { duration: 2200 + Math.random() * 1600, delay: Math.random() * 2200, easing: "ease-in" }
  );
  return node;
}

// src/win.js
var Win = class {
  #show = element("div", { class: "kw-show", "aria-hidden": "true" });
  #deal = element("p", { class: "kw-win-deal" });
  #aids = element("p");
  #record = element("p", { class: "kw-record" });
  #moves = figure("Moves");
  #time = figure("Time");
  #score = figure("Score");
  #figures = element(
    "div",
    { class: "kw-figures" },
    this.#moves.node,
    this.#time.node,
    this.#score.node
  );
  #comparison = element("table", { class: "kw-comparison" });
  #copier;
  /** Whether the player has closed the panel of a game that is still won. */
  isPutAway = false;
  #isWon = false;
  #shownSize = "";
  #timer = 0;
  #table;
  #art;
  #actions;
  #onPutAway;
  /**
   * @param {Table} table
   * @param {ArtKit} art
   * @param {Actions} actions
   * @param {() => void} onPutAway
   */
  constructor(table, art, actions, onPutAway) {
    this.#table = table;
    this.#art = art;
    this.#actions = actions;
    this.#onPutAway = onPutAway;
    this.#copier = button({ class: "kw-action" }, () => actions.copy("result"));
    const again = () => actions.send({ do: "new" });
    const panel = element(
      "div",
      { class: "kw-panel kw-win", role: "dialog", "aria-label": "You won" },
      element("p", { class: "kw-title" }, "You won!"),
      this.#deal,
      this.#figures,
      this.#comparison,
      this.#aids,
      this.#record,
      element(
        "div",
        { class: "kw-actions" },
        button({ class: "kw-action kw-primary" }, again, "Deal another"),
        this.#copier
      ),
      button({ class: "kw-close", "aria-label": "Close" }, () => this.close(), icon("close"))
    );
    this.node = element("div", { class: "kw-victory", hidden: "" }, this.#show, panel);
  }
  /**
   * @param {State} state
   * @param {Options} options
   * @param {number} seconds
   * @param {number} finishMs How long the last cards will take to go up.
   */
  draw(state, options, seconds, finishMs) {
    if (!state.isWon) {
      this.hide();
    } else {
      this.#write(state, options, seconds);
      if (!this.#isWon) this.#timer = window.setTimeout(() => this.#open(finishMs > 0), finishMs);
      else if (!this.node.hidden && this.#shownSize !== this.#size) {
        this.#open(false);
      }
    }
    this.#isWon = state.isWon;
  }
  /** @returns {boolean} Whether it was open. */
  close() {
    if (this.node.hidden) return false;
    this.hide();
    this.isPutAway = true;
    this.#onPutAway();
    return true;
  }
  hide() {
    clearTimeout(this.#timer);
    this.isPutAway = false;
    if (this.node.hidden) return;
    this.#actions.keepFocusFrom(this.node);
    this.node.hidden = true;
    this.#show.replaceChildren();
  }
  showCopied() {
    setText(this.#copier, "Copied");
  }
  get #size() {
    const { width, height } = this.#table.geometry;
    return `${width} ${height}`;
  }
  /** @param {boolean} isMoving */
  #open(isMoving) {
    this.node.hidden = false;
    setText(this.#copier, "Copy result");
    this.#shownSize = this.#size;
    this.#show.replaceChildren(...celebration(this.#table, this.#art, isMoving));
  }
  /** @type {(state: State, options: Options, seconds: number) => void} */
  #write(state, { scoring }, seconds) {
    setText(this.#deal, dealWords(state));
    setText(this.#moves.value, String(state.moveCount));
    setText(this.#time.value, timeWords(seconds));
    this.#score.node.hidden = !scoring;
    if (scoring) setText(this.#score.value, scoreWords(state, scoring));
    setText(this.#aids, aidWords(state));
    setText(this.#record, recordWords(state));
    const { challenge } = state;
    this.#figures.hidden = Boolean(challenge);
    this.#comparison.hidden = !challenge;
    if (!challenge) return;
    this.#comparison.replaceChildren(
      element("tr", {}, element("td"), ...["You", "Friend"].map((who) => element("th", {}, who))),
      comparedRow("Moves", [state.moveCount, challenge.moves], String),
      comparedRow("Time", [Math.floor(seconds), challenge.seconds], timeWords)
    );
  }
};
function comparedRow(name, results, words) {
  const cell = (result) => element("td", result < Math.max(...results) ? { "data-best": "" } : {}, words(result));
  return element("tr", {}, element("th", { scope: "row" }, name), ...results.map(cell));
}

// src/board.js
var ANSWER_MS = 35;
var GONE = "The kernel is gone. Run this cell again to play on.";
var WAITING = "Waiting for the kernel. Your moves will follow once it is free.";
var Board = class {
  #isGone = false;
  #goneText = GONE;
  #frame = 0;
  #restTimer = 0;
  /** @type {Notice | null} */
  #ownNotice = null;
  #announcer = new Announcer();
  #clock = new Clock(
    () => this.#bar.showTime(this.#clock.seconds),
    () => this.#outbox.isWaiting || this.#send({ do: "clock" })
  );
  #root = element("div", { class: "klondike", role: "group", "aria-label": "Klondike solitaire" });
  #host;
  #confirmed;
  #options;
  #outbox;
  #surroundings;
  #table;
  #pointer;
  #cursor;
  #bar;
  #menu;
  #footer;
  #messages = new Messages();
  #clipboard;
  #actions;
  #keySheet;
  #win;
  /**
   * @param {HTMLElement} parent
   * @param {State} state
   * @param {Options} options
   * @param {Host} host
   */
  constructor(parent, state, options, host) {
    this.#host = host;
    this.#confirmed = state;
    this.#options = options;
    const view = Math.random().toString(36).slice(2, 10);
    const art = new ArtKit(view);
    const actions = this.#makeActions();
    this.#actions = actions;
    const root = this.#root;
    const stage = element("div", { class: "kw-stage" });
    this.#outbox = new Outbox(view, () => this.#draw());
    this.#menu = new Menu(actions);
    this.#bar = new Bar(actions, [fullScreenButton(root), this.#menu.button]);
    this.#footer = new Footer(actions);
    this.#clipboard = new Clipboard(actions, (what) => this.#showCopied(what));
    this.#keySheet = new KeySheet(() => this.#cursor.refresh(true));
    const dock = element("div", { class: "kw-dock" }, this.#messages.node, this.#footer.node);
    root.append(art.node, this.#bar.node, this.#menu.node, stage, dock);
    root.append(this.#keySheet.node, this.#clipboard.node, this.#announcer.node);
    root.tabIndex = -1;
    parent.append(root);
    this.#bar.draw(state, options);
    this.#surroundings = new Surroundings(root, stage, dock, () => this.#draw());
    this.#table = new Table(art, state, options, this.#surroundings.room);
    this.#pointer = new Pointer(this.#table, actions);
    this.#cursor = new Cursor(this.#table, actions);
    this.#win = new Win(this.#table, art, actions, () => this.#draw());
    stage.append(this.#table.node, this.#win.node);
    listenToKeys(root, this.#cursor, actions, () => this.#dismiss());
    keepHostMenuAway(root);
    root.addEventListener("pointerdown", (event) => this.#touched(event), { capture: true });
    this.#draw();
    const address = state.readsAddress && addressIntent();
    if (address) this.#send(address);
  }
  /** @param {State} state Python's word, which overrules whatever the page has guessed. */
  setState(state) {
    const before = this.#confirmed;
    this.#confirmed = state;
    const isAnswer = this.#outbox.settle(state);
    const hasChanged = state.key !== before.key || state.moveCount !== before.moveCount;
    if (hasChanged) this.#ownNotice = null;
    if (isAnswer && state.isWon && !before.isWon) this.#clock.stopAt(state.seconds);
    this.#announcer.sayChange(before, state, isAnswer);
    this.#showPending();
    this.#frame ||= requestAnimationFrame(() => this.#draw());
    const { notice } = state;
    if (notice?.card && notice.serial !== before.notice?.serial) {
      this.#table.cards.shake(runFrom(state, notice.card));
    }
    if (isAnswer && this.#outbox.intents.length === 0) this.#clipboard.takeAnswer(state);
    if (isAnswer && hasChanged) this.#host.onPlayed();
  }
  /** @param {Options} options */
  setOptions(options) {
    this.#options = options;
    this.#draw();
  }
  /** @type {(isGone: boolean, text?: string) => void} */
  setKernelGone(isGone, text = GONE) {
    if (isGone === this.#isGone && text === this.#goneText) return;
    this.#goneText = text;
    this.#isGone = isGone;
    this.#outbox.clear();
    this.#pointer.cancel();
    this.#draw();
  }
  destroy() {
    clearTimeout(this.#restTimer);
    cancelAnimationFrame(this.#frame);
    this.#surroundings.destroy();
    this.#pointer.cancel();
    this.#outbox.clear();
    this.#clock.stopAt(0);
    this.#win.hide();
    this.#table.destroy();
    this.#root.remove();
  }
  /** @returns {Actions} */
  #makeActions() {
    return {
      send: (intent) => {
        this.#ownNotice = null;
        this.#send(intent);
        if (intent.move && !this.#frame && !this.#restTimer && !prefersStillness()) this.#glide();
        else this.#draw();
      },
      setOption: (name, value) => this.#host.setOption(name, value),
      refuse: (text) => {
        this.#ownNotice = { text, isRefusal: true, serial: performance.now() };
        this.#draw();
      },
      announce: (text) => this.#announcer.say(text),
      showKeys: () => this.#keySheet.open(),
      askForText: () => this.#clipboard.askForText(),
      copy: (what) => this.#clipboard.copy(what, what === "result" ? this.#result() : null),
      keepFocusFrom: (node) => focusWithin(node) && this.#root.focus({ preventScroll: true })
    };
  }
  /** @param {Intent} intent */
  #send(intent) {
    if (this.#isGone) return;
    const stamp = { game: this.#confirmed.key, seconds: this.#clock.seconds };
    try {
      this.#host.send({ ...this.#outbox.post(intent), ...stamp });
    } catch {
      this.setKernelGone(true);
    }
  }
  /** A move's first frame has only the cards setting off. The rest is drawn with the answer. */
  #glide() {
    this.#showPending();
    this.#table.glide(guess(this.#confirmed, this.#outbox.intents));
    this.#restTimer = window.setTimeout(() => this.#draw(), ANSWER_MS);
  }
  #draw() {
    clearTimeout(this.#restTimer);
    this.#restTimer = 0;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const state = guess(this.#confirmed, this.#outbox.intents);
    const options = this.#options;
    const focused = focusWithin(this.#root);
    setInks(this.#root, options.four_colour);
    setAttribute(this.#root, "data-felt", options.felt);
    setAttribute(this.#root, "data-gone", this.#isGone);
    this.#showPending();
    this.#keepTime(state);
    if (this.#bar.draw(state, options)) this.#surroundings.measure();
    const finishMs = this.#table.draw(state, options, this.#surroundings.room);
    this.#pointer.refresh();
    this.#cursor.refresh();
    this.#menu.draw(state, options);
    this.#footer.draw(state, options, this.#outbox.intents.length > 0);
    this.#win.draw(state, options, this.#clock.seconds, finishMs);
    const messages = messagesFor(state, this.#actions, {
      trouble: this.#trouble(),
      notice: this.#ownNotice,
      isWinPutAway: this.#win.isPutAway
    });
    this.#messages.draw(messages);
    this.#announcer.sayMessages(messages);
    if (focused && (!focused.isConnected || focused.closest("[hidden]"))) {
      this.#root.focus({ preventScroll: true });
    }
  }
  #showPending() {
    setAttribute(this.#root, "data-pending", this.#outbox.intents.length > 0);
  }
  /** @param {State} state */
  #keepTime(state) {
    const wasRunning = this.#clock.isRunning;
    const { isVisible } = this.#surroundings;
    this.#clock.follow(state, isVisible && !this.#isGone, this.#options.show_clock);
    this.#bar.showTime(this.#clock.seconds);
    if (wasRunning && !isVisible) this.#send({ do: "clock" });
  }
  /** @returns {Notice | null} Why Python is not answering, if it is not. */
  #trouble() {
    if (this.#isGone) return { text: this.#goneText, isRefusal: true };
    return this.#outbox.isWaiting ? { text: this.#host.waitingText ?? WAITING } : null;
  }
  #result() {
    const addresses = { page: isFramed() ? null : location.href, site: this.#host.site };
    return resultText(this.#confirmed, this.#options.scoring, this.#clock.seconds, addresses);
  }
  /** @param {string} what */
  #showCopied(what) {
    if (what === "result") this.#win.showCopied();
    this.#ownNotice = { text: `The ${what} is copied.`, serial: performance.now() };
    this.#draw();
  }
  /** @param {PointerEvent} event */
  #touched(event) {
    const target = (
      /** @type {Element} */
      event.target
    );
    this.#cursor.putDown();
    const closedMenu = !this.#menu.contains(target) && this.#menu.close();
    const sheets = [this.#keySheet, this.#clipboard];
    const closedSheet = sheets.some((sheet) => !sheet.node.contains(target) && sheet.close());
    if (!this.#table.node.contains(target)) return;
    const { isReplaying } = this.#confirmed;
    if (isReplaying) this.#send({ do: "stop" });
    if (isReplaying || closedMenu || closedSheet || this.#isGone) event.stopPropagation();
  }
  #dismiss() {
    if (this.#menu.close()) {
      this.#menu.button.focus();
      return true;
    }
    if (this.#confirmed.isReplaying && !this.#isGone) {
      this.#send({ do: "stop" });
      return true;
    }
    return this.#keySheet.close() || this.#clipboard.close() || this.#pointer.cancel() || this.#cursor.putDown() || this.#win.close();
  }
};

// src/kernel-watch.js
var ENDED = ["restarting", "autorestarting", "terminating", "dead"];
function watchKernel(el, getManager, report) {
  const kernel = kernelOf(getManager);
  let hasEnded = false;
  const check = () => {
    hasEnded ||= Boolean(kernel && (kernel.isDisposed || ENDED.includes(kernel.status)));
    report({
      hasEnded: hasEnded || el.classList.contains("jupyter-widgets-disconnected"),
      isConnected: kernel?.connectionStatus === "connected"
    });
  };
  const signals = [kernel?.statusChanged, kernel?.connectionStatusChanged, kernel?.disposed];
  for (const signal of signals) signal?.connect(check);
  const classes = new MutationObserver(check);
  classes.observe(el, { attributeFilter: ["class"] });
  check();
  return () => {
    for (const signal of signals) signal?.disconnect(check);
    classes.disconnect();
  };
}
function kernelOf(getManager) {
  try {
    return getManager()?.kernel ?? null;
  } catch {
    return null;
  }
}

// src/types.js
var OPTION_NAMES = [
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
  "felt"
];

// src/widget.js
var POLL_MS = 100;
function render({ model, el }) {
  const options = () => (
    /** @type {Options} */
    Object.fromEntries(OPTION_NAMES.map((name) => [name, model.get(name)]))
  );
  const set = (name, value) => {
    model.set(name, value);
    model.save_changes();
  };
  el.classList.add("kw-host");
  const board = new Board(el, model.get("_board"), options(), {
    send: (message) => model.send(message),
    setOption: set,
    onPlayed: () => {
      const isMarimo = el.getRootNode() instanceof ShadowRoot;
      if (isMarimo) set("_moves_by_hand", model.get("_moves_by_hand") + 1);
    }
  });
  let pollTimer = 0;
  const poll = () => {
    try {
      model.send({ do: "poll" });
    } catch {
      board.setKernelGone(true);
    }
  };
  const pollIfInvited = () => {
    clearTimeout(pollTimer);
    if (model.get("_poll")) pollTimer = window.setTimeout(poll, POLL_MS);
  };
  pollIfInvited();
  const listeners = OPTION_NAMES.map((name) => [
    `change:${name}`,
    () => board.setOptions(options())
  ]);
  listeners.push(["change:_board", () => board.setState(model.get("_board"))]);
  listeners.push(["change:_poll", pollIfInvited]);
  for (const [event, listener] of listeners) model.on(event, listener);
  const stopWatching = watchKernel(
    el,
    () => (
      /** @type {{}} */
      model.widget_manager
    ),
    ({ hasEnded }) => board.setKernelGone(hasEnded)
  );
  return () => {
    for (const [event, listener] of listeners) model.off(event, listener);
    clearTimeout(pollTimer);
    stopWatching();
    board.destroy();
  };
}
var widget_default = { render };
export {
  Board,
  widget_default as default
};
