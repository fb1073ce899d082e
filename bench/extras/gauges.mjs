// What a stretch of a load has cost the server and Redis.
import Redis from "ioredis";
import { usage } from "../usage.mjs";
import { delivered } from "./client.mjs";
import { polled } from "./polling-socket.mjs";

export const percentile = (numbers, part) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length * part)];

/** Returns cost(work), which awaits work() and gives the growth of each counter meanwhile. */
export function gauges({ servers: [server], redis }) {
  const client = new Redis(redis.port, "127.0.0.1");
  async function read() {
    const info = await client.info();
    const counter = (name) => Number(info.match(new RegExp(`^${name}:(\\d+)`, "m"))[1]);
    return {
      seconds: performance.now() / 1000,
      serverUs: usage(server.pid).cpuUs,
      redisUs: usage(redis.pid).cpuUs,
      redisCommands: counter("total_commands_processed"),
      redisBytes: counter("total_net_input_bytes"),
      aofBytes: counter("aof_current_size"),
      messages: delivered.messages,
      polls: polled.requests,
    };
  }
  return async function cost(work) {
    const before = await read();
    await work();
    const after = await read();
    return Object.fromEntries(Object.keys(after).map((name) => [name, after[name] - before[name]]));
  };
}
