// All that the page knows of where a game is played: something that speaks docs/protocol.md.

/** @import { ReadonlySignal } from "@preact/signals" */
/** @import { Message, Request } from "../protocol/types.js" */

/**
 * "lost": nothing is heard. "blocked": the server answers, but neither a WebSocket nor a poll gets through.
 * @typedef {"ok" | "lost" | "blocked"} ConnectionHealth
 *
 * @typedef {object} Connection
 * @property {(request: Request) => Promise<void>} request Settles on its `ok` or `error`, and so after the messages that it caused.
 * @property {() => void} close
 * @property {() => boolean} [followHint] Call it when `code` has become known. If true, it is dialling again, and `onOpen` follows.
 * @property {() => void} [redialLater] Hangs up, and dials again in a while, when another server may answer.
 * @property {ReadonlySignal<ConnectionHealth>} health
 *
 * @typedef {object} ConnectionListener None of these is called before `Connect` has returned.
 * @property {() => void} onOpen It is in no room yet. This comes again after each `onDrop`.
 * @property {() => void} onDrop
 * @property {(message: Message) => void} onMessage Anything but the answer to a request.
 * @property {() => string | undefined} code The code that will be entered, if it is known.
 *
 * @typedef {(listener: ConnectionListener) => Connection} Connect
 */

export const PING = JSON.stringify({ type: "ping" });

const PARTINGS = ["seat_left", "seat_removed", "key_dropped", "turned_away", "kept_out"];

/** A request that was not granted. `code` is the server's, or "offline" if no answer came. */
export class Refusal extends Error {
  /** @param {string} code @param {{message?: string, reason?: string | null, retry_after_ms?: number | null, ticket?: string | null}} [error] */
  constructor(code, { message = code, reason, retry_after_ms, ticket } = {}) {
    super(message);
    this.code = code;
    this.reason = reason ?? undefined;
    this.retryAfterMs = retry_after_ms ?? 0;
    this.ticket = ticket;
  }
}

/** @param {unknown} error */
export const codeOf = (error) => (error instanceof Refusal ? error.code : "");

/** Whether the room remembers the key, and says why it has no seat. A server with an empty store or
 * an older backup says only `seat_gone` or `no_such_room`. @param {unknown} error */
export const isParting = (error) =>
  error instanceof Refusal &&
  (["left", "removed"].includes(error.code) || PARTINGS.includes(error.reason ?? ""));

/** Whether somebody has deleted the room or tournament on purpose. @param {unknown} error */
export const isErased = (error) =>
  error instanceof Refusal &&
  (error.code === "closed" || ["room_erased", "room_closed"].includes(error.reason ?? ""));

/** Whether a newer server has saved the room or tournament than the one that answered.
 * @param {{reason?: string | null}} error */
export const isTooNew = ({ reason }) => reason === "room_too_new";
