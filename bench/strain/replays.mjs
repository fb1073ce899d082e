// One connection keeps entering a long, finished game that nobody else is in, and asks for its past.
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "../extras/client.mjs";
import { longGameSalt } from "../extras/long-game.mjs";
import { Table } from "../extras/table.mjs";
import { measureStrain } from "./measure.mjs";

const BATTLES = 2300;
const RULES = { face_down: 1, jokers: true, battle_limit: BATTLES };
const REQUEST_EVERY_MS = 20;

export async function run(spec) {
  const [measured, unlimited] = spec.servers; // within the limits, such a game would take minutes to play
  const table = await Table.open({ ports: [unlimited.port], rules: RULES });
  await table.deal(await longGameSalt(spec, table, RULES, BATTLES));
  while (!table.host.game.result) await table.step();
  for (const player of table.players) player.socket.close();

  const room = table.host.room.code;
  const asker = await new Client().enter(measured.port, { type: "ping" });
  asker.mayBeRefused = true;
  const counts = { loops: 0, refused: 0 };
  async function loop() {
    for (; ; counts.loops++) {
      for (const request of [{ type: "watch", room }, { type: "history" }, { type: "record" }, { type: "leave" }]) {
        const [answer] = await Promise.all([asker.ask(request), sleep(REQUEST_EVERY_MS)]);
        if (answer.type === "error") counts.refused++;
      }
    }
  }
  return { ...(await measureStrain(spec, loop)), ...counts };
}
