// A school's lessons at one address, while one more client there sends every flood.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { percentile } from "../extras/gauges.mjs";
import { PageSession } from "./page-session.mjs";
import { besiege } from "./siege.mjs";

const CHILDREN = 30;
const RULES = { mode: "quick", pack: "numbers", compare: "sum" };
const THINK_MS = 1500; // before a flip, and again before its answer
const ARRIVING_MS = 4000; // from a lesson's start until its last child has come
const EARLY_CLASSES_MS = 6000;
// The share of the flood's time that passes before the first late class is made, and before the last.
const [FIRST_LATE, LAST_LATE] = [0.1, 0.45];

const think = () => sleep(THINK_MS * (0.5 + Math.random()));

/** Waits of one kind. One that never ends counts for as long as it has lasted. */
class Waits {
  #all = [];

  async time(promise) {
    const wait = { since: performance.now() };
    this.#all.push(wait);
    const result = await promise;
    wait.until = performance.now();
    return result;
  }

  /** Of those that had not ended by `fromMs`. */
  figures(name, fromMs) {
    const now = performance.now();
    const ms = this.#all.filter(({ until = now }) => until > fromMs).map(({ since, until = now }) => until - since);
    const parts = { p50: 0.5, p99: 0.99 };
    return Object.fromEntries(Object.entries(parts).map(([label, part]) => [`${name}_${label}_ms`, percentile(ms, part) ?? NaN]));
  }
}

async function teach(school, children) {
  const teacher = new PageSession(school, { type: "create_tournament", format: "class", rules: RULES, key: randomUUID() });
  await teacher.ask({ type: "add_players", names: children.map(() => ""), batch: 1 });
  await teacher.ask({ type: "start_lesson", minutes: 15 });
  if (!(await teacher.until(() => teacher.tournament?.lesson))) return;
  const { code: tournament, lesson, players } = teacher.tournament;
  children.forEach((child, n) => attend(school, child, { tournament, word: lesson.word }, players[n].id));
}

/** Finds their name in the list, takes that place, and goes from table to table, on a new connection for each. */
async function attend(school, child, door, player) {
  await sleep(Math.random() * ARRIVING_MS);
  const key = randomUUID();
  let place, last;
  async function sitDown() {
    if (!place) {
      const list = new PageSession(school, { type: "watch_tournament", ...door });
      await list.until(() => list.tournament);
      place = new PageSession(school, { type: "take_place", ...door, player, key });
      await place.until(() => place.tournament);
      list.close();
    }
    last = await place.until(() => place.tournament?.tables.find(({ room }) => room !== last)?.room);
    if (!last) return new Promise(() => {}); // They were put out, so this wait has no end.
    const seat = new PageSession(school, { type: "resume", room: last, key });
    await seat.until(() => seat.game);
    return seat;
  }
  for (;;) await play(school, child, await school.tables.time(sitDown()));
}

async function play(school, child, seat) {
  while (!seat.isEnded && !seat.game.result) {
    const { step, number } = seat.game;
    await think();
    const hasFlipped = await school.flips.time(seat.ask({ type: "flip", step, game: number }));
    if (!(await seat.until(() => seat.game.step > step || seat.game.result))) break;
    if (hasFlipped) child.steps++;
    await think();
    const own = seat.revealed?.cards.find((shown) => shown.seat === seat.seat)?.cards ?? [];
    await seat.ask({ type: "answer", step, value: own.reduce((sum, [rank]) => sum + "A23456789T".indexOf(rank) + 1, 0) });
  }
  seat.close();
}

export async function run(spec) {
  const refusals = {};
  const school = { port: spec.servers[0].port, note: (kind) => (refusals[kind] = (refusals[kind] ?? 0) + 1), tables: new Waits(), flips: new Waits() };
  const classes = Array.from({ length: spec.classes }, () => Array.from({ length: CHILDREN }, () => ({ steps: 0 })));
  const half = Math.floor(classes.length / 2);
  const open = (some, fromMs, toMs) => some.forEach((children, n) => sleep(fromMs + ((toMs - fromMs) * n) / some.length).then(() => teach(school, children)));
  open(classes.slice(0, half), 0, EARLY_CLASSES_MS);
  await sleep(EARLY_CLASSES_MS + ARRIVING_MS);
  // The school itself is the flood of classes.
  return besiege({ ...spec, without: ["classes"] }, async () => {
    const [began, floodMs] = [performance.now(), spec.seconds * 1000];
    open(classes.slice(half), FIRST_LATE * floodMs, LAST_LATE * floodMs);
    // Only the second half counts, so a class that played at first and was then stopped has not played.
    await sleep(floodMs / 2);
    for (const child of classes.flat()) child.steps = 0;
    await sleep(floodMs / 2);
    const played = classes.filter((children) => children.every((child) => child.steps)).length;
    return {
      classes_played: played,
      children_played: classes.flat().filter((child) => child.steps).length,
      median_steps: percentile(classes.flat().map((child) => child.steps), 0.5),
      ...school.tables.figures("table", began),
      ...school.flips.figures("flip", began),
      details: { "the school's refusals": { ...refusals } },
      misses: played === classes.length ? [] : [`${played} of ${classes.length} classes played`],
    };
  });
}
