// Rooms that each play a step every `periodMs`, or flat out if that is 0.
import { setTimeout as sleep } from "node:timers/promises";
import { usage } from "../usage.mjs";
import { gauges, percentile } from "./gauges.mjs";
import { openMany, Table } from "./table.mjs";

const WARM_UP_MS = 2000;

export async function run(spec) {
  const { servers, rooms, periodMs, gapMs, seconds } = spec;
  const [server] = servers;
  const cost = gauges(spec);
  if (!periodMs) await sleep(WARM_UP_MS); // or the first worker that is ready would get every player
  const tables = await openMany(rooms, () => Table.dealt({ ...spec, ports: [server.port] }));

  let waits = [];
  let isOver = false;
  const moved = new Set();
  tables.forEach(async (table, i) => {
    for (let due = performance.now() + (periodMs * i) / rooms; !isOver; due += periodMs) {
      if (periodMs) await sleep(Math.max(0, due - performance.now()));
      const wait = await table.step(gapMs);
      waits.push(wait);
      moved.add(table);
    }
  });
  await sleep(WARM_UP_MS);

  let measured;
  moved.clear();
  const spent = await cost(async () => {
    waits = [];
    await sleep(Math.max(seconds * 1000, periodMs + gapMs)); // long enough for every room to move
    measured = [...waits];
  });
  isOver = true;
  return {
    steps_per_s: measured.length / spent.seconds,
    server_us: spent.serverUs / measured.length,
    message_us: spent.serverUs / spent.messages,
    redis_us: spent.redisUs / measured.length,
    ...(spec.polls && { polls_per_step: spent.polls / measured.length }),
    p50_ms: percentile(measured, 0.5),
    p99_ms: percentile(measured, 0.99),
    rss_mib: usage(server.pid).rssKib / 1024,
    stuck_rooms: rooms - moved.size,
  };
}
