// A room on Auto play across two servers. The player on the one that is far from Redis switches it off.
import { setTimeout as sleep } from "node:timers/promises";
import { percentile } from "../extras/gauges.mjs";
import { Table } from "../extras/table.mjs";

const PATIENCE_MS = 10_000;
const PLAY_MS = 500;

export async function run({ servers, seconds }) {
  const table = await Table.open({ ports: servers.map(({ port }) => port), rules: { face_down: 1 }, settings: { pace_ms: 50 } });
  const [near, far] = table.players;
  far.mayBeRefused = true;
  const waits = [];
  let failed = 0;
  for (const end = performance.now() + seconds * 1000; performance.now() < end; ) {
    if (near.game?.result !== null) await table.deal();
    await Promise.all([near, far].map((player) => player.ask({ type: "auto", on: true })));
    await sleep(PLAY_MS);
    if (near.game.result) continue; // with no timer to race, it would be no test
    const sent = performance.now();
    const answer = await Promise.race([far.ask({ type: "auto", on: false }), sleep(PATIENCE_MS)]);
    waits.push(performance.now() - sent);
    if (answer?.type !== "ok") failed++;
  }
  return { tries: waits.length, failed, p50_ms: percentile(waits, 0.5), max_ms: Math.max(...waits) };
}
