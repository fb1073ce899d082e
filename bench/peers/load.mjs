// Usage: KIND PORT LOAD ROOMS SECONDS SERVER_PID REDIS_PID. Plays the rooms, and prints one JSON line.
import { setTimeout as sleep } from "node:timers/promises";
import { usage } from "../usage.mjs";

Promise.withResolvers ??= () => {
  const parts = {};
  parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
};
const tables = await import("./tables.mjs");
const [kind, port, load, rooms, seconds, serverPid, redisPid] = process.argv.slice(2);
const WARM_UP_MS = 4000; // lets the JIT of the Node peers settle

/** Opens a table. Its step() resolves, with the wait since the last flip, once both seats saw the reveal. */
async function openTable() {
  const open = [-1, -1];
  let check = () => {};
  const { first, flip } = await tables[kind](port, (seat, step) => {
    open[seat] = step;
    check();
  });
  let current = first;
  return async function step(gapMs) {
    flip(0, current);
    if (gapMs) await sleep(gapMs);
    const sent = performance.now();
    flip(1, current);
    await new Promise((resolve) => (check = () => Math.min(...open) > current && resolve()));
    current = Math.min(...open);
    return performance.now() - sent;
  };
}

const empty = usage(serverPid);
const steppers = [];
while (steppers.length < rooms) {
  const batch = Math.min(20, rooms - steppers.length);
  steppers.push(...(await Promise.all(Array.from({ length: batch }, openTable))));
}

let waits = [];
const moved = new Set();
steppers.forEach(async (step, i) => {
  const paced = load === "paced";
  let due = performance.now() + (1000 * i) / rooms;
  for (; ; due += 1000) {
    if (paced) await sleep(Math.max(0, due - performance.now()));
    const wait = await step(paced ? 300 : 0);
    waits.push(wait);
    moved.add(i);
  }
});

await sleep(WARM_UP_MS);
waits = [];
moved.clear();
const [server0, redis0, began] = [usage(serverPid), usage(redisPid), performance.now()];
await sleep(seconds * 1000);
const [server1, redis1, ended] = [usage(serverPid), usage(redisPid), performance.now()];
waits.sort((a, b) => a - b);
console.log(JSON.stringify({
  steps_per_s: (1000 * waits.length) / (ended - began),
  server_us: (server1.cpuUs - server0.cpuUs) / waits.length,
  redis_us: (redis1.cpuUs - redis0.cpuUs) / waits.length,
  p50_ms: waits[Math.floor(waits.length * 0.5)],
  p99_ms: waits[Math.floor(waits.length * 0.99)],
  rss_mib: server1.rssKib / 1024,
  kib_per_player: (server1.rssKib - empty.rssKib) / (2 * rooms),
  stuck_rooms: rooms - moved.size,
}));
process.exit(0);
