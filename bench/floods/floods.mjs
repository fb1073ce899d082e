// Every flood at once from one address, beside two tables at others.
import { setTimeout as sleep } from "node:timers/promises";
import { percentile } from "../extras/gauges.mjs";
import { Table } from "../extras/table.mjs";
import { besiege } from "./siege.mjs";

const STEP_EVERY_MS = 50;
const TARGET_MS = 250;

/** Plays on and on. Returns what gives the waits so far, the unfinished one included. */
function keepPlaying(table) {
  const waits = [];
  let since;
  for (const player of table.players) Object.assign(player, { mayBeRefused: true }).socket.on("error", () => {}); // either shows as a wait
  (async () => {
    for (;;) {
      since = performance.now();
      await table.step();
      waits.push(performance.now() - since);
      since = undefined;
      await sleep(Math.max(0, STEP_EVERY_MS - waits.at(-1)));
    }
  })();
  return () => (since ? [...waits, performance.now() - since] : [...waits]);
}

/** A long wait also holds up the steps that were due during it. Without them, a stall of any length would be one sample in hundreds. */
const withStepsHeldUp = (ms) => Array.from({ length: Math.max(1, Math.floor(ms / STEP_EVERY_MS)) }, (_, n) => ms - n * STEP_EVERY_MS);

export async function run(spec) {
  const ports = [spec.servers[0].port];
  const tables = [
    { name: "table", prefix: "", waitsSoFar: keepPlaying(await Table.dealt({ ports, address: "127.0.0.2" })) },
    { name: "polling table", prefix: "polled_", waitsSoFar: keepPlaying(await Table.dealt({ ports, address: "127.0.0.3", polls: "direct", encoding: "json" })) },
  ];
  return besiege(spec, async () => {
    for (const table of tables) table.whilePreparing = table.waitsSoFar().length - 1;
    await sleep(spec.seconds * 1000);
    const results = { misses: [] };
    for (const { name, prefix, waitsSoFar, whilePreparing } of tables) {
      const all = waitsSoFar();
      const waits = all.slice(whilePreparing).flatMap(withStepsHeldUp);
      const figures = { steps: all.length - whilePreparing, p50_ms: percentile(waits, 0.5), p99_ms: percentile(waits, 0.99), worst_ms: Math.max(...all) };
      for (const [figure, value] of Object.entries(figures)) results[prefix + figure] = value;
      if (figures.p99_ms >= TARGET_MS) results.misses.push(`the ${name}'s p99 is not under ${TARGET_MS} ms`);
    }
    return results;
  });
}
