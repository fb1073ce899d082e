// One seat in a room, or one spectator, that outlives any number of dropped connections.

import { Line, Refusal } from "./line.js";

/** @import { Message, Request, View } from "./protocol.js" */

const RETRY_MS = 1000;
const PASSING_TROUBLES = new Set(["offline", "unavailable", "rate_limited"]);
// Asking these twice does no more than asking once.
const REPEATABLE = new Set(["flip", "auto", "configure", "start", "history", "record", "claim"]);
// One of these that was held up until another game was dealt would act on the wrong game.
const FOR_ONE_GAME = new Set(["flip", "start", "finish"]);

/**
 * @typedef {object} SessionListener
 * @property {(session: Session, message: Message) => void} onMessage
 * @property {() => void} onHealth
 * @property {(session: Session, refusal: Refusal) => void} onEnd It was put out, or not let in.
 */

export class Session {
  /** @type {number | null} */
  seat = null;
  /** @type {View | null} */
  view = null;
  seq = 0;
  #inRoom = false;
  #stalled = false;
  #closed = false;
  #retryTimer = 0;
  /** @type {(() => void)[]} */
  #awaitingWelcome = [];
  #entry;
  #listener;
  #line;

  /**
   * @param {Request & {key?: string}} entry A `create`, `join`, `resume` or `watch`.
   * @param {SessionListener} listener
   */
  constructor(entry, listener) {
    this.key = entry.key;
    this.#entry = entry;
    this.#listener = listener;
    this.#line = new Line({
      onOpen: () => this.#enter(),
      onDrop: () => {
        this.#inRoom = false;
        clearTimeout(this.#retryTimer);
      },
      onMessage: (message) => this.#hear(message),
      onHealth: listener.onHealth,
    });
  }

  get healthy() {
    return this.#line.healthy && !this.#stalled;
  }

  /** Sends a request once we are in the room, and again if that is safe. @param {Request} request */
  async ask(request) {
    const game = this.view?.game?.number;
    for (;;) {
      if (!this.#inRoom && !this.#closed) await this.welcomed();
      if (FOR_ONE_GAME.has(request.type) && game !== this.view?.game?.number)
        throw new Refusal("too_late");
      try {
        return await this.#line.request(request);
      } catch (error) {
        // We hung up ourselves, as after `leave`, so the missing answer is no trouble to report.
        if (this.#closed) throw new Refusal("closed");
        if (!isPassing(error) || !REPEATABLE.has(request.type)) throw error;
        if (error.code === "unavailable") this.#setStalled(true);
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
    this.#line.close();
    this.#releaseWaiters();
  }

  async #enter() {
    try {
      await this.#line.request(this.#entry);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "offline") return;
      if (!PASSING_TROUBLES.has(error.code)) return this.#end(error);
      this.#setStalled(true);
      this.#retryTimer = setTimeout(() => this.#enter(), error.retryAfterMs || RETRY_MS);
    }
  }

  /** @param {Message} message */
  #hear(message) {
    if (message.type === "left") return this.#end(new Refusal(message.reason));
    if ("seq" in message) this.seq = message.seq;
    if (message.type === "welcome") {
      const { seat, room, game } = message;
      this.seat = seat;
      this.view = { room, game };
      this.#inRoom = true;
      // Unlike `join`, `resume` never takes a new seat after ours has been given away.
      this.#entry = { type: this.key ? "resume" : "watch", room: room.code, key: this.key };
      this.#releaseWaiters();
    } else if (message.type === "update" && this.view) {
      this.view = { room: message.room ?? this.view.room, game: message.game ?? this.view.game };
    }
    this.#listener.onMessage(this, message);
    if (message.type === "welcome" || message.type === "update") this.#setStalled(false);
  }

  /** @param {Refusal} refusal */
  #end(refusal) {
    this.#listener.onEnd(this, refusal);
    this.close();
  }

  #releaseWaiters() {
    for (const resolve of this.#awaitingWelcome.splice(0)) resolve();
  }

  /** @param {boolean} stalled Whether the server answers but cannot serve us yet. */
  #setStalled(stalled) {
    if (stalled === this.#stalled) return;
    this.#stalled = stalled;
    this.#listener.onHealth();
  }
}

/** @param {unknown} error @returns {error is Refusal} */
const isPassing = (error) => error instanceof Refusal && PASSING_TROUBLES.has(error.code);

/** @param {number} durationMs */
const sleep = (durationMs) => new Promise((resolve) => setTimeout(resolve, durationMs));
