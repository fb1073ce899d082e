// This device's stay in one room: a session for each key that it holds, or one that watches.
// The first session is the one we listen to; the others hear the same and only speak.
// The getters read signals, so whatever draws from them stays true.

import { batch, signal } from "@preact/signals";

import { wallClockMs } from "../device/clock.js";
import { questionOpenAt } from "../device/open-questions.js";
import {
  describeRoom,
  forgetKey,
  forgetRoom,
  formerKeys,
  noteKnown,
  retireKey,
  saveKey,
  unusedKey,
} from "../device/saved-seats.js";
import { load, storeInTab } from "../device/storage.js";
import { vouchForSalt, witness } from "../fairness/evidence.js";
import { forgetSalt, saltFor } from "../fairness/salts.js";
import { codeOf, isErased, isParting, Refusal } from "../net/connection.js";
import { Session } from "../net/session.js";
import { isLocalCode } from "../protocol/links.js";
import { withCurrentPeople } from "../protocol/people.js";
import { cardsHeld, eventsOf } from "../protocol/views.js";
import { holdsFully } from "./key-ids.js";

/** @import { Connect } from "../net/connection.js" */
/** @import { Entry } from "../net/session.js" */
/** @import { GameEvent, History, Message, Request, View } from "../protocol/types.js" */

/**
 * For what happens once, and so is no state: a card turns, somebody waves.
 * @typedef {object} VisitListener
 * @property {(view: View, events: GameEvent[] | null, before: View | null) => void} [onView] Null events: a whole new picture.
 * @property {(seat: number, emote: string) => void} [onEmote]
 * @property {(refusal: Refusal) => void} [onTrouble]
 * @property {(refusal: Refusal) => void} [onEnd]
 * @property {() => void} [onClose]
 */

/** @typedef {Omit<History, "biggest_war"> & Partial<History>} HistorySoFar Only the server knows the biggest war. */

// A tab that is left open until next week should then show the people, not this week's winner.
const RESULT_IS_NEWS_MS = 60 * 60 * 1000;

export class Visit {
  closed = false;
  /** Whether we saw the deal, and no card has turned since. */
  justDealt = false;
  /** The table sets this while it has scenes to show, which outlasts the game. */
  isOnShow = signal(false);
  /** When a party's countdown runs out, by `performance.now()`. Null if there is none. */
  dealsAtMs = signal(/** @type {number | null} */ (null));
  /** Whether the last game ended lately, with this tab at the table. */
  isResultNews = signal(false);
  /** @type {Map<number | null, string>} Who last sat in each seat, even if they have just gone. */
  #names = new Map();
  /** @type {Map<string, Message>} The latest of each type. */
  #heard = new Map();
  #view = signal(/** @type {View | null} */ (null));
  #history = signal(/** @type {HistorySoFar | null} */ (null));
  #spectators = signal(0);
  #sessions = signal(/** @type {Session[]} */ ([]));
  #entering = signal(/** @type {Session[]} */ ([]));
  /** @type {Set<VisitListener>} */
  #listeners = new Set();

  /** @param {Connect} connect */
  constructor(connect) {
    this.connect = connect;
  }

