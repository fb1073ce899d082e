// One room on an empty server. A ping, which touches neither room nor Redis, shows the floor.
import { setTimeout as sleep } from "node:timers/promises";
import { percentile } from "./gauges.mjs";
import { Table } from "./table.mjs";

const REST_MS = 15; // longer than a server would ever wait to fill a batch

export async function run({ servers: [server], seconds }) {
  const table = await Table.dealt({ ports: [server.port] });
  const [flips, pings] = [[], []];
  for (const end = performance.now() + seconds * 1000; performance.now() < end; ) {
    await sleep(REST_MS);
    flips.push(await table.step(REST_MS));
    await sleep(REST_MS);
    const sent = performance.now();
    await table.host.ask({ type: "ping" });
    pings.push(performance.now() - sent);
  }
  return { steps: flips.length, p50_ms: percentile(flips, 0.5), p99_ms: percentile(flips, 0.99), ping_p50_ms: percentile(pings, 0.5) };
}
