// The process that floods. It says "flooding" once all its floods are on, and answers any message with their tallies.
import { setPriority } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { HTTP_FLOODS } from "./http-floods.mjs";
import { MESSAGE_FLOODS } from "./message-floods.mjs";
import { Tally } from "./tally.mjs";

const NICENESS = 10; // It shares a core with Redis and with those whose waits are measured.
const PREPARING_MS = 12_000;
const HEAD_START_MS = 1500;

const { port, scale, without } = JSON.parse(process.argv[2]);
const tallies = {};
const floods = Object.entries({ ...HTTP_FLOODS, ...MESSAGE_FLOODS })
  .filter(([name]) => !without.includes(name))
  .map(([name, flood]) => {
    const tally = (way) => (tallies[`${name}, ${way}`] ??= new Tally());
    return { ...flood, name, context: { port, tally, scaled: (count) => Math.ceil(count * scale) } };
  });

setPriority(NICENESS);
process.on("message", () => process.send(tallies)).on("disconnect", () => process.exit());
await Promise.race([Promise.all(floods.map(({ prepare, context }) => prepare?.(context))), sleep(PREPARING_MS)]);
// The crowds come last, or they would take every connection that the address may have, and keep the other floods out.
for (const { flood, context, isCrowd } of floods) if (!isCrowd) flood(context);
await sleep(HEAD_START_MS);
for (const { flood, context, isCrowd } of floods) if (isCrowd) flood(context);
// A flood that was left with nothing to attack must show as one that sent nothing.
for (const { name, context } of floods) {
  if (name in MESSAGE_FLOODS) ["WebSocket", "polls"].forEach(context.tally);
}
process.send("flooding");
