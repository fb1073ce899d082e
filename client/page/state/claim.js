// Asking the other players for a seat whose key this device has lost.

import { signal } from "@preact/signals";

import { unusedKey } from "../device/saved-seats.js";
import { load, store, storeInTab } from "../device/storage.js";
import { codeOf, Refusal } from "../net/connection.js";
import { Session } from "../net/session.js";
import { report } from "./notices.js";
import { whenLoaded } from "./on-demand.js";

/** @import { Message } from "../protocol/types.js" */
/** @import { Visit } from "./visit.js" */
/** @typedef {{code: string, key: string, ticket: string}} Asked */

/**
 * A claim lasts as long as the spectator's connection that made it. So it has one of its own,
 * which is hung up to withdraw it, and this device may hold another seat meanwhile.
 */
export class Claim {
  #asking = signal(/** @type {{seat: number, ticket: string} | null} */ (null));
  /** @type {Session | null} */
  #line = null;
  #visit;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
    const asked = load("claim");
    // Only the tab that asked asks again, but any can take up a seat that was granted.
    if (asked?.code === visit.view.room.code) this.#open(asked, load("claimed-seat"));
    visit.listen({ onClose: () => this.#line?.close() });
  }

  /** The seat that is being asked for, and the ticket by which the room lists the claim. */
  get asking() {
    return this.#asking.value;
  }

  /** @param {number} seat */
  ask(seat) {
    return whenLoaded(import("../engine/hash.js"), ({ sha256Hex }) => {
      const { code } = this.#visit.view.room;
      const key = unusedKey(code, undefined, this.#visit.seats.length > 0);
      const asked = { code, key, ticket: sha256Hex(`claim:${sha256Hex(key)}`).slice(0, 16) };
      store("claim", asked);
      storeInTab("claimed-seat", seat);
      this.#open(asked, seat);
    });
  }

  withdraw() {
    this.#line?.close();
    this.#asking.value = this.#line = null;
    store("claim", null);
    storeInTab("claimed-seat", null);
  }

  /** @param {Asked} asked @param {number | null} seat */
  #open({ code, key, ticket }, seat) {
    let wasListed = false;
    /** A device that has gone silent holds its seat for a while, and only an empty one is asked for. */
    let awaitsEmptySeat = false;
    /** @type {string[] | undefined} The ids of the seat's keys when the claim was listed. */
    let keysBefore;

    /** @param {Session} line */
    const takeSeatIfGranted = async (line) => {
      try {
        await line.ask({ type: "peek", room: code, key });
      } catch (error) {
        if (!(error instanceof Refusal) || error.code !== "seat_gone") throw error;
        // Any other reason means that the claim was only lost, as in a restart.
        if (keysBefore && ["turned_away", "kept_out"].includes(error.reason ?? ""))
          throw new Refusal("claim_refused");
        return false;
      }
      if (!this.#visit.keys.includes(key))
        await this.#visit.enter({ type: "resume", room: code, key });
      this.withdraw();
      return true;
    };

    /** @param {Session} line @param {Message} message */
    const hear = async (line, { type }) => {
      const room = line.view?.room;
      const isListed = Boolean(room?.claims.some((claim) => claim.ticket === ticket));
      const sitter = room?.seats.find((each) => each.seat === seat);
      const isDropped = type === "update" && wasListed && !isListed;
      const hasEmptied = type === "update" && awaitsEmptySeat && !sitter?.connected;
      wasListed = isListed;
      if (isListed) keysBefore = sitter?.keys.map(({ id }) => id);
      if (type !== "welcome" && !isDropped && !hasEmptied) return;
      awaitsEmptySeat = false;
      if (await takeSeatIfGranted(line)) return;
      if (seat === null) return line.close();
      const now = line.view?.room.seats.find((each) => each.seat === seat);
      // A rival was let in, and may or may not have connected yet.
      if (now?.keys.some(({ id }) => keysBefore?.includes(id) === false))
        throw new Refusal("claim_refused");
      if (!now || now.walter || (keysBefore && now.connected)) throw new Refusal("claim_overtaken");
      awaitsEmptySeat = now.connected;
      if (!awaitsEmptySeat) await line.ask({ type: "claim", seat, name: now.name, key });
    };

    /** @param {Session} line @param {unknown} error */
    const fail = (line, error) => {
      // After a redial it is sent again.
      if (line !== this.#line || codeOf(error) === "offline") return;
      this.withdraw();
      report(error);
    };

    this.#line?.close();
    this.#asking.value = seat === null ? null : { seat, ticket };
    this.#line = new Session(
      this.#visit.connect,
      { type: "watch", room: code },
      { onMessage: (line, said) => hear(line, said).catch((e) => fail(line, e)), onEnd: fail },
    );
  }
}
