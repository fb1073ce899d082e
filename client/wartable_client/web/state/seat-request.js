// What a spectator hopes for: a seat in the next game, or their own seat back.

import { Refusal } from "../net/line.js";
import { preferences } from "./preferences.js";
import { randomToken } from "./random.js";
import { saveKey } from "./saved-seats.js";

/** @import { Visit } from "./visit.js" */

export class SeatRequest {
  wantsNextGame = false;
  /** @type {{key: string, ticket: string} | null} */
  claim = null;
  #visit;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
  }

  /** Asks the other players for an away seat. @param {number} seat @param {string} name */
  async claimSeat(seat, name) {
    const { sha256Hex } = await import("../fairness/hash.js");
    const key = randomToken();
    saveKey(this.#visit.view.room.code, key);
    await this.#visit.ask({ type: "claim", seat, name, key });
    this.claim = { key, ticket: sha256Hex(`claim:${sha256Hex(key)}`).slice(0, 16) };
  }

  /** Acts once the room allows it. Call it with each new view. */
  async pursue() {
    const { claims, code, phase } = this.#visit.view.room;
    const { claim } = this;
    if (claim && !claims.some(({ ticket }) => ticket === claim.ticket)) {
      this.claim = null;
      this.wantsNextGame = false;
      await this.#visit.enter({ type: "resume", room: code, key: claim.key }).catch((error) => {
        throw error.code === "seat_gone" ? new Refusal("claim_refused") : error;
      });
    } else if (this.wantsNextGame && phase !== "playing") {
      this.wantsNextGame = false;
      await this.#visit.join(preferences.name);
    }
  }
}
