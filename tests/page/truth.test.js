// What the page says of a room.

import "./english.js";
import "./tab.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { playerFace } from "../../client/page/protocol/views.js";
import { biggestWarOf, explanationOf, verdictOf } from "../../client/page/results/outcome.js";
import { newsOf } from "../../client/page/state/news.js";
import { narrate, statusOf } from "../../client/page/table/commentary.js";
import { pictureAtRest, stateOf } from "../../client/page/table/picture.js";
import { refusalText } from "../../client/page/words/phrases.js";
import { game, room, seat } from "./views.js";

const [ADA, BEN, CAT] = ["Ada", "Ben", "Cat"].map((name, number) => seat(number, name));
const ALL = [ADA, BEN, CAT];
const ended = (winners, reason) => ({ winners, reason, places: [winners] });

test("a game finished before any battle has no winner", () => {
  const stopped = game(ALL, { result: ended([0, 1, 2], "stopped") });
  assert.equal(verdictOf(stopped), "Nobody wins this one");
  assert.equal(verdictOf({ ...stopped, battle: 1 }), "Ada, Ben, and Cat share the win!");
});

test("the winner of a quick game is not called out, though no cards are left to play", () => {
  const players = [ADA, BEN].map((player) => ({ ...player, out: true }));
  const over = game(players, { battle: 26, result: ended([0], "deck_played") });
  const events = [{ type: "out", seat: 0 }, { type: "out", seat: 1 }, { type: "ended" }];
  assert.equal(narrate(room(players), over, events), "Ada wins!");
  const picture = pictureAtRest(room(players), over, []);
  assert.deepEqual(
    over.players.map((player) => stateOf(picture, player)),
    ["ready", "out"],
  );
});

test("cards that nobody holds are accounted for", () => {
  const quick = game(ALL, { battle: 14, pot: 18, aside: 1, result: ended([0], "deck_played") });
  assert.equal(
    explanationOf(quick),
    "The deck is played out. 14 battles fought. " +
      "18 cards stay in the middle: the last tie was never settled. " +
      "1 card was set aside to make the hands even.",
  );
  const war = { seat: 0, cards: 18, battle: 14, wars: 2, taken: false };
  assert.doesNotMatch(biggestWarOf(quick, war), /Ada/);
  assert.match(biggestWarOf(quick, { ...war, taken: true }), /Ada took 18 .* 2 wars in a row/);
});

test("what Walter wins for someone who left is Walter's", () => {
  const over = game([ADA, { ...BEN, left: true }], { battle: 3, result: ended([1], "stopped") });
  assert.equal(verdictOf(over), "Walter (for Ben) wins!");
  assert.equal(playerFace(over, 1).walter, true);
});

test("a departure and a new host are each told once", () => {
  const playing = { room: room(ALL), game: game(ALL) };
  const players = [{ ...ADA, left: true }, BEN, CAT];
  const left = { room: room(ALL, { host: 1 }), game: game(players) };
  const told = "Ada has left. Walter plays their cards.";
  assert.deepEqual(newsOf(playing, left, [2]), [told, "Ben is now the host."]);
  assert.deepEqual(newsOf(playing, left, [1]), [told, "You are now the host."]);

  const reloading = { ...playing, room: room(ALL, { host: 1 }) };
  assert.deepEqual(newsOf(playing, reloading, [1]), []);
  const inLobby = ({ room }) => ({ room: { ...room, phase: "lobby" }, game: null });
  assert.deepEqual(newsOf(inLobby(playing), inLobby(reloading), [1]), ["You are now the host."]);

  const over = { room: room([BEN, CAT], { host: 1, phase: "over" }), game: left.game };
  assert.deepEqual(newsOf(left, over, [2]), []);
  const emptier = { ...over, room: { ...over.room, seats: [BEN] } };
  assert.deepEqual(newsOf(over, emptier, [1]), ["Cat has left the table."]);
});

test("Walter's cover stays in sight through a scene, and on a shared device names the child", () => {
  const seats = [ADA, { ...BEN, covered: true }];
  const picture = pictureAtRest(room(seats), game(seats, { awaited: [0] }), []);
  assert.match(statusOf({ ...picture, caption: "Ada takes 2 cards" }, [1]), /playing for you/);
  assert.match(statusOf(picture, [0, 1]), /^Walter is playing for Ben\. .* Waiting for Ada$/);
});

test("a shared device is told to tap when too many are awaited to name", () => {
  const seats = [0, 1, 2, 3, 4].map((seat) => ({ ...ADA, seat }));
  const picture = pictureAtRest(room(seats), game(seats, { awaited: [1, 2, 3, 4] }), []);
  assert.equal(statusOf(picture, [0, 1]), "Tap to flip!");
  assert.equal(statusOf(picture, [0]), "Waiting for 4 players");
});

test("a refusal is said by its reason, else its code, else in the server's words", () => {
  const message = "Something new.";
  const said = (code, reason) => refusalText({ code, reason, message });
  assert.equal(said("room_full", "too_many_spectators"), "Too many people are watching this room.");
  assert.equal(said("not_host", "newer"), "Only the host can do that.");
  assert.equal(said("newer", "newer"), message);
});
