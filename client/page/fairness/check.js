// Deals the game again from its revealed secret, as docs/fairness.md specifies, and compares.

import { sha256Bytes, sha256Hex } from "./hash.js";

/** @import { Game } from "../protocol/types.js" */
/** @import { Evidence } from "./evidence.js" */
/** @typedef {{subject: string, outcome: "passed" | "unseen" | "failed", cards?: number}} Finding */

const PACK = [..."23456789TJQKA"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
const JOKERS = ["X1", "X2"];

/** @param {number[]} seed */
function* randomBytes(seed) {
  // The deal is the shuffle of step 0 and seat 0, so only the block's number is not zero.
  const counter = new DataView(new ArrayBuffer(12));
  for (let block = 0; ; block++) {
    counter.setUint32(8, block);
    yield* sha256Bytes([...seed, ...new Uint8Array(counter.buffer)]);
  }
}

/** @param {string} secret @param {string} salt @param {boolean} jokers */
function shuffledPack(secret, salt, jokers) {
  const cards = [...PACK, ...(jokers ? JOKERS : [])];
  let unplaced = cards.length;
  for (const byte of randomBytes(sha256Bytes(`wartable:${secret}:${salt}`))) {
    if (unplaced < 2) break;
    if (byte >= 256 - (256 % unplaced)) continue;
    const picked = byte % unplaced--;
    [cards[unplaced], cards[picked]] = [cards[picked], cards[unplaced]];
  }
  return cards;
}

/** @param {string} secret @param {Evidence} evidence @returns {Finding} */
function checkCards(secret, { salt, jokers, hands }) {
  const pack = shuffledPack(secret, salt, jokers);
  const matches = hands.flatMap(({ laid }, turn) =>
    laid.flatMap((card, round) => (card ? [card === pack[round * hands.length + turn]] : [])),
  );
  const misplaced = matches.filter((match) => !match).length;
  if (misplaced) return { subject: "cards", outcome: "failed", cards: misplaced };
  return { subject: "cards", outcome: matches.length ? "passed" : "unseen", cards: matches.length };
}

/** @param {Game} game @param {Evidence} [evidence] @returns {Finding} */
function checkSalt({ salt }, evidence) {
  if (evidence && evidence.salt !== salt) return { subject: "salt", outcome: "failed" };
  if (evidence?.saltInDoubt) return { subject: "ownSalt", outcome: "unseen" };
  return { subject: "salt", outcome: salt ? "passed" : "unseen" };
}

/** @param {Game} game @param {string} secret @param {Evidence} [evidence] @returns {Finding[]} */
export function checkDeal(game, secret, evidence) {
  const sealed = [game.commitment, evidence?.commitment ?? game.commitment].every(
    (commitment) => commitment === sha256Hex(secret),
  );
  return [
    {
      subject: "commitment",
      outcome: !sealed ? "failed" : evidence?.seenBeforeDeal ? "passed" : "unseen",
    },
    checkSalt(game, evidence),
    evidence ? checkCards(secret, evidence) : { subject: "cards", outcome: "unseen" },
  ];
}
