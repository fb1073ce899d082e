// Stands in for a server, inside one tab: it takes the protocol's requests and sends its messages.
// Storage holds the truth. Each change is made to a fresh copy, and saved before anyone is told.

import { wallClockMs } from "../device/clock.js";
import { localCodeOf } from "../protocol/links.js";
import { apply, REPLIES } from "./apply.js";
import { Refused } from "./refusal.js";
import { openStep } from "./replay.js";
import { loadRoom, saveNewRoom, saveRoom } from "./saved-rooms.js";
import { create } from "./seating.js";
import { player } from "./state.js";
import { viewOf } from "./view.js";
import { endWait, waitsOf } from "./waits.js";

/** @import { Context, Room, Storage, Wire } from "./types.js" */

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
      else if (connection.room) connection.room.serve(connection, request);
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
    const room = this.#rooms.get(code) ?? new OpenRoom(this.#storage, code, this.#newSecret);
    room.enter(connection, request);
    this.#rooms.set(code, room);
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
  /** When a party's countdown runs out. @type {number | null} */
  #dealsAt = null;
  #storage;
  #code;
  #newSecret;

  /** @param {Storage} storage @param {string} code @param {() => string} newSecret */
  constructor(storage, code, newSecret) {
    this.#storage = storage;
    this.#code = code;
    this.#newSecret = newSecret;
  }

  /** @param {Connection} connection @param {Wire} request */
  enter(connection, request) {
    const { key } = request;
    if (request.type === "create") saveNewRoom(this.#storage, create(request, this.#context(key)));
    else
      this.#change((room) => {
        // Whoever opens the table next week must not set off last week's party.
        if (!this.#connections.size) delete room.nextSalt;
        return apply(room, request, this.#context(key));
      });
    const room = this.#load();
    if (!this.#connections.size) this.#step.id = "";
    this.#connections.add(Object.assign(connection, { room: this, key }));
    this.#settle(room);
    this.#welcome(connection, room);
  }

  /** @param {Connection} connection @param {string} [reason] */
  part(connection, reason) {
    this.#connections.delete(connection);
    connection.room = null;
    if (reason) connection.deliver({ type: "left", reason });
    if (!this.#connections.size) clearTimeout(this.#timer);
  }

  /** @param {Connection} connection @param {Wire} request */
  serve(connection, request) {
    this.#change((room) => {
      const context = this.#context(connection.key);
      const { seat } = player(room, context);
      const reply = REPLIES[request.type];
      if (reply) return connection.deliver(reply(room, request));
      if (request.type === "emote")
        return this.#tellAll({ type: "emote", seat, emote: request.emote });
      return apply(room, request, context);
    }, request.type === "leave");
  }

  /** @param {(room: Room) => Wire[] | void} edit @param {boolean} [isLeaving] */
  #change(edit, isLeaving = false) {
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
    this.#partUnseated(room, room.erased ? "closed" : isLeaving ? "left" : "removed");
    this.#settle(room);
    if (shows)
      this.#tellAll({
        type: "update",
        seq: room.seq,
        events,
        ...this.#timed(Object.fromEntries(changedViews)),
      });
  }

  catchUp() {
    if (this.#connections.size) this.#unasked(() => this.#load());
  }

  /** @param {string} key @returns {Context} */
  #context(key) {
    const elapsedMs = performance.now() - this.#step.openedAt;
    const date = Math.floor(wallClockMs() / 1000);
    return { code: this.#code, key, elapsedMs, date, newSecret: this.#newSecret };
  }

  /** The same views, with what is left of a countdown. @param {Record<string, any>} views */
  #timed(views) {
    if (!views.room || this.#dealsAt === null) return views;
    const leftMs = Math.max(0, Math.round(this.#dealsAt - performance.now()));
    return { ...views, room: { ...views.room, next_deal_ms: leftMs } };
  }

  /** What is stored now. If another tab has changed it, everyone gets the new picture first. */
  #load() {
    const room = loadRoom(this.#storage, this.#code);
    if (JSON.stringify(room) !== this.#told) {
      this.#partUnseated(room, "left");
      this.#settle(room);
      for (const connection of this.#connections) this.#welcome(connection, room);
    }
    return room;
  }

  /** Notes what everyone now knows, and waits for what comes next. @param {Room} room */
  #settle(room) {
    this.#told = JSON.stringify(room);
    const id = room.match ? `${room.match.number}/${openStep(room.match)}` : "";
    if (id !== this.#step.id) this.#step = { id, openedAt: performance.now() };
    clearTimeout(this.#timer);
    const [wait] = this.#connections.size ? waitsOf(room) : [];
    const [step, now] = [this.#step, performance.now()];
    step.patientSince = wait?.kind === "patience" ? (step.patientSince ?? now) : undefined;
    this.#dealsAt =
      wait?.kind === "countdown" ? Math.min(this.#dealsAt ?? Infinity, now + wait.ms) : null;
    if (!wait) return;
    // If another tab has moved on meanwhile, its change has set a new timer.
    const act = (/** @type {Room} */ stored) =>
      stored.seq === room.seq ? endWait(stored, wait, this.#context("")) : undefined;
    const dueAt = this.#dealsAt ?? (step.patientSince ?? step.openedAt) + wait.ms;
    this.#timer = setTimeout(
      () => this.#unasked(() => this.#change(act)),
      Math.max(0, dueAt - now),
    );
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
    connection.deliver({ type: "welcome", seat, seq: room.seq, ...this.#timed(viewOf(room)) });
  }

  /** @param {Wire} message */
  #tellAll(message) {
    for (const { deliver } of this.#connections) deliver(message);
  }
}

/** @param {Room} room @param {Connection} connection */
const seatOf = (room, connection) => room.seats.find(({ key }) => key === connection.key);
