// One address runs hundreds of rooms that play themselves at the fastest pace.
import { Client } from "../extras/client.mjs";
import { openMany } from "../extras/table.mjs";
import { measureStrain } from "./measure.mjs";

const DEALING_MS = 1500; // the burst of deals is people's requests, and it is timed steps that are measured

function deal(host) {
  host.send({ type: "auto", on: true });
  host.send({ type: "start" });
}

export async function run(spec) {
  const hosts = await openMany(spec.rooms, async () => {
    const host = await new Client().enter(spec.servers[0].port, { type: "create", settings: { pace_ms: 50 } });
    await host.ask({ type: "add_walter" });
    host.onGame = () => host.game.result && deal(host);
    return host;
  });
  return measureStrain(spec, () => hosts.forEach(deal), DEALING_MS);
}
