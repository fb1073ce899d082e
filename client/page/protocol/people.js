// A person's name and animal, and how to suggest a pair that nobody else has.

import { ADJECTIVES, FACES, MAX_SEATS, WALTER_FACE } from "./declared.js";

/** @import { Game, PastResult, Player, Room, View } from "./types.js" */
/** @typedef {{name: string, face: string}} Person */
/** @typedef {Player & {face?: string, person?: number}} KnownPlayer */

/** @param {string} word */
export const capitalised = (word) => word[0].toUpperCase() + word.slice(1);
/** @param {string} adjective @param {string} face */
const givenName = (adjective, face) => `${capitalised(adjective)} ${capitalised(face)}`;
/** @param {string[]} choices */
const anyOf = (choices) => choices[Math.floor(Math.random() * choices.length)];

/** Undefined for a name that somebody made up. @param {string} name */
const adjectiveOf = (name) =>
  ADJECTIVES.find((adjective) => FACES.some((face) => givenName(adjective, face) === name));

/** @returns {Person} */
export function randomPerson() {
  const face = anyOf(FACES);
  return { name: givenName(anyOf(ADJECTIVES), face), face };
}

/** A given name follows its owner's animal. @param {Person} person @param {string} face @returns {Person} */
export function withFace({ name }, face) {
  const adjective = adjectiveOf(name);
  return { name: adjective ? givenName(adjective, face) : name, face };
}

/** The same person, with another animal if theirs is taken, and likewise a given name.
 * @param {Person} person @param {Person[]} others @returns {Person} */
export function apartFrom(person, others) {
  const isFree = (/** @type {string} */ face) => !others.some((other) => other.face === face);
  const face = [person.face, ...FACES].find(isFree) ?? person.face;
  const { name } = face === person.face ? person : withFace(person, face);
  const spares = adjectiveOf(name) ? ADJECTIVES.map((each) => givenName(each, face)) : [];
  const isUnused = (/** @type {string} */ each) => !others.some((other) => other.name === each);
  return { name: [name, ...spares].find(isUnused) ?? name, face };
}

/** Those who sit there, and those who wait to. @param {Room} room @returns {Person[]} */
export const everyoneAt = (room) => [...room.seats, ...room.queue];

/** The person at the table who has that name already. @param {Room} room @param {string} name */
export const namesakeAt = (room, name) =>
  room.seats.find((seat) => !seat.walter && seat.name.toLowerCase() === name.toLowerCase());

/** For an animal with no seat to give it a colour. @param {string} face */
export const seatlessFace = (face) => ({
  seat: Math.max(0, FACES.indexOf(face)) % MAX_SEATS,
  face,
});

/**
 * A game keeps its names as they were dealt. This gives each player the name and animal that they
 * have now, or had when they were last seen at the table.
 * @param {View} view @param {Game | null | undefined} before What this gave for the last view.
 * @param {PastResult} [past] That game among the results, which say who played it.
 * @returns {View}
 */
export function withCurrentPeople({ room, game }, before, past) {
  if (!game) return { room, game };
  /** @type {KnownPlayer[]} */
  const known = before?.number === game.number ? before.players : [];
  const players = game.players.map((player) => {
    // A tournament has taken their name away, and the page must not remember it.
    if (room.tournament && player.left) return player;
    const sitter = room.seats.find(({ seat }) => seat === player.seat);
    const earlier = known.find(({ seat }) => seat === player.seat);
    // Seats change hands between games, and a Walter's may as the game ends.
    const gone = room.gone.filter(({ name }) => name === player.name).at(-1);
    const hand = past?.players.find(({ seat }) => seat === player.seat);
    const person = hand?.person || earlier?.person;
    const isSame = person
      ? person === sitter?.person
      : room.phase === "playing" || (sitter?.name === player.name && !gone);
    if (sitter && isSame && !player.left) {
      const face = sitter.walter ? WALTER_FACE : sitter.face;
      return { ...player, name: sitter.name, face, person: sitter.person };
    }
    const face = earlier?.face ?? gone?.face ?? hand?.face;
    return { ...player, name: earlier?.name ?? player.name, face, person };
  });
  return { room, game: { ...game, players } };
}
