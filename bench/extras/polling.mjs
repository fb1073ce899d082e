// What a transport costs: CPU in paced rooms, and then memory for many more players who only wait.
import { setTimeout as sleep } from "node:timers/promises";
import { usage } from "../usage.mjs";
import { run as playSteps } from "./steps.mjs";
import { openMany, Table } from "./table.mjs";

const WORKERS_READY_MS = 1000;

/** Of the polls that are being held, the share that wait at a worker other than their session's. */
async function relayedPercent(metricsPort) {
  const metrics = await (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text();
  const total = (name) => [...metrics.matchAll(new RegExp(`^wartable_${name}\\S* (\\S+)`, "gm"))].reduce((sum, [, value]) => sum + Number(value), 0);
  return (100 * total("relayed_polls")) / total("polling_sessions");
}

export async function run(spec) {
  const [server] = spec.servers;
  await sleep(WORKERS_READY_MS); // or the first worker that is ready would get every player
  const { steps_per_s, server_us, redis_us, polls_per_step = 0, p50_ms, p99_ms, stuck_rooms } = await playSteps(spec);
  const relayed_percent = spec.polls ? await relayedPercent(spec.sparePort) : 0;

  const beforeKib = usage(server.pid).rssKib;
  const tables = await openMany(spec.waitingRooms, () => Table.dealt({ ...spec, ports: [server.port] }));
  await sleep(500); // for the last of them to be held in a poll
  const kib_per_player = (usage(server.pid).rssKib - beforeKib) / tables.flatMap((table) => table.players).length;
  return { steps_per_s, server_us, redis_us, polls_per_step, relayed_percent, p50_ms, p99_ms, stuck_rooms, kib_per_player };
}
