// A server that is restored from a backup goes back, and deals again with a secret it has used.

import { loadList, store } from "../device/storage.js";
import { forgetSalt, forgetShownSalts, GAMES_KEPT } from "./salts.js";

/** @import { Game, View } from "../protocol/types.js" */
/** @typedef {{id: string, deal?: string, hasEnded?: boolean}} Evidence The part of it that places a game. */

/** Tells a deal from another of the same number. @param {Game} game */
export const dealOf = ({ commitment, salt }) => `${commitment} ${salt}`;

/** Whether its secret may have been revealed before the server went back. @param {string} commitment */
export const isSpent = (commitment) => loadList("spent-secrets").includes(commitment);

/** Forgets what we saw of games that the server no longer has, and notes the secrets that they used.
 * @param {View} view The first after a break in the connection. */
export function noteGoingBack({ room, game }) {
  /** @type {Evidence[]} */
  const deals = loadList("deals");
  const number = game?.number ?? 0;
  const numberOf = (/** @type {Evidence} */ { id }) => Number(id.split("/")[1]);
  const here = deals.filter(({ id }) => id.startsWith(`${room.code}/`));
  const later = here.filter((each) => numberOf(each) > number);
  const same = here.find((each) => numberOf(each) === number);
  const isOther = Boolean(game && same?.deal && same.deal !== dealOf(game));
  const isReopened = Boolean(same?.hasEnded && !game?.result);
  if (!later.length && !isOther && !isReopened) return;

  const stands = same && game?.result && !isOther;
  const spent = [
    ...(later.length ? [room.commitment] : []),
    ...(game && !stands ? [game.commitment] : []),
  ];
  store("spent-secrets", [...spent, ...loadList("spent-secrets")].slice(0, 2 * GAMES_KEPT));
  store(
    "deals",
    deals.filter((each) => !later.includes(each) && (each !== same || stands)),
  );
  forgetShownSalts(room.code);
  // The same salt again would deal the very game that was lost.
  spent.forEach(forgetSalt);
}
