// Long polling behind the face of a WebSocket from `ws`. Any trouble is an "error", which ends the load unless it is listened for.
import { EventEmitter, once } from "node:events";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import WebSocket from "ws";

/** The server parses each of these in every request, so a poll without them would look cheaper than it is. */
const browserHeaders = (origin) => ({
  "User-Agent": "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/94.0.0.0 Safari/537.36",
  "Content-Type": "application/json",
  Accept: "*/*",
  Origin: origin,
  Referer: `${origin}/`,
  "Accept-Encoding": "gzip, deflate",
  "Accept-Language": "en-GB,en;q=0.9",
});

/** Every poll that any client has had answered. */
export const polled = { requests: 0 };

/** A proxy's connections, on which a poll reaches any worker. A browser's own would mostly stay with one. */
const pool = new Agent({ keepAlive: true, scheduling: "fifo" });

export class PollingSocket extends EventEmitter {
  readyState = WebSocket.CONNECTING;
  #unsent = [];
  #sent = 0;
  #isSending = false;
  #agent;
  #port;
  #session;

  /** `route` is "direct" or "pooled". */
  constructor(port, hint, route, localAddress) {
    super();
    this.#agent = route === "pooled" ? pool : new Agent({ keepAlive: true, localAddress });
    this.#port = port;
    this.#listen(hint).catch((error) => this.emit("error", error));
  }

  send(frame) {
    this.#unsent.push(JSON.parse(frame));
    if (!this.#isSending) this.#flush().catch((error) => this.emit("error", error));
  }

  async #listen(hint) {
    this.#session = (await this.#post(`open${hint}`)).session;
    this.readyState = WebSocket.OPEN;
    this.emit("open");
    for (let from = 0; ; ) {
      const { messages, closed } = await this.#post("receive", { from });
      if (closed) throw new Error(`wartable ended a session: ${closed.code} ${closed.reason}`);
      from += messages.length;
      for (const message of messages) this.emit("message", JSON.stringify(message));
    }
  }

  async #flush() {
    this.#isSending = true;
    while (this.#unsent.length) {
      const messages = this.#unsent.splice(0);
      await this.#post("send", { from: this.#sent, messages });
      this.#sent += messages.length;
    }
    this.#isSending = false;
  }

  async #post(path, fields) {
    const origin = `http://127.0.0.1:${this.#port}`;
    const asking = request(`${origin}/poll/${path}`, { method: "POST", agent: this.#agent, headers: browserHeaders(origin) });
    try {
      const [response] = await once(asking.end(JSON.stringify({ session: this.#session, ...fields })), "response");
      const body = await text(response);
      if (response.statusCode >= 300) throw new Error(`wartable: poll/${path}: ${response.statusCode} ${body}`);
      polled.requests++;
      return body && JSON.parse(body);
    } catch (error) {
      // The server closed an idle connection just as this was sent. A browser asks again, too.
      if (error.code === "ECONNRESET" && asking.reusedSocket) return this.#post(path, fields);
      throw error;
    }
  }
}
