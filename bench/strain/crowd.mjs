// A room with a crowd of spectators, in which one person makes as much news as they are allowed to.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { Client } from "../extras/client.mjs";
import { openMany, Table } from "../extras/table.mjs";
import { measureStrain } from "./measure.mjs";

const PER_ADDRESS = 250;
const CLAIM_EVERY_MS = 20;
const [EMOTERS, EMOTE_EVERY_MS] = [25, 200];

/** Each readies its clients, and gives the function that starts them. */
const NOISES = {
  async claims(table, port) {
    const { socket } = table.players[1];
    socket.close();
    await once(socket, "close");
    const claimant = await new Client().enter(port, { type: "watch", room: table.host.room.code });
    claimant.mayBeRefused = true;
    return () => setInterval(() => claimant.send({ type: "claim", seat: 1, name: "Me", key: randomUUID() }), CLAIM_EVERY_MS);
  },
  async emotes({ host }, port) {
    const devices = await openMany(EMOTERS, () => new Client().enter(port, { type: "resume", room: host.room.code, key: host.key }));
    return () => setInterval(() => devices.forEach((device) => device.send({ type: "emote", emote: "wave" })), EMOTE_EVERY_MS);
  },
};

export async function run(spec) {
  const [{ port }] = spec.servers;
  const table = await Table.dealt({ ports: [port] });
  const begin = await NOISES[spec.noise](table, port);
  await openMany(spec.spectators, async (n) => {
    const spectator = new Client({ address: `127.0.1.${1 + Math.floor(n / PER_ADDRESS)}` });
    await spectator.enter(port, { type: "watch", room: table.host.room.code });
    spectator.stopDecoding();
  });
  return measureStrain(spec, begin);
}
