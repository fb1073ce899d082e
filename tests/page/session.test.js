import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";

import { signal } from "@preact/signals";

import { Refusal } from "../../client/page/net/connection.js";
import { Session } from "../../client/page/net/session.js";
import { game, room } from "./views.js";

/** A session in game 1, on a connection that answers nothing but the way in. */
async function seated() {
  const sent = [];
  const unanswered = [];
  let listener;
  let number = 1;
  const welcome = () => ({
    type: "welcome",
    seat: 0,
    seq: 1,
    room: room([]),
    game: game([], { number }),
  });
  const request = async (asked) => {
    sent.push(asked);
    if (!asked.key) await new Promise((_, reject) => unanswered.push(reject));
    listener.onMessage(welcome());
  };
  const connect = (given) => ((listener = given), { request, close() {}, health: signal("ok") });
  const entry = { type: "resume", room: "BCDFGH", key: "key", take_back: true };
  const session = new Session(connect, entry, { onMessage() {}, onEnd() {} });
  listener.onOpen();
  await settled();

  /** @returns What is sent on the new connection. */
  async function redial(toGame = number) {
    listener.onDrop();
    for (const reject of unanswered.splice(0)) reject(new Refusal("offline"));
    await settled();
    number = toGame;
    sent.length = 0;
    listener.onOpen();
    await settled();
    return sent;
  }
  return { session, redial, hear: listener.onMessage };
}

test("a redial leaves Walter's cover in place", async () => {
  const { redial } = await seated();
  assert.deepEqual(await redial(), [
    { type: "resume", room: "BCDFGH", key: "key", take_back: false },
  ]);
});

test("only what is safe is sent again, and never into another game", async () => {
  const { session, redial } = await seated();
  const flip = { type: "flip", step: 1, game: 1 };
  const answers = [flip, { type: "add_walter" }, { type: "finish" }].map((request) =>
    session.ask(request).catch(({ code }) => code),
  );
  assert.deepEqual((await redial()).slice(1), [flip]);
  assert.deepEqual((await redial(2)).slice(1), []);
  assert.deepEqual(await Promise.all(answers), ["too_late", "offline", "offline"]);
});

test("a pause lasts until the next welcome", async () => {
  const { session, redial, hear } = await seated();
  hear({ type: "paused" });
  hear({ type: "pong" });
  assert.equal(session.health, "paused");
  await redial();
  assert.equal(session.health, "ok");
});
