// What this device hopes for: to be let in at the door, a seat in the next game, or a lost seat
// back. Each outlasts a reload.

import { signal } from "@preact/signals";

import {
  describeRoom,
  forgetKey,
  formerKeys,
  retireKey,
  savedKeys,
  savedRoom,
  saveQueuedKey,
  unusedKey,
} from "../device/saved-seats.js";
import { load, storeInTab } from "../device/storage.js";
import { codeOf, Refusal } from "../net/connection.js";
import { namesakeAt } from "../protocol/people.js";
import { awaySeats } from "../protocol/views.js";
import { Claim } from "./claim.js";

/** @import { Person } from "../protocol/people.js" */
/** @import { Visit } from "./visit.js" */

export class SeatRequest {
  /** The key that holds our place in the queue, and the animal that shows which place that is. */
  #place = signal(/** @type {{key: string, face?: string} | null} */ (null));
  #isLooking = false;
  #mayHaveASeat = signal(false);
  /** Who was about to sit down under the name of someone at the table. */
  #namesake = signal(/** @type {Person | null} */ (null));
  /** Why the latest former key has no seat. */
  #parting = signal(/** @type {string | undefined} */ (undefined));
  #ownSeat = signal(/** @type {number | null} */ (null));
  /** What `checkKeys` last asked about. */
  #checked = "";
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
    return this.#parting.value === "kept_out";
  }

  get wasTurnedAway() {
    return this.#parting.value === "turned_away" && !this.isQueued;
  }

  /** Whoever had a seat here does not wait at the door. */
  get hasBeenHere() {
    return ["seat_left", "seat_removed"].includes(this.#parting.value ?? "");
  }

  /** Whether our place waits for one of the table's people to let us in. */
  get isAtDoor() {
    const face = this.#place.value?.face;
    return this.#visit.view.room.queue.some((each) => each.face === face && !each.admitted);
  }

  /** The seat that this device could go back to, though it only watches. */
  get ownSeat() {
    const { seats, view } = this.#visit;
    return seats.length ? undefined : view.room.seats.find((s) => s.seat === this.#ownSeat.value);
  }

  /** Asks the server about the keys that are not in use here, whenever the answer may have changed. */
  async checkKeys() {
    const { keys: inUse, view } = this.#visit;
    const [room, former] = [this.#code, formerKeys(this.#code).at(-1)];
    const idle = inUse.length ? [] : savedKeys(room);
    const asked = JSON.stringify([
      idle,
      former,
      view.room.gone,
      view.room.seats.map((s) => s.keys),
    ]);
    if (asked === this.#checked || this.#visit.isEntering) return;
    this.#checked = asked;
    let [ownSeat, parting] = /** @type {[number | null, string?]} */ ([null]);
    for (const key of former ? [...idle, former] : idle) {
      try {
        const { seat, face } = await this.#visit.lookUp({ type: "peek", room, key }, "peek");
        if (seat !== null) ownSeat ??= seat;
        else if (key === former) {
          saveQueuedKey(room, key);
          this.#place.value = { key, face };
        }
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (key === former) parting = error.reason;
      }
    }
    this.#ownSeat.value = ownSeat;
    this.#parting.value = parting;
  }

  /** Whether to ask "Is this you?" before offering a new seat. @param {boolean} cameToWatch */
  asksWhoTheyAre(cameToWatch) {
    if (this.#visit.seats.length || this.ownSeat) return false;
    if (this.#namesake.value) return this.chairs.length > 0;
    return !cameToWatch && this.#mayHaveASeat.value && this.canClaim;
  }

  /** The seats that "Is this you?" offers. */
  get chairs() {
    const { room } = this.#visit.view;
    const person = this.#namesake.value;
    return person ? [namesakeAt(room, person.name) ?? []].flat() : awaySeats(room);
  }

  async sayIAmNew() {
    const person = this.#namesake.value;
    this.#mayHaveASeat.value = false;
    this.#namesake.value = null;
    if (person) await this.#comeIn(person);
  }

  /** Takes a seat, or else a place to wait for one. A name that is here already may be their own,
   * on a device that has just gone silent, so then they are asked first. @param {Person} person */
  async sitDown(person) {
    if (namesakeAt(this.#visit.view.room, person.name)) this.#namesake.value = person;
    else await this.#comeIn(person);
  }

  /** @param {Person} person */
  async #comeIn(person) {
    const { phase, unattended } = this.#visit.view.room;
    if (phase === "playing" || unattended) return this.#queue(person);
    await this.#visit.join(person).catch((error) => {
      if (error.reason !== "unattended") throw error;
      return this.#queue(person);
    });
  }

  /** A seated device is offered only the seats that were away when it claimed its first. */
  get canClaim() {
    const { room } = this.#visit.view;
    const away = room.tournament || this.isKeptOut || this.ownSeat ? [] : awaySeats(room);
    const lost = load("lost-seats");
    if (!this.#visit.seats.length) return away.length > 0;
    return lost?.code === this.#code && away.some(({ seat }) => lost.seats.includes(seat));
  }

  /** Asks the other players for an away seat. @param {number} seat */
  async claimSeat(seat) {
    const seats = awaySeats(this.#visit.view.room).map((away) => away.seat);
    storeInTab("lost-seats", { code: this.#code, seats: seats.filter((away) => away !== seat) });
    // With no pause, a page that has to renew itself knows which button to press again.
    if (this.isQueued) await this.leaveQueue();
    await this.claim.ask(seat);
    this.#namesake.value = null;
  }

  /** The key is saved first, in case the answer is lost. @param {Person} person */
  async #queue(person) {
    const key = savedRoom(this.#code)?.queued ?? unusedKey(this.#code, person.name);
    const isFormer = formerKeys(this.#code).includes(key);
    saveQueuedKey(this.#code, key);
    try {
      const { face } = await this.#visit.lookUp({ type: "queue", key, ...person }, "queued");
      this.#place.value = { key, face };
    } catch (error) {
      if (codeOf(error) === "hung_up") throw error;
      if (isFormer) retireKey(this.#code, key, person.name);
      else forgetKey(this.#code, key);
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
    if (!this.canClaim) this.#mayHaveASeat.value = false;
    const place = this.#place.value;
    const isListed = this.#visit.view.room.queue.some(({ face }) => face === place?.face);
    if (!place || isListed || this.#isLooking) return this.checkKeys();
    const [room, { key }] = [this.#code, place];
    this.#isLooking = true;
    try {
      const { seat, face } = await this.#visit.lookUp({ type: "peek", room, key }, "peek");
      if (seat !== null) await this.#visit.enter({ type: "resume", room, key });
      this.#place.value = seat === null ? { key, face } : null;
    } catch (error) {
      if (codeOf(error) !== "seat_gone") throw error;
      retireKey(room, key);
      await this.checkKeys();
      this.#place.value = null;
      // Those two stay on the screen, for someone who was not looking.
      if (!this.wasTurnedAway && !this.isKeptOut) throw new Refusal("place_not_kept");
    } finally {
      this.#isLooking = false;
    }
  }
}
