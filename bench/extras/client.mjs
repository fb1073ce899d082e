// One player or spectator of wartable, who talks as the page and the SDK do.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { Packr } from "msgpackr";
import WebSocket from "ws";
import { PollingSocket } from "./polling-socket.mjs";

const packr = new Packr({ useRecords: false, variableMapSize: true, encodeUndefinedAsNil: true });
const CODECS = {
  msgpack: { encode: (message) => packr.pack(message), decode: (frame) => packr.unpack(frame) },
  json: { encode: JSON.stringify, decode: JSON.parse },
};

/** Every update that any client has received. */
export const delivered = { messages: 0 };

export class Client {
  key = randomUUID();
  onGame = () => {};
  onPicture = () => {};
  onOverview = () => {};
  /** All that it has received. */
  bytes = 0;
  /** Unless this is set, an error ends the load. */
  mayBeRefused = false;
  #lastId = 0;
  #asked = new Map();

  /** `address` is the loopback address that it comes from, which the server's limits go by. `polls` is a PollingSocket's route, and needs JSON. */
  constructor({ encoding = "msgpack", address, polls } = {}) {
    Object.assign(this, { encoding, address, polls });
  }

  async enter(port, request) {
    const code = request.room ?? request.tournament;
    const hint = code ? `?room=${code}` : "";
    this.socket = this.polls
      ? new PollingSocket(port, hint, this.polls, this.address)
      : new WebSocket(`ws://127.0.0.1:${port}/ws${hint}`, `wartable.v1.${this.encoding}`, { localAddress: this.address });
    this.socket.on("message", (frame) => {
      this.bytes += frame.length;
      this.#hear(CODECS[this.encoding].decode(frame));
    });
    await once(this.socket, "open");
    await this.ask({ name: "Player", key: this.key, ...request });
    return this;
  }

  /** Returns the request's id. What is sent between two connections is lost, as it would be for any client. */
  send(request) {
    const id = ++this.#lastId;
    if (this.socket.readyState !== WebSocket.CONNECTING) this.socket.send(CODECS[this.encoding].encode({ ...request, id }));
    return id;
  }

  /** Sends a request, and gives its `ok` or `error`. */
  ask(request) {
    return new Promise((resolve) => this.#asked.set(this.send(request), resolve));
  }

  /** From now on it only counts what it gets, so that a crowd costs the load less than the server. */
  stopDecoding() {
    this.socket.removeAllListeners("message").on("message", () => delivered.messages++);
    this.socket.on("error", () => {}); // a server that cannot keep up drops spectators
  }

  #hear(message) {
    if (message.type === "error" && !this.mayBeRefused) throw new Error(`wartable: ${message.code}: ${message.message}`);
    if (message.type === "update") delivered.messages++;
    if (message.type === "overview") this.onOverview(message);
    if (message.type === "tournament") {
      this.picture = message;
      this.onPicture();
    }
    this.#asked.get(message.id)?.(message);
    this.#asked.delete(message.id);
    if (message.type !== "update" && message.type !== "welcome") return;
    this.room = message.room ?? this.room;
    this.game = message.game ?? this.game;
    this.seat = message.seat ?? this.seat;
    this.revealed = message.events?.find((event) => event.type === "revealed") ?? this.revealed;
    if (message.game) this.onGame();
  }
}
