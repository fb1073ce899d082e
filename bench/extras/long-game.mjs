// The first steps of very long games against their steps near battle 2,000.
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { gauges } from "./gauges.mjs";
import { openMany, Table } from "./table.mjs";

const BATTLES = 2000;
const STRETCH = 400; // battles in each of the two measured parts
const RULES = { face_down: 1 }; // small stakes, so that a game this long is not too rare to find
const FIND_SALT = fileURLToPath(new URL("long_game_salt.py", import.meta.url));

/** A salt with which the table's next deal lasts at least so many battles. */
export async function longGameSalt({ redis, python }, table, rules, battles) {
  const args = [FIND_SALT, `redis://127.0.0.1:${redis.port}`, table.host.room.code, JSON.stringify(rules), `${battles}`];
  return (await promisify(execFile)(python, args)).stdout.trim();
}

export async function run(spec) {
  const { servers, rooms } = spec;
  const ports = [servers[0].port];
  const cost = gauges(spec);
  const tables = await openMany(rooms, () => Table.open({ ports, rules: RULES }));
  for (const table of tables) await table.deal(await longGameSalt(spec, table, RULES, BATTLES));
  const warmUp = await Table.dealt({ ports }); // a cold server would flatter the late steps
  for (let step = 0; step < STRETCH; step++) await warmUp.step();

  let steps = 0;
  async function playTo(battle) {
    for (const table of tables) {
      for (; table.host.game.battle < battle; steps++) {
        if (table.host.game.result) throw new Error("The salt did not give a long game.");
        await table.step();
      }
    }
  }
  async function costOfAStep(lastBattle) {
    await playTo(lastBattle - STRETCH);
    steps = 0;
    const spent = await cost(() => playTo(lastBattle));
    return { us: spent.serverUs / steps, redis_bytes: spent.redisBytes / steps, aof_bytes: spent.aofBytes / steps };
  }
  const [early, late] = [await costOfAStep(STRETCH), await costOfAStep(BATTLES)];
  const compared = (figure) => [[`early_${figure}`, early[figure]], [`late_${figure}`, late[figure]], [`${figure}_ratio`, late[figure] / early[figure]]];
  return Object.fromEntries(Object.keys(early).flatMap(compared));
}
