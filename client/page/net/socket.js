// A line to the server that keeps itself alive: it notices silence, and dials until it is closed.

import { signal } from "@preact/signals";

import { isLoadBalanced, isServerReachable } from "./api.js";
import { PING, Refusal } from "./connection.js";
import { Line } from "./line.js";

/** @import { Message, Request } from "../protocol/types.js" */
/** @import { Connect, ConnectionHealth, ConnectionListener } from "./connection.js" */

const QUIET_BEFORE_PING_MS = 4000;
const SILENCE_BEFORE_DOUBT_MS = 2500;
// With the wait above, longer than a pong can take while the server's store is stalled.
const DOUBT_BEFORE_REDIAL_MS = 5000;
// A sleeping phone loses its sockets without being told, so a tab that wakes doubts sooner.
const SILENCE_ON_WAKING_MS = 2000;
const DIAL_TIMEOUT_MS = 8000;
const FIRST_BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 3000;
const REDIAL_LATER_MS = 2000;
// A full server closed this line for a newcomer, and coming straight back would close another.
const MADE_WAY = 1013;
const AFTER_MAKING_WAY_MS = 3000;
// One such failure may be a server that was just stopping.
const FAILURES_THAT_MEAN_BLOCKED = 2;

/** @type {Connect} */
export const connectToServer = (listener) => new Socket(listener);

class Socket {
  health = signal(/** @type {ConnectionHealth} */ ("ok"));
  /** @type {Line | null} */
  #socket = null;
  /** @type {Map<number, {resolve: () => void, reject: (refusal: Refusal) => void}>} */
  #unanswered = new Map();
  #lastId = 0;
  #retries = 0;
  /** Dials in a row that came to nothing, though the server had just answered over HTTP. */
  #dialsToLiveServer = 0;
  #isLoadBalanced = false;
  #timer = 0;
  #lifetime = new AbortController();
  #listener;

  /** @param {ConnectionListener} listener */
  constructor(listener) {
    this.#listener = listener;
    const { signal } = this.#lifetime;
    // A socket does not survive a change of network, however open it looks.
    addEventListener("online", () => this.#redial(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake(), {
      signal,
    });
    if (!listener.code()) isLoadBalanced().then((answer) => (this.#isLoadBalanced = answer));
    this.#dial();
  }

  /** @param {Request} request @returns {Promise<void>} */
  request(request) {
    return new Promise((resolve, reject) => {
      if (!this.#socket?.isOpen) throw new Refusal("offline");
      const id = ++this.#lastId;
      this.#unanswered.set(id, { resolve, reject });
      this.#socket.send(JSON.stringify({ ...request, id }));
    });
  }

  followHint() {
    if (!this.#isLoadBalanced) return false;
    this.#hangUp();
    this.#dial();
    return true;
  }

  redialLater() {
    if (this.#lifetime.signal.aborted) return;
    this.#hangUp();
    this.#listener.onDrop();
    this.#after(REDIAL_LATER_MS * (1 + Math.random()), () => this.#dialIfReachable());
  }

  close() {
    this.#lifetime.abort();
    this.#hangUp();
  }

  #dial() {
    this.#socket = new Line(this.#listener.code(), {
      onOpen: () => this.#listener.onOpen(),
      onMessage: (message) => this.#hear(message),
      onClose: (code) => this.#fail(code),
    });
    this.#after(DIAL_TIMEOUT_MS, () => this.#fail());
  }

  /** @param {number} [closeCode] */
  #fail(closeCode) {
    this.#drop();
    const pauseMs = closeCode === MADE_WAY ? AFTER_MAKING_WAY_MS * (1 + Math.random()) : 0;
    this.#after(pauseMs || this.#backoffMs(), () => this.#dialIfReachable());
  }

  /** Firefox holds each dial back longer, up to a minute, for every one that has failed. */
  async #dialIfReachable() {
    this.#after(FIRST_BACKOFF_MS + this.#backoffMs(), () => this.#dialIfReachable());
    const reachable = await isServerReachable();
    if (this.#socket || this.#lifetime.signal.aborted) return;
    this.#dialsToLiveServer = reachable ? this.#dialsToLiveServer + 1 : 0;
    if (reachable) this.#dial();
    else this.health.value = "lost";
  }

  /** @param {Message} message */
  #hear(message) {
    this.#retries = this.#dialsToLiveServer = 0;
    this.#after(QUIET_BEFORE_PING_MS, () => this.#ping());
    this.health.value = "ok";
    if ((message.type !== "ok" && message.type !== "error") || !message.id) {
      this.#listener.onMessage(message);
      return;
    }
    const asker = this.#unanswered.get(message.id);
    this.#unanswered.delete(message.id);
    if (message.type === "ok") asker?.resolve();
    else asker?.reject(new Refusal(message.code, message));
  }

  #ping() {
    this.#socket?.send(PING);
    this.#after(SILENCE_BEFORE_DOUBT_MS, () => {
      this.#after(DOUBT_BEFORE_REDIAL_MS, () => this.#redial());
      this.health.value = "lost";
    });
  }

  /** The tab is back, so sit out no wait that began before. */
  #wake() {
    if (this.health.value !== "ok") return this.#redial();
    if (!this.#socket?.isOpen) return;
    this.#socket.send(PING);
    this.#after(SILENCE_ON_WAKING_MS, () => this.#redial());
  }

  #redial() {
    this.#drop();
    this.#dial();
  }

  #drop() {
    this.#hangUp();
    this.#listener.onDrop();
    this.health.value = this.#dialsToLiveServer < FAILURES_THAT_MEAN_BLOCKED ? "lost" : "blocked";
  }

  /** Jittered, so that a restarted server is not met by everyone at once. */
  #backoffMs() {
    const ceilingMs = Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** this.#retries++);
    return ceilingMs * (0.5 + Math.random() / 2);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#socket?.close();
    this.#socket = null;
    for (const asker of this.#unanswered.values()) asker.reject(new Refusal("offline"));
    this.#unanswered.clear();
  }

  /** The socket waits for one thing at a time. @param {number} delayMs @param {() => void} action */
  #after(delayMs, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delayMs);
  }
}
