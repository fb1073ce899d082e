// Opening a WebSocket, or taking over the one that boot.js has opened.

import { takeEarly } from "./early.js";

/** Stored while this browser polls first: when it last tried a WebSocket, by `wallClockMs()`. */
export const POLLING = "polling";

const SUBPROTOCOL = "wartable.v1.json";

/** It may be open already. @param {string} [code] */
export function dialSocket(code) {
  const url = new URL(code ? `ws?room=${code}` : "ws", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  const begun = takeEarly("socket");
  if (begun?.url === url.href && begun.readyState <= WebSocket.OPEN) return begun;
  begun?.close();
  return new WebSocket(url, SUBPROTOCOL);
}
