// Sets the floods on the server, and sees how it bears them.
import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { usage } from "../usage.mjs";

const SAMPLE_MS = 100;
const RECOVERY_MS = 10_000;
// An allocation that fails leaves no mark in the figures, so coming this near counts as reaching the cap.
const NEAR_THE_CAP = 0.95;

/** In MiB: the most that the process has had resident, and what counts against its cap now. A dead one has neither. */
function memory(pid) {
  try {
    const status = readFileSync(`/proc/${pid}/status`, "utf8");
    const mib = (name) => Number(status.match(new RegExp(`${name}:\\s*(\\d+)`))?.[1] ?? 0) / 1024;
    return { resident: mib("VmHWM"), data: mib("VmData") };
  } catch (error) {
    if (!["ENOENT", "ESRCH"].includes(error.code)) throw error;
    return { resident: 0, data: 0 };
  }
}

/** Asked from another address, since the floods' own may have a queue for a while yet. */
const isHealthy = (port, signal) =>
  new Promise((resolve) => {
    const asking = get(`http://127.0.0.1:${port}/healthz`, { localAddress: "127.0.0.2", signal }, (response) => resolve(response.resume().statusCode === 200));
    asking.on("error", () => resolve(false));
  });

async function recovers(port) {
  for (const signal = AbortSignal.timeout(RECOVERY_MS); !signal.aborted; await sleep(SAMPLE_MS)) {
    if (await isHealthy(port, signal)) return true;
  }
  return false;
}

/**
 * Floods from 127.0.0.1 for as long as `meanwhile()` takes, which is called once every flood is on and gives its own results.
 * Returns those, with the server's and the floods' added.
 */
export async function besiege({ servers: [{ port, pid }], scale, capMib, without = [] }, meanwhile) {
  const peak = { resident: 0, data: 0 };
  const sampling = setInterval(() => {
    for (const [name, mib] of Object.entries(memory(pid))) peak[name] = Math.max(peak[name], mib);
  }, SAMPLE_MS);
  const flooder = fork(new URL("flooder.mjs", import.meta.url), [JSON.stringify({ port, scale, without })]);
  flooder.on("exit", (code, signal) => {
    if (!flooder.killed) throw new Error(`the flooder ended: ${code ?? signal}`);
  });
  await once(flooder, "message");
  const before = { us: usage(pid).cpuUs, ms: performance.now() };
  const { details, misses, ...figures } = await meanwhile();
  const cpuPercent = (usage(pid).cpuUs - before.us) / (performance.now() - before.ms) / 10;
  flooder.send("report");
  const [tallies] = await once(flooder, "message");
  flooder.kill("SIGKILL");
  const lived = await recovers(port);
  clearInterval(sampling);
  const floods = Object.entries(tallies).toSorted(([a], [b]) => a.localeCompare(b));
  return {
    ...figures,
    cpu_percent: cpuPercent,
    peak_mib: peak.resident,
    lived: Number(lived),
    details: { ...details, ...Object.fromEntries(floods) },
    misses: [
      ...misses,
      ...(lived ? [] : ["the server was not healthy after the floods"]),
      ...(peak.data > capMib * NEAR_THE_CAP ? [`the server reached its cap of ${capMib} MiB`] : []),
      ...floods.filter(([, tally]) => tally.server_error || tally.status_500).map(([name]) => `the server met a bug in "${name}"`),
      ...floods.filter(([, tally]) => !tally.landed).map(([name]) => `"${name}" never landed`),
    ],
  };
}
