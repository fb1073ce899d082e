// This device's stay in one tournament: a session that follows it, and a visit to the table that is
// on screen. The getters read signals, as those of a Visit do.

import { batch, effect, signal } from "@preact/signals";

import { ownPerson } from "../device/preferences.js";
import { randomToken } from "../device/random.js";
import { forgetTournament, savedTournament, saveTournament } from "../device/saved-tournaments.js";
import { codeOf, isErased, isParting, Refusal } from "../net/connection.js";
import { Session } from "../net/session.js";
import { connectToServer } from "../net/socket.js";
import { closeDialogs } from "../state/dialogs.js";
import { report } from "../state/notices.js";
import { SeatRequest } from "../state/seat-request.js";
import { Visit } from "../state/visit.js";
import { LessonVisit, reportUnlessMovedOn } from "./lesson-visit.js";
import { isFull, tableOf } from "./questions.js";

/** @import { Entry } from "../net/session.js" */
/** @import { Entrant, Message, Request, TournamentTable } from "../protocol/types.js" */
/** @import { RoomScreen } from "../state/state.js" */
/** @typedef {Extract<Message, {type: "tournament"}>} Picture */
/** @typedef {Extract<Message, {type: "overview"}>} Overview */

const RETURN_TO_TABLE_MS = 2000;
// The privacy page gives this number.
const NAMES_SAVED = 3;

/** @param {Refusal} refusal */
const isCrowdingOut = ({ code, reason }) => (reason ?? code) === "crowded_out";

export class Stay {
  closed = false;
  /** Why the stay is over, once it is. */
  ending = signal(/** @type {Refusal | null} */ (null));
  /** Whether it has lost its place to a flood of players, and is asking for another. */
  isRejoining = signal(false);
  /** Whether it has had no place since a flood took the last. */
  isCrowdedOut = signal(false);
  /** Who asked, if its latest try to join found no place. */
  unplaced = signal(/** @type {{name?: string} | null} */ (null));
  /** A class sets this, since a device that loses its place there stays for the next lesson.
   * @type {((refusal: Refusal) => void) | null} */
  fallBack = null;
  #picture = signal(/** @type {Picture | null} */ (null));
  #pictureAtMs = 0;
  #overview = signal(/** @type {Overview | null} */ (null));
  #session = signal(/** @type {Session | null} */ (null));
  #entering = signal(/** @type {Session | null} */ (null));
  #tableVisit = signal(/** @type {{code: string, visit: Visit} | null} */ (null));
  #table = signal(/** @type {RoomScreen | null} */ (null));
  /** @type {Map<number, TournamentTable[]>} */
  #rounds = new Map();
  /** @type {Map<string, Message>} The latest of each type. */
  #heard = new Map();

  get hasEntered() {
    return this.#picture.value !== null;
  }

