// One connection of the page, which waits and tries again as client/page/net/socket.js and session.js do. It never falls back to polls.
import { get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";

const QUIET_BEFORE_PING_MS = 4000;
const SILENCE_BEFORE_REDIAL_MS = 7500;
const DIAL_TIMEOUT_MS = 8000;
const [FIRST_BACKOFF_MS, LONGEST_BACKOFF_MS] = [250, 3000];
const AFTER_MAKING_WAY_MS = 3000;
const RETRY_MS = 1000;
const PASSING_TROUBLES = ["offline", "unavailable", "rate_limited"];
const OFFLINE = { type: "error", code: "offline" };

export class PageSession {
  isEnded = false;
  #isIn = false;
  #socket;
  #timer;
  #retries = 0;
  #lastId = 0;
  #unanswered = new Map();
  #watchers = new Set();
  #port;
  #note;
  #entry;

  /** `note(kind)` is told of every refusal and every lost line. */
  constructor({ port, note }, entry) {
    this.#port = port;
    this.#note = note;
    this.#entry = entry;
    this.#dial();
  }

  /** Gives what `find` gives, once that is something, or nothing if the session ends first. */
  until(find) {
    return new Promise((resolve) => {
      const look = () => {
        const found = find();
        if (!found && !this.isEnded) return;
        this.#watchers.delete(look);
        resolve(found);
      };
      this.#watchers.add(look);
      look();
    });
  }

  /** For requests that are safe to send again. Says whether it was granted. */
  async ask(request) {
    while (await this.until(() => this.#isIn)) {
      const answer = await this.#request(request);
      if (!PASSING_TROUBLES.includes(answer.code)) return answer.type === "ok";
      if (this.#isIn) await sleep(answer.retry_after_ms || RETRY_MS);
    }
    return false;
  }

  close() {
    this.isEnded = true;
    this.#hangUp();
    for (const look of this.#watchers) look();
  }

  #dial() {
    const code = this.#entry.room ?? this.#entry.tournament;
    const socket = (this.#socket = new WebSocket(`ws://127.0.0.1:${this.#port}/ws${code ? `?room=${code}` : ""}`, "wartable.v1.json"));
    const whileCurrent = (act) => (event) => socket === this.#socket && act(event);
    const events = {
      open: () => this.#enter(socket),
      message: (frame) => this.#hear(JSON.parse(frame)),
      error: (error) => this.#fail(error.code ?? error.message.replace("Unexpected server response: ", "dial_")),
      close: (closeCode) => this.#fail(`closed_${closeCode}`),
    };
    for (const [name, act] of Object.entries(events)) socket.on(name, whileCurrent(act));
    this.#after(DIAL_TIMEOUT_MS, () => this.#fail("dial_timed_out"));
  }

  async #enter(socket) {
    const proof = this.#request({ type: "ping" });
    if (this.#entry.type === "create_tournament") await proof;
    while (socket === this.#socket) {
      const answer = await this.#request(this.#entry);
      if (answer.type === "ok" || answer === OFFLINE) return;
      if (!PASSING_TROUBLES.includes(answer.code)) return this.close();
      await sleep(answer.retry_after_ms || RETRY_MS);
    }
  }

  async #request(request) {
    if (this.#socket?.readyState !== WebSocket.OPEN) {
      this.#isIn = false;
      return OFFLINE;
    }
    this.#socket.send(JSON.stringify({ ...request, id: ++this.#lastId }));
    return new Promise((resolve) => this.#unanswered.set(this.#lastId, resolve));
  }

  #hear(message) {
    this.#retries = 0;
    this.#after(QUIET_BEFORE_PING_MS, () => this.#ping());
    if (message.type === "error") this.#note(message.reason);
    if (message.type === "paused") this.#note("paused");
    if (message.type === "left") return this.close();
    this.#unanswered.get(message.id)?.(message);
    this.#unanswered.delete(message.id);
    const { key } = this.#entry;
    if (message.type === "tournament") {
      this.tournament = message.tournament;
      if (key) this.#entry = { type: "resume_tournament", tournament: this.tournament.code, key };
    } else if (message.type === "welcome" || message.type === "update") {
      this.game = message.game ?? this.game;
      this.seat = message.seat ?? this.seat;
      this.revealed = message.events?.find((event) => event.type === "revealed") ?? this.revealed;
    } else return;
    this.#isIn = true;
    for (const look of this.#watchers) look();
  }

  #ping() {
    this.#socket.send('{"type":"ping"}');
    this.#after(SILENCE_BEFORE_REDIAL_MS, () => {
      this.#note("silence");
      this.#hangUp();
      this.#dial();
    });
  }

  #fail(kind) {
    this.#note(kind);
    this.#hangUp();
    const pauseMs = kind === "closed_1013" ? AFTER_MAKING_WAY_MS * (1 + Math.random()) : this.#backoffMs();
    this.#after(pauseMs, () => this.#dialIfReachable());
  }

  #dialIfReachable() {
    this.#after(FIRST_BACKOFF_MS + this.#backoffMs(), () => this.#dialIfReachable());
    const asking = get(`http://127.0.0.1:${this.#port}/api/info`, { method: "HEAD", agent: false, signal: AbortSignal.timeout(DIAL_TIMEOUT_MS) }, (response) => {
      response.on("error", () => {}).resume();
      if (response.statusCode !== 200) this.#note(`info_${response.statusCode}`);
      else if (!this.#socket && !this.isEnded) this.#dial();
    });
    asking.on("error", (error) => this.#note(`info_${error.code}`));
  }

  #backoffMs() {
    return Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** this.#retries++) * (0.5 + Math.random() / 2);
  }

  #hangUp() {
    const socket = this.#socket;
    clearTimeout(this.#timer);
    this.#socket = undefined;
    this.#isIn = false;
    socket?.close();
    for (const resolve of this.#unanswered.values()) resolve(OFFLINE);
    this.#unanswered.clear();
  }

  #after(ms, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }
}
