// Lessons in which every child answers every question, taking turns with the same games in ordinary rooms.
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { usage } from "../usage.mjs";
import { Client } from "./client.mjs";
import { openMany, Table } from "./table.mjs";

const RULES = { mode: "quick", pack: "numbers" };
const LEVELS = { sum: (a, b) => a + b, difference: (a, b) => Math.abs(a - b), product: (a, b) => a * b };
const COMPARES = Object.keys(LEVELS);
const STEPS_IN_A_GAME = 9; // about
const WRONG = 0.2;
const WARM_UP_MS = 2500;

export async function run({ servers: [{ port, pid }], redis, python, children, seconds, withYear }) {
  const teacher = await openClass(port, children);
  const kinds = { lesson: { play: (round) => lesson(round, teacher, children) }, rooms: { play: (round) => rooms(round, children / 2) } };
  const waits = [];
  for (const [number, kind] of [kinds.rooms, kinds.lesson, kinds.lesson, kinds.rooms].entries()) {
    // One address a round, as a school has, since the limits are on and count rooms by the hour.
    const round = { port, address: `127.0.0.${2 + number}`, clients: new Set(), waits, flips: 0, answers: 0, isOver: false };
    const end = await kind.play(round);
    await sleep(WARM_UP_MS);
    const read = () => ({ us: usage(pid).cpuUs, flips: round.flips, answers: round.answers });
    const before = read();
    await sleep(seconds * 1000);
    for (const [name, value] of Object.entries(read())) kind[name] = (kind[name] ?? 0) + value - before[name];
    round.isOver = true;
    for (const wait of waits) wait.until ??= performance.now();
    for (const client of round.clients) client.mayBeRefused = true;
    await end();
    for (const client of round.clients) client.socket?.on("error", () => {}).close();
    await sleep(300);
  }
  const flipUs = kinds.rooms.us / kinds.rooms.flips;
  const requestUs = kinds.lesson.us / (kinds.lesson.flips + kinds.lesson.answers);
  const script = fileURLToPath(new URL("class_year.py", import.meta.url));
  return {
    flip_us: flipUs,
    request_us: requestUs,
    request_ratio: requestUs / flipUs,
    step_ratio: kinds.lesson.us / kinds.lesson.flips / flipUs,
    waits: waits.length,
    wait_ms: Math.max(...waits.map(({ since, until }) => until - since)),
    year_kb: withYear ? Number(execFileSync(python, [script, `redis://127.0.0.1:${redis.port}`])) / 1000 : NaN,
  };
}

async function openClass(port, children) {
  const teacher = await new Client().enter(port, { type: "create_tournament", format: "class", rules: RULES });
  for (let left = children; left > 0; left -= 30) await teacher.ask({ type: "add_players", names: Array(Math.min(left, 30)).fill("") });
  const ids = teacher.picture.tournament.players.map((child) => child.id);
  for (const [level, compare] of COMPARES.entries()) {
    await teacher.ask({ type: "set_level", players: ids.filter((id) => id % COMPARES.length === level), rules: { compare } });
  }
  return teacher;
}

/** Starts a lesson, with the teacher's screen and a projector on. Returns what ends it. */
async function lesson(round, teacher, children) {
  await teacher.ask({ type: "start_lesson", minutes: 15 });
  const { code: tournament, lesson, players } = teacher.picture.tournament;
  await enter(round, { type: "watch_tournament", tournament, word: lesson.word });
  await openMany(children, async (n) => {
    const arrived = performance.now();
    attend(round, await enter(round, { type: "take_place", tournament, word: lesson.word, player: players[n].id }), arrived);
  });
  return () => teacher.ask({ type: "end_lesson" });
}

/** Goes from table to table, on a new connection for each, as the page does. */
async function attend(round, child, freeSince) {
  for (let last; !round.isOver;) {
    const wait = { since: freeSince };
    round.waits.push(wait);
    const { room } = await when(child, "onPicture", () => child.picture.tournament.tables.find((table) => table.room !== last));
    if (round.isOver) return;
    const seat = await enter(round, { type: "resume", room, key: child.key });
    wait.until ??= performance.now();
    freeSince = await playGame(round, seat, { isFirst: !last, answers: true });
    seat.socket.close();
    last = room;
  }
}

/** Each room deals again as soon as its game has ended. */
async function rooms(round, count) {
  const shape = (n) => ({ ports: [round.port], address: round.address, rules: { ...RULES, compare: COMPARES[n % COMPARES.length] } });
  const keepPlaying = async (player, isHost) => {
    round.clients.add(player);
    for (let number = 1; !round.isOver; number++) {
      await when(player, "onGame", () => player.game.number === number);
      await playGame(round, player, { isFirst: number === 1 });
      if (isHost) player.send({ type: "start" });
    }
  };
  await openMany(count, async (n) => (await Table.dealt(shape(n))).players.forEach((player, seat) => keepPlaying(player, seat === 0)));
  return () => {};
}

/** About a step a second. Returns when the last answer was sent. */
async function playGame(round, player, { isFirst, answers }) {
  const { number } = player.game;
  // Each first game begins at a rush, so that in the time measured the games end at a steady rate.
  let rushed = isFirst ? parseInt(player.room.code, 36) % STEPS_IN_A_GAME : 0;
  let answeredAt;
  for (; !round.isOver && player.game.number === number && !player.game.result; rushed--) {
    const think = (ms) => sleep(rushed > 0 ? 25 : ms * (0.5 + Math.random()));
    const { step } = player.game;
    await think(400);
    await player.ask({ type: "flip", step });
    round.flips++;
    await when(player, "onGame", () => player.game.step > step);
    const { cards } = player.revealed;
    await think(450);
    if (!answers) continue;
    const own = cards.find(({ seat }) => seat === player.seat).cards.map(([rank]) => "A23456789T".indexOf(rank) + 1);
    answeredAt = performance.now();
    await player.ask({ type: "answer", step, value: LEVELS[player.room.rules.compare](...own) + (Math.random() < WRONG ? 1 : 0) });
    round.answers++;
  }
  return answeredAt;
}

function enter(round, request) {
  const client = new Client({ address: round.address });
  round.clients.add(client);
  return client.enter(round.port, request);
}

/** Gives what `find` gives, once that is something. It looks whenever the client calls `hook`. */
function when(client, hook, find) {
  return new Promise((resolve) => {
    client[hook] = () => {
      const found = find();
      if (found) resolve(found);
    };
    client[hook]();
  });
}
