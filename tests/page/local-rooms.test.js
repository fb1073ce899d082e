// What only a room on the device does: its timers, its storage, and sharing that with other tabs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { afterEach, beforeEach, mock, test } from "node:test";

import { ADJECTIVES } from "../../client/page/protocol/declared.js";
import { newStorage, newTab, Player } from "./device.js";

const KEY = "k".repeat(16);
let now = 0;

beforeEach(() => {
  mock.timers.enable({ apis: ["setTimeout"] });
  mock.method(performance, "now", () => now);
});
afterEach(() => mock.reset());

function pass(ms) {
  for (let gone = 0; gone < ms; gone += 50) {
    now += 50;
    mock.timers.tick(50);
  }
}

function againstWalter(storage, choices) {
  const mia = new Player(newTab(storage));
  mia.ask("create", { name: "Mia", key: KEY, ...choices });
  mia.ask("add_walter");
  assert.equal(mia.ask("start", { salt: "pepper" }), "ok");
  return mia;
}

function returnTo(code, tab) {
  const mia = new Player(tab);
  mia.answer = mia.ask("resume", { room: code, key: KEY });
  return mia;
}

test("a new tab finds the game as it was, after every step", () => {
  const storage = newStorage();
  let mia = againstWalter(storage, { rules: { battle_limit: 60 } });
  while (!mia.game.result) {
    mia.flip();
    const again = returnTo(mia.room.code, newTab(storage));
    assert.deepEqual([again.room, again.game], [mia.room, mia.game]);
    mia = again;
  }
});

test("Auto play keeps the pace, and stops while nobody is there", () => {
  const storage = newStorage();
  const mia = againstWalter(storage, { settings: { pace_ms: 500 } });
  mia.ask("auto", { on: true });
  pass(1950);
  assert.equal(mia.game.step, 4);
  mia.connection.close();
  pass(5000);
  const back = returnTo(mia.room.code, newTab(storage));
  assert.equal(back.game.step, 4);
  pass(500);
  assert.equal(back.game.step, 5);
});

test("a time limit counts 15 seconds at most for a flip, and then ends the game", () => {
  const mia = againstWalter(newStorage(), { rules: { time_limit: 20 } });
  pass(60_000);
  mia.flip();
  assert.equal(mia.game.time_left_ms, 5000);
  pass(5000);
  do mia.flip();
  while (mia.game.table.length);
  assert.equal(mia.game.result.reason, "time_limit");
});

test("Walter steps in for a child who keeps another waiting", () => {
  const tab = newTab(newStorage());
  const [mia, ben] = [new Player(tab), new Player(tab)];
  mia.ask("create", { name: "Mia", key: KEY, settings: { cover_after_s: 5 } });
  ben.ask("join", { room: mia.room.code, name: "Ben", key: "b".repeat(16) });
  mia.ask("start");
  pass(60_000);
  mia.flip();
  pass(4950);
  assert.deepEqual(mia.game.awaited, [1]);
  pass(100);
  assert.deepEqual([mia.room.seats[1].covered, mia.game.step], [true, 2]);
});

test("two tabs play one game, whether or not they hear of each other's writes", () => {
  const storage = newStorage();
  const first = againstWalter(storage, { rules: { battle_limit: 40 } });
  const otherTab = newTab(storage);
  const second = returnTo(first.room.code, otherTab);
  first.flip();
  first.flip();
  second.flip();
  assert.equal(second.game.step, 3, "a flip for a step that has passed only catches up");
  first.flip();
  otherTab.catchUp();
  assert.deepEqual(second.game, first.game);
  while (!first.game.result) [second, first].forEach((player) => player.flip());
  otherTab.catchUp();
  assert.deepEqual([second.room, second.game], [first.room, first.game]);

  first.ask("leave");
  otherTab.catchUp();
  assert.equal(second.last("left").reason, "left");
});

test("the last to leave can take it back, and erasing forgets the room", () => {
  const storage = newStorage();
  const mia = againstWalter(storage, { rules: { battle_limit: 1 } });
  while (!mia.game.result) mia.flip();
  const { code, seats } = mia.room;
  mia.ask("leave");
  assert.equal(returnTo(code, newTab(storage)).answer, "seat_left");
  mia.ask("join", { room: code, name: "Other", key: KEY, undo_leave: true });
  assert.deepEqual([mia.room.seats, mia.room.owner], [seats, 0]);
  assert.equal(mia.ask("erase"), "ok");
  assert.deepEqual([mia.last("left").reason, storage.storedNames()], ["closed", []]);
});

test("two tabs on Auto play do not double its pace", () => {
  const storage = newStorage();
  const first = againstWalter(storage);
  returnTo(first.room.code, newTab(storage));
  first.ask("auto", { on: true });
  returnTo(first.room.code, newTab(storage));
  pass(5500);
  assert.equal(returnTo(first.room.code, newTab(storage)).game.step, 6);
});

test("a party counts down from its salt and deals, but not when it is opened again", () => {
  const storage = newStorage();
  const party = { rules: { battle_limit: 1 }, settings: { next_game_s: 5 } };
  const mia = againstWalter(storage, party);
  function playAndGiveSalt() {
    while (!mia.game.result) mia.flip();
    pass(6000);
    mia.ask("next_salt", { salt: "sea", commitment: mia.room.commitment });
  }
  playAndGiveSalt();
  pass(2000);
  mia.ask("profile", { name: "Mimi" });
  assert.deepEqual([mia.game.number, mia.room.next_deal_ms], [1, 3000]);
  pass(3000);
  assert.deepEqual([mia.game.number, mia.game.salt, mia.room.next_deal_ms], [2, "sea", null]);

  playAndGiveSalt();
  mia.connection.close();
  const later = returnTo(mia.room.code, newTab(storage));
  pass(6000);
  assert.deepEqual([later.game.number, later.room.next_salt], [2, null]);
});

