// What one room's behaviour costs the server, and what a room beside it feels.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { gauges, percentile } from "../extras/gauges.mjs";

const SETTLE_MS = 1000;
const CALM_MS = 2000;

/** Measures a calm stretch, calls begin(), which starts the strain, and measures again from `skipMs` later. */
export async function measureStrain(spec, begin, skipMs = 0) {
  const cost = gauges(spec);
  const bystander = new Worker(new URL("bystander.mjs", import.meta.url), { workerData: { port: spec.servers[0].port } });
  await once(bystander, "message");
  async function stretch(ms) {
    const spent = await cost(() => sleep(ms));
    bystander.postMessage("report");
    const [felt] = await once(bystander, "message");
    return { cpuPercent: spent.serverUs / spent.seconds / 1e4, sent: spent.messages / spent.seconds, ...felt };
  }
  await stretch(SETTLE_MS);
  const calm = await stretch(CALM_MS);
  begin();
  if (skipMs) await stretch(skipMs);
  const strained = await stretch(spec.seconds * 1000);
  return {
    added_cpu_percent: strained.cpuPercent - calm.cpuPercent,
    messages_per_s: strained.sent,
    calm_p50_ms: percentile(calm.reveals, 0.5),
    p50_ms: percentile(strained.reveals, 0.5),
    p99_ms: percentile(strained.reveals, 0.99),
    calm_hold_ms: Math.max(...calm.pongs),
    hold_ms: Math.max(...strained.pongs),
  };
}
