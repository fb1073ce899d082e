// Every flood at once from one address, beside a table at another.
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
  const waitsSoFar = keepPlaying(await Table.dealt({ ports: [spec.servers[0].port], address: "127.0.0.2" }));
  return besiege(spec, async () => {
    const whilePreparing = waitsSoFar().length - 1;
    await sleep(spec.seconds * 1000);
    const all = waitsSoFar();
    const waits = all.slice(whilePreparing).flatMap(withStepsHeldUp);
    const p99 = percentile(waits, 0.99);
    return {
      steps: all.length - whilePreparing,
      p50_ms: percentile(waits, 0.5),
      p99_ms: p99,
      worst_ms: Math.max(...all),
      misses: p99 < TARGET_MS ? [] : [`the table's p99 is not under ${TARGET_MS} ms`],
    };
  });
}
