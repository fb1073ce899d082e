// Every room has a player on each of two servers, and plays flat out. Then one server is killed.
import { setTimeout as sleep } from "node:timers/promises";
import { percentile } from "./gauges.mjs";
import { openMany, Table } from "./table.mjs";

const PLAY_MS = 2000;
const PATIENCE_MS = 20_000;

export async function run({ servers: [survivor, victim], rooms }) {
  const tables = await openMany(rooms, () => Table.dealt({ ports: [survivor.port, victim.port] }));
  const [resumed, playing] = [[], []];

  const recoveries = tables.map(async (table) => {
    const guest = table.players[1];
    let stepOnReturn = Infinity;
    guest.socket.on("error", () => {}); // a reset is expected
    // As the clients do: connect again, which a load balancer turns to the live server, resume, and repeat the flip.
    guest.socket.on("close", async () => {
      await guest.enter(survivor.port, { type: "resume", room: guest.room.code });
      resumed.push(performance.now() - killedAt);
      stepOnReturn = guest.game.step;
      if (!guest.game.result) guest.send({ type: "flip", step: stepOnReturn });
    });
    while (guest.game.step <= stepOnReturn) await table.step();
    playing.push(performance.now() - killedAt);
  });

  await sleep(PLAY_MS);
  const killedAt = performance.now();
  process.kill(-victim.pid, "SIGKILL");
  await Promise.race([Promise.all(recoveries), sleep(PATIENCE_MS)]);
  return {
    players_moved: resumed.length,
    resumed_p50_ms: percentile(resumed, 0.5),
    playing_p50_ms: percentile(playing, 0.5),
    playing_max_ms: Math.max(...playing),
    stuck_rooms: rooms - playing.length,
  };
}
