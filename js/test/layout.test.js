import assert from "node:assert/strict";
import { test } from "node:test";
import { dropTarget, thingAt } from "../src/input/aim.js";
import { longestRun, measure } from "../src/table/geometry.js";
import { layout } from "../src/table/layout.js";
import { measureOpen } from "../src/table/open-table.js";
import { stateWith } from "./state.js";

const names = (count) => Array.from({ length: count }, (_, index) => `card ${index}`);
const PLAIN = { left_handed: false, show_hidden: false };
const LAPTOP = measure({ width: 934, height: 443, widestCard: 140 }, PLAIN);
const TALL = measure({ width: 900, height: 700, widestCard: 140 }, PLAIN);
const HANDS_AND_LAYOUTS = [false, true].flatMap((left_handed) =>
  [false, true].map((classic_layout) => ({ ...PLAIN, left_handed, classic_layout })),
);
const TALLEST = stateWith({ 7: names(19) }, { faceDown: { 7: 6 } });

/** The least that shows of a covered card in column 7, from one index on, which must all fit. */
function leastStrip(state, geometry, from) {
  const tops = state.piles[7].map((card) => layout(state, geometry, () => from === 0).get(card).y);
  assert.ok(tops.at(-1) + geometry.cardHeight <= geometry.floor + 1);
  return Math.min(...tops.slice(from + 1).map((top, index) => top - tops[from + index]));
}

test("at any size the tallest column fits and shows every top strip", () => {
  for (let width = 240; width < 1500; width += 21) {
    for (const height of [0, 260, 430, 600, 2000]) {
      for (const show_hidden of [false, true]) {
        const geometry = measure({ width, height, widestCard: 140 }, { ...PLAIN, show_hidden });
        const share = height < 300 && width >= 416 ? 0.2 : geometry.isSmall ? 0.37 : 0.23;
        const strip = leastStrip(TALLEST, geometry, show_hidden ? 0 : 6);
        assert.ok(strip >= Math.floor(geometry.cardWidth * share), `${width} by ${height}`);
      }
    }
  }
});

test("in a fixed room, for either hand and any draw, no card leaves the table or its pile", () => {
  const rooms = [
    [320, 400],
    [390, 490],
    [780, 270],
    [934, 443],
    [1366, 583],
    [1920, 1006],
  ];
  for (const [width, height] of rooms) {
    for (const options of HANDS_AND_LAYOUTS) {
      const room = { width, height, widestCard: 220, isFixed: true };
      const geometry = measure(room, options);
      assert.equal(geometry.height, height);
      for (let draw = 1; draw <= 24; draw++) {
        const waste = layout(stateWith({ waste: names(24) }, { rules: { draw } }), geometry);
        const others = Object.entries(geometry.spots).map(([pile, at]) => ({ pile, ...at }));
        const all = [...waste.values(), ...others];
        const { cardWidth, cardHeight } = geometry;
        for (const a of all) {
          assert.ok(a.x >= 0 && a.x + cardWidth <= width && a.y + cardHeight <= height);
          const meets = (b) => Math.abs(a.x - b.x) < cardWidth && Math.abs(a.y - b.y) < cardHeight;
          assert.ok(
            others.every((b) => a.pile === b.pile || !meets(b)),
            `${width}, ${a.pile}`,
          );
        }
      }
    }
  }
});

test("the piles go to the sides only where that makes the cards larger", () => {
  assert.deepEqual([LAPTOP.arrangement, LAPTOP.cardWidth], ["sides", 85]);
  assert.deepEqual([TALL.arrangement, TALL.cardWidth], ["row", 112]);
});

test("a small card that is squeezed wears the face whose rank still shows", () => {
  const geometry = measure({ width: 488, height: 200, widestCard: 140 }, PLAIN);
  const faces = (state) => [...layout(state, geometry).values()].map(({ face }) => face);
  assert.deepEqual(faces(stateWith({ 7: names(3) })), ["small", "small", "small"]);
  assert.deepEqual(faces(TALLEST).slice(-3), ["face", "face", "small"]);
});

test("a run longer than King to Ace gets the room to be read", () => {
  const state = stateWith({ 7: names(36) }, { faceDown: { 7: 6 } });
  const geometry = measure({ width: 934, height: 443, widestCard: 140 }, PLAIN, longestRun(state));
  assert.ok(leastStrip(state, geometry, 6) >= Math.floor(geometry.cardWidth * 0.23));
  assert.equal(longestRun(TALLEST), longestRun(stateWith({})));
});

