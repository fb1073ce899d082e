// A device with no browser: storage that its tabs share, and players who note all that they hear.

import { randomBytes } from "node:crypto";

import { LocalServer } from "../../client/page/local/server.js";

export function newStorage(entries = new Map()) {
  return {
    entries,
    load: (name) => JSON.parse(entries.get(name) ?? "null"),
    store: (name, value) =>
      value === null ? entries.delete(name) : entries.set(name, JSON.stringify(value)),
    storedNames: () => [...entries.keys()],
  };
}

export const newTab = (storage, randomHex = () => randomBytes(16).toString("hex")) =>
  new LocalServer(storage, randomHex);

export class Player {
  messages = [];

  constructor(tab) {
    this.connection = tab.connect((sent) => {
      const message = JSON.parse(JSON.stringify(sent));
      this.messages.push(message);
      if (message.type !== "welcome" && message.type !== "update") return;
      this.room = message.room ?? this.room;
      this.game = message.game ?? this.game;
    });
  }

  /** "ok", or the reason why not. */
  ask(type, fields) {
    this.connection.send({ type, id: 1, ...fields });
    return this.messages.at(-1).reason ?? "ok";
  }

  flip = () => this.ask("flip", { step: this.game.step });
  last = (type) => this.messages.findLast((message) => message.type === type);
}
