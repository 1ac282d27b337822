import assert from "node:assert/strict";
import { test } from "node:test";
import { dayOf, monthOf } from "../src/chrome/days.js";
import { addressFields, linkTo, resultQuery } from "../src/host/address.js";
import { aidWords, parWords, resultText, resultWords } from "../src/panels/result.js";
import { timeWords } from "../src/table/words.js";

test("an address gives its deal and rules as text, and nothing else", () => {
  const deal = "99999999999999999999";
  assert.deepEqual(addressFields(`?token=secret&deal=${deal}&draw=3`), { deal, draw: "3" });
  const fields = { deal: "7", build: "x".repeat(600), spaces: "any", moves: "99", time: "<b>" };
  assert.deepEqual(addressFields(`?${new URLSearchParams(fields)}`), fields);
  assert.equal(addressFields("?draw=3"), null);
});

test("a link keeps the page and drops its secrets", () => {
  const lab = "http://me:pw@localhost:8888/lab/workspaces/auto-x/tree/a.ipynb?token=secret#token";
  assert.equal(linkTo(lab, "deal=7"), "http://localhost:8888/lab/tree/a.ipynb?deal=7");
  const marimo = "http://localhost:2718/?file=a.py&access_token=secret";
  assert.equal(linkTo(marimo, "deal=7"), "http://localhost:2718/?deal=7&file=a.py");
  assert.equal(linkTo("vscode-webview://abc/index.html", "deal=7"), null);
});

test("a day lasts from midnight to midnight where the player is", () => {
  assert.equal(dayOf(new Date(2027, 0, 5, 0, 0)), "2027-01-05");
  assert.equal(dayOf(new Date(2027, 0, 5, 23, 59)), "2027-01-05");
});

test("a month has all its days, and begins on the right weekday", () => {
  const shape = ({ days, blanks }) => [days[0], days.at(-1), days.length, blanks];
  assert.deepEqual(shape(monthOf("2028-03-31", 1)), ["2028-02-01", "2028-02-29", 29, 1]);
  assert.deepEqual(shape(monthOf("2027-01-31", 2)), ["2026-11-01", "2026-11-30", 30, 6]);
});

test("par is called the shortest only where that is proved", () => {
  const words = (moveCount, isShortest) =>
    parWords({ result: { moves: moveCount }, par: { moves: 96, isShortest } });
  assert.equal(words(99, false), "Par 96. You were 3 over.");
  assert.equal(words(95, false), "Par 96. You were 1 under.");
  assert.equal(words(96, true), "Par 96, the shortest possible. You matched it.");
});

test("a result owns up to any help", () => {
  assert.equal(aidWords({ aids: [] }), "No undo, hints or coach");
  assert.equal(aidWords({ aids: ["coach", "hints", "undo"] }), "With undo, hints and the coach");
  assert.equal(aidWords({ aids: ["script"] }), "No undo, hints or coach · moves played by Python");
  assert.equal(aidWords({ aids: ["coach", "shown"] }), "With the coach · the coach played moves");
});

test("a result holds a public link or the Python, and never a loopback link alone", () => {
  const won = {
    deal: "7",
    rulesName: "Draw 3",
    result: { moves: 99, seconds: 61.9, aids: [] },
    readsAddress: true,
  };
  const ways = (more, addresses) => {
    const state = { ...won, query: "deal=7&draw=3", python: "code", ...more };
    return resultText(state, null, addresses).split("\n").slice(3);
  };
  const query = "?deal=7&draw=3&moves=99&time=61";
  const site = "https://cards.example/play/";
  assert.deepEqual(ways({ site }, { page: "http://localhost/lab" }), [site + query]);
  assert.deepEqual(ways({}, { page: site, site: `${site}?deal=1#top` }), [site + query]);
  for (const host of ["localhost", "127.0.0.1", "127.1", "[::1]", "0.0.0.0", "lab.localhost"]) {
    const page = new URL(`http://${host}:8000/`).href;
    const both = [`On this computer: ${page}${query}`, "code"];
    assert.deepEqual(ways({}, { page }), both);
    assert.deepEqual(ways({}, { page, site: page }), both);
    assert.deepEqual(ways({ site: page }, { page: null }), both);
  }
  assert.deepEqual(ways({}, { page: site }), [`On this server: ${site}${query}`, "code"]);
  assert.deepEqual(ways({ readsAddress: false }, { page: site }), ["code"]);
  assert.deepEqual(ways({ site: "no address" }, { page: null }), ["code"]);
  assert.deepEqual(ways({ site, query: null }, { page: site }), ["code"]);
});

test("a link and a friend's result carry the help, and a time only if there is one", () => {
  const pasted = { moves: 97, seconds: null, aids: ["coach", "pasted", "shown"] };
  assert.equal(resultQuery(pasted), "&moves=97&help=coach.pasted.shown");
  const words = "97 moves (with the coach and pasted moves, the coach played moves)";
  assert.equal(resultWords(pasted), words);
  assert.equal(resultWords({ moves: 97, seconds: 53.9, aids: [] }), "97 moves and 0:53");
});

test("times read as on a clock", () => {
  assert.deepEqual([0, 59.9, 754, 3725].map(timeWords), ["0:00", "0:59", "12:34", "1:02:05"]);
});
