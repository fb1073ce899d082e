// Phrases that several screens need.

import { hasMessage, t } from "./t.js";

const SQUARE = /[\u3040-\u9fff]/g;

/** @param {string} card Such as "KH". */
export const cardName = ([rank, suit]) =>
  rank === "X" ? t("cards.joker") : t("cards.name", { rank, suit });

/** The word for a war, in one beat for each card that the rules stake. @param {number} down */
export const stakeBeats = (down) => t("cards.beats", { down }).split(" ");

/** About how many Latin capitals wide it is, so that it can be sized to its card. @param {string} beat */
export const beatWidth = (beat) => beat.replace(/[\p{Mn}\p{P}]/gu, "").replace(SQUARE, "xx").length;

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
