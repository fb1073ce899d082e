// A room on the device, as the protocol shows one.

import { sha256Hex } from "../engine/hash.js";
import { commitmentOf } from "../engine/shuffle.js";
import { GIVEN_NAME, givenName } from "./naming.js";
import { countdownMs } from "./party.js";
import { gameOf, openStep } from "./replay.js";
import { awaited } from "./state.js";

/** @import { Gone, Match, Room, Seat } from "./types.js" */

/** @param {Room} room @param {Seat} seat */
function seatView(room, { seat, name, key, covered, auto, face, wins, total, regular, person }) {
  return {
    ...{ seat, name, face, person, wins, total, covered, auto },
    ...{ walter: !key, connected: Boolean(key), claimed: false, cards_left: false, emote: null },
    regular: regular || (!room.match && Boolean(key)),
    keys: key ? [{ id: sha256Hex(`claim:${sha256Hex(key)}`).slice(0, 16), trial: false }] : [],
  };
}

/** @param {Room} room @param {Gone} gone */
function goneView(room, { id, seat }) {
  const isHidden = seat.key && room.settings.given_names && !GIVEN_NAME.test(seat.name);
  const name = isHidden ? givenName({ ...room, seats: [] }, seat) : seat.name;
  return { id, name, face: seat.face, banned: false };
}

/** @param {Room} room */
function roomView(room) {
  const { code, match, host, rules, settings, nextSecret, seats, played, champion } = room;
  return {
    code,
    phase: !match ? "lobby" : match.over ? "over" : "playing",
    host,
    rules,
    settings,
    commitment: commitmentOf(nextSecret),
    // Everyone who plays here is at this device, so nobody is away, and nobody waits to come in.
    seats: seats.map((seat) => seatView(room, seat)),
    claims: [],
    queue: [],
    played,
    champion,
    tournament: null,
    next_salt: room.nextSalt ?? null,
    // Whoever holds the timer puts in what is left of it.
    next_deal_ms: countdownMs(room),
    owner: host,
    absent_owner: null,
    unattended: false,
    gone: room.gone.map((gone) => goneView(room, gone)),
    keep_days: null,
  };
}

/** @param {Room} room @param {Match} match */
function gameView(room, match) {
  const { battles, fighting, pot, aside, table, hands, result } = gameOf(match);
  const limitS = match.rules.time_limit;
  return {
    number: match.number,
    step: openStep(match),
    battle: battles,
    waiting: fighting.filter((seat) => !match.flipped.includes(seat)),
    awaited: awaited(room, match).map(({ seat }) => seat),
    pot: pot.length,
    aside: aside.length,
    table,
    players: hands.map(({ seat, deck, won, outAt }, at) => ({
      ...match.players[at],
      deck: deck.length,
      won: won.length,
      out: outAt !== null,
      left: match.leavers.includes(seat),
    })),
    time_left_ms: limitS && Math.max(0, limitS * 1000 - match.playedMs),
    commitment: commitmentOf(match.secret),
    salt: match.salt,
    result: result && { ...result, secret: match.secret },
    finishing: match.finishing,
    fighting,
  };
}

/** @param {Room} room */
export const results = ({ counted }) => ({
  type: "results",
  results: counted.map(({ summary }) => summary),
});

/** @param {Room} room */
export const viewOf = (room) => ({
  room: roomView(room),
  game: room.match && gameView(room, room.match),
});
