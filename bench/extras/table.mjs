// A wartable room of any shape, with all its clients.
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "./client.mjs";

const OPENED_AT_ONCE = 20;

/** Calls open(0), open(1) and so on, a few at a time, and returns what they give. */
export async function openMany(count, open) {
  const opened = [];
  while (opened.length < count) {
    const length = Math.min(OPENED_AT_ONCE, count - opened.length);
    opened.push(...(await Promise.all(Array.from({ length }, (_, i) => open(opened.length + i)))));
  }
  return opened;
}

export class Table {
  #check = () => {};

  /** Fills a room, but does not deal. Seat n is on ports[n], going round. */
  static async open({ ports, seats = 2, spectators = 0, encoding, address, polls, rules, settings }) {
    const table = new Table();
    const enter = (n, request) => Object.assign(new Client({ encoding, address, polls }), { onGame: () => table.#check() }).enter(ports[n % ports.length], request);
    table.host = await enter(0, { type: "create", rules, settings });
    const room = table.host.room.code;
    table.players = [table.host];
    for (let seat = 1; seat < seats; seat++) table.players.push(await enter(seat, { type: "join", room }));
    table.spectators = await openMany(spectators, (n) => enter(n, { type: "watch", room }));
    table.viewers = [...table.players, ...table.spectators];
    return table;
  }

  /** Takes over clients who sit in one dealt room, in the order of their seats. */
  static of(players) {
    const table = Object.assign(new Table(), { host: players[0], players, viewers: players });
    for (const player of players) player.onGame = () => table.#check();
    return table;
  }

  static async dealt(shape) {
    const table = await Table.open(shape);
    await table.deal();
    return table;
  }

  async deal(salt) {
    const number = this.host.game?.number ?? 0;
    this.host.send({ type: "start", salt });
    await this.#untilAllSee((game) => game?.number > number);
  }

  /** Plays a step, with its flips spread over `gapMs`. Returns the wait from the last flip until all saw the reveal. */
  async step(gapMs = 0) {
    if (this.host.game.result) await this.deal();
    const { step, waiting } = this.host.game;
    let sent;
    for (const seat of waiting) {
      if (sent && gapMs) await sleep(gapMs / (waiting.length - 1));
      sent = performance.now();
      this.players[seat].send({ type: "flip", step });
    }
    await this.#untilAllSee((game) => game.step > step);
    return performance.now() - sent;
  }

  #untilAllSee(condition) {
    let next = 0; // those before it have seen it, so a crowd is not searched again for each message
    return new Promise((resolve) => {
      this.#check = () => {
        while (next < this.viewers.length && condition(this.viewers[next].game)) next++;
        if (next === this.viewers.length) resolve();
      };
      this.#check();
    });
  }
}
