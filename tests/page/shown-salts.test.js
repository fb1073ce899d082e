// What a browser makes of a party's salt, from the views that it was sent.

import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";

import { game, room } from "./views.js";

// With no localStorage, the page keeps things in the tab.
globalThis.history = {};
const { evidenceOf, witness } = await import("../../client/page/fairness/evidence.js");
const { saltFor } = await import("../../client/page/fairness/salts.js");

let [code, nowMs] = ["", 0];
mock.method(Date, "now", () => nowMs);
beforeEach(({ name }) => void (code = name));

const [LIVE, RELOADED] = [[], null];

function show(salt, events) {
  const between = room([], { code, commitment: code, next_salt: salt });
  witness(null, { room: between, game: game([], { result: {} }) }, events, null);
}

/** What is expected of a deal that was not seen. */
function dealtWith(salt) {
  const dealt = game([], { number: 2, commitment: code, salt, result: {} });
  witness(null, { room: room([], { code, next_salt: null }), game: dealt }, RELOADED, null);
  const evidence = evidenceOf(code, dealt);
  return [evidence.salt, evidence.shown];
}

test("a salt that is swapped across a reload is held against the server", () => {
  show("first", LIVE);
  show("second", RELOADED);
  assert.deepEqual(dealtWith("second"), ["first", undefined]);
});

test("so is one that is withdrawn too soon, and replaced", () => {
  show("first", LIVE);
  show(null, LIVE);
  show("second", LIVE);
  assert.deepEqual(dealtWith("second"), ["first", undefined]);
});

test("a salt that may have lapsed is not", () => {
  show("first", LIVE);
  nowMs += 11 * 60 * 1000;
  show("second", RELOADED);
  assert.deepEqual(dealtWith("second"), ["second", "theirs"]);
});

test("an offer that lost to another is not taken on trust", () => {
  saltFor(code);
  show("another", LIVE);
  assert.deepEqual(dealtWith("another"), ["another", "outrun"]);
});
