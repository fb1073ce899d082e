// What the page holds in place of a socket, when the room is on this device.

import { signal } from "@preact/signals";

import { randomToken } from "../device/random.js";
import * as storage from "../device/storage.js";
import { Refusal } from "../net/connection.js";
import { LocalServer } from "./server.js";

/** @import { Connect } from "../net/connection.js" */

const server = new LocalServer(storage, randomToken);
addEventListener("storage", () => server.catchUp());

/** @type {Connect} */
export function connectLocally(listener) {
  /** @type {{resolve: () => void, reject: (refusal: Refusal) => void}[]} In the order asked. */
  const askers = [];
  let closed = false;
  // As from a socket, each message comes by itself, and never in the middle of a request.
  const later = (/** @type {() => void} */ action) => setTimeout(() => closed || action());

  const line = server.connect((sent) => {
    const message = JSON.parse(JSON.stringify(sent));
    later(() => {
      if (!message.id) listener.onMessage(message);
      else if (message.type === "ok") askers.shift()?.resolve();
      else askers.shift()?.reject(new Refusal(message.code, message));
    });
  });
  later(listener.onOpen);

  return {
    health: signal("ok"),
    request: (request) =>
      new Promise((resolve, reject) => {
        if (closed) throw new Refusal("offline");
        line.send({ ...request, id: 1 });
        askers.push({ resolve, reject });
      }),
    close() {
      closed = true;
      line.close();
      for (const { reject } of askers.splice(0)) reject(new Refusal("offline"));
    },
  };
}
