// Dealt games in which nobody flips.
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { usage } from "../usage.mjs";
import { gauges } from "./gauges.mjs";
import { openMany, Table } from "./table.mjs";

export async function run(spec) {
  const [server] = spec.servers;
  const cost = gauges(spec);
  const emptyKib = usage(server.pid).rssKib;
  const tables = await openMany(spec.rooms, () => Table.dealt({ ports: [server.port] }));
  const spent = await cost(() => sleep(spec.seconds * 1000));
  const players = tables.flatMap((table) => table.players).filter((player) => player.socket.readyState === WebSocket.OPEN).length;
  return {
    players,
    kib_per_player: (usage(server.pid).rssKib - emptyKib) / players,
    server_cpu_percent: spent.serverUs / spent.seconds / 1e4,
    redis_cpu_percent: spent.redisUs / spent.seconds / 1e4,
    redis_commands_per_s: spent.redisCommands / spent.seconds,
    aof_bytes_per_s: spent.aofBytes / spent.seconds,
  };
}
