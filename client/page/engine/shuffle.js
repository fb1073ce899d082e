// Every shuffle of a game follows from its seed, as docs/fairness.md specifies.

import { inPackOrder } from "./cards.js";
import { sha256Bytes, sha256Hex } from "./hash.js";

/** @param {string} secret */
export const commitmentOf = (secret) => sha256Hex(secret);

/** @param {string} secret @param {string} salt */
export const seedOf = (secret, salt) => sha256Bytes(`wartable:${secret}:${salt}`);

/** @param {number} number */
const u32 = (number) => [24, 16, 8, 0].map((shift) => (number >>> shift) & 255);

/** @param {number[]} seed @param {number} step @param {number} seat */
function* randomBytes(seed, step, seat) {
  for (let block = 0; ; block++) yield* sha256Bytes(seed.concat(u32(step), u32(seat), u32(block)));
}

/** @param {string[]} cards @param {number[]} seed @param {number} step @param {number} seat */
export function shuffled(cards, seed, step, seat) {
  const order = inPackOrder(cards);
  let unplaced = order.length;
  for (const byte of randomBytes(seed, step, seat)) {
    if (unplaced < 2) break;
    // The highest bytes would favour the lowest places.
    if (byte >= 256 - (256 % unplaced)) continue;
    const picked = byte % unplaced--;
    [order[unplaced], order[picked]] = [order[picked], order[unplaced]];
  }
  return order;
}
