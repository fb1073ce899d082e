// A room that has nothing to do with the strain. It is a thread, so the load's own work does not delay it.
// Each message to it is answered with what it has felt since the last.
import { setTimeout as sleep } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { Table } from "../extras/table.mjs";

const REST_MS = 40;
// Between them they ping every 2 ms, and each stays within what a connection may send.
const [PINGERS, PING_EVERY_MS] = [10, 20];

const table = await Table.dealt({ ports: [workerData.port], spectators: PINGERS, address: "127.0.0.2" });
let felt = { reveals: [], pongs: [] };
const unfinished = new Set();

/** Times a wait that begins `afterMs` from now. */
async function timed(kind, promise, afterMs = 0) {
  const wait = { kind, since: performance.now() + afterMs };
  unfinished.add(wait);
  const exactMs = await promise;
  unfinished.delete(wait);
  felt[kind].push(typeof exactMs === "number" ? exactMs : performance.now() - wait.since);
}

async function play() {
  for (;;) {
    await sleep(REST_MS);
    await timed("reveals", table.step(REST_MS), REST_MS);
  }
}

async function ping(client, number) {
  await sleep((number * PING_EVERY_MS) / PINGERS);
  for (;;) await Promise.all([timed("pongs", client.ask({ type: "ping" })), sleep(PING_EVERY_MS)]);
}

play();
table.spectators.forEach(ping);
parentPort.on("message", () => {
  // Left out, the worst waits would be the ones that never show.
  for (const { kind, since } of unfinished) felt[kind].push(Math.max(0, performance.now() - since));
  parentPort.postMessage(felt);
  felt = { reveals: [], pongs: [] };
});
parentPort.postMessage("ready");
