// Sends a room on the device the requests that test_local_rooms.py sent a server, fails at the
// first message that differs, and prints how many agreed.

import assert from "node:assert/strict";
import { json } from "node:stream/consumers";

import { newStorage, newTab, Player } from "./device.js";

const { secrets, script } = await json(process.stdin);
// The room's code is drawn first, and then each secret in two halves.
const draws = ["0".repeat(32), ...secrets.flatMap((secret) => secret.match(/.{32}/g))];
const tab = newTab(newStorage(), () => draws.shift());
const players = script[0].messages.map(() => new Player(tab));

/** Without what is the sender's own choice: codes, counters, sentences, the clock and how long it keeps a room. */
function essence(messages) {
  const told = structuredClone(messages).filter(({ type }) => type !== "ok" && type !== "pong");
  for (const message of told) {
    for (const name of ["id", "seq", "message"]) delete message[name];
    for (const result of message.results ?? []) result.ended_at = result.ended_at > 0;
    if (!message.room) continue;
    delete message.room.keep_days;
    message.room.code = "";
    if (isRestoring) for (const seat of message.room.seats) delete seat.connected;
    message.room.next_deal_ms = message.room.next_deal_ms !== null;
  }
  return told;
}

let isRestoring = false;
for (const [at, { who, request, messages }] of script.entries()) {
  if (request.type !== "resume") isRestoring = request.type === "restore_seat";
  const heard = players.map((player) => player.messages.length);
  players[who].ask(request.type, { ...request, room: players[0].room?.code });
  const told = players.map((player, index) => essence(player.messages.slice(heard[index])));
  // A server tells the others that someone who was brought back has come. Here they never left.
  if (request.type === "resume" && messages[who].some(({ type }) => type === "welcome"))
    for (const heardBy of [told, messages])
      for (const [index, list] of heardBy.entries())
        heardBy[index] = list.filter(({ type }) => type !== "update" || !isRestoring);
  try {
    assert.deepEqual(told, messages.map(essence));
  } catch (error) {
    console.error(`Request ${at}, of player ${who}: ${JSON.stringify(request)}\n${error.message}`);
    process.exit(1);
  }
}
for (const { connection } of players) connection.close();
console.log(script.length);
