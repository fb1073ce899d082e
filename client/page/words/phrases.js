// Phrases that several screens need.

import { hasMessage, t } from "./t.js";

/** @param {string} card Such as "KH". */
export const cardName = ([rank, suit]) =>
  rank === "X" ? t("cards.joker") : t("cards.name", { rank, suit });

/** One beat of the word for each card that is staked in a war. */
export const stakeLetters = () => t("cards.stakeLetters").split(" ");

/** @param {number} seconds */
export const duration = (seconds) =>
  seconds < 60 || seconds % 30
    ? t("common.seconds", { count: seconds })
    : t("common.minutes", { count: seconds / 60 });

/** The server's own sentence is the last resort, for a cause newer than this page.
 * @param {{code: string, reason?: string, message: string}} refusal */
export function refusalText({ code, reason, message }) {
  const id = [`errors.${reason}`, `errors.${code}`].find(hasMessage);
  return id ? t(id) : message;
}
