// Long polling, in the shape of a WebSocket. docs/protocol.md has the wire.

import { PING } from "./connection.js";
import { giveUpPlace, mayHold, newHolder } from "./held-polls.js";

const [CONNECTING, OPEN, CLOSED] = [0, 1, 3];
const JSON_TYPE = "application/json";
const ANSWERS = ["ok", "error", "pong"];
const PROXY_FAILURES = [502, 503, 504];
const TRIES = 3;
const PATIENCE_MS = 8000;
const LONGEST_HOLD_MS = 20_000;
const LOOK_EVERY_MS = 1000;
const MOST_IN_A_SEND = 8;

export class Polls {
  readyState = CONNECTING;
  /** @type {(() => void) | null} */
  onopen = null;
  /** @type {((event: {data: string}) => void) | null} */
  onmessage = null;
  /** @type {((event?: {code: number}) => void) | null} */
  onclose = null;
  /** @type {{code: number} | undefined} */
  #closed;
  #session = "";
  /** @type {string[]} */
  #waiting = [];
  #sentCount = 0;
  #heardCount = 0;
  /** Requests that have left, and whose answers have not come. */
  #owed = 0;
  /** @type {Promise<void> | null} */
  #sending = null;
  #onSent = () => {};
  #stopReceiving = () => {};
  #holder = newHolder();
  /** As on a socket, each message is a task of its own: what one settles runs before the next. */
  #events = new MessageChannel();
  #query;

  /** @param {string} [code] */
  constructor(code) {
    this.#query = code ? `?room=${code}` : "";
    this.#events.port1.onmessage = ({ data }) => {
      if (data) return this.onmessage?.({ data });
      this.#events.port1.close();
      this.onclose?.(this.#closed);
    };
    addEventListener("pagehide", this.#leave);
    this.#run()
      .catch(() => {}) // However it ends, `onclose` says so.
      .then(() => this.close());
  }

  /** @param {string} frame */
  send(frame) {
    if (this.readyState !== OPEN) return;
    this.#waiting.push(frame);
    this.#sending ??= this.#sendAll().catch(() => this.close());
  }

  /** What has been given to `send` still goes first. */
  close() {
    if (this.readyState === CLOSED) return;
    this.readyState = CLOSED;
    removeEventListener("pagehide", this.#leave);
    giveUpPlace(this.#holder);
    this.#stopReceiving();
    this.#events.port2.postMessage(null);
    Promise.resolve(this.#sending).then(() => this.#sayGoodbye());
  }

  #leave = () => {
    this.#sayGoodbye();
    this.close();
  };

  async #run() {
    this.#session = (await this.#post("open", {})).session;
    if (this.readyState === CLOSED) return this.#sayGoodbye();
    this.readyState = OPEN;
    this.onopen?.();
    while (this.readyState === OPEN) {
      if (!mayHold(this.#holder)) await this.#untilAnswerIsOwed();
      if (this.readyState !== OPEN) return;
      const asked = { session: this.#session, from: this.#heardCount };
      const { messages, closed } = await this.#post("receive", asked);
      if (this.readyState !== OPEN) return;
      this.#heardCount += messages.length;
      if (!messages.length) this.#owed = 0;
      for (const message of messages) {
        if (this.#owed && ANSWERS.includes(message.type)) this.#owed--;
        this.#events.port2.postMessage(JSON.stringify(message));
      }
      this.#closed = closed;
      if (closed) return;
    }
  }

  /** With no connection to spare, it asks only when the answer will come at once: after a request,
   * or else after a ping. */
  async #untilAnswerIsOwed() {
    if (this.#owed && !this.#sending) return;
    const timer = setTimeout(() => this.send(PING), LOOK_EVERY_MS);
    await new Promise((resolve) => (this.#onSent = () => resolve(null)));
    clearTimeout(timer);
  }

  async #sendAll() {
    await null; // Whatever else this task sends goes in the same request.
    while (this.#waiting.length) {
      const messages = this.#waiting.splice(0, MOST_IN_A_SEND).map((frame) => JSON.parse(frame));
      this.#owed += messages.length;
      await this.#post("send", { session: this.#session, from: this.#sentCount, messages });
      this.#sentCount += messages.length;
      if (this.#owed) this.#onSent();
    }
    this.#sending = null;
  }

  /** Both directions are counted, so a request that may have arrived can be made again.
   * @param {"open" | "send" | "receive"} verb @param {object} body */
  async #post(verb, body) {
    for (let tries = 1; ; tries++) {
      const patience = new AbortController();
      const limitMs = PATIENCE_MS + (verb === "receive" ? LONGEST_HOLD_MS : 0);
      const timer = setTimeout(() => patience.abort(), limitMs);
      if (verb === "receive") this.#stopReceiving = () => patience.abort();
      let status = 0;
      try {
        const response = await this.#fetch(verb, body, { signal: patience.signal });
        status = response.status;
        // A filter's own page comes with status 200, and is neither of these.
        if (verb === "send" && status === 204) return null;
        if (verb !== "send" && status === 200) return await response.json();
        throw new Error(`poll/${verb} was answered with ${status}.`);
      } catch (error) {
        const mayPass = !status || PROXY_FAILURES.includes(status);
        if (!mayPass || tries === TRIES || this.readyState === CLOSED) throw error;
      } finally {
        clearTimeout(timer);
      }
    }
  }

  /** If this is lost, the server ends the session a few seconds later. */
  #sayGoodbye() {
    const body = { session: this.#session };
    this.#session = "";
    if (!body.session) return;
    // Firefox before 133 and Safari 12 have only the beacon, in which Chrome 68 refuses JSON.
    if ("keepalive" in new Request(location.origin))
      this.#fetch("close", body, { keepalive: true }).catch(() => {});
    else
      navigator.sendBeacon(
        `poll/close${this.#query}`,
        new Blob([JSON.stringify(body)], { type: JSON_TYPE }),
      );
  }

  /** @param {string} verb @param {object} body @param {RequestInit} how */
  #fetch(verb, body, how) {
    return fetch(`poll/${verb}${this.#query}`, {
      method: "POST",
      headers: { "Content-Type": JSON_TYPE },
      body: JSON.stringify(body),
      // Under "no-referrer", some browsers send `Origin: null`, which the server refuses.
      referrerPolicy: "same-origin",
      ...how,
    });
  }
}