  get view() {
    if (!this.#picture.value) throw new Error("The tournament has not been entered yet.");
    return this.#picture.value.tournament;
  }

  get isOrganiser() {
    return this.#picture.value?.organiser ?? false;
  }

  /** The player on this device, if there is one. */
  get me() {
    return this.view.players.find(({ id }) => id === this.#picture.value?.you);
  }

  get key() {
    return this.#session.value?.key;
  }

  /** When the lesson ends, by `performance.now()`. */
  get lessonEndsAtMs() {
    return this.#pictureAtMs + (this.view.lesson?.time_left_ms ?? 0);
  }

  /** The latest live figures, or null until the first come. */
  get overview() {
    return this.#overview.value;
  }

  /** The live figures of this round's tables. */
  get figures() {
    const overview = this.#overview.value;
    return overview?.round === this.view.round ? overview.tables : [];
  }

  /** The table that this device plays at or watches, once it has been entered. */
  get table() {
    return this.#table.value;
  }

  get visit() {
    return this.table?.visit;
  }

  /** Whether a reload would interrupt nothing. */
  get isIdle() {
    return !this.#entering.value && !this.visit?.isAtTable;
  }

  get health() {
    const lines = [this.#tableVisit.value?.visit, this.#entering.value, this.#session.value];
    return lines.map((line) => line?.health ?? "ok").find((health) => health !== "ok") ?? "ok";
  }

  /** Enters, in place of any earlier way in. Rejects with a Refusal.
   * @param {Entry} entry @param {AbortSignal} [signal] Gives up, unless it has entered by then. */
  async enter(entry, signal) {
    /** @type {Refusal | undefined} */
    let refusal;
    if (this.closed) throw new Refusal("hung_up");
    const session = new Session(connectToServer, entry, {
      onMessage: (from, message) => batch(() => this.#hear(from, message)),
      onEnd: (from, why) => {
        refusal = why;
        if (isCrowdingOut(why)) this.isCrowdedOut.value = true;
        if (from === this.#session.value) this.#loseSession(why);
      },
    });
    this.#entering.value = session;
    const giveUp = () => session.close();
    signal?.addEventListener("abort", giveUp);
    await session.welcomed();
    signal?.removeEventListener("abort", giveUp);
    this.#entering.value = null;
    if (this.closed || refusal || session !== this.#session.value)
      throw refusal ?? new Refusal("hung_up");
  }

  /** The key is saved first, in case the answer is lost. @param {string} [name] */
  async join(name) {
    const { code, settings } = this.view;
    const key = savedTournament(code)?.playerKey ?? randomToken();
    saveTournament(code, { playerKey: key });
    // A name that would be ignored need not leave the device.
    const wish = settings.given_names ? {} : { name, face: ownPerson().face };
    await this.#join({ key, ...wish, ...(isFull(this.view) && { patient: true }) });
  }

  /** @param {Request} request */
  async ask(request) {
    await this.#session.value?.ask(request);
  }

  /** Asks for what comes as a message of its own, as `report` does.
   * @template {Message["type"]} Type @param {Request} request @param {Type} type */
  async lookUp(request, type) {
    await this.ask(request);
    return /** @type {Extract<Message, {type: Type}>} */ (this.#heard.get(type));
  }

  /** The tables of every round so far, the first round first. */
  async fetchRounds() {
    const rounds = Array.from({ length: this.view.round }, (_, index) => index + 1);
    // One by one, since a long knockout's would be over the limit on requests at once.
    // Even a finished round changes, when someone is removed or brought back.
    for (const round of rounds) await this.ask({ type: "round_tables", round });
    return rounds.map((round) => this.#rounds.get(round) ?? []);
  }

  /** @param {string} code */
  watchTable(code) {
    return this.#visitTable({ type: "watch", room: code }, code);
  }

  leaveTable() {
    this.#tableVisit.value?.visit.close();
    this.#tableVisit.value = this.#table.value = null;
  }

  /** @param {Refusal} refusal */
  end(refusal) {
    if (this.isOrganiser && (isErased(refusal) || refusal.code === "signed_out"))
      forgetTournament(this.view.code);
    else if (this.hasEntered && !this.#isGuestOfClass)
      saveTournament(this.view.code, { isListed: false });
    this.close();
    closeDialogs();
    this.ending.value = refusal;
  }

  close() {
    this.closed = true;
    this.leaveTable();
    this.#entering.value?.close();
    this.#session.value?.close();
  }

  /** Such a device is shared, so the class is not saved on it. */
  get #isGuestOfClass() {
    return this.view.format === "class" && !this.isOrganiser;
  }

  /** @param {Omit<Extract<Request, {type: "join_tournament"}>, "type" | "tournament">} fields */
  async #join(fields) {
    try {
      await this.enter({ type: "join_tournament", tournament: this.view.code, ...fields });
      this.unplaced.value = null;
    } catch (error) {
      if (codeOf(error) === "banned") this.end(new Refusal("removed"));
      else if (codeOf(error) === "room_full")
        this.unplaced.value = { name: fields.name ?? undefined };
      else throw error;
    }
  }

  /** With no place to be had, it goes to the door, which says why.
   * @param {string} key @param {Entrant} me */
  async #rejoin(key, { name, face }) {
    this.isRejoining.value = true;
    this.#session.value = null;
    closeDialogs();
    await this.#join({ key, name, face, patient: true }).catch(
      (error) => codeOf(error) === "room_locked" || report(error),
    );
    try {
      if (!this.#session.value)
        await this.enter({ type: "watch_tournament", tournament: this.view.code });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!this.closed) this.end(error);
    }
    this.isRejoining.value = false;
  }

  /** @param {Refusal} refusal */
  #loseSession(refusal) {
    const { fallBack, key, me } = this;
    if (key && me && isCrowdingOut(refusal)) return void this.#rejoin(key, me);
    if (!fallBack) return this.end(refusal);
    batch(() => {
      this.#session.value = null;
      this.leaveTable();
      closeDialogs();
      fallBack(refusal);
    });
  }

  /** @param {Session} session @param {Message} message */
  #hear(session, message) {
    this.#heard.set(message.type, message);
    if (message.type === "overview") this.#overview.value = message;
    if (message.type === "round_tables") this.#rounds.set(message.round, message.tables);
    if (message.type === "error") report(new Refusal(message.code, message));
    if (message.type !== "tournament") return;

    const { tournament } = message;
    const before = this.#picture.value;
    const isNew = session !== this.#session.value;
    if (isNew) this.#session.value?.close();
    this.#session.value = session;
    this.#pictureAtMs = performance.now();
    this.#picture.value = message;
    if (session.key) this.isCrowdedOut.value = false;
    if (session.key && !this.#isGuestOfClass) this.#save(session.key, isNew);
    // A place that was handed back may be another seat at the same table.
    if (before?.you !== message.you || before.tournament.round !== tournament.round)
      this.leaveTable();
    this.#goToOwnTable();
  }

  /** Keeps the way back, and the first page's line about it true. @param {string} key @param {boolean} isNew */
  #save(key, isNew) {
    const { code, format, phase, players, round } = this.view;
    const isOver = phase === "over";
    const isClass = format === "class";
    // The organiser may still want the results. One that nobody joined was likely a stray tap.
    const isListed = this.isOrganiser ? players.length > 0 || round > 0 : !isOver;
    const names = isClass ? players.slice(0, NAMES_SAVED).map(({ name }) => name) : [];
    const saved = savedTournament(code);
    const isSame =
      saved?.isListed === isListed &&
      saved.isOver === isOver &&
      `${saved.names ?? ""}` === `${names}`;
    if (isSame && !isNew) return;
    const role = this.isOrganiser ? "organiserKey" : "playerKey";
    saveTournament(code, { [role]: key, isListed, isOver, ...(isClass && { isClass, names }) });
  }

  #goToOwnTable() {
    if (this.closed || !this.me) return;
    const table = tableOf(this.view.tables, this.me.id);
    // Nobody misses the podium for a game that counts for nothing.
    const own = table?.friendly && this.view.phase === "over" ? undefined : table;
    if (own?.room === this.#tableVisit.value?.code || this.#isFinishing) return;
    this.leaveTable();
    if (!own || own.winners || !this.key) return;
    closeDialogs();
    const entry = /** @type {const} */ ({ type: "resume", key: this.key, take_back: false });
    // Whoever is brought back may reach their table before it has their seat, and tries again.
    this.#visitTable({ ...entry, room: own.room }, own.room).catch(
      (error) => isParting(error) || this.#report(error),
    );
  }

  /** A child is given the next table at their last first answer, which may have been wrong. */
  get #isFinishing() {
    return this.visit instanceof LessonVisit && this.visit.isFinishing;
  }

  get #report() {
    return this.view.format === "class" ? reportUnlessMovedOn : report;
  }

