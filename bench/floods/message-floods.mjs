// Floods of the protocol's own requests. `prepare` makes what a flood needs, before the others have used up the address's limits.
import { randomInt, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { MESSAGE_BYTES, PollLine, SocketLine, Volley } from "./lines.mjs";

const [PER_S, BURST] = [60, 240]; // what a connection may send by default
const REDIAL_MS = 2000;
const PING_EVERY_MS = 500;
const DIALS_AT_ONCE = 256;
const POLLING_ONE_IN = 10;
const LETTERS = "BCDFGHJKLMNPQRSTVWXZ";
// Each of these letters becomes eighteen when a name is normalised.
const LONG_NAME = "\ufdfa".repeat(24);

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const volley = (...requests) => new Volley(requests.map((request) => ({ ...request, id: 1 })));
const anyCode = () => times(6, () => LETTERS[randomInt(LETTERS.length)]).join("");

/** A flood's ways to reach the server. Its client number 1 polls, and every tenth after that. */
class Dialler {
  #free = DIALS_AT_ONCE;
  #waiting = [];

  constructor({ port, tally }) {
    Object.assign(this, { port, tally });
  }

  /** Keeps trying until it is let in. */
  async open(client, code) {
    for (; ; await sleep(REDIAL_MS * (0.5 + Math.random()))) {
      const polls = client % POLLING_ONE_IN === 1;
      const line = polls ? new PollLine(this.port, this.tally("polls"), code) : new SocketLine(this.port, this.tally("WebSocket"), code);
      if (this.#free-- <= 0) await new Promise((resolve) => this.#waiting.push(resolve));
      const isOpen = await line.open();
      this.#free++;
      this.#waiting.shift()?.();
      if (isOpen) return line;
    }
  }

  /** Keeps trying until the request is granted. */
  async enter(client, request) {
    for (; ; await sleep(REDIAL_MS)) {
      const line = Object.assign(await this.open(client, request.room ?? request.tournament), { isFollowing: true });
      if ((await line.ask(volley(request)))?.type === "ok") return line;
      line.end();
    }
  }

  /** So many clients call `act(line)` again and again, `restMs` apart, and come back when they are thrown out. */
  repeat(clients, restMs, act) {
    times(clients, async (client) => {
      for (; ; await sleep(restMs)) {
        for (const line = await this.open(client); line.isOpen; await sleep(restMs)) await act(line);
      }
    });
  }
}

/** At least one of each transport. */
const clientsOf = ({ scaled }, count) => Math.max(2, scaled(count));

async function organise(dialler, client, format) {
  const key = randomUUID();
  const line = await dialler.enter(client, { type: "create_tournament", format, key });
  line.isFollowing = false;
  return { line, key, tournament: line.tournament.code };
}

async function joinAndGo(dialler, client, tournament, name) {
  const line = await dialler.open(client, tournament);
  await line.ask(volley({ type: "join_tournament", tournament, name, key: randomUUID() }));
  line.end();
}

/** A request that waits for Redis, and behind it the rest of a burst, in which every few bytes decode to an object. */
function bursts() {
  const burst = (bytesEach) => {
    const stuffed = { type: "configure", rules: { mode: times(Math.floor((MESSAGE_BYTES - 64) / bytesEach), () => ({})) } };
    return volley({ type: "peek", room: anyCode(), key: randomUUID() }, ...times(BURST - 1, () => stuffed));
  };
  return {
    flood(context) {
      const [packed, json] = [burst(1), burst(3)];
      new Dialler(context).repeat(clientsOf(context, 400), (1000 * BURST) / PER_S, (line) => line.ask(line instanceof PollLine ? json : packed));
    },
  };
}

function pings() {
  const due = new Volley(times((PER_S * PING_EVERY_MS) / 1000, () => ({ type: "ping" })));
  return {
    isCrowd: true,
    flood: (context) => new Dialler(context).repeat(clientsOf(context, 14_000), PING_EVERY_MS, (line) => line.isBlocked || line.send(due)),
  };
}

function renames() {
  const organisers = [];
  const renaming = volley(...times(PER_S, (n) => ({ type: "rename_player", player: 1 + n, name: LONG_NAME })));
  return {
    async prepare(context) {
      const dialler = new Dialler({ ...context, tally: (transport) => context.tally(`entering by ${transport}`) });
      organisers.push(...(await Promise.all(times(clientsOf(context, 10), (client) => organise(dialler, client, "rounds")))));
      const fill = async ({ tournament }) => {
        for (let joined = 0; joined < 256; joined += 8) await Promise.all(times(8, () => joinAndGo(dialler, 0, tournament, LONG_NAME)));
      };
      await Promise.all(organisers.map(fill));
    },
    flood(context) {
      const dialler = new Dialler(context);
      organisers.forEach(async ({ line: first, key, tournament }, client) => {
        first.end();
        for (;;) {
          const line = await dialler.enter(client, { type: "resume_tournament", tournament, key });
          for (line.isFollowing = false; line.isOpen; ) await Promise.all([line.ask(renaming), sleep(1000)]);
        }
      });
    },
  };
}

/** A busy server serves a flood slowly, so this one uses up its limit first, and `mustMeet` is the refusal that shows it. */
const usingUp = (mustMeet, second) => ({
  async prepare(context) {
    const tally = context.tally("using up the limit");
    const dialler = new Dialler({ ...context, tally: () => tally });
    tally.mustMeet = mustMeet;
    await Promise.all(
      times(40, async () => {
        while (!tally.outcomes[mustMeet]) {
          const line = await dialler.open(0);
          await line.ask(second);
          line.end();
        }
      }),
    );
  },
  flood: (context) => new Dialler(context).repeat(clientsOf(context, 10), 1000, (line) => line.ask(second)),
});

const rooms = () => usingUp("too_many_rooms", volley(...times(PER_S / 2, () => [{ type: "create", name: "Pupil", key: randomUUID() }, { type: "leave" }]).flat()));
const wrongCodes = () => usingUp("too_many_wrong_codes", volley(...times(PER_S, () => ({ type: "join", room: anyCode(), name: "Pupil", key: randomUUID() }))));

/** 123 joins a second into each tournament, if the server keeps up. */
function joins() {
  const organisers = [];
  return {
    async prepare(context) {
      const dialler = new Dialler({ ...context, tally: () => context.tally("organisers") });
      organisers.push(...(await Promise.all(times(clientsOf(context, 10), () => organise(dialler, 0, "rounds")))));
    },
    flood(context) {
      const dialler = new Dialler(context);
      organisers.forEach(({ tournament }, client) =>
        times(4, async () => {
          for (;;) await Promise.all([joinAndGo(dialler, client, tournament, "Pupil"), sleep(4000 / 123)]);
        }),
      );
    },
  };
}

/** Children who take their places and sit down at their tables. */
function classes() {
  const lessons = [];
  async function attend(dialler, { code: tournament, lesson }, player) {
    const key = randomUUID();
    const child = await dialler.enter(player, { type: "take_place", tournament, word: lesson.word, player, key });
    while (!child.tournament.tables.length) await new Promise((resolve) => (child.onTournament = resolve));
    child.isFollowing = false;
    await dialler.enter(player, { type: "resume", room: child.tournament.tables[0].room, key });
  }
  return {
    isCrowd: true,
    async prepare(context) {
      const dialler = new Dialler({ ...context, tally: () => context.tally("teachers") });
      const opening = volley({ type: "add_players", names: times(30, () => "") }, { type: "start_lesson", minutes: 15 });
      const open = async () => {
        const line = await dialler.enter(0, { type: "create_tournament", format: "class", key: randomUUID() });
        await line.ask(opening);
        if (line.tournament.lesson) lessons.push(line.tournament);
        line.end();
      };
      await Promise.all(times(context.scaled(400), open));
    },
    flood(context) {
      const dialler = new Dialler(context);
      for (const lesson of lessons) for (const { id } of lesson.players) attend(dialler, lesson, id);
    },
  };
}

export const MESSAGE_FLOODS = {
  bursts: bursts(),
  renames: renames(),
  rooms: rooms(),
  "wrong codes": wrongCodes(),
  joins: joins(),
  pings: pings(),
  classes: classes(),
};
