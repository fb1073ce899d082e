// Stands in for a server, inside one tab: it takes the protocol's requests and sends its messages.
// Storage holds the truth. Each change is made to a fresh copy, and saved before anyone is told.

import { localCodeOf } from "../protocol/links.js";
import { openStep } from "./match.js";
import { Refused } from "./refusal.js";
import { answer, apply, nextWait } from "./requests.js";
import { loadRoom, saveNewRoom, saveRoom } from "./saved-rooms.js";
import { join, openRoom, resume } from "./seating.js";
import { viewOf } from "./views.js";

/** @import { Room, Storage, Wire } from "./types.js" */

/**
 * @typedef {object} Connection
 * @property {(message: Wire) => void} deliver
 * @property {OpenRoom | null} room
 * @property {string} key
 */

export class LocalServer {
  /** @type {Map<string, OpenRoom>} */
  #rooms = new Map();
  #storage;
  #randomHex;

  /** @param {Storage} storage @param {() => string} randomHex 32 digits. */
  constructor(storage, randomHex) {
    this.#storage = storage;
    this.#randomHex = randomHex;
  }

  /** @param {(message: Wire) => void} deliver It must not call `send` before it returns. */
  connect(deliver) {
    /** @type {Connection} */
    const connection = { deliver, room: null, key: "" };
    return {
      send: (/** @type {Wire} */ request) => this.#serve(connection, request),
      close: () => connection.room?.part(connection),
    };
  }

