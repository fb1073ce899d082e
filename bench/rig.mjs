// One trial: a fresh Redis, fresh servers and a load, each a process that is held to its cores.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const LOAD_PATIENCE_MS = 300_000;

export const beside = (file) => fileURLToPath(new URL(file, import.meta.url));

const allowed = execFileSync("python3", ["-c", "import os; print(*sorted(os.sched_getaffinity(0)))"]);
export const CORES = `${allowed}`.trim().split(" ");
const LOAD_CORE = CORES.at(-1); // shared by Redis and the load

const running = new Set();
const folder = mkdtempSync(join(tmpdir(), "wartable-bench-"));
process.on("exit", () => {
  running.forEach(killGroup);
  rmSync(folder, { recursive: true, maxRetries: 5 });
});
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));

function killGroup(child) {
  try {
    process.kill(-child.pid, "SIGKILL");
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

/** Starts a command in a process group of its own. */
function launch(command, cores, stdout = "ignore") {
  const env = { ...process.env, NODE_ENV: "production" };
  const child = spawn("taskset", ["-c", cores, ...command.map(String)], { detached: true, env, stdio: ["ignore", stdout, "inherit"] });
  running.add(child);
  child.on("exit", () => running.delete(child));
  return child;
}

async function stop(child) {
  if (!running.has(child)) return;
  killGroup(child);
  await once(child, "exit");
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

async function isListening(port) {
  const socket = connect(port, "127.0.0.1");
  try {
    await once(socket, "connect");
    return true;
  } finally {
    socket.destroy();
  }
}

/** wartable binds its port before it is ready, and memory must be counted from when it is. */
export const isHealthy = async (port) => (await fetch(`http://127.0.0.1:${port}/healthz`)).ok;

async function start(commandFor, cores, isReady = isListening) {
  const port = await freePort();
  const child = launch(commandFor(port), cores);
  for (let tries = 0; tries < 300 && running.has(child); tries++) {
    if (await isReady(port).catch(() => false)) return { port, pid: child.pid };
    await sleep(100);
  }
  throw new Error(`did not start: ${commandFor(port).join(" ")}`);
}

/** A way to a port on which each round trip takes so much longer. */
async function slowRoute(port, roundTripMs) {
  const later = (work) => setTimeout(work, roundTripMs / 2);
  function relay(from, to) {
    from.setNoDelay().on("error", () => {}); // a reset is followed by "close"
    from.on("data", (data) => later(() => to.write(data))).on("close", () => later(() => to.destroy()));
  }
  const listener = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    relay(near, far);
    relay(far, near);
  });
  await once(listener.listen(0, "127.0.0.1").unref(), "listening");
  return listener.address().port;
}

/**
 * Returns the figures that the load prints.
 * `server(port, redisUrl, n, sparePort)` and `load({ servers, redis, sparePort })` give commands; each process is a { port, pid }.
 * `redisDelaysMs[n]` puts server n that far from Redis, there and back.
 */
export async function trial({ server, isReady, load, servers = 1, cores = 1, appendfsync = "everysec", redisDelaysMs = [] }) {
  const dir = mkdtempSync(join(folder, "redis-"));
  const storage = ["--dir", dir, "--save", "", "--appendonly", "yes", "--appendfsync", appendfsync, "--auto-aof-rewrite-percentage", 0];
  try {
    const redis = await start((port) => ["redis-server", "--bind", "127.0.0.1", "--port", port, ...storage], LOAD_CORE);
    const sparePort = await freePort();
    const started = [];
    while (started.length < servers) {
      const n = started.length;
      const redisPort = redisDelaysMs[n] ? await slowRoute(redis.port, redisDelaysMs[n]) : redis.port;
      started.push(await start((port) => server(port, `redis://127.0.0.1:${redisPort}`, n, sparePort), CORES.slice(0, cores).join(), isReady));
    }
    const command = load({ servers: started, redis, sparePort });
    const child = launch(command, LOAD_CORE, "pipe");
    const [output, [code]] = await Promise.all([text(child.stdout), once(child, "exit", { signal: AbortSignal.timeout(LOAD_PATIENCE_MS) })]);
    if (code !== 0) throw new Error(`the load failed: ${command.join(" ")}`);
    return JSON.parse(output);
  } finally {
    for (const child of [...running].reverse()) await stop(child);
    rmSync(dir, { recursive: true });
  }
}
