// What this device hopes for: a seat in the next game, or a lost seat back. Both outlast a reload.

import { signal } from "@preact/signals";

import { ownName } from "../device/preferences.js";
import { randomToken } from "../device/random.js";
import { load, store, storeInTab } from "../device/storage.js";
import { Refusal } from "../net/connection.js";
import { Session } from "../net/session.js";
import { awaySeats } from "../protocol/views.js";

/** @import { Request } from "../protocol/types.js" */
/** @import { Visit } from "./visit.js" */

/**
 * Only a spectator may claim a seat, and this device may hold another already.
 * @param {Visit} visit @param {Request} request
 * @returns {Promise<number>} The room's `seq` once the request is granted.
 */
async function askAsSpectator(visit, request) {
  /** @type {Refusal | undefined} */
  let turnedAway;
  const onlooker = new Session(
    visit.connect,
    { type: "watch", room: visit.view.room.code },
    { onMessage() {}, onEnd: (_, refusal) => (turnedAway = refusal) },
  );
  try {
    await onlooker.ask(request);
    return onlooker.seq;
  } catch (error) {
    throw turnedAway ?? error;
  } finally {
    onlooker.close();
  }
}

export class SeatRequest {
  /** @type {{key: string, ticket: string, seq: number} | null} Listed in views from `seq` on. */
  #claim = null;
  #wantsNextGame = signal(false);
  #visit;
  #code;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
    this.#code = visit.view.room.code;
    this.#wantsNextGame.value = load("next-game") === this.#code;
    const claim = load("claim");
    if (claim?.code === this.#code) this.#claim = { ...claim, seq: 0 };
  }

  /** Kept in the tab alone, so that opening the link another day seats nobody. */
  get wantsNextGame() {
    return this.#wantsNextGame.value;
  }

  set wantsNextGame(wanted) {
    this.#wantsNextGame.value = wanted;
    storeInTab("next-game", wanted ? this.#code : null);
  }

  /** A seated device is offered only the seats that were away when it claimed its first. */
  get canClaim() {
    const away = awaySeats(this.#visit.view.room);
    const lost = load("lost-seats");
    if (!this.#visit.seats.length) return away.length > 0;
    return lost?.code === this.#code && away.some(({ seat }) => lost.seats.includes(seat));
  }

  /** Asks the other players for an away seat. @param {number} seat @param {string} name */
  async claimSeat(seat, name) {
    const { sha256Hex } = await import("../engine/hash.js");
    const code = this.#code;
    const key = randomToken();
    const ticket = sha256Hex(`claim:${sha256Hex(key)}`).slice(0, 16);
    const seats = awaySeats(this.#visit.view.room).map((away) => away.seat);
    storeInTab("lost-seats", { code, seats: seats.filter((away) => away !== seat) });
    const seq = await askAsSpectator(this.#visit, { type: "claim", seat, name, key });
    store("claim", { code, key, ticket });
    this.#claim = { key, ticket, seq };
    await this.pursue();
  }

  /** Acts once the room allows it. Call it with each new view. */
  async pursue() {
    const { claims, phase } = this.#visit.view.room;
    const claim = this.#claim;
    const isAnswered =
      claim &&
      this.#visit.seq >= claim.seq &&
      !claims.some(({ ticket }) => ticket === claim.ticket);
    if (isAnswered) {
      this.#claim = null;
      this.wantsNextGame = false;
      await this.#takeClaimedSeat(claim.key);
    } else if (this.wantsNextGame && phase !== "playing") {
      this.wantsNextGame = false;
      await this.#visit.join(ownName());
    }
  }

  /** @param {string} key */
  async #takeClaimedSeat(key) {
    try {
      // Another tab may have taken the seat, and saved its key for this one to find.
      if (!this.#visit.keys.includes(key))
        await this.#visit.enter({ type: "resume", room: this.#code, key });
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "seat_gone") throw error;
      store("claim", null);
      throw new Refusal("claim_refused");
    }
    store("claim", null);
  }
}