test("a room that is damaged, or from a newer page, is refused and left as it is", () => {
  const storage = newStorage();
  const { code } = againstWalter(storage).room;
  const good = storage.load(`local.${code}`);
  for (const [saved, reason] of [
    [{ ...good, format: 3 }, "room_too_new"],
    [{ ...good, seats: 7 }, "room_unreadable"],
    [{ ...good, nextSecret: null }, "room_unreadable"],
    [{ ...good, match: { ...good.match, steps: 1e9 } }, "room_unreadable"],
    [{ ...good, match: { ...good.match, flipped: null } }, "room_unreadable"],
    ["nonsense", "room_unreadable"],
  ]) {
    storage.store(`local.${code}`, saved);
    assert.equal(returnTo(code, newTab(storage)).answer, reason);
    assert.deepEqual(storage.load(`local.${code}`), saved);
  }
});

test("old rooms make way for new ones, but never one that was played", () => {
  const storage = newStorage();
  const { code } = againstWalter(storage).room;
  for (let games = 0; games < 40; games++) againstWalter(storage).ask("finish");
  assert.equal(storage.storedNames().length, 41);
  for (let rooms = 0; rooms < 40; rooms++)
    new Player(newTab(storage)).ask("create", { name: "Mia", key: KEY });
  assert.equal(storage.storedNames().length, 41 + 30);
  assert.equal(returnTo(code, newTab(storage)).answer, "ok");
});

test("a room stored in format 1 opens, in the middle of its war", () => {
  const text = readFileSync(new URL("local-room-format-1.json", import.meta.url), "utf8");
  const { code } = JSON.parse(text);
  const mia = returnTo(code, newTab(newStorage(new Map([[`local.${code}`, text]]))));
  assert.equal(mia.game.table.length, 2);
  mia.ask("configure", { rules: { lowest_wins: true } });
  assert.equal(mia.last("error").code, "game_started");
  while (!mia.game.result) mia.flip();
  mia.ask("record");
  // The test vector of docs/fairness.md.
  const checksum = "69f7309b95129dba351190616694e2655e7b8ffec9d4489c2cb7a74df1c77291";
  assert.equal(mia.last("record").record.checksum, checksum);
  const people = mia.room.seats.map(({ person, total, wins }) => [person, total - wins]);
  assert.deepEqual(people, [
    [1, 0],
    [2, 0],
  ]);
});

test("the score outlasts a reload, names a champion, and starts again", () => {
  const storage = newStorage();
  let mia = againstWalter(storage, { rules: { battle_limit: 1 }, settings: { first_to: 2 } });
  const wins = [0, 0];
  for (;;) {
    while (!mia.game.result) mia.flip();
    wins[mia.game.result.winners[0]]++;
    mia = returnTo(mia.room.code, newTab(storage));
    assert.deepEqual(
      mia.room.seats.map((seat) => seat.wins),
      wins,
    );
    if (wins.includes(2)) break;
    assert.equal(mia.room.champion, null);
    mia.ask("start");
  }
  assert.equal(mia.room.champion, wins.indexOf(2));
  mia.ask("start");
  assert.deepEqual([mia.room.champion, mia.room.played, mia.room.seats[0].wins], [null, 0, 0]);
});

test("the score starts again even if the champion has gone", () => {
  const storage = newStorage();
  const tab = newTab(storage);
  const [mia, ben] = [new Player(tab), new Player(tab)];
  const choices = { rules: { battle_limit: 1 }, settings: { first_to: 1 } };
  mia.ask("create", { name: "Mia", key: KEY, ...choices });
  ben.ask("join", { room: mia.room.code, name: "Ben", key: "b".repeat(16) });
  mia.ask("start");
  while (!mia.game.result) for (const player of [mia, ben]) player.flip();
  const [champion, other] = mia.room.champion === 0 ? [mia, ben] : [ben, mia];
  champion.ask("leave");
  champion.ask("join", {
    room: other.room.code,
    name: "Back",
    key: champion === mia ? KEY : "b".repeat(16),
    undo_leave: true,
  });
  assert.equal(other.room.champion, champion === mia ? 0 : 1, "the title comes back with the seat");
  champion.ask("leave");
  other.ask("add_walter");
  assert.deepEqual([other.room.champion, other.room.played], [null, 1]);
  other.ask("start");
  assert.equal(other.room.played, 0);
});

test("a change that does not show is saved, and makes no update", () => {
  const storage = newStorage();
  const mia = againstWalter(storage);
  const { seq } = mia.last("update");
  assert.equal(mia.ask("remove", { seat: 1 }), "ok");
  assert.equal(mia.last("update").seq, seq);
  const back = returnTo(mia.room.code, newTab(storage));
  back.ask("finish");
  assert.deepEqual([back.last("update").seq, back.room.seats.length], [seq + 1, 1]);
});

test("a given name that is taken gets the next adjective, not a number", () => {
  const alone = new Player(newTab(newStorage()));
  alone.ask("create", { name: "", key: KEY, face: "owl" });
  const { name } = alone.room.seats[0];
  const tab = newTab(newStorage());
  const [ben, mia] = [new Player(tab), new Player(tab)];
  ben.ask("create", { name, key: "b".repeat(16), face: "fox" });
  mia.ask("join", { room: ben.room.code, name: "", key: KEY, face: "owl" });
  const next = ADJECTIVES.indexOf(name.split(" ")[0].toLowerCase()) + 1;
  assert.equal(mia.room.seats[1].name.toLowerCase(), `${ADJECTIVES[next % ADJECTIVES.length]} owl`);
});
