// One dial of the server, by whichever carrier gets through: a WebSocket, or else long polling.

import { wallClockMs } from "../device/clock.js";
import { load, store } from "../device/storage.js";
import { isServerReachable } from "./api.js";
import { PING } from "./connection.js";
import { dialSocket, POLLING } from "./dial.js";

/** @import { Message } from "../protocol/types.js" */

/**
 * The part of a WebSocket that polling has too.
 * @typedef {object} Carrier
 * @property {number} readyState
 * @property {(frame: string) => void} send
 * @property {() => void} close
 * @property {((event?: any) => void) | null} onopen
 * @property {((event: any) => void) | null} onmessage
 * @property {((event?: any) => void) | null} onclose
 *
 * @typedef {(code?: string) => Carrier | Promise<Carrier>} Dial
 * @typedef {{onOpen(): void, onMessage(message: Message): void, onClose(code?: number): void}} LineListener
 */

const HEAD_START_MS = 2500;
const SECOND_CHANCE_MS = 1000;
const SOCKET_AGAIN_AFTER_MS = 300_000;
const TRIAL_MS = 8000;

/** @param {string} [code] @returns {Promise<Carrier>} */
const dialPolls = async (code) => new (await import("./polls.js")).Polls(code);

/** @template T @param {number} limitMs @param {Promise<T>} answer @returns {Promise<T | void>} */
const within = (limitMs, answer) =>
  Promise.race([answer, new Promise((resolve) => setTimeout(resolve, limitMs))]);

/** @param {Carrier} carrier */
function discard(carrier) {
  carrier.onopen = carrier.onmessage = carrier.onclose = null;
  carrier.close();
}

/** Now and then, a browser that polls tries a WebSocket on the side. If that answers, the next
 * dial uses one. No line is moved, so no game notices. */
function trySocketIfDue() {
  const triedAt = load(POLLING);
  if (!triedAt || Math.abs(wallClockMs() - triedAt) < SOCKET_AGAIN_AFTER_MS) return;
  store(POLLING, wallClockMs());
  const trial = dialSocket();
  trial.onopen = () => trial.send(PING);
  trial.onmessage = () => store(POLLING, null);
  setTimeout(() => discard(trial), TRIAL_MS);
}

export class Line {
  isOpen = false;
  /** @type {Carrier | null} */
  #carrier = null;
  /** @type {Carrier[]} */
  #dialled = [];
  /** What was sent before any carrier answered. It can only be a way in, which is safe to send
   * again. Null once a carrier is chosen, or the line is closed. @type {string[] | null} */
  #unheard = [];
  #code;
  #listener;

  /** @param {string | undefined} code @param {LineListener} listener */
  constructor(code, listener) {
    this.#code = code;
    this.#listener = listener;
    this.#find();
  }

  /** @param {string} frame */
  send(frame) {
    this.#unheard?.push(frame);
    if (this.#carrier?.readyState === WebSocket.OPEN) this.#carrier.send(frame);
  }

  close() {
    this.#unheard = null;
    this.#dialled.splice(0).forEach(discard);
  }

  async #find() {
    const [usual, other] = load(POLLING) ? [dialPolls, dialSocket] : [dialSocket, dialPolls];
    const first = this.#try(usual, { isTrusted: true });
    await within(HEAD_START_MS, first);
    // Asked first, because a browser never fetches a module again once that has failed.
    const isReachable = this.#unheard && (await isServerReachable());
    const startMs = performance.now();
    let found = isReachable && (await this.#try(other));
    if (!found) await first;
    if (found && other === dialPolls && this.#unheard) {
      // The server or the network may have come back only just now, so a WebSocket gets another
      // chance, and a longer one on a slow line. A browser dials only one at a time.
      store(POLLING, wallClockMs());
      this.#keepOnly(found);
      // Meanwhile, nobody must take the server for lost.
      this.#listener.onMessage({ type: "pong" });
      const chanceMs = SECOND_CHANCE_MS + performance.now() - startMs;
      found = (await within(chanceMs, this.#try(dialSocket))) || found;
    }
    if (!this.#unheard) return;
    if (found && found.readyState === WebSocket.OPEN) this.#choose(found);
    else this.#listener.onClose();
  }

  /**
   * A carrier proves itself by answering a ping, which waits for no store. One that is trusted is
   * used from the moment that it opens, so the proof costs no round trip.
   * @param {Dial} dial @returns {Promise<Carrier | void>} Nothing if it failed.
   */
  async #try(dial, { isTrusted = false } = {}) {
    if (!this.#unheard) return;
    /** @type {Carrier} */
    let carrier;
    try {
      carrier = await dial(this.#code);
    } catch {
      return; // The other may work. If it does not, the page says that it cannot connect.
    }
    if (!this.#unheard) return discard(carrier);
    this.#dialled.push(carrier);
    return new Promise((resolve) => {
      carrier.onclose = () => resolve();
      carrier.onopen = () => {
        carrier.send(PING);
        if (isTrusted) this.#use(carrier);
      };
      carrier.onmessage = (event) => {
        resolve(carrier);
        if (!isTrusted) return;
        this.#choose(carrier);
        if (JSON.parse(event.data).type !== "pong") carrier.onmessage?.(event);
      };
      if (carrier instanceof WebSocket && carrier.readyState === WebSocket.OPEN)
        carrier.onopen(new Event("open"));
    });
  }

  /** @param {Carrier} carrier */
  #choose(carrier) {
    const unheard = this.#unheard ?? [];
    const isSocket = carrier instanceof WebSocket;
    this.#unheard = null;
    this.#keepOnly(carrier);
    if (isSocket && load(POLLING)) store(POLLING, null);
    carrier.onclose = (event) => this.#listener.onClose(event?.code);
    carrier.onmessage = ({ data }) => {
      if (!isSocket) trySocketIfDue();
      this.#listener.onMessage(JSON.parse(data));
    };
    if (carrier === this.#carrier) return;
    for (const frame of unheard) carrier.send(frame);
    this.#use(carrier);
  }

  /** @param {Carrier} carrier */
  #use(carrier) {
    this.#carrier = carrier;
    if (this.isOpen) return;
    this.isOpen = true;
    this.#listener.onOpen();
  }

  /** @param {Carrier} carrier */
  #keepOnly(carrier) {
    this.#dialled.filter((other) => other !== carrier).forEach(discard);
    this.#dialled = [carrier];
  }
}
