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

/** Without what is the sender's own choice: codes, counters, sentences and the clock. */
function essence(messages) {
  const told = structuredClone(messages).filter(({ type }) => type !== "ok" && type !== "pong");
  for (const message of told) {
    for (const name of ["id", "seq", "message"]) delete message[name];
    if (!message.room) continue;
    message.room.code = "";
    message.room.next_deal_ms = message.room.next_deal_ms !== null;
  }
  return told;
}

for (const [at, { who, request, messages }] of script.entries()) {
  const heard = players.map((player) => player.messages.length);
  players[who].ask(request.type, { ...request, room: players[0].room?.code });
  const told = players.map((player, index) => essence(player.messages.slice(heard[index])));
  try {
    assert.deepEqual(told, messages.map(essence));
  } catch (error) {
    console.error(`Request ${at}, of player ${who}: ${JSON.stringify(request)}\n${error.message}`);
    process.exit(1);
  }
}
for (const { connection } of players) connection.close();
console.log(script.length);
