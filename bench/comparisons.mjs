// Everything that can be measured. A comparison has rows, each a trial for rig.mjs, and ratios,
// each [figure, row, the row that it is divided by].
import { beside, isHealthy } from "./rig.mjs";

const OUT_OF_REACH = 1_000_000;

function wartable({ wartable: command }, flags = ["--limits", "off"]) {
  const server = (port, redisUrl) => [...command, "--port", port, "--redis-url", redisUrl, "--log-level", "warning", ...flags];
  return { server, isReady: isHealthy };
}

/** wartable against its peers, under `paced` and `flat-out`. */
export function sideBySide(options) {
  const colyseus = ["node", beside("peers/serve-colyseus.mjs")];
  const servers = {
    colyseus: { kind: "colyseus", server: (port) => [...colyseus, port] },
    "colyseus-redis": { kind: "colyseus", server: (port, redisUrl) => [...colyseus, port, redisUrl] },
    boardgame: { kind: "boardgame", server: (port) => ["node", beside("peers/serve-boardgame.mjs"), port] },
    wartable: { kind: "wartable", ...wartable(options) },
  };
  const rows = (loadName, rooms) => {
    const row = (name) => {
      if (!servers[name]) throw new RangeError(`There is no server "${name}". Choose from ${Object.keys(servers).join(", ")}.`);
      const load = ({ servers: [server], redis }) => [
        ...["node", beside("peers/load.mjs"), servers[name].kind, server.port, loadName],
        ...[Math.ceil(rooms * options.scale), options.seconds, server.pid, redis.pid],
      ];
      return [name, { ...servers[name], load }];
    };
    return Object.fromEntries((options.only ?? Object.keys(servers)).map(row));
  };
  const cpu = ["colyseus-redis", "colyseus", "boardgame"].map((peer) => ["server_us", "wartable", peer]);
  return {
    paced: { rows: rows("paced", 1000), ratios: [...cpu, ["p99_ms", "wartable", "colyseus-redis"], ["rss_mib", "wartable", "colyseus"]] },
    "flat-out": { rows: rows("flat-out", 200), ratios: cpu },
  };
}

/** wartable alone, or against itself. */
export function extras(options) {
  const scaled = (count) => Math.ceil(count * options.scale);
  const row = (loadName, shape, { flags, ...rig } = {}) => ({
    ...wartable(options, flags),
    ...rig,
    load: (processes) => {
      const spec = { ...processes, seconds: options.seconds, python: options.python, ...shape };
      return ["node", beside("extras/load.mjs"), loadName, JSON.stringify(spec)];
    },
  });
  const paced = (shape, rig) => row("steps", { rooms: scaled(1000), periodMs: 1000, gapMs: 300, ...shape }, rig);
  const usual = paced(); // one object, so that it is measured once for all the rows that share it
  const workers = (count) =>
    row("steps", { rooms: scaled(200), periodMs: 0, gapMs: 0 }, { cores: count, flags: ["--limits", "off", "--workers", count] });
  const watched = (spectators) => paced({ rooms: 1, spectators: scaled(spectators), periodMs: 200, gapMs: 60 });
  const highLimits = ["connections-per-address", "rooms-per-hour"].flatMap((limit) => [`--max-${limit}`, OUT_OF_REACH]);

  /** Two rows, and the second's figures as multiples of the first's. */
  const pair = (rows, ...figures) => ({ rows, ratios: figures.map((figure) => [figure, ...Object.keys(rows).reverse()]) });
  return {
    "eight-seats": pair({ "2 seats": usual, "8 seats": paced({ rooms: scaled(250), seats: 8 }) }, "server_us", "message_us"),
    json: pair({ msgpack: usual, json: paced({ encoding: "json" }) }, "server_us"),
    limits: pair({ "limits off": usual, "limits on": paced({}, { flags: highLimits }) }, "server_us"),
    fsync: pair({ everysec: usual, always: paced({}, { appendfsync: "always" }) }, "server_us", "redis_us", "p50_ms", "p99_ms"),
    rooms: pair(
      {
        [`${scaled(500)} rooms`]: paced({ rooms: scaled(500) }),
        [`${10 * scaled(500)} rooms`]: paced({ rooms: 10 * scaled(500), periodMs: 10_000 }),
      },
      "message_us",
    ),
    spectators: pair({ [`${scaled(100)} watching`]: watched(100), [`${scaled(1000)} watching`]: watched(1000) }, "message_us"),
    workers: pair({ "1 worker": workers(1), "2 workers": workers(2) }, "steps_per_s", "server_us"),
    idle: { rows: { idle: row("idle", { rooms: scaled(5000), seconds: 2.5 * options.seconds }) } },
    quiet: { rows: { quiet: row("quiet", { seconds: options.seconds / 2 }) } },
    "long-game": { rows: { "long game": row("long-game", { rooms: scaled(3) }) } },
    failover: { rows: { failover: row("failover", { rooms: scaled(200) }, { servers: 2 }) } },
  };
}