  /** Call it when another tab has written to storage. */
  catchUp() {
    for (const room of this.#rooms.values()) room.catchUp();
  }

  #newSecret = () => this.#randomHex() + this.#randomHex();

  /** @param {Connection} connection @param {Wire} request */
  #serve(connection, request) {
    const { id } = request;
    try {
      if (request.type === "ping") connection.deliver({ type: "pong" });
      else if (["create", "join", "resume", "watch"].includes(request.type))
        this.#enter(connection, request);
      else if (connection.room) connection.room.serve(connection, request, this.#newSecret);
      else throw new Refused("not_in_room");
      if (id !== undefined) connection.deliver({ type: "ok", id });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      connection.deliver({ ...errorMessage(error), id });
    }
  }

  /** @param {Connection} connection @param {Wire} request */
  #enter(connection, request) {
    if (connection.room && (connection.key !== request.key || request.type === "create"))
      throw new Refused("already_in_room");
    // Whoever has no key to a room on this device has no business there.
    if (request.type === "watch") throw new Refused("no_such_room");
    const code = request.type === "create" ? localCodeOf(this.#randomHex()) : request.room;
    if (request.type === "create")
      saveNewRoom(this.#storage, openRoom(code, this.#newSecret(), request));
    const room = this.#rooms.get(code) ?? new OpenRoom(this.#storage, code);
    room.change((stored) => (request.type === "join" ? join : resume)(stored, request));
    this.#rooms.set(code, room);
    room.admit(connection, request.key);
  }
}

/** @param {Refused} refused */
const errorMessage = ({ code, reason }) => ({ type: "error", code, reason, message: reason });

/** One room, and those in this tab who are in it. */
class OpenRoom {
  /** @type {Set<Connection>} */
  #connections = new Set();
  /** The room as they last heard of it, in JSON. */
  #told = "";
  /** @type {{id: string, openedAt: number, patientSince?: number}} */
  #step = { id: "", openedAt: 0 };
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #storage;
  #code;

  /** @param {Storage} storage @param {string} code */
  constructor(storage, code) {
    this.#storage = storage;
    this.#code = code;
  }

  /** @param {Connection} connection @param {string} key */
  admit(connection, key) {
    const room = this.#load();
    if (!this.#connections.size) this.#step.id = "";
    this.#connections.add(Object.assign(connection, { room: this, key }));
    this.#welcome(connection, room);
    this.#settle(room);
  }

  /** @param {Connection} connection @param {string} [reason] */
  part(connection, reason) {
    this.#connections.delete(connection);
    connection.room = null;
    if (reason) connection.deliver({ type: "left", reason });
    if (!this.#connections.size) clearTimeout(this.#timer);
  }

  /** @param {Connection} connection @param {Wire} request @param {() => string} newSecret */
  serve(connection, request, newSecret) {
    this.change((room) => {
      const sender = seatOf(room, connection);
      if (!sender) throw new Refused("not_in_room");
      const reply = answer(room, request);
      if (reply) return connection.deliver(reply);
      if (request.type === "emote")
        return this.#tellAll({ type: "emote", seat: sender.seat, emote: request.emote });
      return apply(room, sender, request, { elapsedMs: this.#elapsedMs, newSecret });
    }, request.type === "leave");
  }

  /** @param {(room: Room) => Wire[] | void} edit @param {boolean} [isLeaving] */
  change(edit, isLeaving = false) {
    const room = this.#load();
    const before = viewOf(JSON.parse(this.#told));
    const events = edit(room) ?? [];
    if (JSON.stringify(room) === this.#told) return;
    const changedViews = Object.entries(viewOf(room)).filter(
      ([name, view]) => JSON.stringify(view) !== JSON.stringify(Reflect.get(before, name)),
    );
    const shows = changedViews.length > 0;
    if (shows) room.seq++;
    saveRoom(this.#storage, room);
    this.#partUnseated(room, isLeaving ? "left" : "removed");
    if (shows)
      this.#tellAll({ type: "update", seq: room.seq, events, ...Object.fromEntries(changedViews) });
    this.#settle(room);
  }

  catchUp() {
    if (this.#connections.size) this.#unasked(() => this.#load());
  }

  get #elapsedMs() {
    return performance.now() - this.#step.openedAt;
  }

  /** What is stored now. If another tab has changed it, everyone gets the new picture first. */
  #load() {
    const room = loadRoom(this.#storage, this.#code);
    if (JSON.stringify(room) !== this.#told) {
      this.#partUnseated(room, "left");
      for (const connection of this.#connections) this.#welcome(connection, room);
      this.#settle(room);
    }
    return room;
  }

  /** Notes what everyone now knows, and waits for what comes next. @param {Room} room */
  #settle(room) {
    this.#told = JSON.stringify(room);
    const id = room.match ? `${room.match.number}/${openStep(room.match)}` : "";
    if (id !== this.#step.id) this.#step = { id, openedAt: performance.now() };
    clearTimeout(this.#timer);
    const wait = this.#connections.size ? nextWait(room) : null;
    const step = this.#step;
    step.patientSince =
      wait?.kind === "patience" ? (step.patientSince ?? performance.now()) : undefined;
    if (!wait) return;
    // If another tab has moved on meanwhile, its change has set a new timer.
    const act = (/** @type {Room} */ now) =>
      now.seq === room.seq ? nextWait(now)?.act(this.#elapsedMs) : undefined;
    const delayMs = Math.max(0, (step.patientSince ?? step.openedAt) + wait.ms - performance.now());
    this.#timer = setTimeout(() => this.#unasked(() => this.change(act)), delayMs);
  }

  /** Does work that has no asker to refuse. @param {() => void} work */
  #unasked(work) {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (error.code !== "no_such_room") return this.#tellAll(errorMessage(error));
      for (const connection of this.#connections) this.part(connection, "left");
    }
  }

  /** @param {Room} room @param {string} reason */
  #partUnseated(room, reason) {
    for (const connection of this.#connections)
      if (!seatOf(room, connection)) this.part(connection, reason);
  }

  /** @param {Connection} connection @param {Room} room */
  #welcome(connection, room) {
    const seat = seatOf(room, connection)?.seat;
    connection.deliver({ type: "welcome", seat, seq: room.seq, ...viewOf(room) });
  }

  /** @param {Wire} message */
  #tellAll(message) {
    for (const { deliver } of this.#connections) deliver(message);
  }
}

/** @param {Room} room @param {Connection} connection */
const seatOf = (room, connection) => room.seats.find(({ key }) => key === connection.key);