  /** The latest that the server has said. The table may still be showing an earlier one. */
  get view() {
    if (!this.#view.value) throw new Error("The room has not been entered yet.");
    return this.#view.value;
  }

  get history() {
    return this.#history.value;
  }

  get spectators() {
    // Whoever asks for a seat does so as a spectator.
    return Math.max(0, this.#spectators.value - this.view.room.claims.length);
  }

  /** The seats played on this device. Two keys to one seat are one player. */
  get seats() {
    return [...new Set(this.#sessions.value.flatMap(({ seat }) => seat ?? []))];
  }

  get keys() {
    return this.#sessions.value.flatMap(({ key }) => key ?? []);
  }

  /** Whether the other end has said anything at all. Until then, it has been asked to make nothing. */
  get isAnswered() {
    return this.#heard.size > 0;
  }

  get isEntering() {
    return this.#entering.value.length > 0;
  }

  /** The owner may do all that a host may, even while another deals to the cards that she left.
   * @returns {number | null} */
  get hostingSeat() {
    const { owner, host } = this.view.room;
    return holdsFully(this, owner) ? owner : host;
  }

  /** @returns {boolean} */
  get isHost() {
    return this.seats.some((seat) => seat === this.hostingSeat);
  }

  get isAtTable() {
    return this.view.room.phase === "playing" || this.isOnShow.value;
  }

  get health() {
    const sessions = [...this.#sessions.value, ...this.#entering.value];
    return sessions.map(({ health }) => health).find((health) => health !== "ok") ?? "ok";
  }

  /** @param {VisitListener} listener @returns {() => void} Stops it. */
  listen(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Adds a seat, or a spectator. Rejects with a Refusal. @param {Entry} entry */
  async enter(entry) {
    let refusal = new Refusal("hung_up");
    if (this.closed) throw refusal;
    const session = new Session(this.connect, entry, {
      onMessage: (from, message) => batch(() => this.#hear(from, message)),
      onEnd: (from, why) => batch(() => this.#lose(from, (refusal = why), entry)),
    });
    this.#entering.value = [...this.#entering.value, session];
    await session.welcomed();
    this.#entering.value = this.#entering.value.filter((other) => other !== session);
    if (!session.view) throw refusal;
  }

  /** Takes a new seat. The key is saved first, in case the answer is lost.
   * @param {import("../protocol/people.js").Person} person */
  async join(person, code = this.view.room.code) {
    const key = unusedKey(code, person.name, this.seats.length > 0);
    const isFormer = formerKeys(code).includes(key);
    saveKey(code, key);
    try {
      await this.enter({ type: "join", room: code, ...person, key });
    } catch (error) {
      if (["hung_up", "server_error"].includes(codeOf(error))) throw error;
      if (isFormer) retireKey(code, key, person.name);
      else forgetKey(code, key);
      throw error;
    }
  }

  /** Speaks as `seat`; by default as the host, if the host plays here. @param {Request} request */
  async ask(request, seat = this.hostingSeat) {
    const sessions = this.#sessions.value;
    await (sessions.find((each) => each.seat === seat) ?? sessions[0])?.ask(request);
  }

  /** Gives up one seat, with every key that we hold to it. @param {number} seat */
  async leave(seat) {
    for (const session of this.#sessions.value.filter((each) => each.seat === seat)) {
      await session.ask({ type: "leave" }).catch((error) => {
        if (!["hung_up", "not_seated"].includes(codeOf(error))) throw error;
      });
    }
  }

  /** @param {number[]} [without] Seats to leave out of this game. */
  async deal(without) {
    const { commitment, next_salt, next_deal_ms } = this.view.room;
    // In a countdown, everyone holds the server to the salt that it has shown.
    const salt = (next_deal_ms !== null && next_salt) || saltFor(commitment);
    try {
      await this.ask({ type: "start", salt, without });
      vouchForSalt(commitment, salt);
    } catch (error) {
      // A `start` that had to be repeated finds that the first one did arrive.
      if (this.view.game?.commitment === commitment) return;
      if (this.view.room.next_salt === null) forgetSalt(commitment);
      throw error;
    }
  }

  /** Asks for what comes as a message of its own.
   * @template {Message["type"]} Type @param {Request} request @param {Type} type */
  async lookUp(request, type) {
    await this.ask(request);
    return /** @type {Extract<Message, {type: Type}>} */ (this.#heard.get(type));
  }

  /** @param {number} game */
  async fetchRecord(game) {
    return (await this.lookUp({ type: "record", game }, "record")).record;
  }

  /** Goes out of a room that has not been shown, and keeps its seats. Another may then be entered. */
  stepOut() {
    for (const session of this.#sessions.value) session.close();
    this.#sessions.value = [];
    this.#view.value = this.#history.value = null;
    this.isOnShow.value = false;
  }

  close() {
    this.closed = true;
    this.#tell(({ onClose }) => onClose?.());
    this.#listeners.clear();
    for (const session of [...this.#sessions.value, ...this.#entering.value]) session.close();
  }

  /** @param {(listener: VisitListener) => void} call */
  #tell(call) {
    for (const listener of [...this.#listeners]) call(listener);
  }

  /** @param {Session} session @param {Message} message */
  #hear(session, message) {
    if (message.type === "welcome" && !this.#sessions.value.includes(session)) this.#admit(session);
    this.#heard.set(message.type, message);
    if (session !== this.#sessions.value[0] || !session.view) return;
    switch (message.type) {
      case "welcome":
        this.#spectators.value = 0;
        return this.#see(session.view, null);
      case "update":
        return this.#see(session.view, message.events);
      case "emote":
        return this.#tell(({ onEmote }) => onEmote?.(message.seat, message.emote));
      case "error":
        return this.#tell(({ onTrouble }) => onTrouble?.(new Refusal(message.code, message)));
      case "spectators":
        return void (this.#spectators.value = message.count);
      case "results":
        return this.#recognise(session.view);
      case "history":
        return void (this.#history.value = message);
    }
  }

  /** A player takes the place of a spectator. @param {Session} session */
  #admit(session) {
    const room = session.view?.room;
    // The way back to a tournament's table is through the tournament.
    if (session.key && room && !room.tournament) {
      saveKey(room.code, session.key);
      noteKnown(room.code, true);
    }
    for (const other of this.#sessions.value) if (!other.key) other.close();
    this.#sessions.value = [...this.#sessions.value.filter(({ key }) => key), session];
  }

  /** @param {Session} session @param {Refusal} refusal @param {Entry} entry */
  #lose(session, refusal, entry) {
    const code = session.view?.room.code ?? entry.room;
    const room = session.view?.room;
    if (code && isErased(refusal)) forgetRoom(code);
    else if (code && session.key && !room?.tournament) {
      // This device's own store cannot be the wrong one.
      if (isLocalCode(code) && refusal.code === "no_such_room") forgetKey(code, session.key);
      if (isParting(refusal)) retireKey(code, session.key, this.#names.get(session.seat));
    }
    if (!this.#sessions.value.includes(session)) return;
    this.#sessions.value = this.#sessions.value.filter((other) => other !== session);
    const view = this.#sessions.value[0]?.view;
    if (view) this.#see(view, null);
    else this.#tell(({ onEnd }) => onEnd?.(refusal));
  }

  /** A name alone does not say who played the last game, since it may have changed.
   * @param {View} served */
  #recognise(served) {
    const heard = this.#heard.get("results");
    const results = heard?.type === "results" ? heard.results : [];
    const past = results.find(({ game }) => game === served.game?.number);
    if (past) this.#view.value = withCurrentPeople(served, this.view.game, past);
  }

  /** @param {View} served @param {GameEvent[] | null} events */
  #see(served, events) {
    const before = this.#view.value;
    const view = withCurrentPeople(served, before?.game);
    // A shared tablet keeps none of a child's cards.
    if (!view.room.tournament?.lesson) witness(before, view, events, this.dealsAtMs.peek());
    this.dealsAtMs.value = this.#sessions.value[0].dealsAtMs;
    this.#view.value = view;
    // A game's last question is asked at the table, though the game is over.
    if (!before && this.seats.length && questionOpenAt(view)) this.isOnShow.value = true;
    if (!events || eventsOf(events, "revealed").length) this.justDealt = false;
    else if (eventsOf(events, "dealt").length) this.justDealt = true;
    for (const { seat, name, walter } of view.room.seats) if (!walter) this.#names.set(seat, name);
    describeRoom(view.room);
    // Without the answer a face is plainer, which is not worth a notice.
    if (
      !events &&
      view.game?.result &&
      !view.game.players.every((player) => Reflect.get(player, "person"))
    )
      this.#sessions.value[0].ask({ type: "results" }).catch(() => {});
    this.#followEnding(view, before);
    this.#followHistory(view, events);
    this.#tell(({ onView }) => onView?.(view, events, before));
  }

  /** @param {View} view @param {View | null} before */
  #followEnding({ room, game }, before) {
    const nowMs = wallClockMs();
    const id = `${room.code} ${game?.number}`;
    if (room.phase === "over" && before?.room.phase === "playing")
      storeInTab("ended", { id, atMs: nowMs });
    const ended = load("ended");
    this.isResultNews.value = ended?.id === id && nowMs - ended.atMs < RESULT_IS_NEWS_MS;
  }

  /** Extends the chart battle by battle, and asks for all of it after a gap and at the end.
   * @param {View} view @param {GameEvent[] | null} events */
  #followHistory({ game }, events) {
    if (!game) return;
    const seats = game.players.map(({ seat }) => seat);
    const known = this.history?.game === game.number ? this.history : null;
    const isAsked = !events || eventsOf(events, "ended").length > 0;
    // What was the biggest war earlier in the game may not be any more.
    const biggest_war = game.result && !isAsked ? known?.biggest_war : undefined;
    const history = { game: game.number, seats, counts: [], ...known, biggest_war };
    this.#history.value =
      history.counts.length === game.battle
        ? { ...history, counts: [...history.counts, game.players.map(cardsHeld)] }
        : history;
    // The game goes on without a chart, so a refusal is not worth a notice.
    if (isAsked) this.#sessions.value[0].ask({ type: "history" }).catch(() => {});
  }
}
