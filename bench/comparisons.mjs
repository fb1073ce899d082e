// Everything that can be measured. A comparison has rows, each a trial for rig.mjs, and ratios,
// each [figure, row, the row that it is divided by].
import { beside, isHealthy } from "./rig.mjs";

const OUT_OF_REACH = 1_000_000;
const CAP_MIB = 512;
const LIMITS_OFF = ["--limits", "off"];

/** `flags` may be a function of the server's number and a spare port. */
function wartable(command, flags = LIMITS_OFF) {
  const flagsOf = (...which) => (Array.isArray(flags) ? flags : flags(...which));
  const server = (port, redisUrl, ...which) => [...command, "--port", port, "--redis-url", redisUrl, "--log-level", "warning", ...flagsOf(...which)];
  return { server, isReady: isHealthy };
}

/** Everything that can serve a table, as far as `--only` asks for it. */
export function chooseServers(options) {
  const colyseus = (runtime) => [runtime, beside("peers/serve-colyseus.mjs")];
  const ours = (command, flags) => ({ kind: "wartable", ...wartable(command, flags) });
  const makers = {
    colyseus: () => ({ kind: "colyseus", server: (port) => [...colyseus("node"), port] }),
    "colyseus-redis": () => ({ kind: "colyseus", server: (port, redisUrl) => [...colyseus("node"), port, redisUrl] }),
    "colyseus-bun-redis": () => ({ kind: "colyseus", server: (port, redisUrl) => [...colyseus(beside("node_modules/.bin/bun")), port, redisUrl] }),
    boardgame: () => ({ kind: "boardgame", server: (port) => ["node", beside("peers/serve-boardgame.mjs"), port] }),
    wartable: () => ours(options.wartable),
    "wartable-2": () => ours(options.wartable, [...LIMITS_OFF, "--workers", 2]),
  };
  const chosen = (options.only ?? Object.keys(makers)).map((name) => {
    if (!Object.hasOwn(makers, name)) throw new RangeError(`There is no server "${name}". Choose from ${Object.keys(makers).join(", ")}.`);
    return [name, makers[name]()];
  });
  return Object.fromEntries(chosen);
}

/** The load of a trial that runs one of wartable's own. */
const ownLoad = (options, name, shape) => (processes) => {
  const spec = { ...processes, seconds: options.seconds, python: options.python, ...shape };
  return ["node", beside("load.mjs"), name, JSON.stringify(spec)];
};

/** wartable against its peers, under `paced` and `flat-out`. */
export function sideBySide(options, servers) {
  const rows = (loadName, rooms) => {
    const row = (name) => {
      const load = ({ servers: [server], redis }) => [
        ...["node", beside("peers/load.mjs"), servers[name].kind, server.port, loadName],
        ...[Math.ceil(rooms * options.scale), options.seconds, server.pid, redis.pid],
      ];
      return [name, { ...servers[name], load }];
    };
    return Object.fromEntries(Object.keys(servers).map(row));
  };
  const others = ["colyseus-bun-redis", "colyseus-redis", "colyseus", "boardgame"];
  const cpu = [...others.map((other) => ["server_us", "wartable", other]), ["server_us", "wartable-2", "wartable"]];
  return {
    paced: { rows: rows("paced", 1000), ratios: [...cpu, ["p99_ms", "wartable", "colyseus-redis"], ["rss_mib", "wartable", "colyseus"]] },
    "flat-out": { rows: rows("flat-out", 200), ratios: cpu },
  };
}

/** wartable alone, or against itself. */
export function extras(options) {
  const scaled = (count) => Math.ceil(count * options.scale);
  const row = (name, shape, { flags, ...rig } = {}) => ({ ...wartable(options.wartable, flags), ...rig, load: ownLoad(options, `extras/${name}`, shape) });
  const paced = (shape, rig) => row("steps", { rooms: scaled(1000), periodMs: 1000, gapMs: 300, ...shape }, rig);
  const usual = paced(); // one object, so that it is measured once for all the rows that share it
  const workers = (count) =>
    row("steps", { rooms: scaled(200), periodMs: 0, gapMs: 0 }, { cores: count, flags: [...LIMITS_OFF, "--workers", count] });
  const watched = (spectators) => paced({ rooms: 1, spectators: scaled(spectators), periodMs: 200, gapMs: 60 });
  const round = (players, shape) =>
    row("tournament", { players, periodMs: 125 * options.seconds, gapMs: 37.5 * options.seconds, ...shape }, { servers: 2, flags: [] });
  const transport = (polls, count) =>
    row(
      "polling",
      { polls, encoding: "json", rooms: scaled(100), waitingRooms: scaled(500), periodMs: 1000, gapMs: 300 },
      { flags: (_, sparePort) => [...LIMITS_OFF, "--workers", count, "--metrics-port", sparePort] },
    );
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
    polling: {
      rows: {
        WebSocket: transport(false, 1),
        polling: transport("direct", 1),
        "WebSocket, 2 workers": transport(false, 2),
        "polling, 2 workers": transport("pooled", 2),
      },
      ratios: ["server_us", "kib_per_player"].flatMap((figure) => [
        [figure, "polling", "WebSocket"],
        [figure, "polling, 2 workers", "WebSocket, 2 workers"],
      ]),
    },
    idle: { rows: { idle: row("idle", { rooms: scaled(5000), seconds: 2.5 * options.seconds }) } },
    quiet: { rows: { quiet: row("quiet", { seconds: options.seconds / 2 }) } },
    "long-game": { rows: { "long game": row("long-game", { rooms: scaled(3) }) } },
    tournament: {
      rows: { "128 rooms": round(256, { plain: true }), "26 players": round(26), "256 players": round(256) },
      ratios: [
        ["server_us", "256 players", "128 rooms"],
        ["player_kib", "256 players", "26 players"],
      ],
    },
    class: {
      rows: {
        "30 children": row("class", { children: 30, withYear: true }, { flags: [] }),
        "256 children": row("class", { children: 256 }, { flags: [] }),
      },
    },
    failover: { rows: { failover: row("failover", { rooms: scaled(200) }, { servers: 2 }) } },
  };
}

/** What one room or address can do to the others, under the default limits. */
export function strain(options) {
  const scaled = (count) => Math.ceil(count * options.scale);
  function comparison(load, shape, { flags = [], ...rig } = {}) {
    return { rows: { wartable: { ...wartable(options.wartable, flags), ...rig, load: ownLoad(options, `strain/${load}`, shape) } } };
  }
  return {
    claims: comparison("crowd", { noise: "claims", spectators: scaled(2000) - 1 }), // and the one who claims
    emotes: comparison("crowd", { noise: "emotes", spectators: scaled(2000) }),
    replays: comparison("replays", {}, { servers: 2, flags: (n) => (n ? LIMITS_OFF : []) }),
    walters: comparison("walters", { rooms: scaled(480) }),
    "far-server": comparison("far-server", {}, { servers: 2, redisDelaysMs: [0, 80] }),
  };
}

/** Every flood at once, against one worker with the default limits and a cap on its memory. */
export function flooded(options) {
  const capped = wartable(["prlimit", `--data=${CAP_MIB * 2 ** 20}`, ...options.wartable], []);
  const comparison = (load, shape) => ({
    rows: { wartable: { ...capped, load: ownLoad(options, `floods/${load}`, { scale: options.scale, capMib: CAP_MIB, ...shape }) } },
  });
  return {
    floods: comparison("floods", { seconds: 4 * options.seconds }),
    school: comparison("school", { seconds: 6 * options.seconds, classes: Math.max(2, Math.ceil(66 * options.scale)) }),
  };
}
