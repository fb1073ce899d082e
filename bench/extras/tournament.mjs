// One round of quick games in pairs, a step every `periodMs`, with each pair split over the servers.
// With `plain` the same games are played in ordinary rooms, to compare with.
import { setTimeout as sleep } from "node:timers/promises";
import { usage } from "../usage.mjs";
import { Client } from "./client.mjs";
import { gauges } from "./gauges.mjs";
import { openMany, Table } from "./table.mjs";

export async function run(spec) {
  const { servers, players, periodMs, gapMs, plain } = spec;
  const ports = servers.map((server) => server.port);
  const cost = gauges(spec);
  const serversUs = () => servers.reduce((sum, server) => sum + usage(server.pid).cpuUs, 0);
  const round = plain ? await plainRooms(ports, players) : await tournamentRound(ports, players);

  const clients = [...round.followers, ...round.tables.flatMap((table) => table.players)];
  const bytes = () => clients.reduce((sum, client) => sum + client.bytes, 0);
  const cpuBefore = serversUs();
  let steps = 0;
  async function play(table, n) {
    for (let due = performance.now() + (periodMs * n) / round.tables.length; !table.host.game.result; due += periodMs) {
      await sleep(Math.max(0, due - performance.now()));
      await table.step(gapMs);
      round.onStep(table);
      steps++;
    }
  }
  const spent = await cost(async () => {
    await Promise.all(round.tables.map(play));
    await round.ended();
  });
  return {
    server_us: (serversUs() - cpuBefore) / steps,
    redis_us: spent.redisUs / steps,
    player_kib: bytes() / players / 1024,
    dealt_ms: round.dealtMs,
    overview_ms: round.overviewMs(),
  };
}

async function plainRooms(ports, players) {
  const tables = await openMany(players / 2, () => Table.dealt({ ports, rules: { mode: "quick" } }));
  return { tables, followers: [], dealtMs: NaN, onStep() {}, ended() {}, overviewMs: () => NaN };
}

async function tournamentRound(ports, players) {
  const organiser = await new Client().enter(ports[0], { type: "create_tournament", format: "rounds" });
  const join = { type: "join_tournament", tournament: organiser.picture.tournament.code, name: undefined };
  const followers = await openMany(players, (n) => new Client().enter(ports[n % ports.length], join));
  const until = (client, condition) =>
    new Promise((resolve) => {
      client.onPicture = () => condition(client.picture.tournament) && resolve();
      client.onPicture();
    });

  const seated = new Map();
  async function goToTable(follower) {
    await until(follower, (tournament) => tournament.round === 1);
    const { you, tournament } = follower.picture;
    const { room, players: ids } = tournament.tables.find((table) => table.players.includes(you));
    const seat = ids.indexOf(you);
    const client = await new Client().enter(ports[seat % ports.length], { type: "resume", room, key: follower.key });
    if (!seated.has(room)) seated.set(room, []);
    seated.get(room)[seat] = client;
  }
  await Promise.all(followers.map((follower) => until(follower, (tournament) => tournament.players.length === players)));
  followers.forEach((follower) => (follower.bytes = 0));
  const askedAt = performance.now();
  await Promise.all([organiser.ask({ type: "next_round", round: 1 }), ...followers.map(goToTable)]);
  const dealtMs = performance.now() - askedAt;

  // For each table, when each battle that the overview has yet to show was seen there.
  const unshown = new Map([...seated.keys()].map((room) => [room, new Map()]));
  let slowestMs = 0;
  const shown = new Map();
  organiser.onOverview = (overview) => {
    for (const { room, battle } of overview.tables) {
      shown.set(room, battle);
      for (const [earlier, at] of unshown.get(room)) {
        if (earlier <= battle && unshown.get(room).delete(earlier)) slowestMs = Math.max(slowestMs, performance.now() - at);
      }
    }
  };
  return {
    tables: [...seated.values()].map((clients) => Table.of(clients)),
    followers,
    dealtMs,
    onStep({ host: { room, game } }) {
      const waiting = unshown.get(room.code);
      if (game.battle > (shown.get(room.code) ?? 0) && !waiting.has(game.battle)) waiting.set(game.battle, performance.now());
    },
    async ended() {
      await Promise.all([organiser, ...followers].map((client) => until(client, (tournament) => tournament.phase === "between")));
      while ([...unshown.values()].some((waiting) => waiting.size)) await sleep(10);
    },
    overviewMs: () => slowestMs,
  };
}
