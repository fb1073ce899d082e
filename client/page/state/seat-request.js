// What this device hopes for: a seat in the next game, or a lost seat back. Both outlast a reload.

import { signal } from "@preact/signals";

import {
  describeRoom,
  forgetKey,
  formerKey,
  retireKey,
  savedRoom,
  saveRoom,
  unusedKey,
} from "../device/saved-seats.js";
import { load, storeInTab } from "../device/storage.js";
import { codeOf, Refusal } from "../net/connection.js";
import { awaySeats } from "../protocol/views.js";
import { Claim } from "./claim.js";

/** @import { Person } from "../protocol/people.js" */
/** @import { Visit } from "./visit.js" */

export class SeatRequest {
  /** The key that holds our place in the queue, and the animal that shows which place that is. */
  #place = signal(/** @type {{key: string, face?: string} | null} */ (null));
  #isLooking = false;
  #mayHaveASeat = signal(false);
  #isKeptOut = signal(false);
  /** @type {string | undefined} The former key that `checkBan` last asked about. */
  #checkedKey;
  #visit;
  #code;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
    this.#code = visit.view.room.code;
    this.claim = new Claim(visit);
    const key = savedRoom(this.#code)?.queued;
    if (key) this.#place.value = { key };
    // Decided on arrival, so that the question never replaces a form that is being filled in.
    this.#mayHaveASeat.value = !key && !visit.seats.length && this.canClaim;
  }

  get isQueued() {
    return this.#place.value !== null;
  }

  /** Whether the host has banned this browser, so that any seat offered to it would be refused. */
  get isKeptOut() {
    return this.#isKeptOut.value;
  }

  /** Asks the server about the key that lost its seat here, once each time that happens. */
  async checkBan() {
    const key = formerKey(this.#code);
    if (key === this.#checkedKey) return;
    this.#checkedKey = key;
    if (!key) return;
    await this.#visit.ask({ type: "peek", room: this.#code, key }).catch((error) => {
      if (!codeOf(error)) throw error;
      this.#isKeptOut.value = error.reason === "kept_out";
    });
  }

  /** Whether to ask "Is this you?" before offering a new seat. */
  get mayHaveASeat() {
    return this.#mayHaveASeat.value && !this.#visit.seats.length && this.canClaim;
  }

  sayIAmNew() {
    this.#mayHaveASeat.value = false;
  }

  /** A seated device is offered only the seats that were away when it claimed its first. */
  get canClaim() {
    const { room } = this.#visit.view;
    const away = room.tournament || this.isKeptOut ? [] : awaySeats(room);
    const lost = load("lost-seats");
    if (!this.#visit.seats.length) return away.length > 0;
    return lost?.code === this.#code && away.some(({ seat }) => lost.seats.includes(seat));
  }

  /** Asks the other players for an away seat. @param {number} seat */
  async claimSeat(seat) {
    const seats = awaySeats(this.#visit.view.room).map((away) => away.seat);
    storeInTab("lost-seats", { code: this.#code, seats: seats.filter((away) => away !== seat) });
    await this.leaveQueue();
    await this.claim.ask(seat);
  }

  /** The key is saved first, in case the answer is lost. @param {Person} person */
  async queue(person) {
    const key = savedRoom(this.#code)?.queued ?? unusedKey(this.#code);
    saveRoom(this.#code, { queued: key });
    try {
      const { face } = await this.#visit.lookUp({ type: "queue", key, ...person }, "queued");
      this.#place.value = { key, face };
    } catch (error) {
      if (codeOf(error) !== "hung_up") forgetKey(this.#code, key);
      throw error;
    }
    describeRoom(this.#visit.view.room);
    await this.pursue();
  }

  async leaveQueue() {
    const place = this.#place.value;
    if (!place) return;
    this.#isLooking = true;
    try {
      await this.#visit.ask({ type: "unqueue", key: place.key });
    } finally {
      this.#isLooking = false;
    }
    // The game may have ended first, and then the key has a seat.
    await this.pursue().catch((error) => {
      if (codeOf(error) !== "place_not_kept") throw error;
    });
  }

  /** Sits down once our place has become a seat. Call it with each new view. */
  async pursue() {
    if (!this.canClaim) this.sayIAmNew();
    const place = this.#place.value;
    const isListed = this.#visit.view.room.queue.some(({ face }) => face === place?.face);
    if (!place || isListed || this.#isLooking) return this.checkBan();
    const [room, { key }] = [this.#code, place];
    this.#isLooking = true;
    try {
      const { seat, face } = await this.#visit.lookUp({ type: "peek", room, key }, "peek");
      if (seat !== null) await this.#visit.enter({ type: "resume", room, key });
      this.#place.value = seat === null ? { key, face } : null;
    } catch (error) {
      if (codeOf(error) !== "seat_gone") throw error;
      retireKey(room, key);
      await this.checkBan();
      this.#place.value = null;
      throw new Refusal("place_not_kept");
    } finally {
      this.#isLooking = false;
    }
  }
}
