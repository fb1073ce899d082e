// A WebSocket that keeps itself alive: it notices silence, and dials again until it is closed.

/** @import { Message, Request } from "./protocol.js" */

const SUBPROTOCOL = "wartable.v1.json";
const PING = JSON.stringify({ type: "ping" });
const QUIET_BEFORE_PING_MS = 4000;
const SILENCE_BEFORE_DOUBT_MS = 2500;
// With the wait above, longer than a pong can take while the server's store is stalled.
const DOUBT_BEFORE_REDIAL_MS = 5000;
// A sleeping phone loses its sockets without being told, so a tab that wakes doubts sooner.
const SILENCE_ON_WAKING_MS = 2000;
const DIAL_TIMEOUT_MS = 8000;
const FIRST_BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 5000;

/** A request that was not granted. `code` is the server's, or "offline" if no answer came. */
export class Refusal extends Error {
  /** @param {string} code @param {string} [message] @param {number} [retryAfterMs] */
  constructor(code, message = code, retryAfterMs = 0) {
    super(message);
    this.code = code;
    this.retryAfterMs = retryAfterMs;
  }
}

/**
 * @typedef {object} LineListener
 * @property {() => void} onOpen
 * @property {() => void} onDrop
 * @property {(message: Message) => void} onMessage
 * @property {() => void} onHealth
 */

export class Line {
  /** False from the moment the line seems dead until something is heard on it again. */
  healthy = true;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {resolve: () => void, reject: (refusal: Refusal) => void}>} */
  #unanswered = new Map();
  #lastId = 0;
  #failures = 0;
  #timer = 0;
  #lifetime = new AbortController();
  #listener;

  /** @param {LineListener} listener */
  constructor(listener) {
    this.#listener = listener;
    const { signal } = this.#lifetime;
    // A socket does not survive a change of network, however open it looks.
    addEventListener("online", () => this.#redial(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake(), {
      signal,
    });
    this.#dial();
  }

  /** Resolves on the server's `ok`. @param {Request} request @returns {Promise<void>} */
  request(request) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) throw new Refusal("offline");
      const id = ++this.#lastId;
      this.#unanswered.set(id, { resolve, reject });
      this.#socket.send(JSON.stringify({ ...request, id }));
    });
  }

  close() {
    this.#lifetime.abort();
    this.#hangUp();
  }

  #dial() {
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url, SUBPROTOCOL));
    socket.onopen = () => this.#listener.onOpen();
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = () => {
      this.#drop();
      this.#after(this.#backoffMs(), () => this.#dial());
    };
    this.#after(DIAL_TIMEOUT_MS, () => this.#redial());
  }

  /** @param {Message} message */
  #hear(message) {
    this.#failures = 0;
    this.#after(QUIET_BEFORE_PING_MS, () => this.#ping());
    this.#setHealthy(true);
    if ((message.type !== "ok" && message.type !== "error") || !message.id) {
      this.#listener.onMessage(message);
      return;
    }
    const asker = this.#unanswered.get(message.id);
    this.#unanswered.delete(message.id);
    if (message.type === "ok") asker?.resolve();
    else asker?.reject(new Refusal(message.code, message.message, message.retry_after_ms));
  }

  #ping() {
    this.#socket?.send(PING);
    this.#after(SILENCE_BEFORE_DOUBT_MS, () => {
      this.#after(DOUBT_BEFORE_REDIAL_MS, () => this.#redial());
      this.#setHealthy(false);
    });
  }

  /** The tab is back, so sit out no wait that began before. */
  #wake() {
    if (!this.healthy) return this.#redial();
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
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
    this.#setHealthy(false);
  }

  /** Jittered, so that a restarted server is not met by everyone at once. */
  #backoffMs() {
    const ceilingMs = Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** this.#failures++);
    return ceilingMs * (0.5 + Math.random() / 2);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    for (const asker of this.#unanswered.values()) asker.reject(new Refusal("offline"));
    this.#unanswered.clear();
  }

  /** The line waits for one thing at a time. @param {number} delayMs @param {() => void} action */
  #after(delayMs, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delayMs);
  }

  /** @param {boolean} healthy */
  #setHealthy(healthy) {
    if (healthy === this.healthy) return;
    this.healthy = healthy;
    this.#listener.onHealth();
  }
}
