// This device's stay in one room: a session for each seat played here, or one that watches.
// The first session is the one we listen to; the others hear the same and only speak.

import { forgetSalt, saltFor, vouchForSalt, witness } from "../fairness/evidence.js";
import { Refusal } from "../net/line.js";
import { Session } from "../net/session.js";
import { randomToken } from "./random.js";
import { describeRoom, forgetKey, saveKey } from "./saved-seats.js";
import { cardsHeld, eventsOf } from "./views.js";

/** @import { GameEvent, History, Message, Request, View } from "../net/protocol.js" */

/**
 * @typedef {object} VisitListener
 * @property {(view: View, events: GameEvent[] | null) => void} [onView] Null: a whole new picture.
 * @property {() => void} [onChange] Something changed that is not in the view.
 * @property {() => void} [onSeat] This device has taken a seat.
 * @property {(seat: number, emote: string) => void} [onEmote]
 * @property {(refusal: Refusal) => void} [onTrouble]
 * @property {(refusal: Refusal) => void} [onEnd]
 */

export class Visit {
  /** @type {VisitListener} */
  listener = {};
  closed = false;
  spectators = 0;
  /** @type {History | null} */
  history = null;
  /** @type {object | null} The answer to the latest `record` request. */
  record = null;
  /** @type {View | null} */
  #view = null;
  /** @type {Session[]} */
  #sessions = [];
  /** @type {Map<Session, Refusal | null>} Those at the door, and why they were turned away. */
  #entering = new Map();

  get view() {
    if (!this.#view) throw new Error("The room has not been entered yet.");
    return this.#view;
  }

  /** How many changes to the room the view holds. */
  get seq() {
    return this.#sessions[0]?.seq ?? 0;
  }

  /** The seats played on this device. */
  get seats() {
    return this.#sessions.flatMap(({ seat }) => seat ?? []);
  }

  get keys() {
    return this.#sessions.flatMap(({ key }) => key ?? []);
  }

  get isHost() {
    return this.#sessions.some(({ seat }) => seat !== null && seat === this.view.room.host);
  }

  get healthy() {
    return [...this.#sessions, ...this.#entering.keys()].every((session) => session.healthy);
  }

  /** Adds a seat, or a spectator. Rejects with a Refusal. @param {Request & {key?: string}} entry */
  async enter(entry) {
    if (this.closed) throw new Refusal("closed");
    const session = new Session(entry, {
      onMessage: (from, message) => this.#hear(from, message),
      onHealth: () => this.listener.onChange?.(),
      onEnd: (from, refusal) => this.#lose(from, refusal, entry),
    });
    this.#entering.set(session, null);
    await session.welcomed();
    const refusal = this.#entering.get(session);
    this.#entering.delete(session);
    if (!session.view) throw refusal ?? new Refusal("closed");
  }

  /** Takes a new seat. The key is saved first, in case the answer is lost. @param {string} name */
  join(name, code = this.view.room.code) {
    const key = randomToken();
    saveKey(code, key);
    return this.enter({ type: "join", room: code, name, key });
  }

  /** Speaks as `seat`; by default as the host, if the host plays here. @param {Request} request */
  async ask(request, seat = this.view.room.host) {
    const session = this.#sessions.find((each) => each.seat === seat) ?? this.#sessions[0];
    await session?.ask(request);
  }

  async deal() {
    const { commitment } = this.view.room;
    try {
      await this.ask({ type: "start", salt: saltFor(commitment) });
      vouchForSalt(commitment);
    } catch (error) {
      // A `start` that had to be repeated finds that the first one did arrive.
      if (this.view.game?.commitment === commitment) return;
      forgetSalt(commitment);
      throw error;
    }
  }

  close() {
    this.closed = true;
    this.listener = {};
    for (const session of [...this.#sessions.splice(0), ...this.#entering.keys()]) session.close();
  }

  /** @param {Session} session @param {Message} message */
  #hear(session, message) {
    if (message.type === "welcome" && !this.#sessions.includes(session)) this.#admit(session);
    if (message.type === "record") this.record = message.record;
    if (session !== this.#sessions[0] || !session.view) return;
    switch (message.type) {
      case "welcome":
        this.spectators = 0;
        return this.#see(session.view, null);
      case "update":
        return this.#see(session.view, message.events);
      case "emote":
        return this.listener.onEmote?.(message.seat, message.emote);
      case "error":
        return this.listener.onTrouble?.(new Refusal(message.code, message.message));
      case "spectators":
        this.spectators = message.count;
        return this.listener.onChange?.();
      case "history":
        this.history = message;
        return this.listener.onChange?.();
    }
  }

  /** @param {Session} session */
  #admit(session) {
    if (session.key && session.view) saveKey(session.view.room.code, session.key);
    if (!this.#sessions[0]?.key) this.#sessions.pop()?.close();
    this.#sessions.push(session);
    if (session.key) this.listener.onSeat?.();
    if (this.#sessions.length > 1) this.listener.onChange?.();
  }

  /** @param {Session} session @param {Refusal} refusal @param {Request} entry */
  #lose(session, refusal, entry) {
    const code = session.view?.room.code ?? entry.room;
    // A damaged room may be mended, and then the key is good again.
    if (session.key && code && refusal.code !== "room_damaged")
      forgetKey(String(code), session.key);
    const index = this.#sessions.indexOf(session);
    if (index < 0) return void this.#entering.set(session, refusal);
    this.#sessions.splice(index, 1);
    const view = this.#sessions[0]?.view;
    if (view) this.#see(view, null);
    else this.listener.onEnd?.(refusal);
  }

  /** @param {View} view @param {GameEvent[] | null} events */
  #see(view, events) {
    witness(this.#view, view, events);
    this.#view = view;
    describeRoom(view.room);
    this.#followHistory(view, events);
    this.listener.onView?.(view, events);
  }

  /** Extends the chart battle by battle, and asks for all of it after a gap and at the end.
   * @param {View} view @param {GameEvent[] | null} events */
  #followHistory({ game }, events) {
    if (!game) return;
    if (this.history?.game !== game.number) {
      const seats = game.players.map(({ seat }) => seat);
      this.history = { game: game.number, seats, counts: [], biggest_war: null };
    }
    const { counts } = this.history;
    if (counts.length === game.battle) counts.push(game.players.map(cardsHeld));
    if (!events || eventsOf(events, "ended").length) {
      // The game goes on without a chart, so a refusal is not worth a notice.
      this.#sessions[0].ask({ type: "history" }).catch(() => {});
    }
  }
}