test("a column of 51 face-down cards stays on the table", () => {
  const places = layout(stateWith({ 1: names(52) }, { faceDown: { 1: 51 } }), LAPTOP);
  assert.ok(places.get("card 51").y + LAPTOP.cardHeight <= LAPTOP.height + 1);
});

test("the waste fans as many cards as it has, up to the draw", () => {
  for (const [count, draw, fanned] of [
    [0, 3, 0],
    [1, 3, 1],
    [2, 3, 2],
    [7, 3, 3],
    [7, 1, 1],
    [7, 2, 2],
    [7, 5, 5],
  ]) {
    const places = layout(stateWith({ waste: names(count) }, { rules: { draw } }), LAPTOP);
    assert.equal([...places.values()].filter((place) => !place.isBuried).length, fanned);
  }
});

test("a point finds the topmost card, a bare spot, or nothing", () => {
  const places = layout(stateWith({ 1: ["8S", "7H"] }), LAPTOP);
  const at = (point) => thingAt({ x: point.x + 2, y: point.y + 2 }, places, LAPTOP);
  assert.deepEqual(at(places.get("8S")), { pile: "1", card: "8S" });
  assert.deepEqual(at(places.get("7H")), { pile: "1", card: "7H" });
  assert.deepEqual(at(LAPTOP.spots.stock), { pile: "stock", card: null });
  assert.equal(at({ x: 0, y: 500 }), null);
});

test("in either arrangement a near miss goes to a legal pile, and any foundation is the right one", () => {
  for (const geometry of [LAPTOP, TALL]) {
    const { spots } = geometry;
    const home = { ...spots[7], pile: "7" };
    const target = (at, legal) => dropTarget("7H", home, at, legal, geometry);
    const at = { x: spots[2].x + (spots[3].x - spots[2].x) * 0.4, y: 400 };
    assert.equal(target(at, ["2", "3"]), "2");
    assert.equal(target(at, ["3", "6"]), "3");
    assert.equal(target(at, ["6"]), "2");
    for (const suit of "CDHS")
      assert.equal(target(spots[`foundation-${suit}`], []), "foundation-H");
  }
});

test("on an upright phone the cards keep their size and places while messages take height", () => {
  for (const height of [420, 480, 524]) {
    const geometry = measure({ width: 390, height, widestCard: 220, isFixed: true }, PLAIN);
    assert.deepEqual([geometry.arrangement, geometry.cardWidth], ["upright", 52]);
  }
});

test("a narrow table in a notebook is upright only if it need not outgrow its room for that", () => {
  const tables = [321, 480].map((height) =>
    measure({ width: 320, height, widestCard: 140 }, PLAIN),
  );
  assert.deepEqual(
    tables.map(({ arrangement }) => arrangement),
    ["row", "upright"],
  );
  assert.equal(tables[1].height, 480);
});

test("a card that is put back on the waste of an upright phone stays there", () => {
  const geometry = measure({ width: 390, height: 524, widestCard: 220, isFixed: true }, PLAIN);
  const home = { ...geometry.spots.waste, pile: "waste" };
  const nudged = { x: home.x - 12, y: home.y - 12 };
  assert.equal(dropTarget("7H", home, nudged, ["5"], geometry), "waste");
});

test("in Edit, however the stock and waste divide, a point finds every card and every lane", () => {
  for (const [width, height] of [
    [320, 380],
    [390, 480],
    [672, 250],
    [934, 400],
    [1366, 560],
  ]) {
    for (const [inWaste, inStock] of [
      [0, 24],
      [1, 23],
      [7, 17],
      [13, 11],
      [24, 0],
      [20, 20],
    ]) {
      const cards = names(inWaste + inStock + 12);
      const piles = { 7: cards.splice(0, 12), waste: cards.splice(0, inWaste), stock: cards };
      const state = stateWith(piles, { editing: {} });
      const geometry = measureOpen({ width, height, widestCard: 220, isFixed: true }, state);
      const places = layout(state, geometry, () => true);
      const at = (x, y) => thingAt({ x, y }, places, geometry);
      for (const [card, { x, y, pile }] of places) {
        assert.deepEqual(at(x + 2, y + 4), { pile, card }, `${width}, ${inWaste}`);
        assert.ok(x >= 0 && x + geometry.cardWidth <= width && y + geometry.cardHeight <= height);
      }
      for (const [pile, lane] of Object.entries(geometry.spreads)) {
        assert.deepEqual(at(lane.x + 2, lane.y + lane.height - 8), { pile, card: null });
      }
    }
  }
});
