import assert from "node:assert/strict";
import { test } from "node:test";

import { readCopy, writeCopy } from "../../client/page/device/seats-copy.js";
import { FACES } from "../../client/page/protocol/declared.js";
import { apartFrom, withCurrentPeople, withFace } from "../../client/page/protocol/people.js";

test("sixteen people who want the same name and animal each get their own", () => {
  const people = [];
  while (people.length < 16) people.push(apartFrom({ name: "Brave Owl", face: "owl" }, people));
  assert.deepEqual(people.map(({ face }) => face).sort(), [...FACES].sort());
  for (const { name, face } of people) assert.equal(name.toLowerCase(), `brave ${face}`);
});

test("a given name that somebody typed is not suggested, and a typed one is kept", () => {
  const others = [{ name: "Brave Owl", face: "cat" }];
  assert.equal(apartFrom({ name: "Brave Owl", face: "owl" }, others).name, "Bright Owl");
  assert.deepEqual(apartFrom({ name: "Mia", face: "cat" }, others), { name: "Mia", face: "fox" });
  assert.equal(withFace({ name: "Mr Fox", face: "fox" }, "owl").name, "Mr Fox");
});

test("a player follows their seat's name and animal, but not its next sitter's", () => {
  let game;
  const see = (phase, ...seats) => {
    const dealt = { number: 1, players: [{ seat: 0, name: "Mia", left: false }] };
    ({ game } = withCurrentPeople({ room: { phase, seats, gone: [] }, game: dealt }, game));
    return `${game.players[0].name} ${game.players[0].face}`;
  };
  const sitter = (name, face, person = 1) => ({ seat: 0, name, face, person, walter: false });
  assert.equal(see("playing", sitter("Amelia", "owl")), "Amelia owl");
  assert.equal(see("over", sitter("Millie", "cat")), "Millie cat");
  assert.equal(see("over", sitter("Ben", "dog", 2)), "Millie cat");
  assert.equal(see("over"), "Millie cat");
});

test("a winner who was removed keeps her animal after a reload, and a namesake gets no credit", () => {
  const seats = [{ seat: 0, name: "Mia", face: "dog", person: 2 }];
  const room = { phase: "over", seats, gone: [{ name: "Mia", face: "cat" }] };
  const game = { number: 1, players: [{ seat: 0, name: "Mia", left: false }] };
  assert.equal(withCurrentPeople({ room, game }, null).game.players[0].face, "cat");
});

test("the second copy holds the most recent seats that fit, and none that are on the device", () => {
  const room = (code) => ({
    code,
    keys: ["a".repeat(32), "b".repeat(32)],
    queued: "c".repeat(32),
    former: [{ key: "d".repeat(32) }],
  });
  const rooms = [..."BCDFGHJKLMNPQRSTVWXZ"].map((letter) => room(letter.repeat(6)));
  const text = writeCopy([room("HERE0A1B2C3D"), ...rooms]);
  assert.ok(text.length <= 2048);
  assert.deepEqual(readCopy(text), rooms.slice(0, 14));
  assert.deepEqual(readCopy("<html>\n\n"), []);
});
