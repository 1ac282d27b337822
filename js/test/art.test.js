import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deckDefs, INKS } from "../src/art/deck.js";
import { PAPER } from "../src/art/palette.js";
import { deckSheet } from "../src/art/sheet.js";

const SUITS = [..."CDHS"];
const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
const CARDS = RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit));

const defs = deckDefs("x-");
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const ids = captures(defs, / id="([^"]*)"/g);
const definition = (name) => defs.split("\n").find((line) => line.includes(` id="x-${name}"`));
const channels = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255);

function luminance(hex) {
  const [red, green, blue] = channels(hex).map((value) =>
    value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

test("there are three faces for each card, three backs and four suit signs", () => {
  const faces = CARDS.flatMap((card) => ["face", "small", "edge"].map((kind) => `${kind}-${card}`));
  for (const name of ["back-blue", "back-red", "back-green", ...faces]) {
    assert.match(definition(name), /^<symbol [^>]*viewBox="0 0 100 140"/, name);
  }
  for (const suit of SUITS) assert.match(definition(`suit-${suit}`), /viewBox="0 0 100 100"/);
});

test("ids are unique, one to a line, and carry the prefix", () => {
  assert.equal(new Set(ids).size, defs.split("\n").length);
  assert.equal(new Set(ids).size, ids.length);
  assert.ok(ids.every((id) => id.startsWith("x-")));
});

test("every reference resolves, and every shared part is used", () => {
  const parts = ids.filter((id) => !/^x-(face|small|edge|suit|back)/.test(id));
  assert.deepEqual(new Set(captures(defs, /href="#([^"]*)"/g)), new Set(parts));
});

test("the art is plain shapes, with no font, paint server or broken number", () => {
  const elements = new Set(captures(defs, /<(\w+)/g));
  assert.deepEqual(elements, new Set(["symbol", "g", "use", "path", "rect"]));
  assert.doesNotMatch(defs, /url\(|NaN|undefined|[^\n -~]/);
});

test("a number card has as many pips as its rank, the lower ones inverted", () => {
  for (const card of CARDS.filter((name) => /^\d/.test(name))) {
    const pip = new RegExp(`pip-${card.at(-1)}" transform="matrix\\(([^)]*)\\)`, "g");
    const pips = captures(definition(`face-${card}`), pip).map((text) => text.split(" "));
    assert.equal(pips.length, Number.parseInt(card, 10), card);
    for (const [scale, , , , , y] of pips) assert.equal(Number(scale) < 0, Number(y) > 70, card);
  }
});

test("no two courts are the same figure", () => {
  const courts = CARDS.filter((card) => /^[JQK]/.test(card));
  const figures = courts.map((card) => definition(`bust-${card}`).replaceAll(`-${card}"`, '"'));
  assert.equal(new Set(figures).size, 12);
});

test("every ink has a contrast of 4.5 to 1 on the paper", () => {
  for (const ink of [...Object.values(INKS.two), ...Object.values(INKS.four)]) {
    assert.ok((luminance(PAPER) + 0.05) / (luminance(ink) + 0.05) >= 4.5, ink);
  }
});

test("four colours still make a warm family and a cool one", () => {
  const isWarm = (suit) => channels(INKS.four[suit])[0] > channels(INKS.four[suit])[2];
  assert.equal(new Set(Object.values(INKS.four)).size, 4);
  assert.deepEqual(SUITS.filter(isWarm), ["D", "H"]);
});

test("the deck that Python reads is this deck", () => {
  const file = new URL("../../src/klondike_widget/static/deck.svg", import.meta.url);
  assert.ok(readFileSync(file, "utf8") === deckSheet(), "deck.svg is stale: run `make bundle`");
});
