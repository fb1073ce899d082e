// One seat in a room, place in a tournament or spectator, that outlives any number of dropped
// connections.

import { signal } from "@preact/signals";

import { SAFE_TO_RESEND } from "../protocol/declared.js";
import { isTooNew, Refusal } from "./connection.js";

/** @import { Message, Request, View } from "../protocol/types.js" */
/** @import { Connect, ConnectionHealth } from "./connection.js" */

/**
 * "paused": the server cannot reach its store. "busy": it has asked us to wait before entering.
 * "upgrading": the room is too new for the server that answered.
 * @typedef {ConnectionHealth | "paused" | "busy" | "upgrading"} Health
 * @typedef {Request & {key?: string, room?: string, tournament?: string}} Entry A `create`, `open_room`, `join`, `resume` or `watch`, or the same for a tournament.
 *
 * @typedef {object} SessionListener
 * @property {(session: Session, message: Message) => void} onMessage
 * @property {(session: Session, refusal: Refusal) => void} onEnd It was put out, or not let in.
 */

const RETRY_MS = 1000;
const PASSING_TROUBLES = new Set(["offline", "unavailable", "rate_limited"]);
// One of these that was held up until another game was dealt would act on the wrong game.
const FOR_ONE_GAME = new Set(["flip", "cover", "start", "finish"]);
const CREATING = new Set(["create", "open_room", "create_tournament"]);

export class Session {
  /** @type {number | null} */
  seat = null;
  /** @type {View | null} */
  view = null;
  /** When a party's countdown runs out, by `performance.now()`. @type {number | null} */
  dealsAtMs = null;
  #inRoom = false;
  #service = signal(/** @type {Health} */ ("ok"));
  #closed = false;
  #retryTimer = 0;
  /** @type {(() => void)[]} */
  #awaitingWelcome = [];
  /** @type {Entry} */
  #entry;
  #listener;
  #connection;

  /** @param {Connect} connect @param {Entry} entry @param {SessionListener} listener */
  constructor(connect, entry, listener) {
    this.key = entry.key;
    this.#entry = entry;
    this.#listener = listener;
    this.#connection = connect({
      onOpen: () => this.#enter(),
      onDrop: () => {
        this.#inRoom = false;
        clearTimeout(this.#retryTimer);
      },
      onMessage: (message) => this.#hear(message),
      code: () => this.#entry.room ?? this.#entry.tournament,
    });
  }

  /** @returns {Health} */
  get health() {
    const line = this.#connection.health.value;
    return line === "ok" ? this.#service.value : line;
  }

  /** Sends a request once we are in the room, and again if that is safe. @param {Request} request */
  async ask(request) {
    const game = this.view?.game?.number;
    for (;;) {
      if (!this.#inRoom && !this.#closed) await this.welcomed();
      if (FOR_ONE_GAME.has(request.type) && game !== this.view?.game?.number)
        throw new Refusal("too_late");
      try {
        return await this.#connection.request(request);
      } catch (error) {
        // We hung up ourselves, as after `leave`, so the missing answer is no trouble to report.
        if (this.#closed) throw new Refusal("hung_up");
        if (error instanceof Refusal) this.#waitIfTooNew(error);
        if (this.#service.peek() === "upgrading") {
          if (mayResend(request) && !this.#inRoom) continue;
          throw new Refusal("offline", { reason: "upgrading" });
        }
        if (!isPassing(error) || !mayResend(request)) throw error;
        if (error.code === "unavailable") this.#service.value = "paused";
        if (this.#inRoom) await sleep(error.retryAfterMs || RETRY_MS);
      }
    }
  }

  /** Resolves at the next `welcome`, or when the session is closed. @returns {Promise<void>} */
  welcomed() {
    return new Promise((resolve) => this.#awaitingWelcome.push(resolve));
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#retryTimer);
    this.#connection.close();
    this.#releaseWaiters();
  }

  async #enter() {
    try {
      // A line that has yet to answer may be given up for another, and both would then make one.
      if (CREATING.has(this.#entry.type)) await this.#connection.request({ type: "ping" });
      await this.#connection.request(this.#entry);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "offline" || this.#waitIfTooNew(error)) return;
      if (!PASSING_TROUBLES.has(error.code)) return this.#end(error);
      this.#service.value = error.code === "unavailable" ? "paused" : "busy";
      this.#retryTimer = setTimeout(() => this.#enter(), error.retryAfterMs || RETRY_MS);
    }
  }

  /** An old server never learns to read the room, so only another connection can help.
   * @param {{reason?: string | null}} error @returns {boolean} Whether it now waits for one. */
  #waitIfTooNew(error) {
    if (!isTooNew(error) || !this.#connection.redialLater) return false;
    this.#service.value = "upgrading";
    this.#connection.redialLater();
    return true;
  }

  /** @param {Message} message */
  #hear(message) {
    if (message.type === "error" && this.#waitIfTooNew(message)) return;
    if (message.type === "left") return this.#end(new Refusal(message.reason));
    if (message.type === "paused") this.#service.value = "paused";
    if (message.type === "welcome") {
      const { seat, room, game } = message;
      const isNewRoom = ["create", "open_room"].includes(this.#entry.type);
      // Unlike `join`, `resume` never takes a new seat after ours has been given away. And since
      // nobody taps to redial, it leaves Walter playing for someone who has wandered off.
      this.#entry = this.key
        ? { type: "resume", room: room.code, key: this.key, take_back: false }
        : { type: "watch", room: room.code };
      // Before anything is shown or asked, move to the server that the guests will be sent to.
      if (isNewRoom && this.#connection.followHint?.()) return;
      this.seat = seat;
      this.view = { room, game };
      this.#inRoom = true;
      this.#releaseWaiters();
    } else if (message.type === "tournament") {
      const tournament = message.tournament.code;
      const isNew = this.#entry.type === "create_tournament";
      this.#entry = this.key
        ? { type: "resume_tournament", tournament, key: this.key }
        : { type: "watch_tournament", tournament, word: message.tournament.lesson?.word };
      if (isNew && this.#connection.followHint?.()) return;
      this.#inRoom = true;
      this.#releaseWaiters();
    } else if (message.type === "update" && this.view) {
      this.view = { room: message.room ?? this.view.room, game: message.game ?? this.view.game };
    }
    if ((message.type === "welcome" || message.type === "update") && message.room) {
      const leftMs = message.room.next_deal_ms;
      this.dealsAtMs = leftMs === null ? null : performance.now() + leftMs;
    }
    if (["welcome", "update", "tournament"].includes(message.type)) this.#service.value = "ok";
    this.#listener.onMessage(this, message);
  }

  /** @param {Refusal} refusal */
  #end(refusal) {
    this.#listener.onEnd(this, refusal);
    this.close();
  }

  #releaseWaiters() {
    for (const resolve of this.#awaitingWelcome.splice(0)) resolve();
  }
}

/** A `start` is safe too, because `ask` first looks whether a game has been dealt.
 * @param {Request} request */
const mayResend = (request) =>
  request.type === "start" || SAFE_TO_RESEND[request.type]?.every((field) => field in request);

/** @param {unknown} error @returns {error is Refusal} */
const isPassing = (error) => error instanceof Refusal && PASSING_TROUBLES.has(error.code);

/** @param {number} durationMs */
const sleep = (durationMs) => new Promise((resolve) => setTimeout(resolve, durationMs));