  /** No new picture need follow, and a child has no button to press. */
  #loseTable() {
    if (this.#isFinishing) return;
    this.leaveTable();
    setTimeout(() => this.#goToOwnTable(), RETURN_TO_TABLE_MS);
  }

  /** @param {Entry} entry @param {string} code */
  async #visitTable(entry, code) {
    this.leaveTable();
    const isLesson = this.view.format === "class" && Boolean(entry.key);
    const visit = new (isLesson ? LessonVisit : Visit)(connectToServer);
    this.#tableVisit.value = { code, visit };
    visit.listen({ onTrouble: this.#report, onEnd: () => this.#loseTable() });
    try {
      await visit.enter(entry);
    } catch (error) {
      if (visit.closed) return;
      this.#loseTable();
      throw error;
    }
    if (visit.closed) return;
    const { game } = visit.view;
    // The cards were dealt before we came, but a child should see that happen.
    visit.justDealt = Boolean(entry.key && game && !game.battle && !game.table.length);
    const seatRequest = new SeatRequest(visit);
    this.#table.value = { name: "room", visit, seatRequest, cameToWatch: !entry.key };
    if (!isLesson) return;
    const onClose = effect(() => {
      if (!visit.isAtTable) queueMicrotask(() => this.#goToOwnTable());
    });
    visit.listen({ onClose });
  }
}
