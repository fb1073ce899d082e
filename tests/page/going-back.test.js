// What a browser makes of a server that was restored from a backup.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { game, room } from "./views.js";

// With no localStorage, the page keeps things in the tab.
globalThis.history = {};
const { evidenceOf, witness } = await import("../../client/page/fairness/evidence.js");
const { isSpent } = await import("../../client/page/fairness/going-back.js");
const { saltFor } = await import("../../client/page/fairness/salts.js");

const [LIVE, RECONNECTED] = [[], null];
let [code, before, rooms] = ["", null, 0];
beforeEach(() => void ([code, before] = [`ROOM${++rooms}`, null]));

const sealed = (secret) => `${code} ${secret}`;

function see(events, number, secret, next, fields = {}) {
  const view = {
    room: room([], { code, commitment: sealed(next), next_salt: null }),
    game: game([], { number, commitment: sealed(secret), salt: "salt", ...fields }),
  };
  witness(before, view, events, null);
  before = view;
  return evidenceOf(code, view.game);
}

function play(number, secret, next, salt = "salt") {
  see(LIVE, number, secret, next, { salt });
  return see(LIVE, number, secret, next, { salt, result: {} });
}

test("after a restore, only the secret that was used before is in doubt", () => {
  const lostSalt = saltFor(sealed("b"));
  play(1, "a", "b");
  play(2, "b", "c", lostSalt);
  play(3, "c", "d");
  see(RECONNECTED, 1, "a", "b", { result: {} });
  assert.notEqual(saltFor(sealed("b")), lostSalt);
  assert.equal(play(2, "b", "e", "new").salt, "new");
  assert.equal(play(3, "e", "f").commitment, sealed("e"));
  assert.deepEqual(["a", "b", "e"].map(sealed).map(isSpent), [false, true, false]);
});

test("so is that of a game that had ended, and is on again", () => {
  play(1, "a", "b");
  see(RECONNECTED, 1, "a", "b");
  assert.deepEqual(["a", "b"].map(sealed).map(isSpent), [true, false]);
});

test("a browser that comes back to another game of the same number holds nothing against it", () => {
  play(1, "a", "b");
  assert.equal(see(RECONNECTED, 1, "a", "c", { salt: "new" }).salt, "new");
  assert.ok(isSpent(sealed("a")));
});

test("a deal that changes with no break, or a break alone, excuses nothing", () => {
  see(LIVE, 1, "a", "b");
  see(RECONNECTED, 1, "a", "b");
  assert.equal(see(LIVE, 1, "x", "b").commitment, sealed("a"));
  assert.deepEqual(["a", "b", "x"].map(sealed).map(isSpent), [false, false, false]);
});
