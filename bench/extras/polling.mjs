// What a transport costs: CPU in paced rooms, and then memory for many more players who only wait.
import { setTimeout as sleep } from "node:timers/promises";
import { usage } from "../usage.mjs";
import { run as playSteps } from "./steps.mjs";
import { openMany, Table } from "./table.mjs";

const WORKERS_READY_MS = 1000;

export async function run(spec) {
  const [server] = spec.servers;
  await sleep(WORKERS_READY_MS); // or the first worker that is ready would get every player
  const { steps_per_s, server_us, redis_us, polls_per_step = 0, p50_ms, p99_ms, stuck_rooms } = await playSteps(spec);

  const beforeKib = usage(server.pid).rssKib;
  const tables = await openMany(spec.waitingRooms, () => Table.dealt({ ...spec, ports: [server.port] }));
  await sleep(500); // for the last of them to be held in a poll
  const kib_per_player = (usage(server.pid).rssKib - beforeKib) / tables.flatMap((table) => table.players).length;
  return { steps_per_s, server_us, redis_us, polls_per_step, p50_ms, p99_ms, stuck_rooms, kib_per_player };
}
