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
      const key = unusedKey(code);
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

    /** @param {Session} line */
    const takeSeatIfGranted = async (line) => {
      try {
        await line.ask({ type: "peek", room: code, key });
      } catch (error) {
        if (codeOf(error) === "seat_gone") return false;
        throw error;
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
      const isAnswered = type === "update" && wasListed && !isListed;
      wasListed = isListed;
      if (type !== "welcome" && !isAnswered) return;
      if (await takeSeatIfGranted(line)) return;
      if (seat === null) return line.close();
      const sitter = room?.seats.find((each) => each.seat === seat);
      if (!sitter || sitter.connected) throw new Refusal("claim_overtaken");
      if (isAnswered) throw new Refusal("claim_refused");
      await line.ask({ type: "claim", seat, name: sitter.name, key });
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
