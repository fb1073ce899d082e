// A wartable room of any shape, with all its clients.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Packr } from "msgpackr";
import WebSocket from "ws";

const packr = new Packr({ useRecords: false, variableMapSize: true, encodeUndefinedAsNil: true });
const CODECS = {
  msgpack: { encode: (message) => packr.pack(message), decode: (frame) => packr.unpack(frame) },
  json: { encode: JSON.stringify, decode: JSON.parse },
};
const OPENED_AT_ONCE = 20;

/** Every update that any client has received. */
export const delivered = { messages: 0 };

/** Calls open(0), open(1) and so on, a few at a time, and returns what they give. */
export async function openMany(count, open) {
  const opened = [];
  while (opened.length < count) {
    const length = Math.min(OPENED_AT_ONCE, count - opened.length);
    opened.push(...(await Promise.all(Array.from({ length }, (_, i) => open(opened.length + i)))));
  }
  return opened;
}

class Client {
  key = randomUUID();
  #answered;

  constructor(encoding, onChange) {
    Object.assign(this, { encoding, onChange });
  }

  async enter(port, request) {
    this.socket = new WebSocket(`ws://127.0.0.1:${port}/ws`, `wartable.v1.${this.encoding}`);
    this.socket.on("message", (frame) => this.#hear(CODECS[this.encoding].decode(frame)));
    await once(this.socket, "open");
    await this.ask({ ...request, name: "Player", key: this.key });
    return this;
  }

  /** What is sent between two connections is lost, as it would be for any client. */
  send(request) {
    if (this.socket.readyState === WebSocket.CONNECTING) return;
    this.socket.send(CODECS[this.encoding].encode(request));
  }

  /** Sends a request, and waits for its `ok`. One at a time. */
  ask(request) {
    this.send({ ...request, id: 1 });
    return new Promise((resolve) => (this.#answered = resolve));
  }

  #hear(message) {
    if (message.type === "error") throw new Error(`wartable: ${message.code}: ${message.message}`);
    if (message.type === "ok") this.#answered();
    if (message.type === "update") delivered.messages++;
    this.room = message.room ?? this.room;
    this.game = message.game ?? this.game;
    if (message.game) this.onChange();
  }
}

export class Table {
  #check = () => {};

  /** Fills a room, but does not deal. Seat n is on ports[n], going round. */
  static async open({ ports, seats = 2, spectators = 0, encoding = "msgpack", rules }) {
    const table = new Table();
    const enter = (n, request) => new Client(encoding, () => table.#check()).enter(ports[n % ports.length], request);
    table.host = await enter(0, { type: "create", rules });
    const room = table.host.room.code;
    table.players = [table.host];
    for (let seat = 1; seat < seats; seat++) table.players.push(await enter(seat, { type: "join", room }));
    table.viewers = [...table.players, ...(await openMany(spectators, (n) => enter(n, { type: "watch", room })))];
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
