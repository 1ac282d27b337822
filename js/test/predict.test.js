import assert from "node:assert/strict";
import { test } from "node:test";
import { guess } from "../src/host/predict.js";
import { DRAW, moveIntent } from "../src/table/piles.js";
import { changeWords } from "../src/table/words.js";
import { stateWith } from "./state.js";

const state = stateWith(
  { stock: ["5C", "4C", "3C", "2C"], 1: ["KD", "8S", "7H"], 2: ["9D"] },
  { faceDown: { 1: 1 }, destinations: { "8S": ["2"] } },
);

test("a listed move takes its run and turns up the card beneath", () => {
  const after = guess(state, [moveIntent("8S", "2")]);
  assert.deepEqual([after.piles[2], after.faceDown[1]], [["9D", "8S", "7H"], 0]);
  assert.equal(changeWords(state, after), "8 of spades to column 2. Turned up King of diamonds.");
  assert.equal(changeWords(after, state), "Undone. 8 of spades to column 1.");
});

test("a move that is not listed moves nothing", () => {
  assert.equal(guess(state, [moveIntent("7H", "2")]), state);
});

test("draws run ahead of Python, but a second pass waits for it", () => {
  assert.deepEqual(guess(state, [DRAW]).piles.waste, ["2C", "3C", "4C"]);
  assert.deepEqual(guess(state, [DRAW, DRAW, DRAW]).piles.waste, ["2C", "3C", "4C", "5C"]);
  assert.equal(changeWords(state, guess(state, [DRAW])), "The waste shows 4 of clubs.");
});

test("a draw of any size turns that many cards, or all that are left", () => {
  const waste = (draw) => guess({ ...state, rules: { draw } }, [DRAW]).piles.waste;
  assert.deepEqual(waste(2), ["2C", "3C"]);
  assert.deepEqual(waste(24), ["2C", "3C", "4C", "5C"]);
});

test("nothing is guessed past an undo", () => {
  const after = guess(state, [{ do: "undo" }, DRAW]);
  assert.deepEqual([after.piles, after.destinations], [state.piles, null]);
});
