// A flooder's WebSocket or polling session. Both send bytes that were built beforehand, so a flood costs its sender little.
import { Agent, request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { Packr } from "msgpackr";

const packr = new Packr({ useRecords: false, variableMapSize: true });
const PONG = packr.pack({ type: "pong" });
const [BINARY, CLOSE, PING, PONG_FRAME] = [2, 8, 9, 10];
const POLL_BYTES = 65_000;
export const MESSAGE_BYTES = 4096;

/** Its mask is zeros, which leaves the payload as it is. */
function frame(payload, opcode = BINARY) {
  const length = payload.length < 126 ? [0x80 | payload.length] : [0x80 | 126, payload.length >> 8, payload.length & 255];
  return Buffer.concat([Buffer.from([0x80 | opcode, ...length, 0, 0, 0, 0]), payload]);
}

/** Requests that are sent together, encoded once. Each must be one that is answered: a `ping`, or one with an `id`. */
export class Volley {
  #frames;
  #bodies;

  constructor(requests) {
    this.requests = requests;
  }

  get frames() {
    return (this.#frames ??= Buffer.concat(this.requests.map((message) => frame(packr.pack(message)))));
  }

  /** As many requests in each as a poll may carry. */
  get bodies() {
    if (this.#bodies) return this.#bodies;
    const bodies = [];
    for (const json of this.requests.map((message) => JSON.stringify(message))) {
      const bytes = Buffer.byteLength(json) + 1;
      if (!bodies.length || bodies.at(-1).bytes + bytes > POLL_BYTES) bodies.push({ parts: [], bytes: 0 });
      bodies.at(-1).parts.push(json);
      bodies.at(-1).bytes += bytes;
    }
    return (this.#bodies = bodies.map(({ parts }) => ({ count: parts.length, json: Buffer.from(`${parts}]}`) })));
  }
}

class Line {
  isOpen = false;
  /** The latest `tournament` that it was sent, if `isFollowing`. Otherwise long messages are not decoded. */
  tournament;
  isFollowing = false;
  onTournament = () => {};
  #unanswered = 0;
  #lastAnswer;
  #settle = () => {};
  #isEnded = false;
  #markEnded;
  ended = new Promise((resolve) => (this.#markEnded = resolve));

  constructor(port, tally, code) {
    Object.assign(this, { port, tally, hint: code ? `?room=${code}` : "" });
  }

  /** Gives the last answer once all have come, or nothing if the line ends first. */
  async ask(volley) {
    if (!this.isOpen) return;
    this.send(volley);
    return new Promise((resolve) => (this.#settle = resolve));
  }

  send(volley) {
    this.#unanswered += volley.requests.length;
    this.write(volley);
  }

  hear(message) {
    if (message.type === "tournament") {
      this.tournament = message.tournament;
      this.onTournament();
    }
    if (!["pong", "ok", "error"].includes(message.type)) return;
    this.tally.land(message.reason ?? message.type);
    this.#lastAnswer = message;
    if (--this.#unanswered === 0) this.#settle(this.#lastAnswer);
  }

  /** `outcome` is left out if it is the flooder who hangs up. */
  end(outcome) {
    if (this.#isEnded) return;
    this.#isEnded = true;
    if (outcome) this.tally.note(outcome);
    this.isOpen = false;
    this.hangUp();
    this.#settle();
    this.#markEnded();
  }
}

const handshake = (hint) =>
  `GET /ws${hint} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n` +
  "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n";
const LONGEST_ANSWER = 1000;
const readBuffer = Buffer.alloc(65_536); // shared, as each read is dealt with at once

export class SocketLine extends Line {
  #socket;
  #unread;
  #onOpen;

  /** Says whether it was let in. */
  async open() {
    const callback = (length) => void this.#read(readBuffer.subarray(0, length));
    this.#socket = connect({ port: this.port, host: "127.0.0.1", noDelay: true, onread: { buffer: readBuffer, callback } });
    this.#socket.on("error", (error) => this.end(error.code)).on("close", () => this.end("closed"));
    this.#socket.write(handshake(this.hint));
    await Promise.race([this.ended, new Promise((resolve) => (this.#onOpen = resolve))]);
    return this.isOpen;
  }

  /** Whether the server has stopped reading, and the kernel's buffers are full. */
  get isBlocked() {
    return this.#socket.writableLength > 0;
  }

  write({ frames, requests }) {
    this.#socket.write(frames, (error) => {
      if (error || this.#socket.destroyed) return;
      this.tally.requests += requests.length;
      this.tally.bytes += frames.length;
    });
  }

  hangUp() {
    this.#socket.destroy();
  }

  #read(fresh) {
    const data = this.#unread ? Buffer.concat([this.#unread, fresh]) : fresh;
    let at = this.isOpen ? 0 : this.#readHandshake(data);
    while (this.isOpen && at + 2 <= data.length) {
      const short = data[at + 1];
      const start = at + ({ 126: 4, 127: 10 }[short] ?? 2);
      if (start > data.length) break;
      const end = start + (short < 126 ? short : short === 126 ? data.readUInt16BE(at + 2) : data.readUInt32BE(at + 6));
      if (end > data.length) break;
      this.#readFrame(data[at] & 15, data, start, end);
      at = end;
    }
    this.#unread = at < data.length ? Buffer.from(data.subarray(at)) : undefined;
  }

  #readHandshake(data) {
    const end = data.indexOf("\r\n\r\n");
    if (end < 0) return 0;
    const status = data.toString("latin1", 9, 12);
    if (status === "101") {
      this.isOpen = true;
      this.tally.connections++;
      this.#onOpen();
    } else this.end(`dial_${status}`);
    return end + 4;
  }

  #readFrame(opcode, data, start, end) {
    if (opcode === CLOSE) this.end(`closed_${end > start ? data.readUInt16BE(start) : 1005}`);
    else if (opcode === PING) this.#socket.write(frame(data.subarray(start, end), PONG_FRAME));
    else if (opcode !== BINARY) return;
    else if (PONG.compare(data, start, end) === 0) this.hear({ type: "pong" });
    else if (this.isFollowing || end - start < LONGEST_ANSWER) this.hear(packr.unpack(data.subarray(start, end)));
  }
}

export class PollLine extends Line {
  #agent = new Agent({ keepAlive: true });
  #session;
  #unsent = [];
  #sent = 0;
  /** Whether a send is in flight. */
  isBlocked = false;

  async open() {
    this.#session = (await this.#post("open", ["{}"]))?.session;
    if (!this.#session) return false;
    this.isOpen = true;
    this.tally.connections++;
    this.#listen();
    return true;
  }

  async write({ bodies }) {
    this.#unsent.push(...bodies);
    if (this.isBlocked) return;
    this.isBlocked = true;
    while (this.isOpen && this.#unsent.length) {
      const { count, json } = this.#unsent.shift();
      this.tally.requests += count;
      this.tally.bytes += json.length;
      await this.#post("send", [`{"session":"${this.#session}","from":${this.#sent},"messages":[`, json]);
      this.#sent += count;
    }
    this.isBlocked = false;
  }

  /** It does not say goodbye, so its session lingers. */
  hangUp() {
    this.#agent.destroy();
  }

  async #listen() {
    for (let from = 0; this.isOpen; ) {
      const { messages = [], closed } = (await this.#post("receive", [JSON.stringify({ session: this.#session, from })])) ?? {};
      from += messages.length;
      for (const message of messages) this.hear(message);
      if (closed) this.end(`closed_${closed.code}`);
    }
  }

  /** Any trouble ends the line. */
  async #post(verb, parts) {
    const headers = { "Content-Type": "application/json", "Content-Length": parts.reduce((sum, part) => sum + Buffer.byteLength(part), 0) };
    const asking = request({ host: "127.0.0.1", port: this.port, path: `/poll/${verb}${this.hint}`, method: "POST", agent: this.#agent, headers });
    try {
      const response = await new Promise((resolve, reject) => {
        for (const part of parts) asking.write(part);
        asking.on("response", resolve).on("error", reject).end();
      });
      const body = await text(response);
      if (response.statusCode < 300) return body ? JSON.parse(body) : {};
      this.end(`${verb === "open" ? "dial" : verb}_${response.statusCode}`);
    } catch (error) {
      if (!error.code) throw error;
      // The server closed an idle connection just as this was sent.
      if (this.isOpen && asking.reusedSocket) return this.#post(verb, parts);
      this.end(error.code);
    }
  }
}
