import assert from "node:assert/strict";
import { test } from "node:test";
import { dropTarget, thingAt } from "../src/aim.js";
import { layout, measure } from "../src/layout.js";
import { stateWith } from "./state.js";

const names = (count) => Array.from({ length: count }, (_, index) => `card ${index}`);
const PLAIN = { left_handed: false, show_hidden: false };
const LAPTOP = measure({ width: 900, height: 540, widestCard: 96 }, PLAIN);

test("at any size the tallest column fits and shows every top strip", () => {
  const state = stateWith({ 7: names(19) }, { faceDown: { 7: 6 } });
  for (let width = 240; width < 1300; width += 7) {
    for (const height of [0, 430, 600, 2000]) {
      for (const show_hidden of [false, true]) {
        const geometry = measure({ width, height, widestCard: 96 }, { ...PLAIN, show_hidden });
        const places = [...layout(state, geometry).values()];
        const last = places.at(-1);
        assert.ok(last.y + geometry.cardHeight <= geometry.height + 1);
        assert.ok(last.x + geometry.cardWidth <= width);
        const strip = Math.floor(geometry.cardWidth * (geometry.isSmall ? 0.37 : 0.23));
        for (let index = show_hidden ? 0 : 6; index < 18; index++) {
          assert.ok(places[index + 1].y - places[index].y >= strip, `${width} by ${height}`);
        }
      }
    }
  }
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

test("a drop goes to the legal pile overlapped most, or names the illegal one", () => {
  const { spots } = LAPTOP;
  const at = { x: spots[2].x + (spots[3].x - spots[2].x) * 0.4, y: 400 };
  assert.equal(dropTarget("7H", at, ["2", "3"], LAPTOP), "2");
  assert.equal(dropTarget("7H", at, ["3", "6"], LAPTOP), "3");
  assert.equal(dropTarget("7H", at, ["6"], LAPTOP), "2");
  assert.equal(dropTarget("7H", spots["foundation-C"], [], LAPTOP), "foundation-H");
});
