import assert from "node:assert/strict";
import { test } from "node:test";
import { chanceStrokes } from "../src/panels/chances.js";

test("luck is a vertical step after the decision, and a mistake is marked before it", () => {
  // Move 2 cost 20 points, and the card that it turned up gave 30.
  const fair = { chances: [50, 50, 60], luck: [0, 0, 30], mistakes: [{ number: 2 }] };
  const { decisions, luck, mistakes } = chanceStrokes(fair);
  assert.ok(decisions.endsWith("1 50L2 70L2 40"));
  assert.equal(luck, "M2 70L2 40");
  assert.equal(mistakes, "M2 70h0");
});
